"""Predict each item from all the others, with one matrix inverse (chapter 14)."""

import numpy as np
from scipy import linalg, sparse

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import positive
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.ranker import Ranker

# The table that EASE keeps has (the fewer of users and items) × items cells of 8 bytes.
LARGEST_TABLE = 400_000_000


def _chosen(people: Ratings) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(people)), (people.user_at, people.item_at)), people.shape)


def _inverse(gram: sparse.csr_array, penalty: float) -> Floats:
    """(gram + penalty·I)⁻¹, in the memory of one dense copy."""
    dense = gram.toarray(order="F")
    dense[np.diag_indices_from(dense)] += penalty
    # `linalg.inv` takes these same two steps, but on several copies.
    triangle, _ = linalg.cho_factor(dense, overwrite_a=True, check_finite=False)
    inverse, _ = linalg.lapack.dpotri(triangle, overwrite_c=True)
    for n in range(len(inverse)):  # it is symmetric, so only the upper half was worked out
        inverse[n:, n] = inverse[n, n:]
    return np.asarray(inverse.T)


class EASE(Ranker):
    """An item's score is the sum of the weights B_ij from each item i that the person chose.

    B minimizes ‖X - XB‖² + penalty·‖B‖² with a diagonal of zeros. With H = (XᵀX + λI)⁻¹XᵀX,
    the answer is B_ij = H_ij / (1 - H_jj). H is kept as the product `_left @ _right`.
    """

    def __init__(self, penalty: float = 300) -> None:
        self.penalty = positive("penalty", penalty)

    def _learn(self, ratings: Ratings) -> None:
        users, items = ratings.shape
        if min(users, items) * items > LARGEST_TABLE:
            raise ValueError(
                f"EASE would need a table of {min(users, items):,} × {items:,} weights, and its "
                f"limit is {LARGEST_TABLE:,} cells. Use rh.ImplicitALS, or fewer items."
            )
        X = _chosen(ratings)
        if users < items:  # the Woodbury identity: H = Xᵀ(XXᵀ + λI)⁻¹X, a much smaller inverse
            self._left = X.T.tocsr()
            self._right = np.ascontiguousarray(_inverse(X @ X.T, self.penalty) @ X)
        else:  # H = I - λ(XᵀX + λI)⁻¹
            self._left = sparse.eye_array(items, format="csr")
            self._right = _inverse(X.T @ X, self.penalty)
            self._right *= -self.penalty
            self._right[np.diag_indices(items)] += 1
        self._own = np.asarray(self._left.multiply(self._right.T).sum(axis=1))  # H_jj
        self._X = X

    def _scores_of(self, X: sparse.csr_array) -> Floats:
        """XB. No item votes for itself, so its own weight is taken out again."""
        through = X @ self._left
        dense = through.nnz > 0.02 * np.prod(through.shape)  # then the dense product is quicker
        scores = (through.toarray() if dense else through) @ self._right
        rows, chosen = X.nonzero()
        scores[rows, chosen] -= self._own[chosen]
        return np.asarray(scores / (1 - self._own))

    def _table(self, people: Ratings, users: Positions) -> Floats:
        return self._scores_of((self._X if people is self.ratings else _chosen(people))[users])

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        chosen = people.item_at[people.row(user)]
        weights = self._left[chosen] @ self._right[:, item] / (1 - self._own[item])
        return self._rated_parts(people, user, np.where(chosen == item, 0, weights))

    def _item_similarity(self, item: int) -> Floats:
        alone = sparse.csr_array(([1.0], ([0], [item])), (1, len(self._own)))
        return np.asarray(self._scores_of(alone)[0])
