"""An exercise's words and code, taken from the book's sheets."""

import re
from functools import cache

import nbformat
from nbformat import NotebookNode

from recsys_helpers.exercises.copies import student_copy
from recsys_helpers.exercises.questions import as_filed
from recsys_helpers.tools.book import BOOK

HEADING = re.compile(r"## (\S+)")
LOCAL_LINK = re.compile(r"\[([^\]]+)\]\((?!https?:)[^)]*\.ipynb[^)]*\)")


@cache
def _sections(chapter: str, solved: bool) -> dict[str, list[NotebookNode]]:
    """A sheet's cells by exercise number, without headings. Those before the first are under ""."""
    sheet = nbformat.read(next((BOOK / "solutions").glob(f"{as_filed(chapter)}_*.ipynb")), 4)
    sections: dict[str, list[NotebookNode]] = {"": []}
    number = ""
    for cell in (sheet if solved else nbformat.reads(student_copy(sheet), 4)).cells[1:]:
        if cell.cell_type == "markdown":
            if heading := HEADING.match(cell.source):
                number, cell.source = heading[1], cell.source.partition("\n")[2].strip()
            cell.source = LOCAL_LINK.sub(r"\1", cell.source)
        sections.setdefault(number, []).append(cell)
    return sections


def setting_up(chapter: str) -> list[str]:
    """The code that comes before the chapter's first exercise."""
    return [cell.source for cell in _sections(chapter, False)[""] if cell.cell_type == "code"]


def blank_cells(number: str) -> list[tuple[str, str]]:
    """The kind and the text of each cell that a student gets."""
    cells = _sections(number.partition(".")[0], False)[number]
    return [(cell.cell_type, cell.source) for cell in cells]


def question_and_working(number: str) -> tuple[str, str]:
    """Both as Markdown."""
    cells = _sections(number.partition(".")[0], True)[number]
    parts: dict[bool, list[str]] = {False: [], True: []}
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            parts["solution" in tags].append(cell.source.removeprefix("**Solution.** "))
        elif tags:  # a starter, or the answer
            parts["solution" in tags].append(f"```\n{cell.source}\n```")
    return "\n\n".join(parts[False]), "\n\n".join(parts[True])
