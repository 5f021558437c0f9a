"""Reading people's ratings as likes, dislikes and recent interests."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.averages import damped_means

if TYPE_CHECKING:
    from recsys_helpers.data.ratings import Ratings

# From this far up the scale, an item is well liked: 4 stars of 5, or 8 marks of 10.
LIKED = 0.75
# Up to here, it is not liked at all: 3 stars of 5.
INDIFFERENT = 0.56
# Each later rating makes an earlier one count this much less as a recent interest.
FADING = 0.7


class Warmth:
    """Puts ratings on a scale from 0 (hated) through 0.5 (indifferent) to 1 (loved).

    Counts of plays begin above 0.5, as nothing that was played is known to be disliked.
    """

    def __init__(self, ratings: Ratings, counts: bool | None) -> None:
        (low, high), (values, often) = ratings.scale, np.unique(ratings.values, return_counts=True)
        if counts is None:  # on a scale of stars, ratings do not crowd at the bottom
            counts = len(values) > 2 and float(np.median(ratings.values)) < low + 0.2 * (high - low)
        self.counts = bool(counts) or low == high
        if self.counts:
            self._points = values, 0.7 + 0.3 * np.cumsum(often) / len(ratings)
        else:
            self._points = np.array([low, high]), np.array([0.0, 1.0])

    def __call__(self, values: Floats) -> Floats:
        return np.interp(values, *self._points).round(6)


def later_ratings(people: Ratings) -> Positions:
    """For each rating, how many the same person gave after it. A missing time is the earliest."""
    if people.times is None or len(people) == 0:
        return np.zeros(len(people), dtype=int)
    _, moment = np.unique(people.times.view(np.int64), return_inverse=True)
    keys = people.user_at * np.int64(moment.max() + 1) + moment
    ends = np.cumsum(people.user_counts())[people.user_at]
    return np.asarray(ends - np.sort(keys).searchsorted(keys, side="right"))


def pairs_in_order(ratings: Ratings, order: Positions, weights: Floats) -> Any:
    """How often each item is followed by each other, with a weight for 1, 2, ... places later."""
    from scipy import sparse  # the rest of this file needs NumPy alone

    users, items = ratings.user_at[order], ratings.item_at[order]
    after = sparse.csr_array((len(ratings.items),) * 2, dtype=weights.dtype)
    for gap, weight in enumerate(weights, 1):
        first = np.flatnonzero(users[gap:] == users[:-gap])
        pairs = items[first], items[first + gap]
        after += sparse.csr_array((np.full(len(first), weight), pairs), after.shape)
    return after


def views(people: Ratings, warmth: Warmth) -> dict[str, Any]:
    """Several sparse tables of these people by item, each weighting the ratings in its own way."""
    warm = warmth(people.values)
    liked, disliked = np.clip((warm - INDIFFERENT) / 0.34, 0, 1), np.clip((0.5 - warm) / 0.4, 0, 1)
    usual = 2 / 3 + damped_means(people.user_at, warm - 2 / 3, len(people.users), damping=3)
    dated = np.zeros(len(people)) if people.times is None else ~np.isnat(people.times)
    weights = {
        "seen": np.ones(len(people)),
        "liked": liked,
        "above usual": 4 * (warm - usual[people.user_at]),
        "felt": liked - disliked,
        "recent": dated * FADING ** np.minimum(later_ratings(people), 50),
    }
    return {name: people.to_sparse(each.astype(np.float32)) for name, each in weights.items()}
