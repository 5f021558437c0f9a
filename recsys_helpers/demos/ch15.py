"""Pictures for chapter 15: feedback loops, and the final scoreboard."""

import numpy as np
import pandas as pd

import recsys_helpers as rh
from recsys_helpers.demos.ch14 import HISTORIES, fitted_ease
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.chart import Chart
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, PURPLE, TEXT

APPEALS = {"Equally good": np.full(10, 0.3), "Unequal": np.linspace(0.05, 0.5, 10)}
POLICIES = {"Most clicks": "most clicks", "Best click rate": "best rate", "Thompson": "thompson"}


def exposure_demo() -> Demo:
    canvas = Canvas(
        "Without exploring, one lucky click decides everything",
        "Bars of ten films' true appeal, beside bars of how often each was shown.",
        widths=(1, 1.8),
    )
    truth, exposure = canvas.axes
    marks.bar_panel(
        truth,
        [f"Film {name}" for name in "ABCDEFGHIJ"],
        (0, 70),
        "Percent who would click",
        "The hidden truth",
    )
    marks.bar_panel(exposure, [""] * 10, (0, 115), "Percent of visitors", "Times shown")

    def draw(explore: float, visitors: int, policy: str, films: str, luck: int) -> Reading:
        appeal = APPEALS[films]
        shows, clicks = rh.feedback_loop(appeal, visitors, policy, explore, seed=luck)
        marks.bars(truth, 100 * appeal, GOLD, [f"{chance:.0%}" for chance in appeal])
        marks.bars(exposure, 100 * shows / visitors, PURPLE, [f"{count:,.0f}" for count in shows])
        return Reading(
            f"Gini of exposure {rh.gini(shows):.2f}. {clicks.sum() / visitors:.0%} of {visitors:,} "
            f"visitors clicked; the best film would get {appeal.max():.0%}.",
            shows=shows,
            gini=rh.gini(shows),
        )

    return Demo(
        canvas,
        draw,
        {
            "Unequal films": {"films": "Unequal"},
            "Explore a little": {"films": "Unequal", "policy": "best rate", "explore": 0.1},
            "Thompson": {"films": "Unequal", "policy": "thompson"},
        },
        explore=Slider("Exploration ε", 0, 1, 0.05, 0),
        visitors=Steps("Visitors so far", [3, 10, 30, 100, 300, 1000, 2000], 1000),
        policy=Choice("Show the film with", POLICIES, "most clicks"),
        films=Choice("The films are", list(APPEALS), "Equally good"),
        luck=Slider("Rerun of history", 1, 10, 1, 2),
    )


def diversity_demo() -> Demo:
    chart = Chart(
        "Trading score for variety",
        "Ten recommended films with their scores and genres, re-ranked for variety.",
        "Score (best = 1)",
        1,
    )
    model = fitted_ease()
    catalog = model.ratings.catalog
    shortlist = model.recommend(dict.fromkeys(HISTORIES["Science fiction"], 1), n=60)
    items, scores = (
        shortlist["item"].to_numpy(),
        (shortlist["score"] / shortlist["score"].max()).to_numpy(),
    )
    vectors = rh.tf_idf(catalog.genres.drop(columns="IMAX")).loc[items]

    def draw(weight: float) -> Reading:
        picked = rh.diversify(scores, vectors, weight)
        strongest = [
            ", ".join(row[row > 0].nlargest(2).index) for _, row in vectors.iloc[picked].iterrows()
        ]
        chart.fill(catalog.names[items[picked]], scores[picked], strongest)
        genres = int(vectors.iloc[picked].any().sum())
        return Reading(
            f"Merit = {1 - weight:.2f} × score − {weight:.2f} × likeness. Genres covered: "
            f"{genres}. "
            f"Total score: {scores[picked].sum() / scores[:10].sum():.0%} of the most possible.",
            picked=picked,
            genres=genres,
        )

    presets = {"A little variety": {"weight": 0.3}, "Variety alone": {"weight": 1.0}}
    return Demo(chart, draw, presets, weight=Slider("Weight on variety, w", 0, 1, 0.05, 0))


def scoreboard_figure(boards: dict[str, pd.DataFrame], title: str) -> Canvas:
    """`boards` are results of `full_scoreboard` for the same models, one for each panel."""
    first = next(iter(boards.values()))
    measure, names = first.columns[0], list(first.index)
    results = " ".join(
        f"{split}: "
        + ", ".join(f"{name} {score:.3f}" for name, score in board[measure].items())
        + "."
        for split, board in boards.items()
    )
    canvas = Canvas(
        title,
        f"Dots with error bars. {results}",
        [3] * len(boards) + [0.75],
        1.35 + 0.31 * len(names),
    )
    *panels, times = canvas.axes
    both = pd.concat(boards.values())
    low, high = both["low"].min(), both["high"].max()
    for at, (ax, (split, board)) in enumerate(zip(panels, boards.items(), strict=True)):
        span = low - 0.03 * (high - low), high + 0.3 * (high - low)
        xlabel = "RMSE (lower is better)" if measure == "rmse" else "NDCG@10 (higher is better)"
        marks.bar_panel(ax, names if at == 0 else [""] * len(names), span, xlabel, split)
        for row, (score, left, right, _) in enumerate(board.to_numpy()):
            marks.line(ax, [(left, row), (right, row)], GRAY)
            marks.dot(ax, (score, row), PURPLE)
            marks.label(ax, (right, row), f"{score:.3f}", toward=(1, 0), fontsize=TEXT - 1)
    times.set(xlim=(0, 1), ylim=panels[0].get_ylim(), title="Fit time")
    times.set_axis_off()
    # The quicker of the fits, since the first may include compiling.
    for row, seconds in enumerate(both["seconds"].groupby(level=0).min()[names]):
        marks.label(times, (0.9, row), f"{seconds:.2f} s", ha="right", fontsize=TEXT - 1)
    return canvas
