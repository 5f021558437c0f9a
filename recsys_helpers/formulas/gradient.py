"""Gradient descent on the loss e² + λ(|p|² + |q|²) (chapters 09 and 10)."""

import numpy as np

from recsys_helpers.formulas.arrays import Floats


def loss(rating: float, p: Floats, q: Floats, penalty: float = 0.0) -> Floats:
    """(r - p·q)² + λ(|p|² + |q|²). The factors run along the last axis."""
    error = rating - (p * q).sum(axis=-1)
    return np.asarray(error**2 + penalty * (p**2 + q**2).sum(axis=-1))


def dot(p: Floats, q: Floats) -> float:
    """p·q."""
    total = 0.0
    for f in range(len(p)):
        total += p[f] * q[f]
    return total


def sgd_step(rating: float, p: Floats, q: Floats, learning_rate: float, penalty: float) -> float:
    """Move p by 2α(eq - λp) and q by 2α(ep - λq), in place. Returns e = r - p·q, as it was."""
    error = rating - dot(p, q)
    two_alpha = 2 * learning_rate
    for f in range(len(p)):
        old_p, old_q = p[f], q[f]  # both moves start from the same point
        p[f] += two_alpha * (error * old_q - penalty * old_p)
        q[f] += two_alpha * (error * old_p - penalty * old_q)
    return error


def step_with_biases(
    deviation: float, b_u: float, b_i: float, p: Floats, q: Floats, alpha: float, penalty: float
) -> tuple[float, float]:
    """Learn from one rating, whose deviation is r - μ. Moves p and q; returns the new biases."""
    error = sgd_step(deviation - b_u - b_i, p, q, alpha, penalty)
    b_u += 2 * alpha * (error - penalty * b_u)
    b_i += 2 * alpha * (error - penalty * b_i)
    return b_u, b_i
