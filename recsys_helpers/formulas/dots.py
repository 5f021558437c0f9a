"""Chosen cells of PQᵀ, without building the whole table."""

import numpy as np
from numba import njit

from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.gradient import REORDER_SUMS


@njit(cache=True, fastmath=REORDER_SUMS)
def paired_dots(P: Floats, Q: Floats, users: Positions, items: Positions) -> Floats:
    """p_u·q_i for each pair (u, i)."""
    dots = np.empty(len(users))
    for n in range(len(users)):
        p, q = P[users[n]], Q[items[n]]
        total = 0.0
        for f in range(len(p)):
            total += p[f] * q[f]
        dots[n] = total
    return dots
