"""Slides for Voilà, made from the chapters' own demos and the words around them."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from recsys_helpers.exercises.questions import as_filed
from recsys_helpers.tools.book import BOOK, KERNEL, TITLE, demo_in, explanation_in, title

THEME = Path(__file__).parent / "slide_theme"
CONTENTS = "contents.ipynb"
OWN_RATINGS = "ch16"  # the module whose demos can be given a file


def decks(book: Path = BOOK, **source: str | bool) -> dict[str, NotebookNode]:
    """A notebook of slides for each chapter that has demos, by the chapter's file name.

    `source` may give chapter 16's demos a `file`, and ask for `pseudonyms`.
    """
    given = ", ".join(f"{name}={value!r}" for name, value in source.items())
    paths = sorted(book.glob("*.ipynb"))
    found = {path.name: _deck(nbformat.read(path, 4), given) for path in paths}
    return {name: deck for name, deck in found.items() if deck.cells}


def _deck(chapter: NotebookNode, given: str) -> NotebookNode:
    """Four cells to a demo. The template places each by its `part`."""
    cells = []
    for n, cell in enumerate(chapter.cells):
        if demo := demo_in(cell):
            module, function = demo
            question, marker, task = chapter.cells[n - 1].source.partition("**Try.**")
            call = f"{module}.{function}({given if module == OWN_RATINGS else ''})"
            code = f"from recsys_helpers.demos import {module}\n{call}.widget"
            explanation = f"**What happened.** {explanation_in(chapter.cells[n + 1])}"
            cells += [
                new_markdown_cell(question, metadata={"part": "question"}),
                new_markdown_cell(marker + task, metadata={"part": "task"}),
                new_code_cell(code, metadata={"part": "demo"}),
                new_markdown_cell(explanation, metadata={"part": "explanation"}),
            ]
    name = title(chapter).replace(TITLE, "Start here")
    return new_notebook(cells=cells, metadata={"title": name, "kernelspec": KERNEL})


def find(chapter: str, decks: dict[str, NotebookNode]) -> str:
    """The file name for `3`, `03`, or the chapter's own name or path."""
    numbers = {name.partition("_")[0]: name for name in decks}
    number = as_filed(Path(chapter).name.partition("_")[0].lower())
    if number not in numbers:
        raise ValueError(f"No chapter {chapter} has demos. Choose from {', '.join(numbers)}.")
    return numbers[number]


def write(decks: dict[str, NotebookNode], folder: Path) -> None:
    """Save the decks, each linked to its neighbors, and a page of contents."""
    links = "\n".join(f"- [{deck.metadata.title}]({name})" for name, deck in decks.items())
    contents = new_notebook(
        cells=[new_markdown_cell(links, metadata={"part": "contents"})],
        metadata={"title": TITLE, "kernelspec": KERNEL},
    )
    pages = {CONTENTS: contents, **decks}
    names = list(pages)
    for n, (name, page) in enumerate(pages.items()):
        page.metadata.update(previous=names[n - 1] if n else "", next=names[(n + 1) % len(names)])
        nbformat.write(page, folder / name)
