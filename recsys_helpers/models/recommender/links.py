"""Ways in which one item can speak for another."""

import math
from typing import Any

import numpy as np
from scipy import sparse

from recsys_helpers.compiled.threads import each_of
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.content import tf_idf
from recsys_helpers.formulas.similarity import unit_rows
from recsys_helpers.formulas.svd import svd
from recsys_helpers.models.ease import ease_factors
from recsys_helpers.models.recommender.histories import pairs_in_order
from recsys_helpers.models.recommender.spreading import Link

# EASE takes the cube of this in time. Where there are more users too, it keeps to the most-rated.
MOST_FOR_EASE = 4000
# The most patterns that the SVD keeps. A small table has one for every eight rows or columns.
PATTERNS = 48
# Two ratings are side by side if the person gave fewer than this many between them.
WINDOW = 10


def every_link(ratings: Ratings, X: dict[str, Any]) -> dict[str, Link]:
    """The links by name, from the ratings and their views."""

    def inverted() -> dict[str, Link]:  # one after another, as each needs much memory
        penalty = min(len(ratings) ** 0.5, 600)
        return {
            "chosen together": ease(X["seen"], penalty),
            "liked together": ease(X["liked"], penalty / 2),
            "rated alike": ease(X["above usual"], penalty),
        }

    def others() -> dict[str, Link]:
        soon_after, side_by_side = in_order(ratings)
        return {
            "patterns": patterns(X["liked"]),
            "walk": walk(X["seen"], 0.5),
            "walk through likes": walk(X["liked"], 0.65),
            "side by side": side_by_side,
            "soon after": soon_after,
            "genres": genres(ratings),
            "years": years(ratings),
            "series": series(ratings),
        }

    first, second = each_of(lambda job: job(), [inverted, others])
    return {**first, **second}


def _diagonal(numbers: Floats) -> Any:
    return sparse.diags_array(numbers, format="csr")


def ease(X: Any, penalty: float) -> Link:
    """Chapter 14's weights, learned from a table of likes or choices."""
    kept = sparse.eye_array(X.shape[1], format="csr")
    if min(X.shape) > MOST_FOR_EASE:
        kept = kept[:, np.argsort(-abs(X).sum(axis=0), kind="stable")[:MOST_FOR_EASE]]
    side, core, own = ease_factors((X @ kept).astype(float), penalty)
    return Link(kept @ side, core, (kept @ _diagonal(1 / (1 - own)) @ side).T)


def patterns(X: Any) -> Link:
    """Chapter 7's VVᵀ, which keeps the part of a row that lies along the strongest patterns.

    Long rows and columns are shortened first, or the patterns would be those of a few heavy raters.
    """
    by_item = (X.sum(axis=0) + 5) ** -0.25
    A = _diagonal((X.sum(axis=1) + 5) ** -0.5) @ X @ _diagonal(by_item)
    U, sigma, Vt = svd(A, min(PATTERNS, math.ceil(min(X.shape) / 8)))
    real = sigma > 1e-6
    if len(U) > Vt.shape[1]:
        return Link((Vt * by_item).T * real, Vt / by_item)
    half = np.divide(U, sigma, np.zeros_like(U), where=real)  # smaller than V, which is Aᵀ @ half
    return Link(_diagonal(by_item) @ A.T, half, half.T, A @ _diagonal(1 / by_item))


def walk(X: Any, damping: float) -> Link:
    """From an item to someone who chose it, and on to another of their choices.

    Dividing by a power of each item's audience keeps the walk from always ending at the hits.
    """
    by_item = _diagonal((X.sum(axis=0) + 1) ** -damping)
    return Link(by_item @ X.T @ _diagonal(1 / (X.sum(axis=1) + 1)), X @ by_item)


def in_order(ratings: Ratings, multiplied: bool = True) -> tuple[Link, Link]:
    """How often one item was rated soon after another, and how often side by side, in any order.

    They are faster when `multiplied` out, and otherwise compress to a fifth of the size.
    """
    order = np.zeros(0, dtype=int)
    if ratings.times is not None:
        lot = np.random.default_rng(0).random(len(ratings))  # for ratings with the same time
        order = np.lexsort([lot, ratings.times, ratings.user_at])
        order = order[~np.isnat(ratings.times[order])]
    after = pairs_in_order(ratings, order, 5 / (5 + np.arange(1, WINDOW + 1, dtype=np.float32)))
    by_item = _diagonal((ratings.item_counts() + 5.0) ** -0.5)
    left = by_item @ by_item

    def link(pairs: Any) -> Link:
        return Link(left @ pairs @ by_item) if multiplied else Link(left, pairs, by_item)

    return link(after), link(after + after.T)


def genres(ratings: Ratings) -> Link:
    """Chapter 4's cosine between two items' genres."""
    vectors = tf_idf(ratings.catalog.genres).to_numpy()
    return Link(vectors, vectors.T)


def years(ratings: Ratings) -> Link:
    """Near 1 for items of the same year, and near 0 for those fifteen years apart."""
    year = ratings.catalog.years
    marks = np.unique(year[~np.isnan(year)] // 3 * 3)
    vectors = unit_rows(np.nan_to_num(np.exp(-(((year[:, np.newaxis] - marks) / 5) ** 2))))
    vectors[vectors < 1e-6] = 0  # 32-bit arithmetic is very slow on the tiniest numbers
    return Link(vectors, vectors.T)


def series(ratings: Ratings) -> Link:
    """1 for two items whose titles begin alike, as sequels and remakes do, and otherwise 0."""
    number = ratings.catalog.series
    member = sparse.eye_array(len(number), format="csr")[number]
    return Link(member, member.T.tocsr())
