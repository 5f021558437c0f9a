"""Each new model beside the earlier ones."""

import time
from collections.abc import Mapping
from typing import Any

import pandas as pd

from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.evaluation.bootstrap import bootstrap, interval
from recsys_helpers.evaluation.lists import mark_lists
from recsys_helpers.evaluation.metrics import errors, evaluate
from recsys_helpers.formulas.averages import rmse
from recsys_helpers.formulas.checks import one_of
from recsys_helpers.models.als import ALSFactors
from recsys_helpers.models.baseline import Baseline
from recsys_helpers.models.content import ContentFilter
from recsys_helpers.models.guest import as_model, can_be_model
from recsys_helpers.models.item_neighbors import ItemNeighbors
from recsys_helpers.models.model import Model
from recsys_helpers.models.sgd import SGDFactors
from recsys_helpers.models.truncated_svd import TruncatedSVD
from recsys_helpers.models.user_neighbors import UserNeighbors


def _entrants(models: Mapping[str, Any], train: Ratings, test: Ratings) -> dict[str, Model]:
    if not isinstance(models, Mapping) or not all(map(can_be_model, models.values())):
        raise TypeError('A scoreboard needs models by name, such as {"Baseline": rh.Baseline()}.')
    for ratings in (train, test):
        require_ratings("A scoreboard", ratings)
    return {name: as_model(model) for name, model in models.items()}


def scoreboard(models: Mapping[str, Any], train: Ratings, test: Ratings) -> pd.DataFrame:
    """Fit a copy of each model on `train`, and list the errors on `test` from worst to best.

    If any of them only ranks, all are also marked by the NDCG of their top tens, and sorted by it.
    """
    entrants = _entrants(models, train, test)
    lists = not all(model.predicts_ratings for model in entrants.values())
    marks = {"Always the overall mean": {"rmse": rmse(test.values, train.values.mean())}}
    for name, model in entrants.items():
        marks[name] = dict(evaluate(model.fitted_copy(train), test, 10 if lists else None))
    table = pd.DataFrame(marks).T.rename(columns=str.upper)
    if not lists:
        return table[["RMSE"]].sort_values("RMSE", ascending=False, kind="stable").round(3)
    table = table[["RMSE", "NDCG"]].iloc[1:].dropna(axis=1, how="all")
    return table.sort_values("NDCG", kind="stable").round(3)


def full_scoreboard(
    models: Mapping[str, Any], train: Ratings, test: Ratings, measure: str | None = None
) -> pd.DataFrame:
    """Each model's "rmse" or "ndcg" (of ten), its 95% interval, and the seconds taken to fit it.

    The measure is "rmse" by default, or "ndcg" if any of the models only ranks.
    """
    entrants = _entrants(models, train, test)
    usual = "rmse" if all(model.predicts_ratings for model in entrants.values()) else "ndcg"
    measure = one_of("measure", measure or usual, ["rmse", "ndcg"])
    rows = {}
    for name, model in entrants.items():
        start = time.perf_counter()
        fitted = model.fitted_copy(train)
        seconds = time.perf_counter() - start
        if measure == "rmse":
            squares = errors(fitted, test) ** 2
            score, samples = squares.mean() ** 0.5, bootstrap(squares, test.user_at) ** 0.5
        else:
            marks = mark_lists(fitted, test)["ndcg"]
            score, samples = marks.mean(), bootstrap(marks)
        rows[name] = [score, *interval(samples), seconds]
    return pd.DataFrame(rows, index=[measure, "low", "high", "seconds"]).T


def models_before(chapter: int) -> dict[str, Model]:
    """The models that earlier chapters put on the scoreboard, with the settings they chose."""
    entries: list[tuple[int, str, Model]] = [
        (3, "Baseline", Baseline(damping=3)),
        (3, "User neighbors", UserNeighbors(k=40, shrinkage=100, damping=0.2)),
        (3, "Item neighbors", ItemNeighbors(k=40, shrinkage=100, damping=0.2)),
        (4, "Content filter", ContentFilter(damping=1)),
        (7, "Truncated SVD", TruncatedSVD(factors=15, fill="baseline")),
        (10, "SGD factors", SGDFactors(factors=64, epochs=40, learning_rate=0.005, penalty=0.05)),
        (12, "ALS factors", ALSFactors(factors=64, epochs=10, penalty=10)),
    ]
    return {name: model for introduced, name, model in entries if introduced < chapter}
