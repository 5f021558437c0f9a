"""From neighbors' ratings to a prediction (chapter 03)."""

import numpy as np
from numba import njit, prange
from numba.extending import register_jitable
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats, Positions, Sparse
from recsys_helpers.formulas.checks import vectors


@register_jitable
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


@njit(cache=True)
def nearest(similarities: Floats, k: int, opposites: bool) -> Positions:
    """Where the k largest similarities stand. A tie goes to the earlier one."""
    useful = np.flatnonzero((similarities != 0) if opposites else (similarities > 0))
    if len(useful) <= k:
        return useful
    # Rounding makes similarities that are equal on paper equal here too.
    order = np.argsort(-np.rint(similarities[useful] * 1e12), kind="mergesort")
    return useful[order[:k]]


@njit(cache=True, parallel=True)
def neighbor_votes(
    similarity: Floats,
    rows: Positions,
    items: Positions,
    deviations: Sparse,
    k: int,
    opposites: bool,
    damping: float,
) -> Floats:
    """For each (row, item), the weighted deviation of the k nearest raters of that item."""
    starts, raters, their_deviations = deviations
    votes = np.full(len(items), np.nan)  # NaN stays where nobody can vote
    for n in prange(len(items)):
        first, last = starts[items[n]], starts[items[n] + 1]
        weights = similarity[rows[n]][raters[first:last]]
        chosen = nearest(weights, k, opposites)
        if len(chosen) > 0:
            votes[n] = (shares(weights[chosen], damping) * their_deviations[first + chosen]).sum()
    return votes
