"""Gradient descent on the loss e² + λ(|p|² + |q|²) (chapters 09 and 10)."""

from functools import wraps

import numpy as np
import pandas as pd
from numba import njit, prange

from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import not_negative, number, whole_number

# Lets the processor add several products at once, in any order.
REORDER_SUMS = {"reassoc", "contract"}
# The table is cut into GRID × GRID blocks. The number is fixed, and not the number of cores,
# so that the result is the same on every computer.
GRID = 8


def loss(rating: float, p: Floats, q: Floats, penalty: float = 0.0) -> Floats:
    """(r - p·q)² + λ(|p|² + |q|²). The factors run along the last axis."""
    error = rating - (p * q).sum(axis=-1)
    return np.asarray(error**2 + penalty * (p**2 + q**2).sum(axis=-1))


@njit(cache=True, fastmath=REORDER_SUMS, inline="always")
def sgd_step(rating: float, p: Floats, q: Floats, learning_rate: float, penalty: float) -> float:
    """Move p by 2α(eq - λp) and q by 2α(ep - λq), in place. Returns e = r - p·q, as it was."""
    error = rating
    for f in range(len(p)):
        error -= p[f] * q[f]
    two_alpha = learning_rate + learning_rate  # "2 *" would turn fast 32-bit numbers into 64-bit
    for f in range(len(p)):
        old_p, old_q = p[f], q[f]  # both moves start from the same point
        p[f] += two_alpha * (error * old_q - penalty * old_p)
        q[f] += two_alpha * (error * old_p - penalty * old_q)
    return error


@wraps(sgd_step, updated=())
def checked_sgd_step(
    rating: float, p: Floats, q: Floats, learning_rate: float, penalty: float
) -> float:
    # Compiled code checks nothing: it would round steps in an array of whole numbers, and run
    # past the end of a short one. Calls from outside the package come through here.
    if not all(isinstance(v, np.ndarray) and v.dtype.kind == "f" and v.ndim == 1 for v in (p, q)):
        raise TypeError("p and q must be NumPy arrays of decimals, such as np.array([1.0]).")
    if len(p) != len(q):
        raise ValueError(f"p and q must be equally long, but they have {len(p)} and {len(q)}.")
    return float(sgd_step(float(rating), p, q, float(learning_rate), float(penalty)))


def descend(
    rating: float, p: float, q: float, learning_rate: float, steps: int, penalty: float = 0.0
) -> pd.DataFrame:
    """Every point of a descent on one rating with one factor. It ends early if it overflows."""
    settings = not_negative("learning_rate", learning_rate), not_negative("penalty", penalty)
    rating, point = number("rating", rating), np.array([[number("p", p)], [number("q", q)]])
    path = []
    for _ in range(whole_number("steps", steps, least=0) + 1):
        if not np.abs(point).max() < 1e70:  # beyond this, the loss itself would overflow
            break
        p, q = point[:, 0]
        path.append([p, q, p * q, rating - p * q, loss(rating, point[0], point[1], penalty)])
        sgd_step(rating, point[0], point[1], *settings)
    columns = ["p", "q", "prediction", "error", "loss"]
    return pd.DataFrame(path, columns=columns, dtype=float).rename_axis("step")


@njit(cache=True, fastmath=REORDER_SUMS, parallel=True)
def sgd_epoch(
    blocks: Positions,
    users: Positions,
    items: Positions,
    deviations: Floats,
    P: Floats,
    Q: Floats,
    user_bias: Floats,
    item_bias: Floats,
    learning_rate: float,
    penalty: float,
) -> None:
    """One step for every rating. Those of block b are numbered blocks[b] up to blocks[b + 1]."""
    two_alpha = learning_rate + learning_rate
    for shift in range(GRID):
        for row in prange(GRID):  # these blocks share no user and no item: run them together
            block = row * GRID + (row + shift) % GRID
            for n in range(blocks[block], blocks[block + 1]):
                u, i = users[n], items[n]
                unexplained = deviations[n] - user_bias[u] - item_bias[i]
                error = sgd_step(unexplained, P[u], Q[i], learning_rate, penalty)
                user_bias[u] += two_alpha * (error - penalty * user_bias[u])
                item_bias[i] += two_alpha * (error - penalty * item_bias[i])


def even_bands(positions: Positions, grid: int = GRID) -> Positions:
    """Each rating's band. Bands hold equally many ratings, so that the cores finish together."""
    counts = np.bincount(positions)
    bands = (np.cumsum(counts) - counts) * grid // len(positions)
    return np.asarray(bands.astype(np.uint8)[positions])


def into_blocks(
    rows: Positions, columns: Positions, random: np.random.Generator, grid: int = GRID
) -> tuple[Positions, Positions]:
    """From their bands: an order for the ratings, shuffled in each block, and the block starts."""
    block = rows * grid + columns
    shuffled = random.permutation(len(block))
    order = shuffled[np.argsort(block[shuffled], kind="stable")]
    return order, np.concatenate([[0], np.cumsum(np.bincount(block, minlength=grid * grid))])
