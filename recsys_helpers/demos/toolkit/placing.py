"""Finding room for the names of points, so that no name covers another."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from recsys_helpers.demos.toolkit.fonts import legible
from recsys_helpers.demos.toolkit.style import DRAWN_DPI, GRAY, INK, TEXT
from recsys_helpers.formulas.arrays import Floats

SIZE = TEXT - 0.5


def free_places(points: Floats, names: Sequence[str], room: Floats) -> Floats:
    """How far to move the center of each name from its point. Everything is in type points.

    `room` holds the lower left and upper right corners of the area that names may use.
    """
    turns = np.radians([0, 180, 90, 270, 40, 140, 220, 320, 65, 115, 245, 295])
    ways = np.column_stack([np.cos(turns), np.sin(turns)])
    centers, halves = list(points), [np.array([4.0, 4.0])] * len(points)
    offsets = np.zeros((len(names), 2))
    # Long names are the hardest to fit, so they choose first.
    for n in sorted(range(len(names)), key=lambda n: -len(names[n])):
        point, name = points[n], names[n]
        half = np.array([0.29 * SIZE * len(name) + 2, 0.68 * SIZE])
        edge = ways / np.abs(ways / half).max(axis=1, keepdims=True)
        tries = point + np.concatenate([edge + gap * ways for gap in (7, 18, 32, 50, 72, 98)])
        overlap = (half + np.array(halves) - np.abs(tries[:, None] - np.array(centers))).clip(0)
        outside = ((tries - half < room[0]) | (tries + half > room[1])).any(axis=1)
        cost = 10 * overlap.prod(axis=2).sum(axis=1) + 1e6 * outside + np.arange(len(tries))
        centers.append(tries[np.argmin(cost)])
        halves.append(half)
        offsets[n] = centers[-1] - point
    return offsets


def name_points(
    ax: Axes, points: ArrayLike, names: Sequence[str], colors: Sequence[str] | None = None
) -> None:
    """Name each point where there is room, with a thread back to it."""
    places = np.reshape(points, (-1, 2))
    ax.apply_aspect()
    to_points = 72 / DRAWN_DPI
    offsets = free_places(
        ax.transData.transform(places) * to_points, names, ax.bbox.get_points() * to_points
    )
    for at, name, offset, color in zip(
        places, names, offsets, colors or [INK] * len(names), strict=True
    ):
        ax.annotate(
            legible(name),
            tuple(at),
            tuple(offset),
            textcoords="offset points",
            ha="center",
            va="center",
            color=color,
            fontsize=SIZE,
            parse_math=False,
            zorder=7,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
            arrowprops={"arrowstyle": "-", "color": GRAY, "lw": 0.7, "shrinkA": 0, "shrinkB": 3},
        ).set_in_layout(False)
