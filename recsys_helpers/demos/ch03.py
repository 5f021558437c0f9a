"""Pictures for chapter 03: mean-centering and neighbors."""

from functools import cache
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import (
    BLUE,
    GOLD,
    GRAY,
    GREEN,
    INK,
    LILAC,
    ORANGE,
    PURPLE,
    VIEWERS,
)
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


def votes_demo() -> Demo:
    canvas = Canvas(
        "Centering lets a harsh critic's 1 count as praise",
        "Two bar charts build Ananya's predicted rating from Kabir's and Zara's contributions, "
        "without and with centering.",
        widths=(1, 1),
        height=3.4,
    )
    plain, centered = canvas.axes
    rows = ["Start", "Kabir adds", "Zara adds", "Prediction"]
    marks.bar_panel(plain, rows, (-2.6, 7.9), "Rating", "Plain: average the ratings")
    marks.bar_panel(centered, rows, (-2.6, 7.9), "Rating", "Centered: average the deviations")
    ananya, *others = rh.three_viewers().iloc[:, :4].to_numpy()
    means = np.mean(others, axis=1)

    def draw(kabir: float, zara: float, weights: str) -> Reading:
        measure = rh.cosine if weights == "Cosine" else rh.pearson
        s, given = np.array([measure(ananya, other) for other in others]), np.array([kabir, zara])
        simple = rh.weighted_average(s, given)
        better = rh.centered_prediction(ananya.mean(), s, given, means)
        for ax, start, votes, total in [
            (plain, 0, shares(s) * given, simple),
            (centered, ananya.mean(), shares(s) * (given - means), better),
        ]:
            texts = [f"{start:g}", *(f"{vote:+z.2f}" for vote in votes), f"{total:z.2f}"]
            colors, starts = [GRAY, ORANGE, GREEN, BLUE], [0, start, start + votes[0], 0]
            marks.bars(ax, [start, *votes, total], colors, texts, starts)
        k, z, below = f"{s[0]:.1f}", marks.factor(s[1], 1), f"{np.abs(s).sum():.1f}"
        return Reading(
            f"Plain: ({k} × {kabir:g} + {z} × {zara:g}) / {below} = {simple:z.2f}",
            f"Centered: {ananya.mean():g} + ({k} × ({kabir:g} − {means[0]:g}) + {z} × "
            f"({zara:g} − {means[1]:g})) / {below} = {better:.2f}",
            plain=simple,
            centered=better,
        )

    return Demo(
        canvas,
        draw,
        {"Both shrug": {"kabir": 0.75, "zara": 3}, "Kabir is amazed": {"kabir": 3, "zara": 3}},
        kabir=Slider("Kabir's rating of Pathaan", 0, 5, 0.25, 1),
        zara=Slider("Zara's rating of Pathaan", 0, 5, 0.25, 4),
        weights=Choice("Weights", ["Cosine", "Pearson"], "Cosine"),
    )


