"""Pictures for chapter 15: feedback loops, and the final scoreboard."""

from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.ch14 import HISTORIES, fitted_ease
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, PURPLE

APPEALS = {"Equally good": np.full(10, 0.3), "Unequal": np.linspace(0.05, 0.5, 10)}
POLICIES = {"Most clicks": "most clicks", "Best click rate": "best rate", "Thompson": "thompson"}


def exposure_demo() -> Demo:
    names = [f"Film {name}" for name in "ABCDEFGHIJ"]

    def draw(explore: float, visitors: int, policy: str, films: str, luck: int) -> Frame:
        appeal = APPEALS[films]
        shows, clicks = rh.feedback_loop(appeal, visitors, policy, explore, seed=luck)
        truth = panels.rows(names, (0, 70), "Percent who would click", "The hidden truth", [0, 50])
        truth.bars(100 * appeal, GOLD, [f"{chance:.0%}" for chance in appeal])
        labels = "Percent of visitors", "Times shown"
        exposure = panels.rows(names, (0, 125), *labels, range(0, 101, 20), wide=1.5)
        exposure.bars(100 * shows / visitors, PURPLE, [f"{count:,.0f}" for count in shows])
        return Frame(
            [truth, exposure],
            f"Gini of exposure {rh.gini(shows):.2f}. {clicks.sum() / visitors:.0%} of {visitors:,} "
            f"visitors clicked; the best film would get {appeal.max():.0%}.",
            shows=shows,
            gini=rh.gini(shows),
        )

    return Demo(
        "Which films does the site come to show?",
        "Bars of ten films' true appeal, beside bars of how often each was shown.",
        draw,
        {
            "Unequal films": {"films": "Unequal", "policy": "most clicks", "explore": 0},
            "Explore a little": {"policy": "best rate", "explore": 0.1},
            "Thompson": {"policy": "thompson", "explore": 0},
        },
        explore=Slider("Exploration ε", 0, 1, 0.05, 0),
        visitors=Steps("Visitors so far", [3, 10, 30, 100, 300, 1000, 2000], 1000),
        policy=Choice("Show the film with", POLICIES, "most clicks"),
        films=Choice("The films are", list(APPEALS), "Equally good"),
        luck=Slider("Rerun of history", 1, 10, 1, 2),
    )


def _shortlist() -> dict[str, Any]:
    catalog = fitted_ease().trained_on.catalog
    best = fitted_ease().recommend(dict.fromkeys(HISTORIES["Science fiction"], 1), n=60)
    vectors = rh.tf_idf(catalog.genres.drop(columns="IMAX")).loc[best["item"]]
    return {
        "names": catalog.names[best["item"]].to_numpy(str),
        "scores": (best["score"] / best["score"].max()).to_numpy(),
        "vectors": vectors.to_numpy(),
        "genres": [", ".join(row[row > 0].nlargest(2).index) for _, row in vectors.iterrows()],
    }


@prepared_by(_shortlist)
def diversity_demo(data: dict[str, Any]) -> Demo:
    names, scores, vectors, genres = data.values()

    def draw(weight: float) -> Frame:
        picked = rh.diversify(scores, vectors, weight)
        remarks, covered = [genres[n] for n in picked], int(vectors[picked].any(axis=0).sum())
        return Frame(
            [panels.listing(names[picked], scores[picked], remarks, "Score (best = 1)", (0, 1))],
            f"Merit = {1 - weight:.2f} × score − {weight:.2f} × likeness.",
            f"Genres covered: {covered}. "
            f"Total score: {scores[picked].sum() / scores[:10].sum():.0%} of the most possible.",
            picked=picked,
            genres=covered,
        )

    return Demo(
        "Trading score for variety",
        "Ten recommended films with their scores and genres, re-ranked for variety.",
        draw,
        {"A little variety": {"weight": 0.3}, "Variety alone": {"weight": 1.0}},
        weight=Slider("Weight on variety, w", 0, 1, 0.05, 0),
    )


def scoreboard_figure(boards: dict[str, Any], title: str) -> Figure:
    """`boards` are results of `full_scoreboard` for the same models, one for each panel."""
    first = next(iter(boards.values()))
    measure, names = first.columns[0], list(first.index)
    _, lows, highs, seconds = np.array([board.to_numpy() for board in boards.values()]).T
    low, high = lows.min(), highs.max()
    span = low - 0.03 * (high - low), high + 0.35 * (high - low)
    xlabel = "RMSE (lower is better)" if measure == "rmse" else "NDCG@10 (higher is better)"
    charts, results = [], []
    for split, board in boards.items():
        ticks = panels.round_numbers(*span, 5)
        chart = panels.rows(names, span, xlabel, split, ticks, wide=3, height=6 + 2 * len(names))
        for row, (score, left, right, _) in enumerate(board.to_numpy()):
            chart.line([(left, row), (right, row)], GRAY)
            chart.dots((score, row), PURPLE)
            chart.label((right, row), f"{score:.3f}", toward=(1, 0), size=10)
        charts.append(chart)
        scores = ", ".join(f"{name} {score:.3f}" for name, score in board[measure].items())
        results.append(f"{split}: {scores}.")
    times = Panel((0, 1), chart.y, title="Fit time", wide=0.75, height=chart.height)
    # The quicker of the fits, since the first may include compiling.
    for row, quickest in enumerate(seconds.min(axis=1)):
        times.label((1, row), f"{quickest:.2f} s", toward=(-1, 0), size=10)
    return Figure(title, f"Dots with error bars. {' '.join(results)}", [*charts, times])
