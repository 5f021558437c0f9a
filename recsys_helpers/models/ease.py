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


def ease_factors(X: sparse.csr_array, penalty: float) -> tuple[sparse.csr_array, Floats, Floats]:
    """H = (XᵀX + λI)⁻¹XᵀX as the product side @ core @ side.T, and then the diagonal of H."""
    users, items = X.shape
    if users < items:  # the Woodbury identity: H = Xᵀ(XXᵀ + λI)⁻¹X, a much smaller inverse
        side, core = X.T.tocsr(), _inverse(X, penalty)
    else:  # H = I - λ(XᵀX + λI)⁻¹
        side, core = sparse.eye_array(items, format="csr"), _inverse(X.T.tocsr(), penalty)
        core *= -penalty
        core[np.diag_indices(items)] += 1
    pieces = (side[rows] for rows in _pieces(items, len(core)))
    return side, core, np.concatenate([x.multiply(x @ core).sum(axis=1) for x in pieces])


class EASE(Model):
    """An item's score is the sum of the weights B_ij from each item i that the person chose.

    B minimizes ‖X - XB‖² + penalty·‖B‖² with a diagonal of zeros. With H = (XᵀX + λI)⁻¹XᵀX,
    the answer is B_ij = H_ij / (1 - H_jj).
    """

    predicts_ratings = False

    def __init__(self, penalty: float = 300) -> None:
        self.penalty = positive("penalty", penalty)

    def learn(self, ratings: Ratings) -> None:
        side = min(ratings.shape)
        if side > LONGEST_SIDE:
            raise ValueError(
                f"EASE would need a table of {side:,} × {side:,} weights, and its limit is "
                f"{LONGEST_SIDE:,} a side. Use rh.ImplicitALS, or fewer items."
            )
        self._X = _chosen(ratings)
        self._side, self._core, self._own = ease_factors(self._X, self.penalty)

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
        return self._read_off_table(users, items)

    def _parts(self, user: int, item: int) -> list[Part]:
        chosen = self._people.item_at[self._people.row(user)]
        into = self._side[chosen] @ (self._side[[item]] @ self._core)[0]
        weights = np.where(chosen == item, 0, into / (1 - self._own[item]))
        return rated_parts(self._people, user, weights, stars=False)

    def _item_similarity(self, item: int) -> Floats:
        alone = sparse.csr_array(([1.0], ([0], [item])), (1, len(self._own)))
        return np.asarray(self._scores_of(alone)[0])
