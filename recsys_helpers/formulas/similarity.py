"""How alike two lists of ratings are (chapters 01 to 03)."""

import math

import numpy as np
from numba import njit, prange
from numba.extending import register_jitable
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats, Positions, Sparse
from recsys_helpers.formulas.checks import vectors


def shared(a: ArrayLike, b: ArrayLike) -> tuple[Floats, Floats]:
    """The two vectors, cut down to the places where neither is blank (NaN)."""
    a, b = vectors(a, b)
    both = ~np.isnan(a) & ~np.isnan(b)
    return a[both], b[both]


@register_jitable
def cosine_from_dots(a_dot_b: float, a_dot_a: float, b_dot_b: float) -> float:
    """a·b / (|a||b|), where |a| = √(a·a)."""
    lengths = math.sqrt(a_dot_a * b_dot_b)
    if lengths == 0:  # a zero vector points nowhere
        return 0.0
    return max(-1.0, min(1.0, a_dot_b / lengths))  # rounding can overshoot 1


def cosine(a: ArrayLike, b: ArrayLike) -> float:
    """The cosine of the angle between a and b, over the items that both have rated."""
    a, b = shared(a, b)
    return float(cosine_from_dots(a @ b, a @ a, b @ b))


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


@register_jitable
def trust(count: float, shrinkage: float) -> float:
    """(n - 1) / (n - 1 + shrinkage): how far to believe a similarity from n shared items."""
    return (count - 1) / (count - 1 + shrinkage) if shrinkage > 0 else 1.0


@register_jitable
def centered_dot(a_dot_b: float, sum_a: float, sum_b: float, count: float) -> float:
    """(a - ā)·(b - b̄) = a·b - (Σa)(Σb)/n, so Pearson needs no second pass over the ratings."""
    difference = a_dot_b - sum_a * sum_b / count
    return difference if abs(difference) > 1e-12 * abs(a_dot_b) else 0.0  # else only rounding


@njit(cache=True, parallel=True)
def similarity_table(
    users: Positions, by_user: Sparse, by_item: Sparse, others: int, centered: bool, shrink: float
) -> Floats:
    """The similarity of each of `users` to everyone else, over the items that the two share."""
    user_starts, items, own_ratings = by_user
    item_starts, raters, their_ratings = by_item
    similarity = np.zeros((len(users), others))
    for row in prange(len(users)):  # prange shares the rows out among the cores
        count, ab, aa, bb, sum_a, sum_b = np.zeros((6, others))
        # Visit only the ratings that exist: each item of this user, then each rater of that item.
        for mine in range(user_starts[users[row]], user_starts[users[row] + 1]):
            item, a = items[mine], own_ratings[mine]
            for theirs in range(item_starts[item], item_starts[item + 1]):
                v, b = raters[theirs], their_ratings[theirs]
                count[v] += 1
                ab[v] += a * b
                aa[v] += a * a
                bb[v] += b * b
                if centered:
                    sum_a[v] += a
                    sum_b[v] += b
        for v in range(others):
            if count[v] == 0:
                continue
            if centered:
                ab[v] = centered_dot(ab[v], sum_a[v], sum_b[v], count[v])
                aa[v] = centered_dot(aa[v], sum_a[v], sum_a[v], count[v])
                bb[v] = centered_dot(bb[v], sum_b[v], sum_b[v], count[v])
            similarity[row, v] = cosine_from_dots(ab[v], aa[v], bb[v]) * trust(count[v], shrink)
    return similarity
