"""Finding room for labels, so that none covers another. `painter.js` follows the same rule."""

import numpy as np

from recsys_helpers.formulas.arrays import Floats

# How far a label may stand from its point. Beyond the second, a thread joins them.
GAPS = [4, 10, 20, 32, 48, 68, 92]
TURNS = np.arange(-5, 7)


def free_place(
    point: Floats, half: Floats, toward: Floats, taken: Floats, room: Floats
) -> tuple[Floats, bool]:
    """The center of a label that reaches `half` each way, and whether it needs a thread.

    Each row of `taken` is a center and a reach. `room` holds the lower left and upper right
    corners of the area that labels may use. Everything is in type points.
    """
    gaps, turns = (grid.ravel() for grid in np.meshgrid(GAPS, TURNS, indexing="ij"))
    angles = np.arctan2(toward[1], toward[0]) + turns * np.pi / 6
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    wanted = point + gaps[:, np.newaxis] * ways + (2 * ways).clip(-1, 1) * half
    cost = gaps + 7.0 * np.abs(turns)
    if not toward.any():
        wanted, cost, gaps = np.vstack([point, wanted]), np.append(0, cost), np.append(0, gaps)
    tries = wanted.clip(room[0] + half, room[1] - half)
    overlap = (half + taken[:, 2:] - np.abs(tries[:, np.newaxis] - taken[:, :2])).clip(0)
    cost += 2 * np.hypot(*(tries - wanted).T) + 3 * overlap.prod(axis=2).sum(axis=1)
    return tries[cost.argmin()], bool(gaps[cost.argmin()] > GAPS[1])
