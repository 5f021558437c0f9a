"""Predict each item from all the others, with one matrix inverse (chapter 14)."""

import numpy as np
from scipy import linalg, sparse

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import positive
from recsys_helpers.models.explanation import Part, rated_parts
from recsys_helpers.models.model import Model

# EASE keeps one square table of 8-byte numbers, whose side is the fewer of users and items.
LONGEST_SIDE = 20_000
# Anything else as large as that is worked out this many numbers at a time.
PIECE = 1_000_000


def _chosen(people: Ratings) -> sparse.csr_array:
    return people.to_sparse(np.ones(len(people)))


def _pieces(count: int, width: int) -> list[slice]:
    size = max(1, PIECE // width)
    return [slice(first, first + size) for first in range(0, count, size)]


def _inverse(X: sparse.csr_array, penalty: float) -> Floats:
    """(XXᵀ + penalty·I)⁻¹, in the memory of one dense copy."""
    side, turned = X.shape[0], X.T.tocsr()
    table = np.empty((side, side))
    for rows in _pieces(side, side):
        table[rows] = (X[rows] @ turned).toarray()
    table[np.diag_indices(side)] += penalty
    # `linalg.inv` takes these same two steps, but on several copies.
    triangle, _ = linalg.cho_factor(table.T, overwrite_a=True, check_finite=False)
    inverse, _ = linalg.lapack.dpotri(triangle, overwrite_c=True)
    for n in range(side):  # it is symmetric, so only the upper half was worked out
        inverse[n:, n] = inverse[n, n:]
    return np.asarray(inverse.T)


class EASE(Model):
    """An item's score is the sum of the weights B_ij from each item i that the person chose.

    B minimizes ‖X - XB‖² + penalty·‖B‖² with a diagonal of zeros. With H = (XᵀX + λI)⁻¹XᵀX,
    the answer is B_ij = H_ij / (1 - H_jj). H is kept as the product `_side @ _core @ _side.T`.
    """

    predicts_ratings = False

    def __init__(self, penalty: float = 300) -> None:
        self.penalty = positive("penalty", penalty)

    def learn(self, ratings: Ratings) -> None:
        (users, items), side = ratings.shape, min(ratings.shape)
        if side > LONGEST_SIDE:
            raise ValueError(
                f"EASE would need a table of {side:,} × {side:,} weights, and its limit is "
                f"{LONGEST_SIDE:,} a side. Use rh.ImplicitALS, or fewer items."
            )
        self._X = X = _chosen(ratings)
        if users < items:  # the Woodbury identity: H = Xᵀ(XXᵀ + λI)⁻¹X, a much smaller inverse
            self._side, self._core = X.T.tocsr(), _inverse(X, self.penalty)
        else:  # H = I - λ(XᵀX + λI)⁻¹
            self._side = sparse.eye_array(items, format="csr")
            self._core = _inverse(X.T.tocsr(), self.penalty)
            self._core *= -self.penalty
            self._core[np.diag_indices(items)] += 1
        pieces = (self._side[rows] for rows in _pieces(items, side))
        self._own = np.concatenate([x.multiply(x @ self._core).sum(axis=1) for x in pieces])  # H_jj

    def _fold_in(self, person: Ratings) -> None:
        self._X = _chosen(person)

    def _scores_of(self, X: sparse.csr_array) -> Floats:
        """XB. No item votes for itself, so its own weight is taken out again."""
        through = X @ self._side
        dense = through.nnz > 0.02 * np.prod(through.shape)  # then the dense product is quicker
        scores = (self._side @ ((through.toarray() if dense else through) @ self._core).T).T
        rows, chosen = X.nonzero()
        scores[rows, chosen] -= self._own[chosen]
        return np.ascontiguousarray(scores / (1 - self._own))

    def _table(self, users: Positions) -> Floats:
        X = self._X[users]
        table = self._scores_of(X)
        table[np.diff(X.indptr) == 0] = self._fallback.item
        return table

    def _score(self, users: Positions, items: Positions) -> Floats:
        distinct, rows = np.unique(users, return_inverse=True)
        scores = np.empty(len(users))
        for piece in _pieces(len(distinct), len(self._own)):
            asked = (piece.start <= rows) & (rows < piece.stop)
            scores[asked] = self._table(distinct[piece])[rows[asked] - piece.start, items[asked]]
        return np.where(np.diff(self._X.indptr)[users] > 0, scores, np.nan)

    def _parts(self, user: int, item: int) -> list[Part]:
        chosen = self._people.item_at[self._people.row(user)]
        into = self._side[chosen] @ (self._side[[item]] @ self._core)[0]
        weights = np.where(chosen == item, 0, into / (1 - self._own[item]))
        return rated_parts(self._people, user, weights, stars=False)

    def _item_similarity(self, item: int) -> Floats:
        alone = sparse.csr_array(([1.0], ([0], [item])), (1, len(self._own)))
        return np.asarray(self._scores_of(alone)[0])
