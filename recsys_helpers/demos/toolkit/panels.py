"""The kinds of panel. Each function also takes any setting of `Panel`, such as `wide`."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.demos.toolkit.marks import Panel, Span, across, upward
from recsys_helpers.demos.toolkit.style import FAINT, GOLD, GRAY, INK, PALE, PURPLE, TEXT
from recsys_helpers.demos.toolkit.words import shortened, with_minus

# Places along an axis, or a name for each place.
Ticks = Iterable[float] | Mapping[Any, str]


def round_numbers(low: float, high: float, most: int = 7) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten that cut a span into at most `most` parts."""
    least = (high - low) / most
    step = next(s for n in (1, 2, 5, 10) if (s := n * 10 ** math.floor(math.log10(least))) >= least)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [round(n * step, 12) for n in range(first, last + 1)]


def _named(ticks: Ticks | None, span: Span) -> list[tuple[float, str]]:
    ticks = round_numbers(*span) if ticks is None else ticks
    if not isinstance(ticks, Mapping):
        places = list(ticks)
        decimals = max((len(f"{place:f}".rstrip("0").split(".")[1]) for place in places), default=0)
        ticks = {place: f"{place:z,.{decimals}f}" for place in places}
    return [(float(place), with_minus(name)) for place, name in ticks.items()]


def _in_order(names: Iterable[object]) -> list[tuple[float, str]]:
    return list(enumerate(map(str, names)))


def chart(
    x: Span,
    y: Span,
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    xticks: Ticks | None = None,
    yticks: Ticks | None = None,
    **more: Any,
) -> Panel:
    """Fixed, labeled axes."""
    ticks = _named(xticks, x), _named(yticks, y)
    return Panel(x, y, xlabel, ylabel, title, *ticks, **{"grid": "xy", **more})


def holding(points: ArrayLike, *labels: Any, margin: float = 0.06, **more: Any) -> Panel:
    """A chart that holds these points, with a margin."""
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    x, y = zip(low - margin * (high - low), high + margin * (high - low), strict=True)
    return chart(x, y, *labels, **more)


def stepped(values: Sequence[float], y: Span, *labels: Any, **more: Any) -> Panel:
    """A chart with `values` at equal steps 0, 1, 2, ... along the bottom."""
    ticks = {n: f"{value:g}" for n, value in enumerate(values)}
    return chart((-0.3, len(values) - 0.7), y, *labels, xticks=ticks, **more)  # type: ignore[misc]


def plane(x: Span, y: Span, *labels: Any, **more: Any) -> Panel:
    """A chart for geometry: a unit is equally long both ways, so angles are true."""
    panel = chart(x, y, *labels, **{"equal": True, "height": 23, **more})
    panel.lines([[(x[0], 0), (x[1], 0)], [(0, y[0]), (0, y[1])]], GRAY, 0.8)
    return panel


def sketch(x: Span, y: Span, title: str = "", **more: Any) -> Panel:
    """Geometry with no coordinates."""
    return Panel(x, y, title=title, equal=True, **more)


def rows(
    names: Sequence[object],
    x: Span,
    xlabel: str = "",
    title: str = "",
    xticks: Ticks | None = None,
    **more: Any,
) -> Panel:
    """A named row for each of some `bars`. Names that repeat those to the left are not shown."""
    y, more = (len(names) - 0.4, -0.6), {"height": max(13, 5 + 1.7 * len(names)), **more}
    more |= {"xticks": _named(xticks, x), "yticks": _in_order(names)}
    panel = Panel(x, y, xlabel, title=title, grid="x", **more)
    panel.line([(max(x[0], 0), end) for end in y], GRAY, 1)
    return panel


def table(
    names: Sequence[object], columns: Sequence[object], title: str = "", **more: Any
) -> Panel:
    """Headings for some `cells`."""
    x, y = (-0.5, len(columns) - 0.5), (len(names) - 0.5, -0.5)
    more = {"height": max(13, 5 + 1.7 * len(names)), "title": title, **more}
    panel = Panel(x, y, xticks=_in_order(columns), yticks=_in_order(names), **more)
    level = [[(end, row - 0.5) for end in x] for row in range(len(names) + 1)]
    upright = [[(column - 0.5, end) for end in y] for column in range(len(columns) + 1)]
    panel.lines(level + upright, FAINT, 0.8)
    return panel


