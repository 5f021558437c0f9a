"""Steps of gradient descent for a reader to take, one call at a time (chapter 09)."""

from __future__ import annotations

from functools import wraps
from typing import TYPE_CHECKING

import numpy as np

from recsys_helpers.formulas import gradient
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import not_negative, number, whole_number

if TYPE_CHECKING:
    import pandas as pd


@wraps(gradient.sgd_step, assigned=["__doc__"])
def sgd_step(rating: float, p: Floats, q: Floats, learning_rate: float, penalty: float) -> float:
    # The formula checks nothing: in an array of whole numbers it would round every step away.
    if not all(isinstance(v, np.ndarray) and v.dtype.kind == "f" and v.ndim == 1 for v in (p, q)):
        raise TypeError("p and q must be NumPy arrays of decimals, such as np.array([1.0]).")
    if len(p) != len(q):
        raise ValueError(f"p and q must be equally long, but they have {len(p)} and {len(q)}.")
    with np.errstate(over="ignore", invalid="ignore"):  # blowing up is one of the lessons
        return float(gradient.sgd_step(float(rating), p, q, float(learning_rate), float(penalty)))


def descend(
    rating: float, p: float, q: float, learning_rate: float, steps: int, penalty: float = 0.0
) -> pd.DataFrame:
    """Every point of a descent on one rating with one factor. It ends early if it overflows."""
    import pandas as pd

    settings = not_negative("learning_rate", learning_rate), not_negative("penalty", penalty)
    rating, point = number("rating", rating), np.array([[number("p", p)], [number("q", q)]])
    path = []
    for _ in range(whole_number("steps", steps, least=0) + 1):
        if not np.abs(point).max() < 1e70:  # beyond this, the loss itself would overflow
            break
        p, q = point[:, 0]
        loss = gradient.loss(rating, point[0], point[1], penalty)
        path.append([p, q, p * q, rating - p * q, loss])
        sgd_step(rating, point[0], point[1], *settings)
    columns = ["p", "q", "prediction", "error", "loss"]
    return pd.DataFrame(path, columns=columns, dtype=float).rename_axis("step")
