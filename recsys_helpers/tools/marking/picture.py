"""What a class found hard. The picture names no student, so it can be shown to the class."""

from collections.abc import Mapping

import numpy as np
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.marks import bar_panel, bars, label
from recsys_helpers.demos.toolkit.style import GOLD, INK, PALE, PURPLE
from recsys_helpers.exercises import questions
from recsys_helpers.exercises.question import Status, Verdict

COLORS = {Status.RIGHT: PURPLE, Status.WRONG: GOLD, Status.UNANSWERED: PALE}


def chapter_picture(chapter: str, verdicts: Mapping[str, list[Verdict]]) -> Canvas:
    """A bar for each exercise, hardest first, divided among right, wrong and not attempted."""
    tally = {
        number: [sum(verdict.status is status for verdict in own) for status in COLORS]
        for number, own in verdicts.items()
    }
    numbers = sorted(tally, key=lambda number: tally[number][0] / sum(tally[number]))
    counts = np.array([tally[number] for number in numbers])
    students = counts.sum(axis=1).max()
    canvas = Canvas(
        f"Chapter {chapter}: the exercises, hardest first",
        "How many students got each exercise right, got it wrong, or did not attempt it.",
        height=1.5 + 0.32 * len(numbers),
    )
    (ax,) = canvas.axes
    names = [f"{number} {questions.find(number).title}" for number in numbers]
    bar_panel(ax, names, (0, students), "Students")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    starts = counts.cumsum(axis=1) - counts
    for column, color in enumerate(COLORS.values()):
        bars(ax, counts[:, column], color, texts=[], starts=starts[:, column])
        for row in np.flatnonzero(counts[:, column] > 0.025 * students):
            middle = (starts[row, column] + counts[row, column] / 2, row)
            label(ax, middle, str(counts[row, column]), INK if color == PALE else "white")
    keys = [Patch(color=color, label=status.capitalize()) for status, color in COLORS.items()]
    ax.legend(handles=keys, ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1), borderaxespad=0)
    return canvas
