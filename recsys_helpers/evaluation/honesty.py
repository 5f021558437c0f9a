"""Checking that a model and its test ratings make an honest examination."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.models.guest import Guest, can_be_model
from recsys_helpers.models.model import Model


def examinee(caller: str, model: Any, test: Ratings, train: Ratings | None) -> Model | None:
    """The model as a `Model`, or None if it is another kind and nobody said what it learned."""
    if not can_be_model(model):
        raise TypeError(f"{caller} needs a fitted model first, such as rh.Baseline().fit(train).")
    for ratings in [test] if train is None else [test, train]:
        require_ratings(caller, ratings)
    if len(test) == 0:
        raise ValueError(f"{caller} was given no ratings to test on.")
    if isinstance(model, Model):
        return model
    return None if train is None else Guest.already_fitted(model, train)


def already_seen(known: Ratings, test: Ratings) -> NDArray[np.bool_]:
    """Which of the test's (user, item) pairs are among the known ratings."""
    (users, items), width = known.locate(test), np.int64(len(known.items))
    learned, asked = known.user_at * width + known.item_at, users * width + items
    nearest = learned.searchsorted(asked).clip(max=len(learned) - 1)
    return np.asarray((learned[nearest] == asked) & (items >= 0))


def leak(seen: NDArray[np.bool_], outcome: str) -> ValueError:
    return ValueError(
        f"The model was trained on {seen.sum():,} of these {len(seen):,} ratings, so {outcome}. "
        "Split first, with train, test = rh.split_at_random(ratings), and fit on train alone."
    )
