"""Accuracy beside other libraries: `python -m benchmarks.accuracy [FOLDER ...]`.

Settings are chosen on the book's validation ratings and on nothing else. The book's test ratings
are then marked, and so is a random fifth of each folder's ratings.
"""

import argparse
import itertools
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import recsys_helpers as rh
from benchmarks import data, peers
from benchmarks.timing import markdown_table, verdict
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.models.model import Model

LEAST_RMSE_GAIN, LEAST_NDCG_GAIN = 0.015, 0.05
OURS = [rh.Baseline, rh.SGDFactors, rh.ALSFactors, rh.BayesianFactors, rh.Blend]
IMPLICIT_GRID = {
    "factors": [32, 64, 128, 256],
    "regularization": [3, 10, 30, 60, 100],
    "alpha": [1, 2, 4, 8],
}
EASE_PENALTIES = [100, 200, 300, 500, 1000]


def surprise_models() -> Iterator[tuple[str, Any]]:
    import surprise

    yield "BaselineOnly", surprise.BaselineOnly(verbose=False)
    yield "SVD", surprise.SVD(random_state=0)
    yield "SVDpp", surprise.SVDpp(random_state=0, cache_ratings=True)
    yield "NMF", surprise.NMF(random_state=0)
    yield "SlopeOne", surprise.SlopeOne()
    yield "CoClustering", surprise.CoClustering(random_state=0)
    yield "KNNBaseline", surprise.KNNBaseline(verbose=False)
    items = {"name": "pearson_baseline", "user_based": False}
    yield "item k-NN with baselines", surprise.KNNBaseline(sim_options=items, verbose=False)


def cornac_models() -> Iterator[tuple[str, Any]]:
    import cornac

    for name in ["BaselineOnly", "MF", "PMF", "NMF", "UserKNN", "ItemKNN"]:
        yield name, getattr(cornac.models, name)(seed=0, verbose=False)


def lenskit_models() -> Iterator[tuple[str, Any]]:
    from lenskit import als, basic, flexmf, funksvd, knn

    for model in [
        basic.BiasScorer,
        als.BiasedMFScorer,
        funksvd.FunkSVDScorer,
        flexmf.FlexMFExplicitScorer,
        knn.ItemKNNScorer,
        knn.UserKNNScorer,
    ]:
        yield model.__name__, model()


def peer_errors(train: rh.Ratings, test: rh.Ratings) -> dict[str, Floats]:
    errors = {}
    for library, models in [
        (peers.Surprise, surprise_models),
        (peers.Cornac, cornac_models),
        (peers.LensKit, lenskit_models),
    ]:
        if peers.installed(library.__name__):
            peer = library(train)
            for name, model in models():
                guesses = peer.predict(peer.fit(model), test).clip(*train.scale)
                errors[f"{library.__name__} {name}"] = test.values - guesses
    return errors


def rating_report(train: rh.Ratings, test: rh.Ratings) -> str:
    """Every default rating model's RMSE, with intervals from resampling the same users for all."""
    ours = {f"{model.__name__}()": rh.errors(model().fit(train), test) for model in OURS}
    theirs = peer_errors(train, test)
    errors = ours | theirs
    rmse = {name: rh.rmse(misses, 0) for name, misses in errors.items()}
    draws = {name: rh.bootstrap(misses**2, test.user_at) ** 0.5 for name, misses in errors.items()}
    gaps = {name: rh.interval(draws[name] - draws["Baseline()"]) for name in errors}
    rows = [
        [name, f"{rmse[name]:.4f}", "{:+.4f} to {:+.4f}".format(*gaps[name])]
        for name in sorted(rmse, key=rmse.__getitem__)
    ]
    lines = [markdown_table(["Model", "RMSE", "Minus Baseline's (95% interval)"], rows), ""]
    if theirs:
        rival = min(theirs, key=rmse.__getitem__)
        gain = 1 - rmse["Blend()"] / rmse[rival]
        low, high = rh.interval(1 - draws["Blend()"] / draws[rival])
        claim = f"Blend() is {gain:.2%} ({low:.2%} to {high:.2%}) below {rival}"
        lines.append(verdict(f"{claim}; target {LEAST_RMSE_GAIN:.1%}", gain >= LEAST_RMSE_GAIN))
    worse = [name for name in ours if gaps[name][0] > 0]
    claim = f"Clearly worse than Baseline(): {', '.join(worse) or 'none of ours'}"
    return "\n".join([*lines, verdict(claim, not worse)])


