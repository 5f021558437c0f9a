"""A notebook for each student, with their own numbers and no solutions."""

import json
import re
import textwrap
from itertools import chain, count
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from recsys_helpers.exercises import questions
from recsys_helpers.exercises.copies import HOW_TO_ANSWER, ROUNDING
from recsys_helpers.exercises.question import Question
from recsys_helpers.exercises.set_work import Homework
from recsys_helpers.tools.book import KERNEL, file_name, unused
from recsys_helpers.tools.homework import wording
from recsys_helpers.tools.homework.assignment import Assignment

OWN_NUMBERS = "This sheet is for **{}**. Other sheets have other numbers, so hand in this one."
CLOSING = """\
## Before you hand it in

Choose **Run All Cells** from the Run menu, and look at the line below. Then save this notebook, \
and hand it in under the name that it has now."""
IMPORTS = ["import numpy as np", "import recsys_helpers as rh"]
Cells = list[tuple[str, str]]


def write_handouts(assignment: Assignment, path: Path) -> tuple[Path, int]:
    """Into a folder beside `path`. A notebook that is there and differs is never replaced."""
    students = [s.label for s in assignment.roster.students] if assignment.roster else [""]
    sheets: dict[str, bytes] = {}
    for student in students:
        name = unused(file_name(f"{assignment.title} - {student}".removesuffix(" - ")), sheets)
        sheets[name] = handout(assignment, student).encode()
    for name in chain([path.stem], (f"{path.stem}-{n}" for n in count(2))):
        folder = path.with_name(name)
        files = {folder / f"{sheet}.ipynb": text for sheet, text in sheets.items()}
        there = folder.iterdir() if folder.is_dir() else filter(Path.exists, [folder])
        if all(f.name[0] == "." or f.is_file() and f.read_bytes() == files.get(f) for f in there):
            break
    folder.mkdir(exist_ok=True)
    for file, text in files.items():
        file.write_bytes(text)
    return folder, len(files)


def handout(assignment: Assignment, student: str) -> str:
    homework = assignment.homework(student)
    how = HOW_TO_ANSWER.format(first=homework.exercises[0])
    opening = [f"# {_as_text(homework.title)}", how, ROUNDING]
    if student:
        opening.insert(1, OWN_NUMBERS.format(_as_text(student)))
    cells = [("markdown", "\n\n".join(opening)), ("code", _setting_up(homework))]
    for number, question in homework.questions().items():
        (_, asks), *rest = _exercise(number, question)
        points = assignment.points[number]
        worth = f"**{points:g} point{'s' * (points != 1)}.**"
        cells += [("markdown", f"## {number} {question.title}\n\n{worth} {asks}"), *rest]
    cells += [("markdown", CLOSING), ("code", "progress()")]
    new = {"markdown": new_markdown_cell, "code": new_code_cell}
    made = [new[kind](text, id=f"cell-{n}") for n, (kind, text) in enumerate(cells)]
    return str(nbformat.writes(new_notebook(cells=made, metadata={"kernelspec": KERNEL}))) + "\n"


def _exercise(number: str, question: Question) -> Cells:
    if not question.asks:
        return wording.blank_cells(number)
    name = questions.answer_name(number, question)
    blank = question.starter or f"{name} = ..."
    return [("markdown", question.asks), ("code", blank), ("code", f'check("{number}", {name})')]


def _setting_up(homework: Homework) -> str:
    """What the exercises' chapters import and prepare, then the sheet's account of itself."""
    chapters = dict.fromkeys(number.partition(".")[0] for number in homework.exercises)
    code = [c for ch in chapters if ch in questions.chapters() for c in wording.setting_up(ch)]
    is_import = re.compile(r"^(?:import|from) .*\n?", re.MULTILINE)
    imports = [line.strip() for line in is_import.findall("\n".join([*IMPORTS, *code]))]
    imports = [line for line in dict.fromkeys(imports) if "helpers.exercises" not in line]
    imports.append("from recsys_helpers.exercises import check, compete, hint, homework, progress")
    others = dict.fromkeys(is_import.sub("", cell).strip() for cell in code)
    given = ", ".join(json.dumps(part, ensure_ascii=False) for part in homework[:3])
    if homework.packed:
        lines = "\n".join(f'    "{line}"' for line in textwrap.wrap(homework.packed, 2000))
        given += f",  # and the checks for your teacher's own questions:\n{lines}\n"
    return "\n\n".join(filter(None, ["\n".join(imports), *others, f"homework({given})"]))


def _as_text(text: str) -> str:
    """Text that Markdown and MathJax leave as it is."""
    return re.sub(r"[^\w ,.'-]|_", lambda mark: f"<span>&#{ord(mark[0])};</span>", text)


def left_behind(assignment: Assignment) -> list[str]:
    """A sentence for each exercise that leans on one that is not set."""
    found = []
    for number, question in assignment.homework("").questions().items():
        text = " ".join(text for kind, text in _exercise(number, question) if kind == "markdown")
        chapter = re.escape(number.partition(".")[0])
        named = re.findall(rf"(?:[Ee]xercises?|to|from|in|of) ({chapter}\.\d+)\b", text)
        missing = sorted(set(named).difference(assignment.points))
        found += [f"{number} refers to {other}, which is not set." for other in missing]
    return found