def centering_demo() -> Demo:
    canvas = Canvas(
        "Subtracting each person's mean swings the arrows",
        "Three arrows swing apart as each viewer's mean is subtracted. A curve shows the cosine of "
        "Ananya and Zara falling from 0.8 to −1.",
        widths=(1, 1.15),
    )
    arrows, curve = canvas.axes
    marks.plane(arrows, (-2.4, 5.6), (-2.4, 5.2), "3 Idiots", "Interstellar")
    marks.chart(
        curve, (-2, 102), (-1.15, 1.35), "Percent of the mean subtracted", "Cosine with Ananya"
    )
    ratings = rh.three_viewers().iloc[:, :4].to_numpy()

    def moved(percent: float) -> Floats:
        return np.asarray(ratings - percent / 100 * ratings.mean(axis=1, keepdims=True))

    for row, name in [(1, "Kabir"), (2, "Zara")]:
        points = [(t, rh.cosine(moved(t)[0], moved(t)[row])) for t in range(101)]
        marks.line(curve, points, VIEWERS[name])
        marks.label(
            curve, points[30], name, VIEWERS[name], (1 - row, 3 - 2 * row), fontweight="bold"
        )

    def draw(percent: int) -> Reading:
        ananya, kabir, zara = moved(percent)
        marks.arrow(arrows, ananya[:2], BLUE, "Ananya")
        marks.arrow(arrows, zara[:2], GREEN, "Zara")
        marks.arrow(arrows, kabir[:2], ORANGE)
        side = (1, 0.4) if percent > 80 else (0.6, -1.6)
        marks.label(arrows, kabir[:2], "Kabir", ORANGE, side, fontweight="bold")
        cosine = rh.cosine(ananya, zara)
        marks.dot(curve, (percent, cosine), GREEN, 11, marker="^")
        marks.dot(curve, (percent, rh.cosine(ananya, kabir)), ORANGE, 10, marker="s")
        return Reading(
            f"Ananya {marks.listed(ananya, 'z.3g')} and Zara {marks.listed(zara, 'z.3g')}",
            f"cos θ = {ananya @ zara:z.2f} / {ananya @ ananya:.2f} = {cosine:z.2f}, "
            f"an angle of {rh.angle(ananya, zara):.0f}°",
            cosine=cosine,
        )

    return Demo(
        canvas,
        draw,
        {"Right angle": {"percent": 67}, "Fully centered": {"percent": 100}},
        percent=Slider("Percent subtracted", 0, 100, 1, 0),
    )


@cache
def _predictions(method: str, k: int) -> Floats:
    train, validation, _ = rh.movielens_split()
    hidden = validation.to_frame()
    model = rh.UserNeighbors(k, **METHODS[method]).fit(train)
    return np.asarray(model.predict(hidden["user"], hidden["item"]))


def neighbors_demo() -> Demo:
    canvas = Canvas(
        "How many neighbors should we ask?",
        "Error on hidden ratings falls as the number of neighbors rises, for three methods. "
        "A histogram shows the current method's misses.",
        widths=(1.5, 1),
    )
    curves, misses = canvas.axes
    train, validation, _ = rh.movielens_split()
    marks.chart(curves, (0, 1), (0.83, 1.33), "Neighbors, k", "RMSE on validation ratings")
    marks.stepped_axis(curves, KS)
    marks.level(curves, rh.rmse(validation.values, train.values.mean()), "always the mean", (-1, 1))
    colors = dict(zip(METHODS, [INK, GOLD, PURPLE], strict=True))
    for method, color in colors.items():
        errors = [rh.rmse(validation.values, _predictions(method, k)) for k in KS]
        curves.plot(errors, color=color, marker=".")
        side = (0, -1) if method == "Repaired" else (0, 1)
        marks.label(curves, (len(KS) - 2, errors[-2]), method, color, side, fontweight="bold")
    marks.chart(misses, (-4.25, 4.25), (0, 30), "Prediction − true rating", "Percent of ratings")
    edges = np.arange(-4.25, 4.3, 0.5)

    def draw(k: int, method: str) -> Reading:
        predictions = _predictions(method, k)
        error = rh.rmse(validation.values, predictions)
        marks.dot(curves, (KS.index(k), error), colors[method], 13)
        miss = (predictions - validation.values).round(9)
        misses.stairs(100 * np.histogram(miss, edges)[0] / len(miss), edges, fill=True, color=LILAC)
        return Reading(
            f"{method}, k = {k}: RMSE {error:.3f} on {len(miss):,} hidden ratings; "
            f"{np.mean(np.abs(miss) >= 2):.1%} are missed by 2 stars or more.",
            rmse=error,
        )

    return Demo(
        canvas,
        draw,
        {"Forty, centered": {"k": 40}, "Forty, repaired": {"k": 40, "method": "Repaired"}},
        k=Steps("Neighbors, k", KS, 1),
        method=Choice("Method", list(METHODS), "Centered"),
    )
