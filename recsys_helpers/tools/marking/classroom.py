"""Marking a whole class, several notebooks at a time."""

import os
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
from tqdm import tqdm

from recsys_helpers.tools.marking.limits import Limits
from recsys_helpers.tools.marking.marker import Marks, mark, one_line
from recsys_helpers.tools.marking.submissions import Submission


def default_jobs(limits: Limits) -> int:
    """One for each core, if there is memory for all of them to reach the limit at once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().available // (limits.megabytes * 10**6)))


def mark_class(
    students: Mapping[str, list[Submission]], limits: Limits, jobs: int
) -> dict[str, Marks]:
    """Each student's marks, over all of their files."""
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(jobs)  # the threads only wait: the work is done in the kernels
    try:
        work = {
            student: [pool.submit(_mark_file, file, limits, cancelled) for file in files]
            for student, files in students.items()
        }
        everything = [future for futures in work.values() for future in futures]
        for _ in tqdm(as_completed(everything), "Marking", len(everything), unit="file"):
            pass
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    marks = {student: Marks({}, []) for student in students}
    for student, files in students.items():
        for file, future in zip(files, work[student], strict=True):
            verdicts, problems = future.result()
            marks[student].verdicts.update(verdicts)
            if file.notebook and file.problem:
                problems = [*problems, file.problem]
            marks[student].problems.extend(f"{file.name}: {problem}" for problem in problems)
    return marks


def _mark_file(file: Submission, limits: Limits, cancelled: threading.Event) -> Marks:
    if file.notebook is None:
        return Marks({}, [f"Not marked. {file.problem}"])
    try:
        marks = mark(file.notebook, limits, cancelled)
    except Exception as error:  # whatever it is, it must not cost the rest of the class
        return Marks({}, [one_line(f"Not marked. Marking failed with {error!r}.")])
    if file.notebook.is_solutions:
        marks.problems.append("It looks like a copy of the book's solutions.")
    return marks
