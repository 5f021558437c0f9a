"""Bayesian personalized ranking: factors that are trained to put pairs in order (chapter 14)."""

import numpy as np
from scipy import sparse

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import ALL_CORES, Floats
from recsys_helpers.formulas.checks import not_negative, positive, whole_number
from recsys_helpers.formulas.gradient import even_bands, into_blocks
from recsys_helpers.formulas.pairwise import bands_for, bpr_epoch
from recsys_helpers.models.factors import random_vectors
from recsys_helpers.models.progress import with_progress
from recsys_helpers.models.ranker import FactorRanker
from recsys_helpers.models.sgd import Diverged


class BPR(FactorRanker):
    """The score is p_u·q_i. Each step pushes a chosen item above a random one that was not."""

    def __init__(
        self,
        factors: int = 64,
        epochs: int = 100,
        learning_rate: float = 0.05,
        penalty: float = 0.01,
        seed: int = 0,
    ) -> None:
        self.factors = whole_number("factors", factors)
        self.epochs = whole_number("epochs", epochs)
        self.learning_rate = positive("learning_rate", learning_rate)
        self.penalty = not_negative("penalty", penalty)
        self.seed = whole_number("seed", seed, least=0)

    def _learn(self, ratings: Ratings) -> None:
        random, grid = np.random.default_rng(self.seed), bands_for(len(ratings.items))
        bands = even_bands(ratings.user_at, grid), (ratings.item_at % grid).astype(np.uint8)
        order, blocks = into_blocks(*bands, random, grid)
        choices = grid, blocks, ratings.user_at[order], ratings.item_at[order]
        history = ratings.by_user(ratings.values)
        P = random_vectors(ratings.user_counts(), self.factors, 0.02, random)
        Q = random_vectors(ratings.item_counts(), self.factors, 0.02, random)
        settings = np.float32(self.learning_rate), np.float32(self.penalty)
        for epoch in with_progress(range(1, self.epochs + 1), self.epochs, 2 * len(ratings)):
            with ALL_CORES:
                bpr_epoch(*choices, random.random(len(ratings)), history, P, Q, *settings)
            if not np.abs(P).max() < 1000:
                raise Diverged(epoch, self.learning_rate)
        self.user_factors, self.item_factors = P, Q

        # From p = 0, a person's steps point from the average item toward the ones they chose.
        # A newcomer goes that way, as far as best matches the users' learned vectors.
        self._outward = Q - Q.mean(axis=0)
        shares = 1 / ratings.user_counts()[ratings.user_at]
        first_steps = (
            sparse.csr_array((shares, ratings.item_at, history.starts), ratings.shape)
            @ self._outward
        )
        self._reach = float(np.sum(first_steps * P) / (np.sum(first_steps**2) or 1))

    def _pulls(self, people: Ratings, user: int) -> Floats:
        chosen = people.item_at[people.row(user)]
        return self._outward[chosen].T * (self._reach / max(len(chosen), 1))
