"""`recsys-book present`, for teachers."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import recsys_helpers as rh
from recsys_helpers.tools import launch, slides


def register(commands: Any) -> None:
    parser = commands.add_parser("present", help="show the demos one at a time, for a projector")
    parser.add_argument("chapter", nargs="?", help="the number of the chapter to start at")
    parser.add_argument("--file", type=Path, help="your own ratings, for chapter 16's demos")
    parser.add_argument("--pseudonyms", action="store_true", help="hide the names in that file")
    launch.add_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    source = {"pseudonyms": arguments.pseudonyms}
    if arguments.file:
        source["file"] = str(arguments.file.resolve())
        ratings = rh.read_ratings(arguments.file)  # a problem shows here, and not on the slides
        print(ratings.with_pseudonyms() if arguments.pseudonyms else ratings)
    decks = slides.decks(**source)
    first = slides.CONTENTS if arguments.chapter is None else slides.find(arguments.chapter, decks)
    launch.search_first("JUPYTER_PATH", slides.THEME)
    # Voilà finds a local MathJax through the server extension of jupyter-server-mathjax.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        slides.write(decks, Path(folder))
        launch.serve(
            Path(folder),
            f"voila/render/{first}",
            arguments.port,
            not arguments.no_browser,
            "--VoilaConfiguration.template=recsys-slides",
            # A page that is closed without saying goodbye would leave its kernel running.
            "--MappingKernelManager.cull_idle_timeout=600",
        )
