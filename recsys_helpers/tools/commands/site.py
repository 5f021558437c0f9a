"""`recsys-book site`, which builds the web edition."""

import argparse
from pathlib import Path
from typing import Any


def register(commands: Any) -> None:
    parser = commands.add_parser("site", help="build the book as a static web site")
    parser.add_argument("out", type=Path, help="a new or empty folder, or an earlier build")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from recsys_helpers.tools.web import build_site

    out = arguments.out.expanduser().resolve()
    build_site(out)
    print(f"The site starts at {out / 'index.html'}")
