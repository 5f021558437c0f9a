"""Pictures for chapter 11: honest evaluation."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.ranking import dcg

SPLITS = ["At random", "Each user's latest", "After one date"]
MODELS = ["Baseline", "Item neighbors", "SGD factors"]
STRENGTHS = [0, 1, 2, 3, 5, 10, 30, 100, 300]
SHOWN = 15  # ratings on each timeline
IMITATIONS = [1, 2, 3, 4, 5, 10, 30, 100, 300, 1000]
STUDIES = 8
RELEVANT = {"a": "Andhadhun", "b": "Barfi!", "c": "Coco"}


def _splits() -> dict[str, Any]:
    """The training ratings split again, so that the test ratings stay unseen."""
    ratings = rh.movielens_split()[0]
    frame = ratings.to_frame().sort_values("time", kind="stable")
    frame["year"] = frame["time"].dt.year + frame["time"].dt.day_of_year / 366
    # The users whose ratings are most spread out in time, so that few marks cover others.
    months = frame.assign(month=(4 * frame["year"]).round()).groupby("user")["month"].nunique()
    own = [frame[frame["user"] == user] for user in months.nlargest(10).index]
    own.sort(key=lambda rows: rows["year"].iloc[0])
    samples = [rows.iloc[np.linspace(0, len(rows) - 1, SHOWN).astype(int)] for rows in own]

    def split(kind: str) -> dict[str, Any]:
        known, hidden = (
            rh.split_at_random(ratings)
            if kind == SPLITS[0]
            else rh.split_by_time(ratings, per_user=kind == SPLITS[1])
        )
        squares = [rh.errors(rh.models_before(11)[m].fit(known), hidden) ** 2 for m in MODELS]
        errors = np.mean(squares, axis=1) ** 0.5
        baseline, *others = (rh.bootstrap(each, hidden.user_at) ** 0.5 for each in squares)
        pairs = set(hidden.to_frame()[["user", "item"]].itertuples(index=False, name=None))
        marks = [
            (rating.year, row, (rating.user, rating.item) in pairs)
            for row, sample in enumerate(samples)
            for rating in sample.itertuples()
        ]
        return {
            "marks": np.array(marks),
            "errors": [rh.rmse(hidden.values, known.values.mean()), *errors],
            "strangers": float(np.mean(known.user_counts()[hidden.user_at] == 0)),
            "intervals": [rh.interval(baseline - other) for other in others],
        }

    return {kind: split(kind) for kind in SPLITS}


@prepared_by(_splits)
def split_demo(splits: dict[str, Any]) -> Demo:
    def draw(kind: str) -> Frame:
        marks, errors, strangers, intervals = splits[kind].values()
        labels = "Year of the rating", "Ten long-time users", f"{SHOWN} ratings by each"
        years = {year: str(year) for year in range(2000, 2017, 4)}
        timeline = panels.chart((1998, 2017.5), (10.8, -0.7), *labels, years, [], wide=1.15)
        timeline.dots(marks[marks[:, 2] == 0, :2], GRAY, 11, "tick")
        timeline.dots(marks[marks[:, 2] == 1, :2], PURPLE, 6.5, "diamond")
        timeline.note("| known", GRAY, (0, 0))
        timeline.note("◆ hidden", PURPLE, (1, 0))
        names = [f"{name}\n{error:.3f}" for name, error in zip(MODELS, errors[1:], strict=True)]
        words = "Lead over the baseline", "Each model's RMSE, and its lead"
        scores = panels.rows(names, (-0.007, 0.027), *words, [0, 0.01, 0.02], height=21)
        leads = errors[1] - np.array(errors[1:])
        scores.bars(leads, LILAC, [])
        for row, (low, high) in enumerate(intervals, 1):
            scores.line([(low, row), (high, row)], INK, 1.6)
            scores.label((high, row), f"{leads[row]:z.3f}", toward=(1, 0))
        return Frame(
            [timeline, scores],
            f"Always guessing the mean has an RMSE of {errors[0]:.3f}. "
            f"Hidden ratings by users with no history: {strangers:.0%}.",
            errors=errors,
            strangers=strangers,
            intervals=intervals,
        )

    return Demo(
        "The same models, marked three ways",
        "Timelines of ten users' ratings, with the hidden ones marked, beside each model's error "
        "and its lead over the baseline.",
        draw,
        {kind: {"kind": kind} for kind in SPLITS[1:]},
        kind=Choice("Ratings to hide", SPLITS, SPLITS[0]),
    )


def _film_totals() -> tuple[list[str], Any, Any]:
    """Each rated film's name, the sum of its ratings, and their number."""
    train = rh.movielens_split()[0]
    counts = train.item_counts()
    totals = np.bincount(train.item_at, train.values, len(counts))
    return train.catalog.names[counts > 0].tolist(), totals[counts > 0], counts[counts > 0]


