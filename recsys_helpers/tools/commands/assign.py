"""`recsys-book assign`, for teachers."""

import argparse
from pathlib import Path
from typing import Any


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "assign",
        help="for teachers: write a homework notebook for each student",
        description='The file has lines such as title = "Week 2", exercises = ["1.1", "3.2"] and '
        'roster = "class.csv". Each student on the roster gets numbers of their own. That stops '
        "copying, but not a determined cheat.",
    )
    parser.add_argument("file", type=Path, help="the assignment, such as homework.toml")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from recsys_helpers.data.text import counted
    from recsys_helpers.exercises.varying import Calculation
    from recsys_helpers.files.reported import some
    from recsys_helpers.tools.homework.assignment import read_assignment
    from recsys_helpers.tools.homework.handouts import left_behind, write_handouts

    path = arguments.file.expanduser()
    assignment = read_assignment(path)
    folder, count = write_handouts(assignment, path)
    print(f"Wrote {counted(count, 'notebook')} in {folder}")
    asked = assignment.homework("").questions()
    if not assignment.roster:
        print("With no roster, everyone gets this one, with the numbers that the book prints.")
    else:
        print(f"For {some([student.label for student in assignment.roster.students], 3)}.")
        if alike := [n for n, question in asked.items() if not isinstance(question, Calculation)]:
            print(f"The same for every student: {', '.join(alike)}.")
    for line in left_behind(assignment):
        print(line)
