"""Everyone's least-squares problem, one unknown at a time (chapters 12 to 14)."""

import numpy as np
from numba import njit, prange

from recsys_helpers.formulas.arrays import Floats, Sparse
from recsys_helpers.formulas.gradient import REORDER_SUMS


@njit(cache=True, fastmath=REORDER_SUMS, parallel=True)
def sweep(
    P: Floats, Q: Floats, cells: Sparse, weights: Floats, penalty: Floats, noise: Floats
) -> None:
    """For each row p of P, lower Σ weight·(target - p·q)² + pᵀ(penalty)p, with Q held still.

    Each factor in turn jumps to the bottom of its own parabola, and then aside by its `noise`.
    """
    starts, columns, targets = cells
    for u in prange(len(P)):  # every row has its own problem, so the cores never collide
        p, first, count = P[u], starts[u], starts[u + 1] - starts[u]
        weight, errors = weights[first : first + count], targets[first : first + count].copy()
        q = np.empty((len(p), count), dtype=P.dtype)  # q[f] lists factor f of the rated items
        for n in range(count):
            item, guess = Q[columns[first + n]], np.float32(0)
            for f in range(len(p)):
                q[f, n] = item[f]
                guess += p[f] * item[f]
            errors[n] -= guess
        for f in range(len(p)):
            pull, stiffness = np.float32(0), penalty[f, f]
            for n in range(count):
                pull += weight[n] * q[f, n] * errors[n]
                stiffness += weight[n] * q[f, n] * q[f, n]
            for g in range(len(p)):
                pull -= penalty[f, g] * p[g]
            move = pull / stiffness + noise[u, f] / np.sqrt(stiffness)
            p[f] += move
            for n in range(count):
                errors[n] -= move * q[f, n]


@njit(cache=True, fastmath=REORDER_SUMS)
def gram(Q: Floats) -> Floats:
    """QᵀQ. NumPy's product would leave threads of its own spinning, and `sweep` needs the cores."""
    columns = np.ascontiguousarray(Q.T)
    products = np.empty((len(columns), len(columns)), dtype=Q.dtype)
    for f in range(len(columns)):
        for g in range(f + 1):
            total = np.float32(0)
            for n in range(len(Q)):
                total += columns[f, n] * columns[g, n]
            products[f, g] = products[g, f] = total
    return products
