"""Marking every user's list against their hidden ratings."""

from typing import Any

import numpy as np
import pandas as pd

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.evaluation.honesty import already_seen, examinee, leak
from recsys_helpers.formulas import ranking
from recsys_helpers.formulas.checks import number, whole_number

MEASURES = ["precision", "recall", "map", "ndcg"]


def mark_lists(
    model: Any,
    test: Ratings,
    n: int = 10,
    liked: float | None = None,
    *,
    train: Ratings | None = None,
) -> pd.DataFrame:
    """Each user's precision, recall, map and ndcg for a list of n, and the items that were listed.

    A hidden rating is relevant if its item has training ratings and, when `liked` is given, if it
    is at least that high. Users with nothing relevant are left out. Equal scores are put in order
    by lot, as ids often follow popularity, and a model should get no credit for that.
    """
    model = examinee("mark_lists", model, test, train)
    if model is None:
        raise TypeError("A list must leave out what each person has rated. Add train=train.")
    known, n = model.trained_on, whole_number("n", n)
    users, items = known.locate(test)
    relevant = (users >= 0) & (items >= 0) & (known.item_counts()[items] > 0)
    if liked is not None:
        relevant &= test.values >= number("liked", liked)
    if not relevant.any():
        raise ValueError("No hidden rating is relevant, so there is nothing to mark the lists by.")
    if (seen := already_seen(known, test)).any():
        raise leak(seen, "its lists can never hold them")
    people, counts = np.unique(users[relevant], return_counts=True)

    lists, _ = model.top_lists(people, n, by_lot=True)
    width, labels = len(known.items), known.items.tolist()
    hits = np.isin(people[:, None] * width + lists, users[relevant] * width + items[relevant])
    hits = np.pad(hits & (lists >= 0), [(0, 0), (0, n - lists.shape[1])])
    marks = {
        "precision": ranking.precision(hits),
        "recall": ranking.recall(hits, counts),
        "map": ranking.average_precision(hits, counts),
        "ndcg": ranking.ndcg(hits, np.arange(n) < counts[:, None]),
        "items": [[labels[at] for at in row if at >= 0] for row in lists.tolist()],
    }
    return pd.DataFrame(marks, index=known.users[people])
