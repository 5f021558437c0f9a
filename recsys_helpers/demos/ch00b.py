"""Pictures for chapter 0b: masks, axes, blanks and groups."""

from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.ch01 import viewers
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Frame
from recsys_helpers.demos.toolkit.marks import Panel, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import FAINT, GOLD, GRAY, LILAC, PALE, PURPLE, SAND
from recsys_helpers.demos.toolkit.words import shortened
from recsys_helpers.formulas.arrays import Floats

STARS = np.array([4, 2, 5, 3, 1, 4.5])
FEWEST = [1, 2, 3, 5, 10, 20, 50, 100, 200]


def mask_demo() -> Demo:
    def draw(least: float, most: float, sign: str) -> Frame:
        above, below = least <= STARS, most >= STARS
        mask = above & below if sign == "&" else above | below
        chart = panels.chart(
            (-1.9, 6.9), (0, 5.6), "Position", "Stars", xticks=range(6), yticks=range(6), grid="y"
        )
        for n, (stars, kept) in enumerate(zip(STARS, mask, strict=True)):
            chart.box((n - 0.36, n + 0.36), (0, stars), LILAC if kept else PALE)
            chart.label((n, 0), str(kept), toward=(0, 1), bold=bool(kept))
        for x, name, level, test, color in [
            (-1.2, "least", least, ">=", PURPLE),
            (6.2, "most", most, "<=", GOLD),
        ]:
            chart.line([(end, level) for end in chart.x], color, 1.6, dash="--")
            chart.label((x, level + 0.15), f"stars {test} {level:g}", color, (0, 1), bold=True)
            chart.handle((x, level), f"The line for {test}", color, **{name: upward})
        kept = ", ".join(f"{stars:g}" for stars in STARS[mask])
        return Frame(
            [chart],
            f"mask = (stars >= {least:g}) {sign} (stars <= {most:g})",
            f"stars[mask] is [{kept}], and mask.sum() is {mask.sum()}.",
            kept=STARS[mask].tolist(),
        )

    return Demo(
        "Which ratings does the mask keep?",
        "Six bars of ratings, each marked True or False, and two level lines that set the tests.",
        draw,
        {"Cross the lines": {"least": 4, "most": 2}, "Use or": {"sign": "|"}},
        least=Slider("At least", 0.5, 5, 0.5, 2),
        most=Slider("At most", 0.5, 5, 0.5, 4),
        sign=Choice("Join the tests with", {"& (and)": "&", "| (or)": "|"}, "&"),
    )


@prepared_by(viewers)
def axis_demo(ratings: Floats) -> Demo:
    ways = {
        "Leave it in": ("table.mean(axis={})", np.mean),
        "Skip it": ("np.nanmean(table, axis={})", np.nanmean),
        "Call it 0": (
            "np.nan_to_num(table).mean(axis={})",
            lambda table, axis: np.nan_to_num(table).mean(axis=axis),
        ),
    }

    def written(value: Any, form: str = "g") -> str:
        return "NaN" if np.isnan(value) else format(value, form)

    def draw(row: int, column: int, axis: int, blank: str) -> Frame:
        table = ratings.copy()
        table[row, column] = np.nan
        code, mean = ways[blank]
        means = mean(table, axis=axis)  # type: ignore[operator]
        names = ["Ananya: row 0", "Kabir: row 1", "Zara: row 2", "axis=0"]
        grid = panels.table(names, [*(f"column {n}" for n in range(4)), "axis=1"], height=18)
        cells = [(x, y, value, PALE, "g") for (y, x), value in np.ndenumerate(table)]
        for n, value in enumerate(means):
            cells.append((4, n, value, LILAC, ".2f") if axis else (n, 3, value, LILAC, ".2f"))
        for x, y, value, color, form in cells:
            color = SAND if np.isnan(value) else color
            grid.box((x - 0.47, x + 0.47), (y - 0.45, y + 0.45), color, 0.7, written(value, form))
        grid.handle(
            (column + 0.3, row), "The blank", GOLD, column=lambda x, y: x - 0.15, row=upward
        )
        results = ", ".join(written(value, ".2f") for value in means)
        return Frame([grid], f"{code.format(axis)} is [{results}]", means=means)

    return Demo(
        "What does one blank do to the means?",
        "A table of three viewers by four films with one blank, and the means of its rows or of "
        "its columns along one edge.",
        draw,
        {
            "Down the columns": {"axis": 0},
            "Along the rows": {"axis": 1},
            **{way: {"blank": way} for way in ways},
        },
        row=Slider("Row of the blank", 0, 2, 1, 0),
        column=Slider("Column of the blank", 0, 3, 1, 2),
        axis=Steps("Axis", [0, 1], 1),
        blank=Choice("What to do with the blank", list(ways), "Skip it"),
    )


def _films() -> dict[str, Any]:
    """Each film's name, count and mean. The best come first, and of equals the most rated."""
    ratings = rh.movielens()
    counts = ratings.item_counts()
    means = np.bincount(ratings.item_at, ratings.values) / counts
    order = np.lexsort([-counts, -means])
    names = ratings.catalog.names.iloc[order].tolist()
    return {"names": names, "counts": counts[order], "means": means[order]}


@prepared_by(_films)
def best_films_demo(films: dict[str, Any]) -> Demo:
    counts, means = films["counts"], films["means"]
    # Films that would be drawn on top of each other share a dot.
    spots = np.unique(np.column_stack([np.log10(counts), means]).round(2) // 0.03 * 0.03, axis=0)
    ticks = {np.log10(count): str(count) for count in [1, 3, 10, 30, 100, 300]}

    def draw(fewest: int) -> Frame:
        kept = np.flatnonzero(counts >= fewest)
        edge = np.log10(fewest) - 0.03  # just short of the dots that it keeps
        best = kept[:5]
        labels = "Number of ratings (each step multiplies it)", "Mean rating"
        chart = panels.chart((-0.12, 2.6), (0.3, 5.2), *labels, xticks=ticks, height=27)
        chart.dots(spots[spots[:, 0] < edge], FAINT, 2.5)
        chart.dots(spots[spots[:, 0] >= edge], LILAC, 2.5)
        names = [films["names"][n] for n in best]
        chart.dots(np.column_stack([np.log10(counts[best]), means[best]]), GOLD, 9, names=names)
        chart.upright(edge, GRAY)
        chart.handle(
            (edge, 0.8),
            "The fewest ratings allowed",
            PURPLE,
            fewest=lambda x, y: float(np.interp(x, np.log10(FEWEST), range(len(FEWEST)))),
        )
        top = Panel((0, 1), (5, 0), title="The five highest means (gold dots)", height=27, wide=0.9)
        for y, (name, n) in enumerate(zip(names, best, strict=True)):
            top.label((0, y + 0.25), shortened(name, 36), toward=(1, 0), bold=True)
            details = f"mean {means[n]:.2f}, from {counted(counts[n], 'rating')}"
            top.label((0, y + 0.65), details, GRAY, (1, 0))
        return Frame(
            [chart, top],
            f'films[films["count"] >= {fewest}] keeps {len(kept):,} of the {len(counts):,} films.',
            kept=len(kept),
            means=means[best],
        )

    return Demo(
        "Which films have the highest mean rating?",
        "A dot for each film shows its number of ratings and its mean. Beside them are the five "
        "highest means among the films to the right of a line.",
        draw,
        {"Any film": {"fewest": 1}, "Fifty ratings": {"fewest": 50}},
        fewest=Steps("Fewest ratings allowed", FEWEST, 1),
    )
