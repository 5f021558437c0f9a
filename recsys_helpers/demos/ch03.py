"""Pictures for chapter 03: mean-centering and neighbors."""

from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.ch01 import viewers
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Frame
from recsys_helpers.demos.toolkit.marks import across
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import BLUE, GOLD, GRAY, GREEN, INK, LILAC, ORANGE, PURPLE
from recsys_helpers.demos.toolkit.words import factor, listed
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.prediction import shares

BY_HAND: dict[str, Any] = {"shrinkage": 0, "damping": 0, "opposites": True}
METHODS: dict[str, dict[str, Any]] = {
    "Plain": {"similarity": "cosine", "center": "none", **BY_HAND},
    "Centered": {"similarity": "cosine", "center": "mean", **BY_HAND},
    "Repaired": {
        "similarity": "deviations",
        "center": "baseline",
        "shrinkage": 100,
        "damping": 0.2,
    },
}
KS = [1, 2, 3, 5, 10, 20, 40, 80, 160]
MISSES = np.arange(-4.25, 4.3, 0.5)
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


def _neighbor_misses() -> dict[str, Any]:
    train, validation, _ = rh.movielens_split()
    hidden, results = validation.to_frame(), {}
    for method, settings in METHODS.items():
        for k in KS:
            model = rh.UserNeighbors(k, **settings).fit(train)
            miss = (model.predict(hidden["user"], hidden["item"]) - validation.values).round(9)
            percents = 100 * np.histogram(miss, MISSES)[0] / len(miss)
            results[method, k] = rh.rmse(miss, 0), percents, np.mean(np.abs(miss) >= 2)
    guessing = rh.rmse(validation.values, train.values.mean())
    return {"results": results, "guessing": guessing, "count": len(validation)}


@prepared_by(_neighbor_misses)
def neighbors_demo(data: dict[str, Any]) -> Demo:
    colors = dict(zip(METHODS, [INK, GOLD, PURPLE], strict=True))

    def draw(k: int, method: str) -> Frame:
        labels = "Neighbors, k", "RMSE on validation ratings"
        curves = panels.stepped(KS, (0.82, 1.34), *labels, wide=1.5, height=22)
        curves.level(data["guessing"], "always the mean", (-1, 1))
        for name, color in colors.items():
            errors = [data["results"][name, each][0] for each in KS]
            curves.curve(errors, color)
            side = (0, -1) if name == "Repaired" else (0, 1)
            curves.label((len(KS) - 2, errors[-2]), name, color, side, bold=True)
        error, percents, badly = data["results"][method, k]
        curves.handle((KS.index(k), error), "Place on the curve", colors[method], k=across)
        labels = "Prediction − true rating", "Percent of ratings"
        misses = panels.chart((-4.25, 4.25), (0, 30), *labels, height=17)
        misses.histogram(percents, MISSES, LILAC)
        return Frame(
            [curves, misses],
            f"{method}, k = {k}: RMSE {error:.3f} on {data['count']:,} hidden ratings; "
            f"{badly:.1%} are missed by 2 stars or more.",
            rmse=error,
        )

    return Demo(
        "How many neighbors should we ask?",
        "Error on hidden ratings against the number of neighbors, for three methods. "
        "A histogram shows the current method's misses.",
        draw,
        {"Forty neighbors": {"k": 40}, "Repaired": {"method": "Repaired"}},
        k=Steps("Neighbors, k", KS, 1),
        method=Choice("Method", list(METHODS), "Centered"),
    )
