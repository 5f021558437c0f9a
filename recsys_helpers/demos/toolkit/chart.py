"""A top-ten chart: on each line a name, a bar and a remark."""

from collections.abc import Iterable

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.style import GRAY, PURPLE, TEXT


class Chart(Canvas):
    """The bars measure `measure`, from `low` to `top`."""

    def __init__(
        self, title: str, alt: str, measure: str, top: float, rows: int = 10, low: float = 0
    ) -> None:
        super().__init__(title, alt, widths=(1.75, 1, 1.75))
        names, bars, remarks = self.axes
        marks.bar_panel(bars, [""] * rows, (low, 1.33 * top), measure)
        ticks = MaxNLocator(5 if top == 5 else 3).tick_values(0, top)
        bars.set_xticks([tick for tick in ticks if tick <= top])
        for ax in names, remarks:
            ax.set(xlim=(0, 1), ylim=bars.get_ylim())
            ax.set_axis_off()

    def fill(
        self, names: Iterable[str], values: ArrayLike, remarks: Iterable[str], form: str = "z.2f"
    ) -> None:
        left, bars, right = self.axes
        marks.bars(bars, values, PURPLE, [format(value, form) for value in np.ravel(values)])
        for row, (name, remark) in enumerate(zip(names, remarks, strict=True)):
            marks.label(left, (1.06, row), _short(name), ha="right", fontsize=TEXT - 0.5)
            marks.label(right, (-0.04, row), _short(remark), GRAY, ha="left", fontsize=TEXT - 0.5)


def _short(text: str) -> str:
    return text if len(text) <= 40 else text[:39].rstrip() + "…"
