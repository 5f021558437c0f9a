"""Pictures for chapter 11: honest evaluation."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.chart import Chart
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE
from recsys_helpers.formulas.ranking import dcg

SPLITS = ["At random", "Each user's latest", "After one date"]


@cache
def _split(kind: str) -> tuple[rh.Ratings, rh.Ratings, list[float]]:
    """The training ratings split again, so that the test ratings stay unseen, and the errors."""
    ratings = rh.movielens_split()[0]
    at_random = kind == SPLITS[0]
    known, hidden = (
        rh.split_at_random(ratings)
        if at_random
        else rh.split_by_time(ratings, per_user=kind == SPLITS[1])
    )
    models = [rh.models_before(11)[name] for name in ["Baseline", "Item neighbors", "SGD factors"]]
    errors = [rh.evaluate(model.fit(known), hidden)["rmse"] for model in models]
    return known, hidden, [rh.rmse(hidden.values, known.values.mean()), *errors]


def split_demo() -> Demo:
    canvas = Canvas(
        "The same models, marked three ways",
        "Timelines of twelve users' ratings, with the hidden ones marked, beside each model's"
        " error.",
        widths=(1.25, 1),
    )
    timeline, scores = canvas.axes
    frame = rh.movielens_split()[0].to_frame()
    spans = frame.groupby("user")["time"].agg(["min", "max"])
    shown = spans[(spans["max"] - spans["min"]).dt.days > 900].sort_values("min").index[::3][:12]
    marks.chart(
        timeline, (1996, 2017.5), (12.6, -0.7), "Year of the rating", "Twelve long-time users"
    )
    timeline.set(yticks=[], xticks=range(1996, 2017, 4))
    marks.note(timeline, "| known", GRAY, (0.02, 0.01))
    marks.note(timeline, "◆ hidden", PURPLE, (0.25, 0.01))
    marks.bar_panel(
        scores, ["The mean", "Baseline", "Item\nneighbors", "SGD\nfactors"], (0, 1.4), "RMSE"
    )

    def draw(kind: str) -> Reading:
        known, hidden, errors = _split(kind)
        for part, color, marker, size in [(known, GRAY, "|", 11), (hidden, PURPLE, "D", 4.5)]:
            rows = part.subset(part.users[part.user_at].isin(shown)).to_frame()
            years = rows["time"].dt.year + rows["time"].dt.day_of_year / 366
            timeline.plot(years, shown.get_indexer(rows["user"]), marker, color=color, ms=size)
        marks.bars(scores, errors, [GRAY, GRAY, PURPLE, PURPLE], [f"{e:.3f}" for e in errors])
        strangers = float(np.mean(known.user_counts()[hidden.user_at] == 0))
        return Reading(
            f"The best personal model beats the baseline by {errors[1] - min(errors[2:]):.3f}. "
            f"Hidden ratings by users with no history: {strangers:.0%}.",
            errors=errors,
            strangers=strangers,
        )

    presets = {kind: {"kind": kind} for kind in SPLITS[1:]}
    return Demo(canvas, draw, presets, kind=Choice("Ratings to hide", SPLITS, SPLITS[0]))


def bell_figure(samples: dict[str, ArrayLike]) -> Canvas:
    canvas = Canvas(
        "Means of larger samples crowd into a narrower bell",
        "Histograms of the mean of random ratings, for samples of growing size.",
        widths=[1] * len(samples),
        height=3,
    )
    for ax, (name, means) in zip(canvas.axes, samples.items(), strict=True):
        ax.hist(means, np.arange(0.4375, 5.1, 0.125), color=PURPLE)
        ax.set(title=name, xlabel="Mean rating", yticks=[], xticks=range(1, 6))
    canvas.axes[0].set_ylabel("How often")
    return canvas


def prior_demo() -> Demo:
    chart = Chart(
        "A little doubt turns a chart of flukes into a chart of classics",
        "The ten films with the highest damped mean, with the number of ratings behind each.",
        "Damped mean",
        5,
    )
    train = rh.movielens_split()[0]
    counts = train.item_counts()

    def draw(strength: int) -> Reading:
        means = rh.Popularity(damping=strength).fit(train).means
        best = np.argsort(-means.round(9), kind="stable")[:10]
        remarks = [f"{count} rating{'s' * int(count > 1)}" for count in counts[best]]
        chart.fill(train.catalog.names.iloc[best], means[best], remarks)
        n, total = counts[best[0]], train.values[train.item_at == best[0]].sum()
        return Reading(
            f"First: ({total:g} + {strength} × {train.values.mean():.2f}) / ({n} + {strength})"
            f" = {means[best[0]]:.2f}",
            first=(total, n, means[best[0]]),
            counts=counts[best],
        )

    return Demo(
        chart,
        draw,
        {"Some doubt": {"strength": 3}, "Great doubt": {"strength": 300}},
        strength=Steps("Prior strength, d", [0, 1, 2, 3, 5, 10, 30, 100, 300], 0),
    )


def bootstrap_figure(samples: dict[str, ArrayLike], differences: ArrayLike) -> Canvas:
    canvas = Canvas(
        "The two errors overlap, yet their difference is clearly not zero",
        "Overlapping histograms of two models' errors, and a narrow histogram of their difference.",
        widths=(1.2, 1),
        height=3.3,
    )
    apart, paired = canvas.axes
    for (name, errors), color, x in zip(samples.items(), [GOLD, PURPLE], [0.98, 0.02], strict=True):
        apart.hist(errors, 30, histtype="step", color=color, linewidth=2)
        marks.note(apart, name.replace(" ", "\n"), color, (x, 0.98), fontweight="bold")
    apart.set(xlabel="RMSE", ylabel="Imitation data sets", yticks=[])
    paired.hist(differences, 30, color=LILAC)
    paired.locator_params(axis="x", nbins=4)
    paired.axvline(0, color=INK, linestyle="--")
    paired.set(xlabel="Difference in RMSE", yticks=[], xlim=(-0.004, None))
    return canvas


def list_demo() -> Demo:
    canvas = Canvas(
        "Precision and recall count the hits; AP and NDCG also care where they are",
        "A ranking of ten films with three relevant ones, and bars of four measures of its top k.",
        widths=(1, 1.25),
    )
    ranking, measures = canvas.axes
    marks.bar_panel(
        ranking, [str(n) for n in range(1, 11)], (0, 1.75), "Worth of a hit there, for NDCG"
    )
    ranking.set(ylabel="Place", xticks=[0, 0.5, 1])
    marks.bar_panel(measures, ["Precision", "Recall", "Average\nprecision", "NDCG"], (0, 1.2))
    worth = dcg(np.eye(10))

    def draw(k: int, **wanted: int) -> Reading:
        films = [""] * 10
        for film, place in wanted.items():  # a film whose place is taken gets the nearest free one
            free = [at for at in range(10) if not films[at]]
            films[min(free, key=lambda at: abs(at - place + 1))] = f"Film {film.upper()}"
        colors = [PALE if not film else PURPLE if at < k else GRAY for at, film in enumerate(films)]
        marks.bars(ranking, worth, colors, films)
        marks.line(ranking, [(0, k - 0.5), (1.75, k - 0.5)], INK, linestyle="--", linewidth=1.4)
        marks.label(ranking, (1.75, k - 0.5), "list ends", INK, (-0.4, 0.6), fontsize=10)
        hits = np.array([bool(film) for film in films[:k]])
        scores = [
            rh.precision(hits),
            rh.recall(hits, 3),
            rh.average_precision(hits, 3),
            rh.ndcg(hits, [1, 1, 1]),
        ]
        marks.bars(measures, scores, GOLD)
        earned, ideal = (
            " + ".join(f"{w:.2f}" for w in ws) or "0"
            for ws in (worth[:k][hits], worth[: min(k, 3)])
        )
        return Reading(
            f"Precision = {hits.sum()}/{k}, recall = {hits.sum()}/3, "
            f"NDCG = ({earned}) / ({ideal}) = {scores[3]:.2f}",
            hits=hits,
            scores=scores,
        )

    return Demo(
        canvas,
        draw,
        {
            "Perfect": {"b": 2, "c": 3},
            "Same hits, lower": {"a": 4, "b": 5},
            "Show everything": {"k": 10},
        },
        a=Slider("Place of film A", 1, 10, 1, 1),
        b=Slider("Place of film B", 1, 10, 1, 3),
        c=Slider("Place of film C", 1, 10, 1, 8),
        k=Slider("Length of the list, k", 1, 10, 1, 5),
    )