Fit = Callable[[rh.Ratings], Model]


def implicit_als(train: rh.Ratings, **settings: float) -> Model:
    from implicit.cpu.als import AlternatingLeastSquares

    peer = peers.Implicit(train)
    model = AlternatingLeastSquares(random_state=0, num_threads=1, **settings)
    return peer.ranker(peer.fit(model)).fit(train)


def best_on_validation(fits: Mapping[str, Fit]) -> tuple[str, Fit]:
    train, validation, _ = rh.movielens_split()
    return max(fits.items(), key=lambda entry: rh.evaluate(entry[1](train), validation)["ndcg"])


def choose_rankers() -> tuple[tuple[str, Fit], tuple[str, Fit]]:
    """Our best ranking model and the best settings of implicit's ALS, each with its name."""
    ours = [rh.ImplicitALS(), rh.BPR(), *map(rh.EASE, EASE_PENALTIES)]
    theirs: dict[str, Fit] = {}
    for values in itertools.product(*IMPLICIT_GRID.values()):
        settings = dict(zip(IMPLICIT_GRID, values, strict=True))
        shown = ", ".join(f"{name}={value}" for name, value in settings.items())
        theirs[f"implicit ALS({shown})"] = partial(implicit_als, **settings)
    return best_on_validation({repr(model): model.fit for model in ours}), best_on_validation(
        theirs
    )


def ranking_report(
    train: rh.Ratings, test: rh.Ratings, ours: tuple[str, Fit], theirs: tuple[str, Fit]
) -> str:
    defaults = [rh.Popularity, rh.ImplicitALS, rh.BPR, rh.EASE]
    fits: dict[str, Fit] = {f"{model.__name__}()": model().fit for model in defaults}
    fits |= dict([("implicit ALS()", implicit_als), ours, theirs])
    marks = {name: rh.mark_lists(fit(train), test, n=10)["ndcg"] for name, fit in fits.items()}
    ndcg = {name: float(np.mean(each)) for name, each in marks.items()}
    draws = {name: rh.bootstrap(each) for name, each in marks.items()}
    rows = [
        [name, f"{ndcg[name]:.4f}", "{:.4f} to {:.4f}".format(*rh.interval(draws[name]))]
        for name in sorted(ndcg, key=ndcg.__getitem__, reverse=True)
    ]
    best, rival = ours[0], theirs[0]
    gain = ndcg[best] / ndcg[rival] - 1
    low, high = rh.interval(draws[best] / draws[rival] - 1)
    claim = f"{best} is {gain:.1%} ({low:.1%} to {high:.1%}) above {rival}"
    target = verdict(f"{claim}; target {LEAST_NDCG_GAIN:.0%}", gain >= LEAST_NDCG_GAIN)
    return "\n".join([markdown_table(["Model", "NDCG@10", "95% interval"], rows), "", target])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="more data sets")
    parser.add_argument("--only", choices=["ratings", "ranking"])
    options = parser.parse_args()
    peers.quiet()

    train, _, test = rh.movielens_split()
    splits = {"The book's MovieLens": (train, test)}
    splits |= {str(folder.resolve().name): data.from_folder(folder) for folder in options.folders}
    print(f"{peers.versions()}.")
    reports: list[Callable[[rh.Ratings, rh.Ratings], str]] = []
    if options.only != "ranking":
        reports.append(rating_report)
    if options.only != "ratings" and peers.installed("implicit"):
        ours, theirs = choose_rankers()
        reports.append(partial(ranking_report, ours=ours, theirs=theirs))
    for name, (train, test) in splits.items():
        print(f"\n## {name}: {len(train):,} training and {len(test):,} test ratings")
        for report in reports:
            print(f"\n{report(train, test)}", flush=True)


if __name__ == "__main__":
    main()
