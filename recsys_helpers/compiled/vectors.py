"""Tables with a vector in each row, laid out as the processor likes them."""

import numpy as np

from recsys_helpers.compiled.machine_code import admit, compiled
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.gradient import dot

admit(dot, "total")

# The processor fetches 64 bytes at a time, which is 16 numbers, and likes four such at once.
LINE = 16


def padded(vectors: Floats) -> Floats:
    """A 32-bit copy whose rows fill whole lines. Its extra factors are 0, and stay 0."""
    rows, factors = vectors.shape
    unit = 4 * LINE if factors > 2 * LINE else LINE
    width = -(-factors // unit) * unit
    room = np.zeros(rows * width + LINE, dtype=np.float32)
    first = -room.ctypes.data // 4 % LINE
    table = room[first : first + rows * width].reshape(rows, width)
    table[:, :factors] = vectors
    return table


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
