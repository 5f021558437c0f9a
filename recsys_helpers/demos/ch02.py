"""Pictures for chapter 02: distance against cosine."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.ch01 import TWO_FILMS, viewers
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import BLUE, GOLD, GRAY, GREEN, INK, LILAC, ORANGE, PURPLE
from recsys_helpers.demos.toolkit.words import listed
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.similarity import unit_rows

STRANGERS = 4000
SHARED = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100]


@prepared_by(viewers)
def harshness_demo(ratings: Floats) -> Demo:
    ananya, _, zara = ratings
    # Each measure, and the value that would fill the panel.
    measures: dict[str, tuple[Callable[..., Any], float]] = {
        "Distance": (rh.euclidean, 8.4),
        "Dot product": (np.dot, 70),
        "Cosine": (rh.cosine, 1.45),
    }

    def draw(scale: float) -> Frame:
        kabir = scale * ananya
        arrows = panels.plane((0, 6), (0, 5), *TWO_FILMS, height=21)
        arrows.line([ananya[:2], zara[:2]], GREEN, 1.5, dash=":")
        arrows.arrow(zara[:2], GREEN, "Zara")
        arrows.arrow(ananya[:2], BLUE, "Ananya", (0.3, 1))
        arrows.arrow(kabir[:2], ORANGE, "Kabir", (1, -0.8))
        arrows.handle(kabir[:2], "Kabir's tip", ORANGE, scale=lambda x, y: (4 * x + 2 * y) / 20)
        names = dict(enumerate(measures))
        bars = panels.chart((-0.5, 2.5), (0, 1), xticks=names, yticks=[], grid="y", wide=1.1)
        winners = {}
        for n, (name, (measure, top)) in enumerate(measures.items()):
            values = [round(float(measure(ananya, other)), 9) for other in (kabir, zara)]
            lead = (values[0] - values[1]) * (-1 if name == "Distance" else 1)
            winner, color = ("Kabir", ORANGE) if lead > 0 else ("Zara", GREEN)
            winners[name] = winner if lead else "a tie"
            bars.label((n, 1), f"nearest:\n{winners[name]}", color if lead else INK, (0, -1), True)
            for x, value, color in zip([n - 0.22, n + 0.22], values, [ORANGE, GREEN], strict=True):
                bars.box((x - 0.19, x + 0.19), (0, value / top), color)
                bars.label((x, value / top), f"{value:.{1 if top > 10 else 2}f}", toward=(0, 1))
        distance = rh.euclidean(ananya, kabir)
        return Frame(
            [arrows, bars],
            f"Kabir = {scale:.2f} × Ananya = {listed(kabir, '.3g')}. His bars come first.",
            f"Distance: |1 − {scale:.2f}| × {np.linalg.norm(ananya):.2f} = {distance:.2f}",
            distance=distance,
            winners=winners,
        )

    return Demo(
        "Who is nearest to Ananya, by each of three measures?",
        "Kabir's arrow slides along Ananya's. Bars compare Kabir and Zara with Ananya by distance, "
        "dot product and cosine.",
        draw,
        {"A little kinder": {"scale": 0.5}, "As generous as Ananya": {"scale": 1.0}},
        scale=Slider("Kabir's generosity", 0.05, 1.25, 0.05, 0.25),
    )


def unit_circle_figure() -> Figure:
    circle = panels.plane((0, 1.5), (0, 1.2), "3 Idiots", "Interstellar", height=20)
    ananya, _, zara = unit_rows(viewers()[:, :2])
    circle.arc((1, 0), (0, 1), 1)
    circle.arrow(ananya, BLUE, "Ananya\nand Kabir")
    circle.arrow(zara, GREEN, "Zara")
    circle.line([ananya, zara], PURPLE, 3)
    labels = "Angle θ in degrees", "Distance between the tips"
    curve = panels.chart((0, 180), (0, 2.1), *labels, xticks=range(0, 181, 45), wide=1.2)
    curve.line([(t, rh.euclidean([1, 0], rh.rotation(t)[:, 0])) for t in range(181)], GRAY)
    here = rh.angle(ananya, zara), rh.euclidean(ananya, zara)
    curve.dots(here, PURPLE, 11)
    curve.label(here, f"Ananya to Zara: {here[1]:.2f}", PURPLE, (1, -0.5))
    return Figure(
        "Between arrows of length 1, a wider angle always means a longer distance",
        "Unit arrows for Ananya and Zara end on a circle, joined by a chord. Beside them, a rising "
        "curve gives the chord's length for each angle.",
        [circle, curve],
    )


def real_cosines_figure(cosines: ArrayLike) -> Figure:
    counts, edges = np.histogram(cosines, np.linspace(0, 1, 101))
    top = 1.1 * counts.max()
    chart = panels.chart((0, 1), (0, top), "Cosine over shared films", "Pairs of people", height=19)
    chart.histogram(counts, edges, PURPLE)
    for at, text in [(20 / 101, "lowest possible"), (0.8, "Ananya and Zara")]:
        chart.upright(at)
        chart.label((at, 0.55 * top), text, toward=(-1, 0))
    return Figure(
        "Between real people, a cosine of 0.8 is about as low as it gets",
        "A histogram of cosines between pairs of MovieLens users, crowded between 0.9 and 1.",
        [chart],
    )


def _strangers() -> dict[int, Floats]:
    """Cosines between people who rate at random, for each number of shared films."""
    a, b = np.random.default_rng(0).choice(rh.movielens().values, (2, STRANGERS, max(SHARED)))
    return {n: np.vecdot(unit_rows(a[:, :n]), unit_rows(b[:, :n])).round(9) for n in SHARED}


@prepared_by(_strangers)
def strangers_demo(cosines: dict[int, Floats]) -> Demo:
    edges = np.linspace(0.5, 1, 51)
    stretched = {percent**0.5: str(percent) for percent in [0, 1, 5, 10, 25, 50, 100]}

    def draw(shared: int) -> Frame:
        labels = "Cosine between two strangers", "Percent of pairs"
        chart = panels.chart((0.5, 1.005), (0, 10.4), *labels, yticks=stretched, height=22)
        heights = np.sqrt(100 * np.histogram(cosines[shared].clip(0.5, 1), edges)[0] / STRANGERS)
        chart.histogram(heights[:48], edges[:49], LILAC)
        chart.histogram(heights[48:], edges[48:], GOLD)
        chart.upright(0.98)
        twins = float(np.mean(cosines[shared] >= 0.98))
        chart.label((0.98, 9), f"{twins:.1%} look like twins →", GOLD, (-1, 0), bold=True)
        return Frame(
            [chart],
            f"{STRANGERS:,} pairs of strangers with {counted(shared, 'shared film')}: the "
            f"middle cosine is {np.median(cosines[shared]):.3f}, and {twins:.1%} reach 0.98.",
            twins=twins,
        )

    return Demo(
        "How alike do people look who rate at random?",
        "A histogram of the cosine between pairs of imaginary people who rate at random.",
        draw,
        {"One film": {"shared": 1}, "Twenty films": {"shared": 20}},
        shared=Steps("Films in common", SHARED, 5),
    )
