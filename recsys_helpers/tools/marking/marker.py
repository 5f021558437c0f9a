"""Marking one notebook: run its cells, then judge what its variables hold."""

import contextlib
import json
import re
import threading
import time
from typing import NamedTuple

from recsys_helpers.exercises import questions
from recsys_helpers.exercises.checking import WORDS
from recsys_helpers.exercises.question import Status, Verdict
from recsys_helpers.tools.marking import inside
from recsys_helpers.tools.marking.kernel import Failed, LimitedKernel, Stopped
from recsys_helpers.tools.marking.limits import Limits
from recsys_helpers.tools.marking.notebook import Notebook

# Such a line would change the Python of whoever is marking.
INSTALL = re.compile(r"^([ \t]*)[%!].*\b(pip3?|conda|mamba|micromamba|uv)\b.*", re.MULTILINE)
# Importing the package is not the student's doing, so their limits do not apply to it.
STARTING = Limits(seconds=120)


class Marks(NamedTuple):
    """A verdict for each exercise number, and a sentence for each thing that went wrong."""

    verdicts: dict[str, Verdict]
    problems: list[str]

    def line(self, number: str) -> str:
        status, message = self.verdicts[number]
        title = questions.find(number).title
        return one_line(f"{number} {title}: {WORDS[status]}. {message}")


def one_line(text: str) -> str:
    """Text of a student's making, without line breaks or anything else unprintable."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


class _Runner:
    """Runs code. When a kernel is lost, the next one repeats the cells that did no harm."""

    def __init__(self, numbers: list[str], limits: Limits, cancelled: threading.Event) -> None:
        self.numbers, self.limits, self.cancelled = numbers, limits, cancelled
        self.kernel: LimitedKernel | None = None
        self.harmless: list[str] = []

    def _ready(self) -> LimitedKernel:
        while self.kernel is None:
            self.kernel = self._start()
            for position, code in enumerate(self.harmless):
                try:
                    self.kernel.run(code, self.limits)
                except Stopped:
                    del self.harmless[position]
                    self.close()
                    break
                except Failed:
                    continue
        return self.kernel

    def _start(self) -> LimitedKernel:
        try:
            self.kernel = LimitedKernel(self.cancelled)
        except RuntimeError:  # another program can take a port between its choice and its use
            self.kernel = LimitedKernel(self.cancelled)
        prepare = f"{inside.HERE}.prepare(get_ipython(), {self.numbers})"
        try:
            self.kernel.run(f"__import__({inside.__name__!r}); {prepare}", STARTING)
        except Failed as error:
            raise RuntimeError(f"Loading the book's checks {error}.") from None
        return self.kernel

    def run(self, code: str) -> str | None:
        """What went wrong with this cell, if anything did."""
        kernel, code, problem = self._ready(), INSTALL.sub(r"\1pass", code), None
        try:
            kernel.run(code, self.limits)
        except Stopped as error:
            self.close()
            return str(error)
        except Failed as error:
            problem = str(error)
        self.harmless.append(code)
        return problem

    def judge(self, number: str) -> Verdict:
        try:
            reply = self._ready().evaluate(f"{inside.HERE}.verdict({number!r})", self.limits)
        except Stopped:
            self.close()
            raise
        status, message = json.loads(reply)
        return Verdict(Status(status), message)

    def close(self) -> None:
        if self.kernel:
            self.kernel.stop()
            self.kernel = None


def mark(notebook: Notebook, limits: Limits, cancelled: threading.Event | None = None) -> Marks:
    """Setting `cancelled` from another thread ends the kernel and raises `Cancelled`."""
    runner = _Runner(notebook.numbers, limits, cancelled or threading.Event())
    with contextlib.closing(runner):
        faults = _run_cells(runner, notebook.cells)
        marks = Marks({}, [_describe(notebook.cells, n, fault) for n, fault in faults.items()])
        for number in notebook.numbers:
            try:
                verdict = runner.judge(number)
            except Failed as error:
                verdict = Verdict(Status.WRONG, f"Checking the answer {error}.")
                marks.problems.append(one_line(f"Checking {number} {error}."))
            own = [fault for n, fault in faults.items() if _answers(notebook.cells[n], number)]
            if own and verdict.status is Status.UNANSWERED:
                verdict = Verdict(Status.WRONG, f"Its cell {own[0]}.")
            marks.verdicts[number] = verdict
    return marks


def _run_cells(runner: _Runner, cells: list[str]) -> dict[int, str]:
    """What went wrong, by the position of the cell."""
    deadline = time.monotonic() + runner.limits.notebook_seconds
    faults: dict[int, str] = {}
    waiting = [n for n, code in enumerate(cells) if code.strip()]
    while waiting:
        for n in waiting:
            faults.pop(n, None)
            if time.monotonic() > deadline:
                faults[n] = "was not run, because the notebook had used up its time"
            elif fault := runner.run(cells[n]):
                faults[n] = fault
        # Cells may be out of order, so one that lacked a name is tried again after the others,
        # unless it is a draft of an answer that is given further down.
        lacking = [n for n in waiting if faults.get(n, "").startswith("stops with NameError")]
        again = [n for n in lacking if not _answered_later(cells, n, runner.numbers)]
        waiting = again if again != waiting else []
    return dict(sorted(faults.items()))


def _answers(code: str, number: str) -> bool:
    """Whether this code, which may not even parse, looks meant to set the exercise's answer."""
    name = questions.answer_name(number)
    return bool(re.search(rf"^[ \t]*(def +{name}\b|{name} *=(?! *\.\.\. *$))", code, re.MULTILINE))


def _answered_later(cells: list[str], position: int, numbers: list[str]) -> bool:
    later = "\n".join(cells[position + 1 :])
    return any(_answers(cells[position], number) and _answers(later, number) for number in numbers)


def _describe(cells: list[str], position: int, fault: str) -> str:
    opening = cells[position].strip().splitlines()[0][:40]
    return one_line(f"Code cell {position + 1}, which begins `{opening}`, {fault}.")
