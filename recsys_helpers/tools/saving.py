"""A Jupyter server extension that saves the book's demos as their still pictures.

A widget dies with its kernel, and a saved reference to it opens as "Error displaying widget".
Installing the package turns this on for every Jupyter server in the same environment, so it
imports nothing, and touches only the outputs that a demo has marked as its own.
"""

from typing import Any

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
DEMO_MARK = "recsys_demo"


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Drop the live part of each demo from a notebook that is about to be saved."""
    if model.get("type") != "notebook" or not isinstance(model.get("content"), dict):
        return
    for cell in model["content"].get("cells", []):
        for output in cell.get("outputs", []):
            if DEMO_MARK in output.get("metadata", {}):
                output.get("data", {}).pop(WIDGET_TYPE, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
