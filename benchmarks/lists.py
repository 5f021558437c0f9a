"""How good the lists are, beside implicit's ALS: `python -m benchmarks.lists [FOLDER ...]`.

The measure is NDCG@10, with the well-liked hidden items as the relevant ones. The peer is tuned
afresh for each data set and each kind of split. The package's models keep their defaults.
"""

import argparse
import itertools
import math
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import recsys_helpers as rh
from benchmarks import peers
from benchmarks.newcomers import NEWCOMERS
from benchmarks.timing import markdown_table

GRID = {
    "likes": [False, True],
    "factors": [16, 64, 128],
    "regularization": [3, 10, 30, 60],
    "alpha": [2, 5, 12],
}
Splitter = Callable[[rh.Ratings], tuple[rh.Ratings, rh.Ratings]]
SPLITS: dict[str, Splitter] = {"at random": rh.split_at_random, "latest": rh.split_by_time}
OTHER_SEEDS = range(1, 5)
OURS = [rh.Recommender, rh.EASE, rh.Popularity]
OTHERS = [rh.ImplicitALS, rh.BPR, rh.SGDFactors]


def well_liked(ratings: rh.Ratings) -> float:
    """4 stars of 5, or 8 marks of 10."""
    return 0.8 * ratings.scale[1]


def implicit_als(train: rh.Ratings, likes: bool, seed: int = 0, **settings: float) -> rh.Model:
    from implicit.cpu.als import AlternatingLeastSquares

    taught = train.subset(train.values >= well_liked(train)) if likes else train
    peer = peers.Implicit(taught)
    model = peer.ranker(
        peer.fit(AlternatingLeastSquares(random_state=seed, num_threads=1, **settings))
    )
    model.fit(train)
    model._lost_users = taught.user_counts() == 0  # who then get the popular list
    return model


def marks(model: rh.Model, test: rh.Ratings) -> np.ndarray:
    return rh.mark_lists(model, test, 10, well_liked(test))["ndcg"].to_numpy()


def gain(ours: np.ndarray, theirs: np.ndarray) -> str:
    low, high = rh.interval(rh.bootstrap(ours) / rh.bootstrap(theirs) - 1)
    return f"{ours.mean() / theirs.mean() - 1:+.1%} ({low:+.1%} to {high:+.1%})"


def tuned(train: rh.Ratings, validation: rh.Ratings) -> dict[str, Any]:
    """The grid's best. Then one setting is halved or doubled at a time, while that helps."""

    @cache
    def mark(**settings: Any) -> float:
        return marks(implicit_als(train, **settings), validation).mean()

    tried = [dict(zip(GRID, values, strict=True)) for values in itertools.product(*GRID.values())]
    best = None
    while (better := max(tried, key=lambda each: mark(**each))) != best:
        best = better
        for name in ["factors", "regularization", "alpha"]:
            tried += [best | {name: math.ceil(best[name] * times)} for times in (0.5, 2)]
    return best


def race(train: rh.Ratings, test: rh.Ratings, tuning: tuple[rh.Ratings, rh.Ratings]) -> list[str]:
    best = tuned(*tuning)
    theirs = marks(implicit_als(train, **best), test)
    ours = [marks(kind().fit(train), test) for kind in OURS + OTHERS]
    our_seeds = [marks(rh.Recommender(seed=seed).fit(train), test) for seed in OTHER_SEEDS]
    their_seeds = [marks(implicit_als(train, seed=seed, **best), test) for seed in OTHER_SEEDS]
    return [
        *(f"{each.mean():.3f}" for each in [*ours, theirs]),
        gain(ours[0], theirs),
        gain(np.mean([ours[0], *our_seeds], axis=0), np.mean([theirs, *their_seeds], axis=0)),
        str([*best.values()]),
    ]


def newcomer_marks(ratings: rh.Ratings) -> list[str]:
    """A fifth of those with 20 ratings or more are kept out of training, and each gives five."""
    random = np.random.default_rng(0)
    active = np.flatnonzero(ratings.user_counts() >= 20)
    new = random.permutation(active)[: len(active) // 5]
    train = ratings.subset(~np.isin(ratings.user_at, new))
    models, scores = [kind().fit(train) for kind in OURS], []
    for user in ratings.users[new]:
        own = ratings.of_user(user).set_index("item")["rating"].sample(frac=1, random_state=random)
        liked = own.iloc[5:].index[own.iloc[5:] >= well_liked(ratings)]
        if len(liked):
            hits = [model.recommend(own.iloc[:5])["item"].isin(liked) for model in models]
            scores.append([rh.ndcg(each, np.ones(len(liked))) for each in hits])
    table = np.array(scores).T
    gaps = (rh.interval(rh.bootstrap(table[0] - rival)) for rival in table[1:])
    return [
        *(f"{each.mean():.3f}" for each in table),
        *("{:+.3f} to {:+.3f}".format(*g) for g in gaps),
    ]


def by_eye() -> str:
    start = time.perf_counter()
    model = rh.Recommender().fit(rh.movielens())
    lines = [f"Fitted in {time.perf_counter() - start:.1f} s."]
    for taste, ratings in NEWCOMERS.items():
        lines.append(f"- {taste}: {'; '.join(model.recommend(ratings)['title'])}")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="more data sets")
    parser.add_argument("--only", choices=["races", "newcomers", "eye"])
    options = parser.parse_args()
    peers.quiet()
    sets = {"The book's": rh.movielens()} | {f.name: rh.read_ratings(f) for f in options.folders}
    names = [kind.__name__ for kind in OURS]
    if options.only in (None, "eye"):
        print(by_eye(), end="\n\n", flush=True)
    if options.only in (None, "newcomers"):
        rows = [[name, *newcomer_marks(ratings)] for name, ratings in sets.items()]
        header = ["Five ratings", *names, *(f"Minus {name}" for name in names[1:])]
        print(markdown_table(header, rows), end="\n\n", flush=True)
    if options.only in (None, "races"):
        names += [kind.__name__ for kind in OTHERS]
        names += ["implicit", "Gain", "Gain over five seeds", str([*GRID])]
        print(markdown_table(["Data", "Hidden", *names], []))
        for (name, ratings), (kind, split) in itertools.product(sets.items(), SPLITS.items()):
            train, test = split(ratings)
            if ratings is rh.movielens() and split is rh.split_at_random:
                train, validation, test = rh.movielens_split()
                tuning = train, validation
            else:
                tuning = split(train)
            print("|", " | ".join([name, kind, *race(train, test, tuning)]), "|", flush=True)


if __name__ == "__main__":
    main()
