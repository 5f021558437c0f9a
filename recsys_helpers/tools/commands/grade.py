"""`recsys-book grade`, for teachers."""

import argparse
from pathlib import Path
from typing import Any

from recsys_helpers.tools.marking.limits import Limits

LEAST_MEGABYTES = 400


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "grade",
        help="for teachers: mark a class's exercise notebooks",
        description="Marks exercise notebooks by running them, each confined to a temporary "
        "folder, with no network and no other programs. On Linux the system enforces that. "
        "Elsewhere it stops accidents, but not code written to do harm. The report says which. "
        "Ctrl+C keeps the marks so far.",
    )
    add, limits = parser.add_argument, Limits()
    add("folder", type=Path, help="a folder or zip, with a notebook, folder or zip per student")
    add("--assignment", type=Path, metavar="FILE", help="mark the work that this file set")
    add("--out", type=Path, help="a new folder for the results (default: FOLDER-marks)")
    add("--seconds", type=positive, default=limits.seconds, help="per cell (default: %(default)s)")
    add(
        "--memory",
        type=positive,
        default=limits.megabytes,
        metavar="MB",
        help="per notebook (default: %(default)s)",
    )
    add("--jobs", type=positive, help="notebooks to run at once (default: one per core)")
    parser.set_defaults(run=run)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def run(arguments: argparse.Namespace) -> None:
    from recsys_helpers.data.text import counted
    from recsys_helpers.files.reported import some
    from recsys_helpers.tools.homework.assignment import read_assignment
    from recsys_helpers.tools.marking import confinement
    from recsys_helpers.tools.marking.classroom import INTERRUPTED, default_jobs, mark_class
    from recsys_helpers.tools.marking.reports import results_folder, write_results, write_roster
    from recsys_helpers.tools.marking.students import find_students

    if arguments.memory < LEAST_MEGABYTES:
        raise ValueError(f"Python and the book need a --memory of at least {LEAST_MEGABYTES}.")
    limits = Limits(arguments.seconds, arguments.memory)
    source = arguments.folder.expanduser()
    work = arguments.assignment and read_assignment(arguments.assignment.expanduser())
    column = work.roster.column_for(work.title, work.column) if work and work.roster else None
    students, left_out = find_students(source, work)
    folder = results_folder(source, arguments.out and arguments.out.expanduser())
    print(*confinement.available().describe(), sep="\n", flush=True)
    marks = mark_class(students, limits, arguments.jobs or default_jobs(limits), work)
    write_results(marks, folder, left_out, work.title if work else "")
    marked = sum(bool(own.verdicts) for own in marks.values())
    troubled = sum(bool(own.problems) for own in marks.values())
    print(f"Marked {marked} of {len(marks)} students. The results are in {folder}")
    if column is not None:
        print(write_roster(marks, work, column, folder))
    if absent := [student for student, files in students.items() if not files]:
        print(f"Nothing from {some(absent)}.")
    if late := [student for student, own in marks.items() if own.late]:
        print(f"Late: {some(late)}.")
    if left_out:
        print(f"report.txt lists {counted(len(left_out), 'file')} left out, and why.")
    if troubled:
        print(f"report.txt lists problems with the files of {troubled} of them.")
    if any(INTERRUPTED in problem for own in marks.values() for problem in own.problems):
        raise SystemExit(
            "Stopped early. The marks so far are saved, and report.txt names the rest."
        )
    if not marked:
        raise SystemExit(1)
