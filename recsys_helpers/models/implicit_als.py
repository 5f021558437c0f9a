"""Factorizing who chose what, with every cell counted (chapter 14)."""

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import ALL_CORES, Floats, Sparse
from recsys_helpers.formulas.checks import positive, whole_number
from recsys_helpers.formulas.least_squares import gram, sweep
from recsys_helpers.models.factors import random_vectors
from recsys_helpers.models.progress import with_progress
from recsys_helpers.models.ranker import FactorRanker


class ImplicitALS(FactorRanker):
    """Lowers Σ c·(x - p_u·q_i)² + `penalty`·Σ(|p|² + |q|²) over every cell of the table.

    For a chosen item x = 1 and c = 1 + `confidence`; for any other, x = 0 and c = 1. With
    `counts=True` the values are numbers of plays, and c = 1 + confidence × log₂(1 + plays).
    `penalty` is 40 by default, and less on a small table, where 40 would crush every vector.
    """

    def __init__(
        self,
        factors: int = 64,
        epochs: int = 15,
        confidence: float = 4,
        penalty: float | None = None,
        counts: bool = False,
        seed: int = 0,
    ) -> None:
        self.factors = whole_number("factors", factors)
        self.epochs = whole_number("epochs", epochs)
        self.confidence = positive("confidence", confidence)
        self.penalty = None if penalty is None else positive("penalty", penalty)
        self.counts = bool(counts)
        self.seed = whole_number("seed", seed, least=0)

    def _extra(self, values: Floats) -> Floats:
        """c - 1: the weight that each listed cell has beyond that of a blank."""
        if self.counts and (values <= 0).any():
            raise ValueError("With counts=True every value must be above 0. Leave out the others.")
        strength = np.log2(1 + values) if self.counts else np.ones(len(values))
        return (self.confidence * strength).astype(np.float32)

    def _everywhere(self, still: Floats) -> Floats:
        """QᵀQ + λI: the cost of every cell as a blank, which is the same for all rows."""
        return np.asarray(gram(still) + self._penalty * np.eye(self.factors, dtype=np.float32))

    def _learn(self, ratings: Ratings) -> None:
        self._penalty = self.penalty or min(40, len(ratings) ** 0.5 / 7)
        extra, random = self._extra(ratings.values), np.random.default_rng(self.seed)
        P = np.zeros((len(ratings.users), self.factors), dtype=np.float32)
        Q = random_vectors(ratings.item_counts(), self.factors, 0.01, random)
        by_user, by_item = ratings.by_user(extra), ratings.by_item(extra)
        for _ in with_progress(range(self.epochs), self.epochs, 3 * len(ratings)):
            self._refit(P, Q, by_user)
            self._refit(Q, P, by_item)
        self.user_factors, self.item_factors = P, Q

    def _refit(self, moving: Floats, still: Floats, extra: Sparse) -> None:
        w, shared = extra.values, self._everywhere(still)
        targets = Sparse(extra.starts, extra.columns, 1 + 1 / w)  # so that w × target = 1 + w
        with ALL_CORES:
            sweep(moving, still, targets, w, shared, np.zeros_like(moving))

    def _pulls(self, people: Ratings, user: int) -> Floats:
        """What each chosen item adds to a person's best vector, one column for each."""
        row = people.row(user)
        Q, extra = (
            self.item_factors[people.item_at[row]].astype(float),
            self._extra(people.values[row]),
        )
        return np.linalg.solve(
            self._everywhere(self.item_factors) + Q.T * extra @ Q, Q.T * (1 + extra)
        )
