"""A step of gradient descent for each rating, or each choice, in one stretch of a `Schedule`."""

import numpy as np

import recsys_helpers.compiled.vectors  # noqa: F401  (it admits `dot`)
from recsys_helpers.compiled.machine_code import admit, compiled
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.gradient import sgd_step, step_with_biases
from recsys_helpers.formulas.pairwise import bpr_step

admit(sgd_step, "two_alpha")
admit(step_with_biases)
admit(bpr_step, "gap", "doubt")


@compiled
def sgd_steps(
    first: int,
    last: int,
    cells: tuple[Positions, Positions, Floats],
    learned: tuple[Floats, Floats, Floats, Floats],
    alpha: float,
    penalty: float,
) -> None:
    (users, items, deviations), (user_bias, item_bias, P, Q) = cells, learned
    for n in range(first, last):
        u, i = users[n], items[n]
        user_bias[u], item_bias[i] = step_with_biases(
            deviations[n], user_bias[u], item_bias[i], P[u], Q[i], alpha, penalty
        )


def chosen_bits(ratings: Ratings) -> Positions:
    """A bit for each cell of the table, set where the item was chosen: a test with no search.

    In a large and empty table the cells wrap around and share the bits. Then up to 1 in 32 of the
    blanks looks chosen too, and is merely never drawn as a rival.
    """
    size = 1 << max(20, (32 * len(ratings)).bit_length())
    cells = (ratings.user_at * np.int64(len(ratings.items) | 1) + ratings.item_at) & (size - 1)
    bits = np.zeros(size // 8, dtype=np.uint8)
    np.bitwise_or.at(bits, cells >> 3, (1 << (cells & 7)).astype(np.uint8))
    return bits


@compiled
def bpr_steps(
    first: int,
    last: int,
    cells: tuple[Positions, Positions, Floats],
    chosen: Positions,
    grid: int,
    learned: tuple[Floats, Floats],
    rate: float,
    penalty: float,
) -> None:
    """Item i is in band i % grid. Its rival is drawn from the same band, to stay in its block."""
    (users, items, dice), (P, Q) = cells, learned
    in_band = (len(Q) - np.arange(grid) + grid - 1) // grid
    steps, count = np.empty((last - first, 3), dtype=np.uint32), 0
    for n in range(first, last):  # drawing them all first lets the processor look ahead
        band = items[n] & (grid - 1)
        other = band + grid * int(dice[n] * in_band[band])
        cell = (users[n] * (len(Q) | 1) + other) & (8 * len(chosen) - 1)
        steps[count, 0], steps[count, 1], steps[count, 2] = users[n], items[n], other
        count += 1 - (chosen[cell >> 3] >> (cell & 7) & 1)
    for n in range(count):
        bpr_step(P[steps[n, 0]], Q[steps[n, 1]], Q[steps[n, 2]], rate, penalty)
