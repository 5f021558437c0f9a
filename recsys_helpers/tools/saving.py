"""A Jupyter server extension that saves the book's demos as their still pictures.

A widget dies with its kernel, and a saved reference to it opens as "Error displaying widget".
Installing the package turns this on for every Jupyter server in the same environment.
"""

from typing import Any

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Drop the widgets from a notebook about to be saved, if it uses this package."""
    notebook = model.get("content")
    if model.get("type") != "notebook" or not notebook:
        return
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if any("recsys_helpers" in "".join(cell["source"]) for cell in code):
        notebook["metadata"].pop("widgets", None)
        for cell in code:
            for output in cell["outputs"]:
                output.get("data", {}).pop(WIDGET_TYPE, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