@prepared_by(_film_totals)
def prior_demo(data: tuple[list[str], Any, Any]) -> Demo:
    names, totals, counts = data
    mean = totals.sum() / counts.sum()

    def draw(strength: int) -> Frame:
        means = (totals + strength * mean) / (counts + strength)
        best = np.argsort(-means.round(9), kind="stable")[:10]
        remarks = [counted(count, "rating") for count in counts[best]]
        total, n = totals[best[0]], counts[best[0]]
        return Frame(
            [
                panels.listing(
                    [names[at] for at in best], means[best], remarks, "Damped mean", (0, 5)
                )
            ],
            f"First: ({total:g} + {strength} × {mean:.2f}) / ({n} + {strength})"
            f" = {means.max():.2f}",
            first=(total, n, means[best[0]]),
            counts=counts[best],
        )

    return Demo(
        "The ten films with the highest mean",
        "The ten films with the highest damped mean, with the number of ratings behind each.",
        draw,
        {"Some doubt": {"strength": 3}, "Great doubt": {"strength": 300}},
        strength=Steps("Prior strength, d", STRENGTHS, 0),
    )


def _user_totals() -> Floats:
    """For each user: two models' sums of squared errors, and the number of validation ratings."""
    train, validation, _ = rh.movielens_split()
    models = [rh.models_before(11)[name] for name in ("User neighbors", "Item neighbors")]
    squares = [rh.errors(model.fit(train), validation) ** 2 for model in models]
    totals = np.column_stack([np.bincount(validation.user_at, each) for each in (*squares, None)])
    return totals[totals[:, 2] > 0].astype(float)


@prepared_by(_user_totals)
def bootstrap_demo(totals: Floats) -> Demo:
    edges = np.linspace(-0.06, 0.06, 81)

    def draw(imitations: int, people: int, study: int) -> Frame:
        random = np.random.default_rng(study - 1)
        chosen = random.permutation(totals)[:people]
        drawn = random.integers(people, size=(imitations, people))
        by_users, by_items, count = (column[drawn].sum(axis=1) for column in chosen.T)
        errors = np.sqrt([by_users / count, by_items / count])
        leads, times = errors[0] - errors[1], np.bincount(drawn[-1], minlength=people)
        labels = "The first 20 people", "Times drawn", "The latest imitation"
        who = panels.chart((0.3, 20.7), (-0.3, 5.3), *labels, [1, 5, 10, 15, 20], grid="y")
        for person, n in enumerate(times[:20], 1):
            who.dots([(person, y) for y in range(1, n + 1)] or (person, 0), PURPLE if n else GRAY)
        heights = np.histogram(leads.clip(edges[0], edges[-1]), edges)[0]
        top = 1.25 * max(heights.max(), 4)
        labels = "Lead of item neighbors", "Imitations", "All the imitations"
        ticks = [-0.04, -0.02, 0, 0.02, 0.04]
        pile = panels.chart((edges[0], edges[-1]), (0, top), *labels, ticks, [], wide=1.3)
        pile.histogram(heights, edges, LILAC)
        pile.upright(0)
        pile.note("User neighbors\nwin", GOLD, (0, 1))
        pile.note("Item neighbors\nwin", PURPLE, (1, 1))
        return Frame(
            [who, pile],
            f"The latest: user neighbors {errors[0, -1]:.3f}, item neighbors {errors[1, -1]:.3f}. "
            f"It leaves out {np.mean(times == 0):.0%} of the people.",
            f"User neighbors win {np.sum(leads < 0)} of {counted(imitations, 'imitation')}.",
            leads=leads,
            times=times,
            chosen=chosen,
        )

    return Demo(
        "Two models, marked on the same imitation data sets",
        "How often each person was drawn for one imitation data set, beside a histogram of one "
        "model's lead in all the imitations so far.",
        draw,
        {
            "A thousand imitations": {"imitations": 1000},
            "A small study": {"people": 50},
            "Other people": lambda study, **_: {"study": study % STUDIES + 1},
        },
        imitations=Steps("Imitation data sets", IMITATIONS, 1),
        people=Steps("People in the study", [20, 50, 100, 300, len(totals)], len(totals)),
        study=Slider("Choice of people", 1, STUDIES, 1, 1),
    )


