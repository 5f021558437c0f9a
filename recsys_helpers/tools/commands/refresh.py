"""`recsys-book refresh`, for authors."""

import argparse
from pathlib import Path
from typing import Any


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "refresh", help="for authors: re-run notebooks and save them clean"
    )
    parser.add_argument("notebooks", type=Path, nargs="+")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from nbclient.exceptions import CellExecutionError

    from recsys_helpers.tools.rerunning import refresh

    for path in arguments.notebooks:
        try:
            print(path, "updated" if refresh(path) else "unchanged")
        except CellExecutionError as error:
            raise ValueError(f"A cell of {path} failed, so it was not saved.\n{error}") from None
