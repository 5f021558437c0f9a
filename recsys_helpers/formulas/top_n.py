"""The best few of many scores, without sorting them all."""

import numpy as np
from numba import njit, prange

from recsys_helpers.formulas.arrays import Floats, Positions, Sparse


@njit(cache=True, parallel=True)
def best_unrated(
    scores: Floats, users: Positions, rated: Sparse, n: int
) -> tuple[Positions, Floats]:
    """For each row of `scores` (which it overwrites), the n best items not rated by its user."""
    starts, rated_items, _ = rated
    items, best = np.full((len(users), n), -1), np.full((len(users), n), -np.inf)
    for row in prange(len(users)):
        for at in range(starts[users[row]], starts[users[row] + 1]):
            scores[row, rated_items[at]] = -np.inf
        lowest = -np.inf
        for item in range(scores.shape[1]):
            score = scores[row, item]
            if score > lowest:  # rare, once the list has filled up
                place = n
                # To pass an earlier item it must win by more than rounding error.
                while place > 0 and score - 1e-12 * abs(score) > best[row, place - 1]:
                    place -= 1
                    if place + 1 < n:
                        items[row, place + 1] = items[row, place]
                        best[row, place + 1] = best[row, place]
                if place < n:
                    items[row, place], best[row, place] = item, score
                lowest = best[row, n - 1]
    return items, best
