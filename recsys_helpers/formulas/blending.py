"""Choosing the weights of a blend (chapter 13)."""

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import floats, vectors


def best_weights(guesses: ArrayLike, actual: ArrayLike) -> Floats:
    """The weights, none negative and adding up to 1, that mix the rows of `guesses` best."""
    from scipy.optimize import nnls  # least squares with no negative unknowns

    guesses, (actual,) = floats("A table of guesses", guesses), vectors(actual)
    if guesses.shape[1:] != actual.shape or guesses.size == 0:
        raise ValueError("Give a row of guesses for each model, with one for each actual rating.")
    errors = guesses - actual
    if not np.isfinite(errors).all():
        raise ValueError("A guess or a rating is blank or infinite. Leave out its column.")
    errors /= np.linalg.norm(errors) or 1
    # One more equation asks for a sum of 1. It affects only the size of the weights, and not
    # their proportions, so dividing by the sum then makes it exact.
    equations = np.vstack([errors.T, np.ones(len(errors))])
    weights, _ = nnls(equations, np.append(np.zeros(errors.shape[1]), 1))
    return np.asarray(weights / weights.sum())
