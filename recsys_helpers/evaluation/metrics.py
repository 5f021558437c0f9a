"""How far a model's predictions are from the truth."""

from typing import Any

import numpy as np
import pandas as pd

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.evaluation.honesty import already_seen, examinee, leak
from recsys_helpers.evaluation.lists import MEASURES, mark_lists
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.averages import rmse
from recsys_helpers.models.asking import one_by_one
from recsys_helpers.models.model import Model


def _predictions(
    given: Any, model: Model | None, test: Ratings, training: bool
) -> tuple[Floats, int, int]:
    """A prediction for each rating, how many fell back, and how many had been trained on."""
    if model is None:
        labels = test.users[test.user_at], test.items[test.item_at]
        return one_by_one(given.predict, *labels, None), 0, 0
    seen = already_seen(model.trained_on, test)
    # To hand over the training ratings themselves is to ask for the training error.
    if seen.any() and not training and not seen.sum() == len(test) == len(model.trained_on):
        raise leak(seen, "its error would flatter it (to see that anyway, add training=True)")
    predictions, fell_back = model.predictions(test)
    return predictions, fell_back.sum(), seen.sum()


def errors(
    model: Any, test: Ratings, *, train: Ratings | None = None, training: bool = False
) -> Floats:
    """rating - prediction for every test rating, in the order of `test.to_frame()`."""
    examined = examinee("errors", model, test, train)
    if not getattr(model, "predicts_ratings", True):
        raise TypeError(f"{type(model).__name__} does not predict ratings. Use rh.mark_lists.")
    return test.values - _predictions(model, examined, test, training)[0]


def evaluate(
    model: Any,
    test: Ratings,
    n: int | None = None,
    liked: float | None = None,
    *,
    train: Ratings | None = None,
    training: bool = False,
) -> pd.Series:
    """A model's marks on hidden ratings.

    If it predicts ratings: rmse and mae over every test rating, the number of ratings, and the
    number of fallbacks, where it had nothing to go on and used the baseline.

    If `n` is given, or it only ranks (then n is 10): the means of `mark_lists`; the coverage, the
    share of the catalog that is in someone's list; and how many users were marked and skipped.

    Ratings that the model was trained on are refused, unless `training` is true or they are
    exactly its training ratings. A model that is not an `rh.Model` needs `train` for its lists.
    """
    examined, rates = (
        examinee("evaluate", model, test, train),
        getattr(model, "predicts_ratings", True),
    )
    marks: dict[str, float] = {}
    name = None
    if rates:
        predictions, fallbacks, seen = _predictions(model, examined, test, training)
        marks["rmse"] = rmse(test.values, predictions)
        marks["mae"] = np.abs(test.values - predictions).mean()
        marks |= {"ratings": len(test), "fallbacks": fallbacks}
        name = f"training error: it was trained on {seen:,} of these ratings" if seen else None
    if n is not None or liked is not None or not rates:
        lists = mark_lists(model, test, 10 if n is None else n, liked, train=train)
        known = train or model.trained_on
        marks |= {measure: lists[measure].mean() for measure in MEASURES}
        marks["coverage"] = lists["items"].explode().nunique() / len(known.items)
        marks |= {"users": len(lists), "skipped": len({*known.users, *test.users}) - len(lists)}
    return pd.Series(marks, dtype=float, name=name)
