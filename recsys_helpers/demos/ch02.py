"""Pictures for chapter 02: distance against cosine."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.demos.ch01 import two_film_plane
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import BLUE, GOLD, GRAY, GREEN, INK, LILAC, ORANGE, PURPLE
from recsys_helpers.formulas.similarity import unit_rows

STRANGERS = 4000


def harshness_demo() -> Demo:
    canvas = Canvas(
        "Kabir's taste never changes, but two of the three measures change their minds",
        "Kabir's arrow slides along Ananya's. Bars compare Kabir and Zara with Ananya by distance, "
        "dot product and cosine.",
        widths=(2.7, 1, 1, 1),
    )
    arrows, *panels = canvas.axes
    two_film_plane(arrows, 0, 6.3)
    ananya, _, zara = rh.three_viewers().iloc[:, :4].to_numpy()
    marks.arrow(arrows, zara[:2], GREEN, "Zara")
    marks.arrow(arrows, ananya[:2], BLUE)
    marks.label(arrows, ananya[:2], "Ananya", BLUE, (-1, 0.4), weight="bold", **marks.backed())
    marks.line(arrows, [ananya[:2], zara[:2]], GREEN, linestyle=":", linewidth=1.5)
    measures: dict[str, tuple[Callable[..., Any], float]] = {
        "Distance": (rh.euclidean, 8),
        "Dot product": (np.dot, 68),
        "Cosine": (rh.cosine, 1.4),
    }
    for ax, (name, (_, top)) in zip(panels, measures.items(), strict=True):
        ax.set(xlim=(-0.6, 1.6), ylim=(0, top), title=name, yticks=[])
        ax.set_xticks([0, 1], ["Kabir", "Zara"])
        ax.spines["left"].set_visible(False)

    def draw(scale: float) -> Reading:
        kabir = scale * ananya
        marks.arrow(arrows, kabir[:2], ORANGE)
        marks.label(arrows, kabir[:2], "Kabir", ORANGE, (1, -0.8), fontweight="bold")
        winners = {}
        for ax, (name, (measure, _)) in zip(panels, measures.items(), strict=True):
            values = [round(float(measure(ananya, other)), 9) for other in (kabir, zara)]
            for x, (value, color) in enumerate(zip(values, [ORANGE, GREEN], strict=True)):
                marks.line(ax, [(x, 0), (x, value)], color, linewidth=26, solid_capstyle="butt")
                marks.label(ax, (x, value), f"{value:.2f}", toward=(0, 1))
            lead = (values[0] - values[1]) * (-1 if name == "Distance" else 1)
            winner, color = ("Kabir", ORANGE) if lead > 0 else ("Zara", GREEN)
            winners[name] = winner if lead else "a tie"
            verdict = f"nearest:\n{winners[name]}"
            marks.note(ax, verdict, color if lead else INK, (0.5, 0.99), ha="center", weight="bold")
        distance = rh.euclidean(ananya, kabir)
        return Reading(
            f"Kabir = {scale:.2f} × Ananya = {marks.listed(kabir, '.3g')}",
            f"Distance: |1 − {scale:.2f}| × {np.linalg.norm(ananya):.2f} = {distance:.2f}",
            distance=distance,
            winners=winners,
        )

    presets = {"A little kinder": {"scale": 0.5}, "As generous as Ananya": {"scale": 1.0}}
    return Demo(canvas, draw, presets, scale=Slider("Kabir's generosity", 0.05, 1.25, 0.05, 0.25))


def unit_circle_figure() -> Canvas:
    canvas = Canvas(
        "Between arrows of length 1, a wider angle always means a longer distance",
        "Unit arrows for Ananya and Zara end on a circle, joined by a chord. Beside them, a rising "
        "curve gives the chord's length for each angle.",
        widths=(1, 1.2),
        height=3.5,
    )
    circle, curve = canvas.axes
    marks.plane(circle, (0, 1.5), (0, 1.2), "3 Idiots", "Interstellar")
    ananya, _, zara = unit_rows(rh.three_viewers().iloc[:, :2].to_numpy())
    marks.arc(circle, (1, 0), (0, 1), 1)
    marks.arrow(circle, ananya, BLUE, "Ananya\nand Kabir")
    marks.arrow(circle, zara, GREEN, "Zara")
    marks.line(circle, [ananya, zara], PURPLE, linewidth=3)
    marks.chart(curve, (0, 180), (0, 2.1), "Angle θ in degrees", "Distance between the tips")
    curve.set_xticks(range(0, 181, 45))
    marks.line(curve, [(t, rh.euclidean([1, 0], rh.rotation(t)[:, 0])) for t in range(181)], GRAY)
    here = rh.angle(ananya, zara), rh.euclidean(ananya, zara)
    marks.dot(curve, here, PURPLE, 11)
    marks.label(curve, here, f"Ananya to Zara: {here[1]:.2f}", PURPLE, (1, -0.5))
    return canvas


def real_cosines_figure(cosines: ArrayLike) -> Canvas:
    canvas = Canvas(
        "Between real people, a cosine of 0.8 is about as low as it gets",
        "A histogram of cosines between pairs of MovieLens users, crowded between 0.9 and 1.",
        height=3.3,
    )
    (ax,) = canvas.axes
    counts, _, _ = ax.hist(cosines, np.linspace(0, 1, 101), color=PURPLE)
    top = float(np.max(counts))
    marks.chart(ax, (0, 1), (0, 1.1 * top), "Cosine over shared films", "Pairs of people")
    for at, text in [(20 / 101, "lowest possible"), (0.8, "Ananya and Zara")]:
        ax.axvline(at, color=INK, linestyle="--", linewidth=1.2)
        marks.label(ax, (at, 0.6 * top), text, toward=(-1, 0))
    return canvas


def strangers_demo() -> Demo:
    canvas = Canvas(
        "With few shared films, pure chance looks like a perfect match",
        "A histogram of the cosine between pairs of imaginary people who rate at random.",
    )
    (ax,) = canvas.axes
    marks.chart(ax, (0.5, 1.005), (0, 108), "Cosine between two strangers", "Percent of pairs")
    ax.set_yscale("function", functions=(lambda y: np.sqrt(np.abs(y)), np.square))
    ax.set_yticks([0, 1, 5, 10, 25, 50, 100])
    ax.axvline(0.98, color=INK, linestyle="--", linewidth=1.2)
    a, b = np.random.default_rng(0).choice(rh.movielens().values, (2, STRANGERS, 100))
    edges = np.linspace(0.5, 1, 51)

    def draw(shared: int) -> Reading:
        cosines = np.vecdot(unit_rows(a[:, :shared]), unit_rows(b[:, :shared])).round(9)
        percent = 100 * np.histogram(cosines.clip(0.5, 1), edges)[0] / STRANGERS
        ax.stairs(percent[:48], edges[:49], fill=True, color=LILAC)
        ax.stairs(percent[48:], edges[48:], fill=True, color=GOLD)
        twins = float(np.mean(cosines >= 0.98))
        marks.note(ax, f"{twins:.1%} look like twins →", GOLD, (0.94, 0.9), weight="bold", size=13)
        return Reading(
            f"{STRANGERS:,} pairs of strangers with {shared} shared film{'s' * (shared > 1)}: the "
            f"middle cosine is {np.median(cosines):.3f}, and {twins:.1%} reach 0.98.",
            twins=twins,
        )

    return Demo(
        canvas,
        draw,
        {"One film": {"shared": 1}, "Twenty films": {"shared": 20}},
        shared=Steps("Films in common", [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100], 3),
    )