def bootstrap_figure(samples: dict[str, ArrayLike], differences: ArrayLike) -> Figure:
    edges = np.histogram_bin_edges(np.concatenate(list(samples.values())), 34)
    counts = [np.histogram(errors, edges)[0] for errors in samples.values()]
    spans = (edges[0], edges[-1]), (0, 1.1 * np.max(counts))
    apart = panels.chart(*spans, "RMSE", "Imitation data sets", yticks=[], wide=1.2, height=19)
    for name, heights, color, x in zip(samples, counts, [GOLD, PURPLE], [1, 0], strict=True):
        apart.histogram(heights, edges, color, 2)
        apart.note(name.replace(" ", "\n"), color, (x, 1))
    heights, edges = np.histogram(differences, 30)
    spans = (min(-0.004, edges[0]), edges[-1] + 0.001), (0, 1.1 * heights.max())
    paired = panels.chart(*spans, "Difference in RMSE", yticks=[], height=19)
    paired.histogram(heights, edges, LILAC)
    paired.upright(0)
    return Figure(
        "The two errors overlap, yet their difference is clearly not zero",
        "Overlapping histograms of two models' errors, and a narrow histogram of their difference.",
        [apart, paired],
    )


def list_demo() -> Demo:
    worth = dcg(np.eye(10))

    def draw(k: int, **wanted: int) -> Frame:
        films = [""] * 10
        for film, place in wanted.items():  # a film whose place is taken gets the nearest free one
            free = [at for at in range(10) if not films[at]]
            films[min(free, key=lambda at: abs(at - place + 1))] = film
        label = "Worth of a hit there, for NDCG"
        ranking = panels.rows(range(1, 11), (0, 2), label, xticks=[0, 0.5, 1], ylabel="Place")
        colors = [PALE if not film else PURPLE if at < k else GRAY for at, film in enumerate(films)]
        ranking.bars(worth, colors, [RELEVANT.get(film, "") for film in films])
        ranking.level(k - 0.5)
        ranking.label((1.9, k - 0.5), "list ends", INK, (-1, 0.6), size=10)
        ranking.handle((1.9, k - 0.5), "End of the list", INK, k=lambda x, y: y + 0.5)
        for film in wanted:
            at, follow = films.index(film), {film: lambda x, y: y + 1}
            ranking.handle((worth[at], at), RELEVANT[film], colors[at], **follow)
        hits = np.array([bool(film) for film in films[:k]])
        scores = [
            rh.precision(hits),
            rh.recall(hits, 3),
            rh.average_precision(hits, 3),
            rh.ndcg(hits, [1, 1, 1]),
        ]
        names = ["Precision", "Recall", "Average\nprecision", "NDCG"]
        measures = panels.rows(names, (0, 1.25), xticks=[0, 0.5, 1], wide=1.1)
        measures.bars(scores, GOLD)
        earned, ideal = (
            " + ".join(f"{w:.2f}" for w in ws) or "0"
            for ws in (worth[:k][hits], worth[: min(k, 3)])
        )
        return Frame(
            [ranking, measures],
            f"Precision = {hits.sum()}/{k}, recall = {hits.sum()}/3, "
            f"NDCG = ({earned}) / ({ideal}) = {scores[3]:.2f}",
            hits=hits,
            scores=scores,
        )

    return Demo(
        "Three relevant films in a ranking, and four marks for the list",
        "A ranking of ten films with three relevant ones, and bars of four measures of its top k.",
        draw,
        {
            "Perfect": {"a": 1, "b": 2, "c": 3},
            "Same hits, lower": {"a": 4, "b": 5},
            "Show everything": {"k": 10},
        },
        a=Slider("Place of Andhadhun", 1, 10, 1, 1),
        b=Slider("Place of Barfi!", 1, 10, 1, 3),
        c=Slider("Place of Coco", 1, 10, 1, 8),
        k=Slider("Length of the list, k", 1, 10, 1, 5),
    )
