"""Pictures for chapter 14: implicit feedback."""

from functools import cache

import numpy as np
from scipy.special import expit

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.chart import Chart
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, PURPLE
from recsys_helpers.formulas.pairwise import bpr_step

CONFIDENCES = [0.25, 1, 2, 4, 8, 20, 60]
HISTORIES = {
    "A bit of everything": (
        "Toy Story",
        "Finding Nemo",
        "The Matrix",
        "Inception",
        "Pretty Woman",
        "The Godfather",
    ),
    "Science fiction": (
        "Star Wars: Episode IV - A New Hope",
        "Alien",
        "The Matrix",
        "The Terminator",
        "Blade Runner",
        "Jurassic Park",
    ),
    "Cartoons": ("Toy Story", "Finding Nemo", "The Lion King", "Shrek", "WALL·E", "Spirited Away"),
    "Old classics": (
        "Casablanca",
        "Vertigo",
        "Citizen Kane",
        "Singin' in the Rain",
        "Jaws",
        "Annie Hall",
    ),
}


@cache
def fitted_ease() -> rh.EASE:
    return rh.EASE(penalty=300).fit(rh.movielens_split()[0])


@cache
def _marks(confidence: float, penalty: float) -> tuple[float, int]:
    train, validation, _ = rh.movielens_split()
    model = rh.ImplicitALS(factors=32, epochs=8, confidence=confidence, penalty=penalty).fit(train)
    result = rh.evaluate(model, validation)
    return result["ndcg"], round(result["coverage"] * len(train.items))


def confidence_demo() -> Demo:
    canvas = Canvas(
        "How much more should a choice count than a blank?",
        "NDCG against the confidence weight, with a dot for each setting that has been tried.",
        height=3.6,
    )
    (ax,) = canvas.axes
    train, validation, _ = rh.movielens_split()
    marks.chart(ax, (0, 1), (0.04, 0.23), "Confidence, w", "NDCG@10 on validation ratings")
    marks.stepped_axis(ax, CONFIDENCES)
    marks.level(
        ax,
        rh.evaluate(rh.Popularity().fit(train), validation, n=10)["ndcg"],
        "most popular",
        (1, -1),
    )
    ax.plot([_marks(w, 40)[0] for w in CONFIDENCES], color=GRAY, marker=".")
    marks.label(ax, (3, _marks(4, 40)[0]), "with λ = 40", GRAY, (0.2, 2))

    def draw(confidence: float, penalty: float) -> Reading:
        ndcg, films = _marks(confidence, penalty)
        marks.dot(ax, (CONFIDENCES.index(confidence), max(ndcg, 0.04)), PURPLE, 14, clip_on=False)
        return Reading(
            f"A chosen film weighs 1 + {confidence:g}, and a blank weighs 1. NDCG {ndcg:.3f}; "
            f"the lists use about {round(films, -1)} different films.",
            ndcg=ndcg,
        )

    return Demo(
        canvas,
        draw,
        {"Balanced": {"confidence": 4}, "Overconfident": {"confidence": 60}},
        confidence=Steps("Confidence, w", CONFIDENCES, 0.25),
        penalty=Steps("Penalty λ", [5, 10, 20, 40, 80], 40),
    )


def bpr_demo() -> Demo:
    canvas = Canvas(
        "BPR pushes hardest when the pair is in the wrong order",
        "Arrows for a user, a chosen film and another film, before and after some steps. A curve "
        "shows how the push depends on the gap between the two scores.",
        widths=(1, 1.1),
    )
    plane, pushes = canvas.axes
    marks.plane(plane, (-1.9, 2.1), (-1.4, 2.2), "Factor 1", "Factor 2")
    marks.chart(
        pushes,
        (-3, 5),
        (-0.03, 1.05),
        "Gap: chosen film's score − the other's",
        "Strength of the push, 1 − S(gap)",
    )
    gaps = np.linspace(-3, 5, 81)
    pushes.plot(gaps, expit(-gaps), color=GRAY)

    def draw(steps: int, degrees: int, rate: float) -> Reading:
        start = np.array([rh.rotation(degrees)[:, 0], (0, 1), (1, 0)], dtype=float)
        now = start.copy()
        before = [bpr_step(now[0], now[1], now[2], rate, 0.0) for _ in range(steps)]
        gap = float(now[0] @ (now[1] - now[2]))
        for old, new, color in zip(start, now, [INK, PURPLE, GOLD], strict=True):
            marks.line(plane, [old, new], color, linestyle=":", linewidth=1.5)
            marks.dot(plane, old, color, 6)
            marks.arrow(plane, new, color)
        for tip, name, color, side in zip(
            now,
            ["user", "chosen", "other"],
            [INK, PURPLE, GOLD],
            [(-0.5, -1.5), (0, 1), (1, 0.7)],
            strict=True,
        ):
            marks.label(plane, tip, name, color, side, fontweight="bold", **marks.backed())
        marks.dot(pushes, np.column_stack([before, expit(-np.array(before))]), GRAY, 7)
        marks.dot(pushes, (gap, expit(-gap)), PURPLE, 13)
        return Reading(
            f"Gap = {now[0] @ now[1]:z.2f} − {marks.factor(now[0] @ now[2])} = {gap:z.2f}, so the "
            f"next push has strength 1 − S({gap:z.2f}) = {expit(-gap):.2f}.",
            gap=gap,
        )

    return Demo(
        canvas,
        draw,
        {"Ten steps": {"steps": 10}, "Already right": {"degrees": 135}},
        steps=Slider("Steps", 0, 10, 1, 1),
        degrees=Slider("User's first direction", -30, 135, 5, -20),
        rate=Slider("Learning rate α", 0.1, 0.5, 0.1, 0.3),
    )


def ease_demo() -> Demo:
    chart = Chart(
        "An EASE score is a plain sum of weights",
        "A person's six films, each with a bar for its weight toward one recommended film.",
        "Weight × 100",
        6,
        rows=6,
        low=-2,
    )
    model = fitted_ease()
    catalog = model.ratings.catalog

    def draw(history: tuple[str, ...], place: int) -> Reading:
        mine = dict.fromkeys(history, 1)
        _, (item, _, score) = list(model.recommend(mine, place).iterrows())[-1]
        weights = model.explain(mine, item).parts
        film = catalog.names[item]
        chart.fill(weights["source"], 100 * weights["amount"], [f"→ {film}"] * len(weights), "z.1f")
        terms = " + ".join(marks.factor(100 * weight, 1) for weight in weights["amount"])
        return Reading(
            f"Number {place} is {film}. Its score × 100 is {terms} = {100 * score:.1f}.",
            score=score,
            weights=weights["amount"].to_numpy(),
        )

    return Demo(
        chart,
        draw,
        {name: {"history": HISTORIES[name]} for name in list(HISTORIES)[1:]},
        history=Choice("Films watched", HISTORIES, HISTORIES["A bit of everything"]),
        place=Slider("Place in the top ten", 1, 10, 1, 1),
    )
