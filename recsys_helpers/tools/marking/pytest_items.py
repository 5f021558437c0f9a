"""An exercise notebook as pytest sees it: one test for each exercise."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from recsys_helpers.exercises.question import Status
from recsys_helpers.tools.marking import confinement
from recsys_helpers.tools.marking.limits import Limits
from recsys_helpers.tools.marking.marker import Marks, mark
from recsys_helpers.tools.marking.notebook import Notebook, read_notebook


class ExerciseNotebook(pytest.File):
    notebook: Notebook
    marks: Marks
    protection: list[str]

    def collect(self) -> Iterator[pytest.Item]:
        for number in self.notebook.numbers:
            yield Exercise.from_parent(self, name=number)

    def setup(self) -> None:
        seconds = self.config.getoption("nbval_cell_timeout")
        # A timeout that was asked for is a float. nbval's own default is the integer 2000.
        limits = Limits(seconds) if isinstance(seconds, float) else Limits()
        self.marks = mark(self.notebook, limits)
        self.protection = confinement.available().describe()


class Exercise(pytest.Item):
    parent: ExerciseNotebook

    def runtest(self) -> None:
        marks = self.parent.marks
        line, position = marks.line(self.name), list(marks.verdicts).index(self.name)
        entry = (str(self.path), position, line, marks.problems, self.parent.protection)
        self.user_properties.append(("recsys_exercise", entry))
        if marks.verdicts[self.name].status is not Status.RIGHT:
            pytest.fail(line, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"exercise {self.name}"


def collect(path: Path, parent: pytest.Collector) -> list[Any]:
    """The collector for this file, or none if it is not one of the book's exercise notebooks."""
    try:
        notebook = read_notebook(path.read_bytes())
    except ValueError:
        return []
    if not notebook.from_book:
        return []
    collector = ExerciseNotebook.from_parent(parent, path=path)
    collector.notebook = notebook
    return [collector]
