"""The few kinds of panel and mark from which all the pictures are made."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import FancyArrowPatch
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from recsys_helpers.demos.toolkit.fonts import legible
from recsys_helpers.demos.toolkit.style import GRAY, INK, TEXT

Span = tuple[float, float]


def with_minus(text: str) -> str:
    """Give negative numbers a true minus sign."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def factor(value: float, decimals: int = 2) -> str:
    """A number fit to stand in a product: in brackets if it is negative."""
    text = f"{value:z.{decimals}f}"
    return f"({text})" if text.startswith("-") else text


def listed(vector: ArrayLike, form: str = "z.2f") -> str:
    return "(" + ", ".join(format(x, form) for x in np.ravel(vector)) + ")"


def chart(ax: Axes, x: Span, y: Span, xlabel: str = "", ylabel: str = "", title: str = "") -> None:
    """A panel with fixed, labeled axes."""
    ax.set(xlim=x, ylim=y, xlabel=xlabel, ylabel=ylabel, title=title)
    ax.grid(True)


def plane(ax: Axes, x: Span, y: Span, xlabel: str = "", ylabel: str = "", title: str = "") -> None:
    """A panel for geometry: a unit is equally long both ways, so angles are true."""
    chart(ax, x, y, xlabel, ylabel, title)
    ax.set_aspect("equal")
    ax.axhline(0, color=GRAY, linewidth=0.8, zorder=1)
    ax.axvline(0, color=GRAY, linewidth=0.8, zorder=1)


def sketch(ax: Axes, x: Span, y: Span, title: str = "") -> None:
    """A panel for geometry with no coordinates."""
    ax.set(xlim=x, ylim=y, aspect="equal", title=title)
    ax.set_axis_off()


def bar_panel(ax: Axes, names: Sequence[str], x: Span, xlabel: str = "", title: str = "") -> None:
    """A panel for `bars`, with a named row for each."""
    ax.set(xlim=x, ylim=(len(names) - 0.4, -0.6), xlabel=xlabel, title=title)
    ax.set_yticks(range(len(names)), [legible(name) for name in names], parse_math=False)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(True, axis="x")
    ax.axvline(max(x[0], 0), color=GRAY, linewidth=1)


def label(
    ax: Axes, at: ArrayLike, text: str, color: str = INK, toward: ArrayLike = (0, 0), **style: Any
) -> None:
    """Text at a point, or just clear of it in the direction `toward`."""
    direction = np.asarray(toward, dtype=float)
    dx, dy = direction / (np.hypot(*direction) or 1)
    style = {
        "ha": "left" if dx > 0.35 else "right" if dx < -0.35 else "center",
        "va": "bottom" if dy > 0.35 else "top" if dy < -0.35 else "center",
        "transform": offset_copy(ax.transData, ax.figure, 6 * dx, 6 * dy, "points"),  # type: ignore[arg-type]
        "zorder": 6,
        **style,
    }
    x, y = np.ravel(at)
    ax.text(x, y, legible(with_minus(text)), color=color, parse_math=False, **style)


def backed() -> dict[str, Any]:
    """Style for a label that may lie over lines."""
    return {"bbox": {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1.5}}


def note(ax: Axes, text: str, color: str = INK, at: Span = (0.03, 0.97), **style: Any) -> None:
    """Text at a fixed place in the panel, given as fractions of its width and height."""
    corner = {"ha": "left" if at[0] < 0.5 else "right", "va": "bottom" if at[1] < 0.5 else "top"}
    label(ax, at, text, color, **{"transform": ax.transAxes, **corner, **backed(), **style})


def line(ax: Axes, points: ArrayLike, color: str = INK, **style: Any) -> None:
    ax.plot(*np.transpose(points), color=color, **style)


def dot(ax: Axes, at: ArrayLike, color: str = INK, size: float = 9, **style: Any) -> None:
    """One point, or several."""
    style = {"marker": "o", "markeredgecolor": "white", "zorder": 5, **style}
    line(ax, np.reshape(at, (-1, 2)), color, linestyle="none", markersize=size, **style)


def arrow(
    ax: Axes,
    tip: ArrayLike,
    color: str,
    name: str = "",
    tail: ArrayLike = (0, 0),
    width: float = 2.6,
) -> None:
    """An arrow, named beyond its tip. The zero vector is a dot."""
    ends = ax.transData.transform(np.array([tail, tip], dtype=float))
    along = ends[1] - ends[0]
    if np.hypot(*along) < 1:
        dot(ax, tip, color, 7)
    else:
        shape: dict[str, Any] = {
            "arrowstyle": "-|>",
            "shrinkA": 0,
            "shrinkB": 0,
            "mutation_scale": 15,
        }
        ax.add_artist(
            FancyArrowPatch(
                tuple(np.ravel(tail)),
                tuple(np.ravel(tip)),
                color=color,
                linewidth=width,
                zorder=4,
                **shape,
            )
        )
    if name:
        label(ax, tip, name, color, toward=along if along.any() else (1, 1), fontweight="bold")


def arc(ax: Axes, a: ArrayLike, b: ArrayLike, radius: float, name: str = "") -> None:
    """The angle at the origin between the directions of a and b."""
    first, second = (complex(*np.ravel(vector)) for vector in (a, b))
    if first and second:
        turns = np.angle(first) + np.linspace(0, np.angle(second / first), 31)
        points = radius * np.column_stack([np.cos(turns), np.sin(turns)])
        line(ax, points, INK, linewidth=1.3)
        if name:
            label(ax, points[15], name, toward=points[15])


def bars(
    ax: Axes,
    values: ArrayLike,
    colors: str | Sequence[str],
    texts: Iterable[str] | None = None,
    starts: ArrayLike = 0,
) -> None:
    """A bar in each row of a `bar_panel`, with its value (or `texts`) at its right-hand end."""
    lengths = np.asarray(values, dtype=float)
    left = np.broadcast_to(starts, lengths.shape)
    boxes = [
        [(a, y - 0.32), (a + d, y - 0.32), (a + d, y + 0.32), (a, y + 0.32)]
        for y, (a, d) in enumerate(zip(left, lengths, strict=True))
    ]
    ax.add_collection(PolyCollection(boxes, facecolors=colors, zorder=2), autolim=False)
    texts = [f"{value:z.2f}" for value in lengths] if texts is None else texts
    for y, text in enumerate(texts):
        end = min(max(left[y], left[y] + lengths[y]), ax.get_xlim()[1])
        label(ax, (end, y), text, toward=(1, 0), fontsize=TEXT - 0.5)


def stepped_axis(ax: Axes, values: Sequence[float]) -> None:
    """Put `values` at equal steps 0, 1, 2, ... along the bottom."""
    ax.set_xlim(-0.3, len(values) - 0.7)
    ax.set_xticks(range(len(values)), [f"{value:g}" for value in values])


def level(ax: Axes, height: float, name: str, toward: Span = (1, 1)) -> None:
    """A dashed line to compare with, named at the end from which `toward` points inward."""
    ax.axhline(height, color=GRAY, linestyle="--", linewidth=1.2)
    label(ax, (ax.get_xlim()[toward[0] < 0], height), name, GRAY, toward, fontsize=TEXT - 0.5)
