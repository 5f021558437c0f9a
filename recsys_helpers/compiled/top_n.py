"""The best few of many scores, without sorting them all."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from recsys_helpers.compiled.machine_code import compiled
from recsys_helpers.compiled.rows import Sparse, off_limits
from recsys_helpers.compiled.threads import in_parallel, quiet_blas
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions

# Scores are looked over this many at a time. Once the list is full, most stretches add nothing.
STRETCH = 64


@compiled
def top_n(scores: Floats, n: int) -> Positions:
    """Where the n highest scores stand, best first, leaving out -infinity.

    A tie goes to the earlier one. To pass it, a score must win by more than rounding error.
    """
    n = min(n, len(scores))
    places, best = np.empty(n, dtype=np.int64), np.full(n, -np.inf, dtype=scores.dtype)
    for first in range(0, len(scores), STRETCH):
        stretch, lowest, hopeful = scores[first : first + STRETCH], best[n - 1], False
        for j in range(len(stretch)):
            hopeful |= stretch[j] > lowest
        for j in range(len(stretch) if hopeful else 0):
            bar, place = stretch[j] - 1e-12 * abs(stretch[j]), n
            while place > 0 and bar > best[place - 1]:
                place -= 1
                if place + 1 < n:
                    places[place + 1], best[place + 1] = places[place], best[place]
            if place < n:
                places[place], best[place] = first + j, stretch[j]
    return places[: np.count_nonzero(best > -np.inf)]


def top_lists(
    table_for: Callable[[Positions], Floats],
    users: Positions,
    known: Ratings,
    n: int,
    batch: int,
    threaded: bool,
    by_lot: bool,
) -> tuple[Positions, Floats]:
    """Each user's n best items that are not off limits, and their scores, a batch at a time."""
    barred, size = off_limits(known), max(64, batch // len(known.items))
    lots = np.random.default_rng(0).permutation(len(known.items) if by_lot else 0)
    lists, scores = np.full((len(users), n), -1), np.empty((len(users), n))

    def fill(first: int, last: int) -> None:
        rows = slice(first, last)
        _best_unrated(table_for(users[rows]), users[rows], barred, lots, lists[rows], scores[rows])

    edges = [*range(0, len(users), size), len(users)]
    with quiet_blas():
        if threaded:
            in_parallel(fill, edges)
        else:
            for first, last in pairwise(edges):
                fill(first, last)
    return lists, scores


@compiled
def _best_unrated(
    table: Floats,
    users: Positions,
    barred: Sparse,
    lots: Positions,
    lists: Positions,
    listed_scores: Floats,
) -> None:
    """`lots` is empty, or is the items shuffled.

    Ties then go by that order, which each user enters at a place of their own.
    """
    starts, items, _ = barred
    for row, user in enumerate(users):
        scores = table[row]
        for n in range(starts[user], starts[user + 1]):
            scores[items[n]] = -np.inf
        if len(lots):
            entry = lots[user % len(lots)]
            order = np.concatenate((lots[entry:], lots[:entry]))
            best = order[top_n(scores[order], lists.shape[1])]
        else:
            best = top_n(scores, lists.shape[1])
        for place, item in enumerate(best):
            lists[row, place], listed_scores[row, place] = item, scores[item]
