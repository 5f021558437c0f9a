"""The best vector for one person while the films' vectors stand still (chapters 10 to 14)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import floats, not_negative
from recsys_helpers.formulas.gradient import dot


def ridge_terms(Q: Floats, ratings: Floats, penalty: Floats | float) -> Floats:
    """(QᵀQ + penalty·I)⁻¹ r_j q_j, a column for each rating j: what it adds to the best p."""
    count, factors = Q.shape
    if count == 0:
        return np.zeros((factors, 0))
    if not np.any(penalty) and np.linalg.matrix_rank(Q) < factors:
        raise ValueError(
            f"With a penalty of 0, these ratings cannot settle {factors} numbers: "
            "many vectors fit equally well. Use a penalty above 0."
        )
    return np.linalg.solve(Q.T @ Q + penalty * np.eye(factors), Q.T * ratings)


def ridge(Q: ArrayLike, ratings: ArrayLike, penalty: float) -> Floats:
    """The p that minimizes |r - Qp|² + penalty·|p|². It solves (QᵀQ + penalty·I)p = Qᵀr."""
    Q, ratings = floats("Q", Q), floats("A vector", ratings)
    if Q.ndim != 2 or ratings.shape != Q.shape[:1]:
        raise ValueError("Q needs exactly one row for each rating.")
    if not (np.isfinite(Q).all() and np.isfinite(ratings).all()):
        raise ValueError("A number is blank or infinite. Give only the rows of the known ratings.")
    return np.asarray(ridge_terms(Q, ratings, not_negative("penalty", penalty)).sum(axis=1))


def sweep(p: Floats, columns: Floats, errors: Floats, penalty: Floats, noise: Floats) -> None:
    """Move each factor of p in turn to the bottom of its parabola, then aside by its `noise`."""
    for f in range(len(p)):
        q = columns[f]  # factor f of each film that this person rated
        pull = dot(q, errors) - penalty[f] * p[f]
        stiffness = dot(q, q) + penalty[f]
        move = pull / stiffness + noise[f] / math.sqrt(stiffness)
        p[f] += move
        for j in range(len(errors)):
            errors[j] -= move * q[j]


def choice_step(p: Floats, q: Floats, amount: float, w: float) -> float:
    """p holds `amount` times a chosen film's q. Correct that amount, move p, and return it."""
    confidence, rate = 1 + w, 1 / (1 + w * dot(q, q))
    change = rate * (confidence - w * dot(p, q) - amount)
    for f in range(len(p)):
        p[f] += change * q[f]
    return amount + change
