"""Tables of numbers drawn as colored cells."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from recsys_helpers.demos.toolkit.marks import Span, with_minus
from recsys_helpers.demos.toolkit.style import AMOUNT, DRAWN_DPI, INK, PALE, SIGNED, TEXT

# The films of the running example, short enough to head a column.
SHORT_FILMS = ["3 Idiots", "Inter-\nstellar", "Zindagi", "Drish-\nyam", "Pathaan"]


def table_panel(
    ax: Axes, rows: Sequence[object], columns: Sequence[object], title: str = ""
) -> None:
    """A panel for `cells`, with these row and column headings."""
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), title=title)
    ax.set_xticks(range(len(columns)), [str(name) for name in columns], parse_math=False)
    ax.set_yticks(range(len(rows)), [str(name) for name in rows], parse_math=False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


@lru_cache(maxsize=4096)
def _outline(text: str, size: float) -> Path:
    """The shape of a number, centered. Shapes draw many times as quickly as text does."""
    path = TextPath((0, 0), with_minus(text), size=size)
    xs = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY, 0]
    return path.transformed(Affine2D().translate(-(xs.min() + xs.max()) / 2, -0.36 * size))


def cells(ax: Axes, table: ArrayLike, span: Span, form: str = "z.1f", size: float = TEXT) -> None:
    """Color each cell by its place in `span`, and write its number. A blank shows as "?"."""
    values = np.atleast_2d(np.asarray(table, dtype=float))
    height, width = values.shape
    edges = np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5
    colors = SIGNED if span[0] < 0 else AMOUNT
    ax.pcolormesh(*edges, values, cmap=colors, vmin=span[0], vmax=span[1], edgecolor=PALE, lw=1)
    numbers(ax, values, form, size)


def numbers(ax: Axes, table: ArrayLike, form: str, size: float, below: float = 0) -> None:
    """Write a number in each cell, `below` its center by that fraction of a row."""
    values = np.asarray(table, dtype=float)
    texts = ["?" if np.isnan(value) else format(value, form) for value in values.flat]
    shapes = PathCollection(
        [_outline(text, size) for text in texts],
        offsets=[(column, row + below) for row, column in np.ndindex(values.shape)],
        offset_transform=ax.transData,
        transform=Affine2D().scale(DRAWN_DPI / 72),
        facecolors=INK,
        linewidths=0,
        zorder=3,
    )
    ax.add_collection(shapes, autolim=False)


def outline_cell(ax: Axes, row: int, column: int, color: str = INK) -> None:
    """Draw attention to one cell."""
    xs, ys = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * 0.47
    ax.plot(column + xs, row + ys, color=color, linewidth=2.2, zorder=4, clip_on=False)
