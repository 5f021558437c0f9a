"""Matrix factorization by alternating least squares (chapter 12)."""

from collections.abc import Iterator

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import ALL_CORES, Floats, Sparse
from recsys_helpers.formulas.checks import positive, whole_number
from recsys_helpers.formulas.least_squares import sweep
from recsys_helpers.models.biased_factors import BiasedFactors
from recsys_helpers.models.biases import DAMPING
from recsys_helpers.models.factors import random_vectors
from recsys_helpers.models.progress import with_progress


class ALSFactors(BiasedFactors):
    """r̂ = μ + unit × (b_u + b_i + p_u·q_i), learned by refitting users and items in turn.

    It lowers Σe² + `penalty`·Σ(|p|² + |q|²) + `damping`·Σb². Unlike that of `SGDFactors`, this
    penalty is charged once for each vector, and not once for each rating.
    """

    def __init__(
        self,
        factors: int = 64,
        epochs: int = 10,
        penalty: float = 10,
        damping: float = DAMPING,
        seed: int = 0,
    ) -> None:
        self.factors = whole_number("factors", factors)
        self.epochs = whole_number("epochs", epochs)
        self.penalty = positive("penalty", penalty)
        self.damping = positive("damping", damping)
        self.seed = whole_number("seed", seed, least=0)

    def _learn(self, ratings: Ratings) -> None:
        for _ in self._alternate(ratings):
            pass

    def _alternate(self, ratings: Ratings) -> Iterator[int]:
        """Yields after each epoch. Column 0 of P and of Q holds the biases."""
        targets, random = self._in_units(ratings), np.random.default_rng(self.seed)
        by_user, by_item = ratings.by_user(targets), ratings.by_item(targets)
        P = random_vectors(ratings.user_counts(), 1 + self.factors, 0.1, random)
        Q = random_vectors(ratings.item_counts(), 1 + self.factors, 0.1, random)
        for epoch in with_progress(range(self.epochs), self.epochs, 3 * len(ratings)):
            self._refit(P, Q, by_user, random)
            self._refit(Q, P, by_item, random)
            self.user_bias, self.user_factors = P[:, 0].copy(), P[:, 1:].copy()
            self.item_bias, self.item_factors = Q[:, 0].copy(), Q[:, 1:].copy()
            yield epoch

    def _refit(
        self, moving: Floats, still: Floats, cells: Sparse, random: np.random.Generator
    ) -> None:
        refit(moving, still, cells, self._person_penalty(0), np.zeros_like(moving))

    def _person_penalty(self, count: int) -> Floats:
        return np.array([self.damping] + [self.penalty] * self.factors)


def refit(moving: Floats, still: Floats, cells: Sparse, penalties: Floats, noise: Floats) -> None:
    """Improve the biases and vectors of one side, while the other stands still."""
    unexplained = cells._replace(values=cells.values - still[:, 0][cells.columns])
    partners = still.copy()
    partners[:, 0] = 1  # a bias is a factor whose partner is always 1
    penalty = np.diag(penalties).astype(np.float32)
    with ALL_CORES:
        sweep(moving, partners, unexplained, np.ones_like(cells.values), penalty, noise)
