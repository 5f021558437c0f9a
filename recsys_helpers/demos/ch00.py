"""Chapter 00: the set-up check, and a first recommender."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import recsys_helpers as rh
from recsys_helpers.demos import top_ten
from recsys_helpers.demos.toolkit.demo import Demo
from recsys_helpers.demos.toolkit.prepared import prepared_by


def _compile() -> None:
    """Training by SGD runs a compiled loop, however small the table."""
    rh.SGDFactors(factors=2, epochs=1).fit(rh.Ratings.from_table(rh.three_viewers()))


def check_setup() -> None:
    """Try each thing that the book relies on, and say what to do about any that fails."""
    trials: dict[str, Callable[[], object]] = {
        "The real ratings load": rh.movielens,
        "The fast loops compile": _compile,
        "Exact algebra is installed": lambda: importlib.import_module("sympy"),
        "Live pictures are installed": lambda: importlib.import_module("anywidget"),
    }
    problems = 0
    for claim, trial in trials.items():
        try:
            trial()
            print(f"✓ {claim}.")
        except Exception as error:
            problems += 1
            print(f"✗ {claim}: no. The computer says: {error}")
    advice = "Close JupyterLab, and start it again with the command in the README."
    print(advice if problems else "You are ready.")


def _learned(file: str | Path | None = None) -> dict[str, Any]:
    """The reader's ratings are kept in `file`, if one is named."""
    return top_ten.prepare(rh.Recommender(), file)


@prepared_by(_learned)
def top_ten_demo(data: dict[str, Any]) -> Demo:
    return top_ten.TopTen(data, "Rate a few films, and get your own top ten")
