"""Each new model beside the earlier ones."""

import copy
import time
from collections.abc import Mapping

import pandas as pd

from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.evaluation.bootstrap import bootstrap, interval
from recsys_helpers.evaluation.lists import mark_lists
from recsys_helpers.evaluation.metrics import errors, evaluate
from recsys_helpers.formulas.baseline import rmse
from recsys_helpers.formulas.checks import one_of
from recsys_helpers.models.als import ALSFactors
from recsys_helpers.models.base import Model
from recsys_helpers.models.baseline import Baseline
from recsys_helpers.models.content import ContentFilter
from recsys_helpers.models.item_neighbors import ItemNeighbors
from recsys_helpers.models.sgd import SGDFactors
from recsys_helpers.models.truncated_svd import TruncatedSVD
from recsys_helpers.models.user_neighbors import UserNeighbors


def scoreboard(models: Mapping[str, Model], train: Ratings, test: Ratings) -> pd.DataFrame:
    """Fit a copy of each model on `train`, and list the errors on `test` from worst to best."""
    if not isinstance(models, Mapping) or not all(isinstance(m, Model) for m in models.values()):
        raise TypeError('scoreboard needs models by name, such as {"Baseline": rh.Baseline()}.')
    for ratings in (train, test):
        require_ratings("scoreboard", ratings)
    marks = {"Always the overall mean": rmse(test.values, train.values.mean())}
    for name, model in models.items():
        marks[name] = evaluate(copy.copy(model).fit(train), test)["rmse"]
    ranked = pd.Series(marks).sort_values(ascending=False, kind="stable")
    return ranked.round(3).to_frame("RMSE")


def full_scoreboard(
    models: Mapping[str, Model], train: Ratings, test: Ratings, measure: str = "rmse"
) -> pd.DataFrame:
    """Each model's "rmse" or "ndcg" (of ten), its 95% interval, and the seconds taken to fit it."""
    one_of("measure", measure, ["rmse", "ndcg"])
    rows = {}
    for name, model in models.items():
        start = time.perf_counter()
        fitted = copy.copy(model).fit(train)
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
