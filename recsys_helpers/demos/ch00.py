"""Chapter 00: the set-up check, and a first recommender."""

import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit.demo import Demo
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.top_ten import CARTOONS, FILMS, own_top_ten, well_known
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.prediction import shares

# The list comes from a truncated SVD with its blanks filled in low, blended with item neighbors.
FILL, SVD_SHARE, DAMPING = 2.5, 0.8, 0.2


def check_setup() -> None:
    """Try each thing that the book relies on, and say what to do about any that fails."""
    trials: dict[str, Callable[[], object]] = {
        "The real ratings load": rh.movielens,
        "The fast loops compile": lambda: rh.descend(5, 1, 1, learning_rate=0.05, steps=1),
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


def _learned() -> dict[str, Any]:
    from recsys_helpers.models.fallbacks import Biases

    ratings, (at, films) = rh.movielens(), well_known()
    V = rh.TruncatedSVD(40, fill=FILL).fit(ratings).item_factors[at]
    neighbors, items = rh.ItemNeighbors(shrinkage=100).fit(ratings), films["items"]
    alike = [neighbors.similar_items(item, len(items), items) for item in items[: len(FILMS)]]
    table = [row.set_index("item")["similarity"].reindex(items, fill_value=0) for row in alike]
    biases = Biases(ratings)
    return films | {
        "dots": V[: len(FILMS)] @ V.T,
        "similarities": np.array(table).clip(0),
        "usual": biases.mean + biases.item[at],
        "damping": biases.damping,
    }


@prepared_by(_learned)
def top_ten_demo(data: dict[str, Any]) -> Demo:
    def scoring(rated: Positions, stars: Floats) -> tuple[Floats, Floats]:
        own_bias = np.sum(stars - data["usual"][rated]) / (len(rated) + data["damping"])
        baseline = data["usual"] + own_bias
        weights = np.array([shares(row, DAMPING) for row in data["similarities"][rated].T])
        votes = weights * (stars - baseline[rated])
        pulls = data["dots"][rated].T * (stars - FILL)
        general = SVD_SHARE * FILL + (1 - SVD_SHARE) * baseline
        return general, (SVD_SHARE * pulls + (1 - SVD_SHARE) * votes).T

    return own_top_ten(data, scoring, "Your top ten, and the reason for each", CARTOONS)
