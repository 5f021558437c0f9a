"""Turning a saved notebook into one that reads well as a web page."""

import html
import itertools
import json
import re
from collections.abc import Mapping
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from recsys_helpers.exercises.copies import ROUNDING
from recsys_helpers.tools.book import demo_in

SOLUTIONS_LINK = re.compile(r"(\]\((?:\.\./)?)solutions/")
ONLY_A_PICTURE = re.compile(r"ch\d+b?\.\w+_(demo|figure)\(.*\)")
ONLY_CHECKING = re.compile(r"((check|compete|hint|progress)\(.*\n?)+")
ONLY_IMPORTS = re.compile(r"((import|from) .*\n*)+")
# What the page's scripts are told about each demo, by its name, or each answer, by its cell's id.
Facts = Mapping[str, Mapping[str, Any]]


def demos_in(notebook: NotebookNode) -> list[str]:
    return [".".join(demo) for cell in notebook.cells if (demo := demo_in(cell))]


def chapter(notebook: NotebookNode, demos: Facts) -> NotebookNode:
    notebook.cells = [part for cell in notebook.cells for part in _shown(cell, demos)]
    notebook.nbformat_minor = 5  # the new cells have ids
    return notebook


def _shown(cell: NotebookNode, demos: Facts) -> list[NotebookNode]:
    if cell.cell_type != "code":
        cell.source = SOLUTIONS_LINK.sub(r"\1exercises/", cell.source)
        return [cell]
    for output in cell.outputs:
        if alt := output.get("metadata", {}).get("image/png", {}).get("alt"):
            cell.metadata["mystnb"] = {"image": {"alt": alt}}
    if ONLY_A_PICTURE.fullmatch(cell.source):
        cell.metadata["tags"] = ["remove-input"]
    if not (demo := demo_in(cell)):
        return [cell]
    facts = demos[".".join(demo)]
    caption = "" if facts["live"] else facts["note"]
    caption += " To move the controls, run this chapter in Jupyter."
    return [
        new_markdown_cell(f'<figure class="demo" data-demo="{_attribute(facts)}">'),
        cell,
        new_markdown_cell(f"<figcaption>{html.escape(caption.strip())}</figcaption></figure>"),
    ]


def _attribute(facts: Mapping[str, Any]) -> str:
    return html.escape(json.dumps(facts, separators=(",", ":")))


def exercises(solutions: NotebookNode, name: str, boxes: Facts, sheet: str) -> NotebookNode:
    """The questions, each with any `boxes` to answer in, and its solution folded away."""
    first, *cells = solutions.cells
    number = name.partition("_")[0].removeprefix("0")
    heading = f"{first.source}\n\n{ROUNDING}".replace("# Solutions", f"# Exercises {number}", 1)
    if cells[-1].source.startswith("progress(") and cells[-2].source.startswith("#"):
        cells = cells[:-2]
    solutions.cells = [new_markdown_cell(heading)]
    if boxes:
        facts = _attribute({"file": sheet, "name": f"{name}.ipynb"})
        solutions.cells += [new_markdown_cell(f'<div class="sheet" data-sheet="{facts}"></div>')]
    for answer, run in itertools.groupby(filter(_on_paper, cells), _is_solution):
        if answer:
            group = list(run)
            solutions.cells += [_box(boxes[cell.id]) for cell in group if cell.id in boxes]
            solutions.cells += [
                new_markdown_cell('<details class="solution"><summary>Solution</summary>')
            ]
            solutions.cells += [*map(_unlabeled, group), new_markdown_cell("</details>")]
        else:
            for cell in run:
                solutions.cells += [cell, _box(boxes[cell.id])] if cell.id in boxes else [cell]
    return chapter(solutions, {})


def _box(facts: Mapping[str, Any]) -> NotebookNode:
    return new_markdown_cell(f'<div class="answer" data-answer="{_attribute(facts)}"></div>')


def _is_solution(cell: NotebookNode) -> bool:
    return "solution" in cell.metadata.get("tags", [])


def _on_paper(cell: NotebookNode) -> bool:
    setup = ONLY_IMPORTS.fullmatch(cell.source) and "recsys_helpers.exercises" in cell.source
    return cell.cell_type != "code" or not (setup or ONLY_CHECKING.fullmatch(cell.source))


def _unlabeled(cell: NotebookNode) -> NotebookNode:
    cell.source = cell.source.removeprefix("**Solution.** ")
    return cell
