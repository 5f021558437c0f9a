"""Marking every user's list against their hidden ratings."""

import numpy as np
import pandas as pd

from recsys_helpers.data.labels import positions_or_missing
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.formulas import ranking
from recsys_helpers.formulas.checks import number, whole_number
from recsys_helpers.models.base import Model

MEASURES = ["precision", "recall", "map", "ndcg"]


def require_model_and_test(caller: str, model: Model, test: Ratings) -> None:
    if not isinstance(model, Model):
        raise TypeError(f"{caller} needs a fitted model first, such as rh.Baseline().fit(train).")
    require_ratings(caller, test)
    if len(test) == 0:
        raise ValueError(f"{caller} was given no ratings to test on.")


def mark_lists(
    model: Model, test: Ratings, n: int = 10, liked: float | None = None
) -> pd.DataFrame:
    """Each user's precision, recall, map and ndcg for a list of n, and the items that were listed.

    A hidden rating is relevant if its item has training ratings and, when `liked` is given, if it
    is at least that high. Users with nothing relevant are left out.
    """
    require_model_and_test("mark_lists", model, test)
    known, n = model.ratings, whole_number("n", n)
    users = positions_or_missing(known.users, test.users)[test.user_at]
    items = positions_or_missing(known.items, test.items)[test.item_at]
    relevant = (users >= 0) & (items >= 0) & (known.item_counts()[items] > 0)
    if liked is not None:
        relevant &= test.values >= number("liked", liked)
    if not relevant.any():
        raise ValueError("No hidden rating is relevant, so there is nothing to mark the lists by.")
    people, counts = np.unique(users[relevant], return_counts=True)

    lists, _ = model.top_lists(people, n)
    width = len(known.items)
    hits = np.isin(people[:, None] * width + lists, users[relevant] * width + items[relevant])
    hits = np.pad(hits & (lists >= 0), [(0, 0), (0, n - lists.shape[1])])
    marks = {
        "precision": ranking.precision(hits),
        "recall": ranking.recall(hits, counts),
        "map": ranking.average_precision(hits, counts),
        "ndcg": ranking.ndcg(hits, np.arange(n) < counts[:, None]),
        "items": [known.items[row[row >= 0]].tolist() for row in lists],
    }
    return pd.DataFrame(marks, index=known.users[people])
