"""Learning from pairs: a chosen item should outscore one that was not (chapter 14)."""

import math

from numba import njit, prange

from recsys_helpers.formulas.arrays import Floats, Positions, Sparse
from recsys_helpers.formulas.gradient import REORDER_SUMS


@njit(cache=True, fastmath=REORDER_SUMS, inline="always")
def bpr_step(p: Floats, chosen: Floats, other: Floats, rate: float, penalty: float) -> float:
    """One step down ln(1 + e^-gap) + (λ/2)(|p|² + |q_i|² + |q_j|²), in place. Returns the gap."""
    gap = rate - rate  # 0, in the same kind of number as the rest
    for f in range(len(p)):
        gap += p[f] * (chosen[f] - other[f])
    doubt = p.dtype.type(1 / (1 + math.exp(min(gap, 30))))  # the chance of the wrong order
    for f in range(len(p)):
        old_p = p[f]
        p[f] += rate * (doubt * (chosen[f] - other[f]) - penalty * old_p)
        chosen[f] += rate * (doubt * old_p - penalty * chosen[f])
        other[f] += rate * (-doubt * old_p - penalty * other[f])
    return gap


@njit(cache=True, inline="always")
def _is_listed(listed: Positions, first: int, last: int, item: int) -> bool:
    """Whether `item` is in the sorted stretch listed[first:last], which is not empty."""
    size = last - first
    while size > 1:
        half = size // 2
        first += half * (listed[first + half] <= item)
        size -= half
    return bool(listed[first] == item)


@njit(cache=True, fastmath=REORDER_SUMS, parallel=True)
def bpr_epoch(
    grid: int,
    blocks: Positions,
    users: Positions,
    items: Positions,
    dice: Floats,
    history: Sparse,
    P: Floats,
    Q: Floats,
    rate: float,
    penalty: float,
) -> None:
    """One step for each choice, in blocks as in `sgd_epoch`. Item i is in band i % grid.

    The other item comes from the same band, so that blocks still share no vector.
    """
    starts, chosen, _ = history
    for shift in range(grid):
        for row in prange(grid):
            band = (row + shift) % grid
            in_band = (len(Q) - band + grid - 1) // grid
            for n in range(blocks[row * grid + band], blocks[row * grid + band + 1]):
                u, other = users[n], band + grid * int(dice[n] * in_band)
                if not _is_listed(chosen, starts[u], starts[u + 1], other):
                    bpr_step(P[u], Q[items[n]], Q[other], rate, penalty)


def bands_for(item_count: int) -> int:
    """Items are compared only within a band, so a small catalog must stay in one piece."""
    return 8 if item_count >= 800 else 1
