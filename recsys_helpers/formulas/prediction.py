"""From neighbors' ratings to a prediction (chapter 03)."""

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import vectors


def shares(similarities: Floats, damping: float = 0.0) -> Floats:
    """s / (Σ|s| + damping): each neighbor's share of the vote."""
    total = np.abs(similarities).sum() + damping
    return similarities / total if total > 0 else similarities


def _voters(*lists: ArrayLike) -> list[Floats]:
    """The same lists, without the neighbors who have a blank."""
    table = np.array(vectors(*lists))
    return list(table[:, ~np.isnan(table).any(axis=0)])


def weighted_average(similarities: ArrayLike, ratings: ArrayLike) -> float:
    """Σ s·r / Σ|s|."""
    similarities, ratings = _voters(similarities, ratings)
    if not similarities.any():
        raise ValueError("No neighbor with a rating has a similarity other than 0.")
    return float(shares(similarities) @ ratings)


def centered_prediction(
    own_mean: float, similarities: ArrayLike, ratings: ArrayLike, means: ArrayLike
) -> float:
    """own mean + Σ s·(rating - that neighbor's mean) / Σ|s|."""
    similarities, ratings, means = _voters(similarities, ratings, means)
    deviations = ratings - means
    return float(own_mean + shares(similarities) @ deviations)
