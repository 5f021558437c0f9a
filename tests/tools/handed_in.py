"""Notebooks such as students hand in, made from chapter 1's solutions."""

import re
from pathlib import Path

import nbformat

BOOK = Path(__file__).parents[2] / "notebooks"
NAME = "01_law_of_cosines.ipynb"
NUMBERS = [f"1.{n}" for n in range(1, 11)]


def handed_in(replace=(), add=()):
    """Each key of `replace` is how a code cell begins. Its value is new code, or None to delete."""
    notebook = nbformat.read(BOOK / "solutions" / NAME, 4)
    notebook.cells[0].source = "# My homework"
    notebook.cells = [c for c in notebook.cells if "starter" not in c.metadata.get("tags", [])]
    for start, code in dict(replace).items():
        (cell,) = [
            c
            for c in notebook.cells
            if c.cell_type == "code" and re.match(rf"{re.escape(start)}(?!\d)", c.source)
        ]
        if code is None:
            notebook.cells.remove(cell)
        else:
            cell.source = code
    notebook.cells += map(nbformat.v4.new_code_cell, add)
    return notebook


def as_bytes(notebook):
    return nbformat.writes(notebook).encode()
