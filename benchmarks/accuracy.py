"""RMSE beside other libraries: `python -m benchmarks.accuracy [FOLDER ...]`.

The book's test ratings are marked, and so is a random fifth of each folder's ratings. Every model
has its defaults, but for two peers that are tuned on a fifth of each training set.
"""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import recsys_helpers as rh
from benchmarks import data, peers
from benchmarks.timing import markdown_table
from recsys_helpers.formulas.arrays import Floats

OURS = [rh.Baseline, rh.SGDFactors, rh.ALSFactors, rh.BayesianFactors, rh.Blend]
GRIDS = {
    "SVD": {
        "n_factors": [25, 150],
        "n_epochs": [40, 100],
        "reg_all": [0.02, 0.05, 0.1, 0.2],
        "init_std_dev": [0.02, 0.1],
    },
    "item k-NN with baselines": {"k": [20, 40], "shrinkage": [100, 1000], "damping": [3, 10]},
}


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


def tunable(name: str, **settings: Any) -> Any:
    import surprise

    if name == "SVD":
        return surprise.SVD(random_state=0, **settings)
    items = {"name": "pearson_baseline", "user_based": False, "shrinkage": settings["shrinkage"]}
    biases = dict.fromkeys(["reg_u", "reg_i"], settings["damping"])
    return surprise.KNNBaseline(settings["k"], sim_options=items, bsl_options=biases, verbose=False)


def tuned_errors(train: rh.Ratings, test: rh.Ratings) -> dict[str, Floats]:
    def errors(peer: peers.Surprise, hidden: rh.Ratings, name: str, settings: Any) -> Floats:
        return hidden.values - peer.predict(peer.fit(tunable(name, **settings)), hidden)

    (inner, validation), tuned = rh.split_at_random(train), {}
    small, whole = peers.Surprise(inner), peers.Surprise(train)
    for name, grid in GRIDS.items():
        trials = [dict(zip(grid, each, strict=True)) for each in itertools.product(*grid.values())]
        marks = [rh.rmse(errors(small, validation, name, each), 0) for each in trials]
        best = trials[np.argmin(marks)]
        tuned[f"Surprise {name}, tuned {[*best.values()]}"] = errors(whole, test, name, best)
    return tuned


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
    tuned = tuned_errors(train, test) if peers.installed("Surprise") else {}
    errors = ours | theirs | tuned
    rmse = {name: rh.rmse(misses, 0) for name, misses in errors.items()}
    draws = {name: rh.bootstrap(misses**2, test.user_at) ** 0.5 for name, misses in errors.items()}
    gaps = {name: rh.interval(draws[name] - draws["Baseline()"]) for name in errors}
    rows = [
        [name, f"{rmse[name]:.4f}", "{:+.4f} to {:+.4f}".format(*gaps[name])]
        for name in sorted(rmse, key=rmse.__getitem__)
    ]
    lines = [markdown_table(["Model", "RMSE", "Minus Baseline's (95% interval)"], rows), ""]
    for rivals, name in itertools.product(
        filter(None, [theirs, tuned]), ["Blend()", "BayesianFactors()"]
    ):
        rival = min(rivals, key=rmse.__getitem__)
        gain, (low, high) = (
            1 - rmse[name] / rmse[rival],
            rh.interval(1 - draws[name] / draws[rival]),
        )
        lines.append(f"- {name} is {gain:.1%} ({low:.1%} to {high:.1%}) below {rival}")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="more data sets")
    options = parser.parse_args()
    peers.quiet()

    train, _, test = rh.movielens_split()
    splits = {"The book's MovieLens": (train, test)}
    splits |= {str(folder.resolve().name): data.from_folder(folder) for folder in options.folders}
    print(f"{peers.versions()}.")
    for name, (train, test) in splits.items():
        print(f"\n## {name}: {len(train):,} training and {len(test):,} test ratings")
        print(f"\n{rating_report(train, test)}", flush=True)


if __name__ == "__main__":
    main()
