"""How alike two lists of ratings are (chapters 01 to 03)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import vectors


def shared(a: ArrayLike, b: ArrayLike) -> tuple[Floats, Floats]:
    """The two vectors, cut down to the places where neither is blank (NaN)."""
    a, b = vectors(a, b)
    both = ~np.isnan(a) & ~np.isnan(b)
    return a[both], b[both]


def cosine_from_dots(a_dot_b: float, a_dot_a: float, b_dot_b: float) -> float:
    """a·b / (|a||b|), where |a| = √(a·a)."""
    lengths = math.sqrt(a_dot_a * b_dot_b)
    if lengths == 0:  # a zero vector points nowhere
        return 0.0
    return max(-1.0, min(1.0, a_dot_b / lengths))  # rounding can overshoot 1


def cosine(a: ArrayLike, b: ArrayLike) -> float:
    """The cosine of the angle between a and b, over the items that both have rated."""
    a, b = shared(a, b)
    return cosine_from_dots(float(a @ b), float(a @ a), float(b @ b))


def angle(a: ArrayLike, b: ArrayLike) -> float:
    """The angle between a and b in degrees, from 0 to 180."""
    return math.degrees(math.acos(cosine(a, b)))


def euclidean(a: ArrayLike, b: ArrayLike) -> float:
    """The distance |a - b|, over the items that both have rated."""
    a, b = shared(a, b)
    if len(a) == 0:  # with nothing to compare, 0 would claim that they agree
        return math.inf
    return math.sqrt((a - b) @ (a - b))


def pearson(a: ArrayLike, b: ArrayLike) -> float:
    """The cosine of a and b after each has had its own mean subtracted."""
    a, b = shared(a, b)
    if len(set(a)) < 2 or len(set(b)) < 2:  # all alike: nothing is left after centering
        return 0.0
    return cosine(a - a.mean(), b - b.mean())


def unit_rows(table: Floats) -> Floats:
    """Each row divided by its length, so that dot products are cosines. Zero rows stay zero."""
    lengths = np.linalg.norm(table, axis=-1, keepdims=True)
    return np.asarray(table / np.where(lengths > 0, lengths, 1))


def tally(totals: Floats, a: float, b: float) -> None:
    """Add one shared item, rated a by one person and b by the other, to their running totals."""
    totals[0] += 1
    totals[1] += a * b
    totals[2] += a * a
    totals[3] += b * b


def shrunk_cosine(totals: Floats, shrinkage: float) -> float:
    """The cosine from those totals, times (n - 1) / (n - 1 + shrinkage) for n shared items."""
    n, a_dot_b, a_dot_a, b_dot_b = totals[0], totals[1], totals[2], totals[3]
    trust = (n - 1) / (n - 1 + shrinkage) if n > 0 and shrinkage > 0 else 1.0
    return cosine_from_dots(a_dot_b, a_dot_a, b_dot_b) * trust


def centered_dot(a_dot_b: float, sum_a: float, sum_b: float, count: float) -> float:
    """(a - ā)·(b - b̄) = a·b - (Σa)(Σb)/n, so Pearson needs no second pass over the ratings."""
    difference = a_dot_b - sum_a * sum_b / count
    return difference if abs(difference) > 1e-12 * abs(a_dot_b) else 0.0  # else only rounding
