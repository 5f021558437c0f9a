"""Making a student's notebook from the solutions, which are the single source.

Cells tagged `solution` are left out. Where one of them holds an answer, a blank takes its place,
unless the exercise comes with a `starter` cell of its own, as one with a planted bug does.
The words that every sheet shares are added here: how to answer, and what `progress` shows.
"""

import ast
import copy
import re

import nbformat
from nbformat import NotebookNode

from recsys_helpers.exercises import questions

CHECK = re.compile(r'^check\("([\w.]+)"', re.MULTILINE)
CHAPTER_LINK = re.compile(r"\(\.\./(\w+\.ipynb)\)")
HOW_TO_ANSWER = """\
**First run the cell of imports below** (click in it, and press Shift+Enter), and do that again \
whenever you reopen or restart this notebook. Then replace each `...` with your answer, and run \
that cell and the `check` beneath it. A number may be written as a calculation, such as `4 / 5` or \
`3**2`. Several numbers go in a list, such as `[1, 2]`, and a letter goes in quotes, such as \
`"A"`. If you are stuck, run `hint("{first}")` in a new cell, with the number of your exercise."""
ROUNDING = """\
**Rounding.** If you round an answer, keep at least two decimal places, or more where the question \
says so. A half rounds up, so 0.125 becomes 0.13. Keep extra places in your working, and round \
only at the end."""
HOW_AM_I_DOING = """\
## How am I doing?

Run the cell below to see where you stand. It counts the checks that you have run since you opened \
this notebook, so on a later day choose **Run All Cells** from the Run menu. When you have done \
what you can, compare your working with the [solutions](../solutions/{file})."""


def blank(source: str, name: str) -> str | None:
    """An empty answer for `name`, if this cell defines it."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            last = node.body[0].end_lineno if ast.get_docstring(node) else node.body[0].lineno - 1
            return "\n".join([*source.splitlines()[node.lineno - 1 : last], "    return ..."])
        if isinstance(node, ast.ClassDef) and node.name == name:
            return source  # a model always has a starter
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            return f"{name} = ..."
    return None


def student_copy(solutions: NotebookNode) -> str:
    """The text of the exercise notebook."""
    notebook = copy.deepcopy(solutions)
    numbers = [
        n for cell in notebook.cells if cell.cell_type == "code" for n in CHECK.findall(cell.source)
    ]
    unanswered = [questions.answer_name(number) for number in numbers]
    cells = []
    for cell in notebook.cells:
        tags = cell.metadata.pop("tags", [])
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
            empty = blank(cell.source, unanswered[0]) if unanswered else None
            if empty:
                unanswered.pop(0)
                cell.source, tags = cell.source if "starter" in tags else empty, []
        if "solution" not in tags:
            cells.append(cell)
    if unanswered:
        raise ValueError(f"No cell of the solutions defines {unanswered[0]}.")
    title = cells[0].source.replace("# Solutions", "# Exercises", 1)
    cells[0].source = "\n\n".join([title, HOW_TO_ANSWER.format(first=numbers[0]), ROUNDING])
    cells[-2].source = HOW_AM_I_DOING.format(file=CHAPTER_LINK.findall(title)[0])
    notebook.cells = cells
    return str(nbformat.writes(notebook)) + "\n"
