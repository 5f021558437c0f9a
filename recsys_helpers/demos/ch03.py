"""Pictures for chapter 03: mean-centering and correlation."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.ch01 import viewers
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import across
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import (
    BLUE,
    GOLD,
    GRAY,
    GREEN,
    INK,
    LILAC,
    ORANGE,
    PURPLE,
    SAND,
)
from recsys_helpers.demos.toolkit.words import factor, listed
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.prediction import shares

FILMS_COMPARED = [4, 10, 20, 40]
CORRELATIONS = np.linspace(-1, 1, 11).round(1)
# In sixtieths, because the right angle comes at exactly two thirds.
PERCENTS = {f"{5 * n // 3}{['', '⅓', '⅔'][5 * n % 3]}%": 5 * n / 3 for n in range(61)}


@prepared_by(viewers)
def votes_demo(ratings: Floats) -> Demo:
    ananya, others, means = ratings[0], ratings[1:], ratings[1:].mean(axis=1)
    rows = ["Start", "Kabir", "Zara", "Prediction"]

    def draw(kabir: float, zara: float, weights: str) -> Frame:
        measure = rh.cosine if weights == "Cosine" else rh.pearson
        s, given = np.array([measure(ananya, other) for other in others]), np.array([kabir, zara])
        stars = panels.rows(rows, (0, 6.4), "Rating", "Gave Pathaan", range(6), height=18)
        stars.bars([0, *given], [GRAY, ORANGE, GREEN], ["", f"{kabir:g}", f"{zara:g}"])
        for row, (name, color) in enumerate([("Kabir", ORANGE), ("Zara", GREEN)], 1):
            stars.line([(means[row - 1], row - 0.45), (means[row - 1], row + 0.45)], INK, 1.5)
            stars.handle((given[row - 1], row), f"{name}'s bar", color, **{name.lower(): across})
        stars.label((means[0], 0.55), "his mean", toward=(0.4, 1))
        stars.label((means[1], 2.45), "her mean", toward=(0, -1))

        simple = rh.weighted_average(s, given)
        better = rh.centered_prediction(ananya.mean(), s, given, means)
        sums = []
        for title, start, votes, total in [
            ("Plain: add ratings", 0, shares(s) * given, simple),
            ("Centered: add deviations", ananya.mean(), shares(s) * (given - means), better),
        ]:
            sums.append(panels.rows(rows, (-2.6, 9), "Rating", title, range(-2, 7, 2), height=15))
            texts = [f"{start:g}", *(f"{vote:+z.2f}" for vote in votes), f"{total:z.2f}"]
            colors, starts = [GRAY, ORANGE, GREEN, BLUE], [0, start, start + votes[0], 0]
            sums[-1].bars([start, *votes, total], colors, texts, starts)
        k, z, below = f"{s[0]:.1f}", factor(s[1], 1), f"{np.abs(s).sum():.1f}"
        return Frame(
            [stars, *sums],
            f"Plain: ({k} × {kabir:g} + {z} × {zara:g}) / {below} = {simple:z.2f}",
            f"Centered: {ananya.mean():g} + ({k} × ({kabir:g} − {means[0]:g}) + {z} × "
            f"({zara:g} − {means[1]:g})) / {below} = {better:.2f}",
            plain=simple,
            centered=better,
        )

    return Demo(
        "Two ways to turn the neighbors' ratings into a prediction",
        "Bars of Kabir's and Zara's ratings. Two more charts build Ananya's predicted rating from "
        "their contributions, without and with centering.",
        draw,
        {"Both shrug": {"kabir": 0.75, "zara": 3}, "Kabir is amazed": {"kabir": 3, "zara": 3}},
        kabir=Slider("Kabir's rating of Pathaan", 0, 5, 0.25, 1),
        zara=Slider("Zara's rating of Pathaan", 0, 5, 0.25, 4),
        weights=Choice("Weights", ["Cosine", "Pearson"], "Cosine"),
    )


@prepared_by(viewers)
def centering_demo(ratings: Floats) -> Demo:
    moved = {t: ratings - t / 100 * ratings.mean(axis=1, keepdims=True) for t in PERCENTS.values()}
    cosines = np.array([(t, rh.cosine(a, k), rh.cosine(a, z)) for t, (a, k, z) in moved.items()])

    def draw(percent: float) -> Frame:
        ananya, kabir, zara = moved[percent]
        arrows = panels.plane((-2.4, 5.6), (-2.4, 5.2), "3 Idiots", "Interstellar")
        arrows.arrow(ananya[:2], BLUE, "Ananya")
        arrows.arrow(zara[:2], GREEN, "Zara")
        arrows.arrow(kabir[:2], ORANGE, "Kabir", (1, 0.4) if percent > 80 else (0.6, -1.6))
        # Her tip moves from (2, 4) by (-3, -3), in 60 steps.
        arrows.handle(zara[:2], "Zara's tip", GREEN, percent=lambda x, y: 10 * (6 - x - y))
        labels = "Percent of the mean subtracted", "Cosine with Ananya"
        curve = panels.chart((-4, 104), (-1.15, 1.35), *labels, wide=1.15)
        so_far = cosines[cosines[:, 0] <= percent]
        for column, name, color, side in [(1, "Kabir", ORANGE, 1), (2, "Zara", GREEN, -1)]:
            curve.line(so_far[:, [0, column]], color)
            curve.dots(so_far[-1, [0, column]], color)
            curve.label(so_far[-1, [0, column]], name, color, (-0.3, side), bold=True)
        cosine = so_far[-1, 2]
        curve.handle((percent, cosine), "Zara's cosine", GREEN, percent=lambda x, y: 0.6 * x)
        return Frame(
            [arrows, curve],
            f"Ananya {listed(ananya, 'z.3g')} and Zara {listed(zara, 'z.3g')}",
            f"cos θ = {ananya @ zara:z.2f} / {ananya @ ananya:.2f} = {cosine:z.2f}, "
            f"an angle of {rh.angle(ananya, zara):.0f}°",
            cosine=cosine,
        )

    return Demo(
        "Subtracting each person's mean, a little at a time",
        "Three arrows move as each viewer's mean is subtracted. Curves trace the cosines of Kabir "
        "and Zara with Ananya.",
        draw,
        {"Right angle": {"percent": PERCENTS["66⅔%"]}, "Fully centered": {"percent": 100}},
        percent=Steps("Percent subtracted", PERCENTS, PERCENTS["20%"]),
    )


def too_high_figure(usual: ArrayLike, plain: ArrayLike, centered: ArrayLike) -> Figure:
    """For each person: their mean rating, and how far each formula overshoots it on average."""
    charts = []
    for title, excess, color in [("Plain", plain, GOLD), ("Centered", centered, PURPLE)]:
        labels = "The person's mean rating", "Stars too high, on average", title
        charts.append(panels.chart((2.2, 4.8), (-1.6, 1.6), *labels))
        charts[-1].level(0)
        charts[-1].dots(np.column_stack([usual, excess]), color, 4)
    return Figure(
        "The plain formula guesses too high for the harsh, and too low for the generous",
        "Two scatter plots with a dot for each person. The plain formula's dots slope down from "
        "harsh to generous raters. The centered formula's lie in a nearly level band around zero.",
        charts,
    )


def _impressions() -> Floats:
    """A row for each pair: their correlation on the first few shared films, and on 20 others."""
    people = rh.movielens_split()[0].to_table().dropna(thresh=150).to_numpy()
    rated, random, pairs = ~np.isnan(people), np.random.default_rng(0), []
    for u, v in itertools.combinations(range(len(people)), 2):
        films = random.permutation(np.flatnonzero(rated[u] & rated[v]))
        if len(films) >= 60:
            parts = [*(films[:n] for n in FILMS_COMPARED), films[-20:]]
            pairs.append([rh.pearson(people[u, part], people[v, part]) for part in parts])
    return np.round(pairs, 9)


@prepared_by(_impressions)
def opposites_demo(pairs: Floats) -> Demo:
    def draw(middle: float, films: int) -> Frame:
        low, high = round(middle - 0.2, 1), round(middle + 0.2, 1)
        first = pairs[:, FILMS_COMPARED.index(films)]
        later = pairs[(low <= first) & (first <= high), -1]
        charts = []
        for title, values, color in [
            (f"All pairs, on {films} films", first, LILAC),
            ("The pairs in the band, on 20 other films", later, SAND),
        ]:
            labels = "Correlation", "Percent of pairs", title
            charts.append(panels.chart((-1.05, 1.05), (0, 50), *labels))
            percents = 100 * np.histogram(values, CORRELATIONS)[0] / max(len(values), 1)
            charts[-1].histogram(percents.clip(max=50), CORRELATIONS, color)
            charts[-1].upright(0, GRAY)
        charts[0].box((low, high), (0, 50), SAND, 0.35)
        charts[0].handle((middle, 44), "The band", GOLD, middle=across)
        words = f"{counted(len(later), 'pair')} scored from {low:z.1f} to {high:z.1f}"
        lines = [f"On {films} films, {words}."]
        if len(later):
            charts[1].upright(later.mean())
            charts[1].label((later.mean(), 47), f"mean {later.mean():z.2f}", toward=(1, 0))
            lines.append(f"On 20 other films, their mean correlation is {later.mean():z.2f}.")
        return Frame(charts, *lines, later=later)

    return Demo(
        "Does a first impression of two people's tastes last?",
        "A histogram of real pairs' correlations on a few films, with a band that selects some of "
        "the pairs. A second histogram shows those pairs' correlations on twenty other films.",
        draw,
        {
            "Opposites": {"middle": -0.8},
            "Unrelated": {"middle": 0},
            "Forty films": {"films": 40, "middle": 0.6},
        },
        middle=Slider("Middle of the band", -0.8, 0.8, 0.2, 0.8),
        films=Steps("Films in the first impression", FILMS_COMPARED, 4),
    )
