"""Tables with a vector in each row, laid out as the processor likes them."""

import numpy as np

from recsys_helpers.compiled.machine_code import admit, compiled
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.gradient import dot

admit(dot, "total")

# The processor fetches 64 bytes at a time, which is 16 numbers, and likes four such at once.
LINE = 16


def aligned(rows: int, width: int) -> Floats:
    """Room for a table of 32-bit numbers, which begins where a line does."""
    room = np.empty(rows * width + LINE, dtype=np.float32)
    first = -room.ctypes.data // 4 % LINE
    return room[first : first + rows * width].reshape(rows, width)


def padded(vectors: Floats) -> Floats:
    """A 32-bit copy whose rows fill whole lines. Its extra factors are 0, and stay 0."""
    rows, factors = vectors.shape
    unit = 4 * LINE if factors > 2 * LINE else LINE
    table = aligned(rows, -(-factors // unit) * unit)
    table[:, :factors], table[:, factors:] = vectors, 0
    return table


@compiled
def normal_table(rows: int, width: int, random: np.random.Generator) -> Floats:
    """As NumPy would draw them, in half the time. After millions of numbers the two can part."""
    return random.standard_normal((rows, width), np.float32)


@compiled
def paired_dots(P: Floats, Q: Floats, users: Positions, items: Positions) -> Floats:
    """p_u·q_i for each pair (u, i): chosen cells of PQᵀ, in 64 bits, without building it all."""
    dots = np.empty(len(users))
    for n in range(len(users)):
        p, q = P[users[n]], Q[items[n]]
        total = 0.0
        for f in range(len(p)):
            total += np.float64(p[f]) * q[f]
        dots[n] = total
    return dots
