"""Chapter 00: the set-up check, and a first recommender."""

import importlib
from collections.abc import Callable

import recsys_helpers as rh
from recsys_helpers.demos.toolkit.demo import Demo
from recsys_helpers.demos.top_ten import CARTOONS, own_top_ten


def check_setup() -> None:
    """Try each thing that the book relies on, and say what to do about any that fails."""
    trials: dict[str, Callable[[], object]] = {
        "The real ratings load": rh.movielens,
        "The fast loops compile": lambda: rh.descend(5, 1, 1, learning_rate=0.05, steps=1),
        "Exact algebra is installed": lambda: importlib.import_module("sympy"),
        "3D pictures are installed": lambda: importlib.import_module("plotly.graph_objects"),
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


def top_ten_demo() -> Demo:
    members = [rh.TruncatedSVD(40, fill=2.5), rh.ItemNeighbors(k=40, shrinkage=100, damping=0.2)]
    model = rh.Blend(members, weights=[0.8, 0.2]).fit(rh.movielens())
    return own_top_ten(model, "Your top ten, and the reason for each", CARTOONS)