def listing(
    names: Iterable[str],
    values: ArrayLike,
    remarks: Iterable[str],
    measure: str,
    span: Span,
    form: str = "z.2f",
    **more: Any,
) -> Panel:
    """A list of films: on each line a name, a bar that measures within `span`, and a remark."""
    low, high = span
    amounts = np.asarray(values, dtype=float)
    ends = (np.clip([0 * amounts, amounts], low, high).T - low) / (high - low)
    texts = [with_minus(format(amount, form)) for amount in amounts]
    entries = list(zip(names, np.sort(ends).tolist(), texts, map(with_minus, remarks), strict=True))
    named = _in_order(shortened(name, 40) for name, *_ in entries)
    y, height = (len(entries) - 0.4, -0.6), 3 + 1.6 * len(entries)
    more |= {"layout": "list", "entries": entries}
    panel = Panel((0, 3.4), y, title=measure, yticks=named, height=height, **more)
    panel.bars(np.ptp(ends, axis=1), PURPLE, texts, ends.min(axis=1))
    for row, (*_, remark) in enumerate(entries):
        panel.label((1.4, row), shortened(remark, 40), GRAY, (1, 0), size=TEXT - 0.5)
    return panel


def cards(entries: Sequence[tuple[str, str, str, str]], title: str, **more: Any) -> Panel:
    """Numbered cards, two abreast. Each has a name, details, a reason and perhaps a remark."""
    down, lines = math.ceil(len(entries) / 2), 3 + any(remark for *_, remark in entries)
    more |= {"layout": "cards", "entries": entries, "height": 3 + 1.7 * lines * down}
    panel = Panel((0, 2), (down, 0), title=title, **more)
    for n, (name, *rest) in enumerate(entries):
        y, x = divmod(n, 2)
        panel.line([(x, y), (x + 0.98, y), (x + 0.98, y + 0.93), (x, y + 0.93), (x, y)], FAINT, 0.8)
        for line, text in enumerate([f"{n + 1}. {name}", *rest][:lines]):
            at, color = (
                (x, y + 0.93 * (line + 0.6) / (lines + 0.2)),
                [INK, GRAY, PURPLE, GRAY][line],
            )
            panel.label(
                at, shortened(text, 40 if line else 34), color, (1, 0), not line, TEXT - 2.5
            )
    return panel


def stars(
    rows: Sequence[tuple[int, str, float]], title: str, free: bool = True, **more: Any
) -> Panel:
    """On each row an item, its name and its rating, as stars to click if they are `free`."""
    entries = [(*row, free) for row in rows]
    panel = Panel((0, 1), (10, 0), title=title, layout="stars", entries=entries, **more)
    for y, (_, name, given) in enumerate(rows):
        panel.label((0, y + 0.5), shortened(name, 25), INK, (1, 0), size=TEXT - 1.5)
        panel.label((0.97, y + 0.5), ("★" * round(given)).ljust(5, "☆"), GOLD, (-1, 0))
    return panel


def space(low: ArrayLike, high: ArrayLike, around: float, above: float, **more: Any) -> Panel:
    """A box in three dimensions, seen from the `camera` controls. Dragging it turns them."""
    ends = np.array([np.minimum(low, 0), np.maximum(high, 0)], dtype=float)
    reach = 0.46 * float(np.linalg.norm(ends[1] - ends[0]))
    center, more = ends.mean(axis=0).tolist(), {"height": 32, **more}
    panel = sketch((-reach, reach), (-reach, reach), center=center, camera=(around, above), **more)
    corners = np.array(list(itertools.product(*ends.T)))
    panel.fill(corners[[0, 2, 6, 4]], PALE, 0.4)
    edges = [(a, b) for a, b in itertools.combinations(corners, 2) if (a != b).sum() == 1]
    panel.lines(edges, PALE, 1.2)
    # The three edges that are outermost from the opening view carry the scales.
    for n, (first, last, side) in enumerate([(0, 4, (-1, -2)), (4, 6, (1, -1)), (0, 1, (-1, 0))]):
        panel.arrow(corners[last], GRAY, tail=corners[first], width=1)
        for tick in round_numbers(ends[0, n], ends[1, n], 4):
            at = np.where(np.arange(3) == n, tick, corners[first])
            panel.dots(at, GRAY, 3.5)
            panel.label(at, f"{tick:zg}", GRAY, side, size=TEXT - 1.5)
        panel.label(0.35 * corners[first] + 0.65 * corners[last], f"Factor {n + 1}", GRAY, side)
    panel.lines([ends * axis for axis in np.eye(3)], FAINT, 0.8, dash="--")  # through the origin
    panel.dots((0, 0, 0), GRAY, 5, names=["Origin"])
    panel.handle((), "Turn and tilt the view", GRAY, around=across, above=upward)
    return panel
