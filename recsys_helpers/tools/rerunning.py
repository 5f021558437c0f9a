"""Re-running a notebook so that it is fit to commit."""

import copy
import os
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from recsys_helpers.demos import uploads
from recsys_helpers.exercises.copies import student_copy
from recsys_helpers.tools.saving import WIDGET_TYPE

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> bool:
    """Run every cell, and save the outputs without anything that varies from run to run.

    Refreshing solutions also rewrites the exercise notebook that is made from them.
    Returns whether a file changed. If a cell fails or warns, the file is left as it was.
    """
    notebook = nbformat.read(path, as_version=4)
    before = copy.deepcopy(notebook.cells)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    with tempfile.TemporaryDirectory() as empty:  # nobody's upload may get into the saved outputs
        client.execute(env=os.environ | {uploads.VARIABLE: empty})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell, old in zip(notebook.cells, before, strict=True):
        # A picture of timings is different every time. Keep it until its other numbers move.
        if "timed" in cell.metadata.get("tags", []) and _texts(cell) == _texts(old):
            cell.outputs = old.outputs
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise ValueError(f"{path.name} gives a warning:\n{output.text}")
            # A widget dies with its kernel. Without the reference, the still picture shows.
            output.get("data", {}).pop(WIDGET_TYPE, None)
    changed = _save(path, nbformat.writes(notebook) + "\n")
    if path.resolve().parent.name == "solutions":
        changed |= _save(
            path.resolve().parents[1] / "exercises" / path.name, student_copy(notebook)
        )
    return changed


def _texts(cell: nbformat.NotebookNode) -> list[str]:
    return [cell.source, *(out.get("text") or out.data["text/plain"] for out in cell.outputs)]


def _save(path: Path, text: str) -> bool:
    if path.exists() and path.read_bytes() == text.encode():
        return False
    path.write_bytes(text.encode())
    return True
