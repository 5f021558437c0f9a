"""Marking a whole class, several notebooks at a time."""

import contextlib
import os
import threading
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, as_completed

import psutil
from tqdm import tqdm

from recsys_helpers.exercises.question import Status
from recsys_helpers.tools.marking.kernel import Cancelled
from recsys_helpers.tools.marking.limits import Limits
from recsys_helpers.tools.marking.marker import Marks, mark, one_line
from recsys_helpers.tools.marking.submissions import Submission

INTERRUPTED = "Not marked. Marking was stopped before this file was done."
RANK = {Status.UNANSWERED: 0, Status.WRONG: 1, Status.RIGHT: 2}


def default_jobs(limits: Limits) -> int:
    """One for each core, if there is memory for all of them to reach the limit at once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().available // (limits.megabytes * 10**6)))


def mark_class(
    students: Mapping[str, list[Submission]], limits: Limits, jobs: int
) -> dict[str, Marks]:
    """Each student's marks, over all of their files. After Ctrl+C, the marks so far."""
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(jobs)  # the threads only wait: the work is done in the kernels
    work: dict[tuple[str, int], Future[Marks]] = {}
    try:
        with contextlib.suppress(KeyboardInterrupt):
            for student, files in students.items():
                for n, file in enumerate(files):
                    work[student, n] = pool.submit(_mark_file, file, limits, cancelled)
            for _ in tqdm(as_completed(work.values()), "Marking", len(work), unit="file"):
                pass
    finally:
        cancelled.set()
    with contextlib.suppress(KeyboardInterrupt):  # people press it twice
        pool.shutdown(cancel_futures=True)
    done = {key: job.result() for key, job in work.items() if job.done() and not job.cancelled()}
    marks = {student: Marks({}, []) for student in students}
    for student, files in students.items():
        own = marks[student].verdicts
        for n, file in enumerate(files):
            verdicts, problems = done.get((student, n), Marks({}, [INTERRUPTED]))
            for number, verdict in verdicts.items():  # an exercise may be in two files
                if number not in own or RANK[verdict.status] > RANK[own[number].status]:
                    own[number] = verdict
            if file.notebook and file.problem:
                problems = [*problems, file.problem]
            marks[student].problems.extend(f"{file.name}: {problem}" for problem in problems)
    return marks


def _mark_file(file: Submission, limits: Limits, cancelled: threading.Event) -> Marks:
    if file.notebook is None:
        return Marks({}, [f"Not marked. {file.problem}"])
    try:
        marks = mark(file.notebook, limits, cancelled)
    except Cancelled:
        return Marks({}, [INTERRUPTED])
    except Exception as error:  # whatever it is, it must not cost the rest of the class
        return Marks({}, [one_line(f"Not marked. Marking failed with {error!r}.")])
    if file.notebook.is_solutions:
        marks.problems.append("It looks like a copy of the book's solutions.")
    return marks
