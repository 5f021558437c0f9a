"""Bayesian personalized ranking: factors that are trained to put pairs in order (chapter 14)."""

import numpy as np

from recsys_helpers.compiled.descent import bpr_steps, chosen_bits
from recsys_helpers.compiled.schedule import GRID, Schedule, even_bands
from recsys_helpers.compiled.vectors import padded
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import not_negative, positive, whole_number
from recsys_helpers.models.diverging import require_calm
from recsys_helpers.models.factors import Factors, random_vectors
from recsys_helpers.models.progress import with_progress


class BPR(Factors):
    """The score is p_u·q_i. Each step pushes a chosen item above a random one that was not."""

    predicts_ratings = False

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

    def learn(self, ratings: Ratings) -> None:
        # Items are compared only within a band, so a small catalog must stay in one piece.
        grid = GRID if len(ratings.items) >= 100 * GRID else 1
        random = np.random.default_rng(self.seed)
        bands = even_bands(ratings.user_at, grid), (ratings.item_at % grid).astype(np.uint8)
        schedule, chosen = Schedule(*bands, grid, random), chosen_bits(ratings)
        choices = schedule.arrange(ratings)
        settings = np.float32(self.learning_rate), np.float32(self.penalty)
        P = padded(random_vectors(ratings.user_counts(), self.factors, 0.02, random))
        Q = padded(random_vectors(ratings.item_counts(), self.factors, 0.02, random))
        for epoch in with_progress(range(1, self.epochs + 1), 2 * len(ratings)):
            dice = random.random(len(ratings), dtype=np.float32)
            schedule.run(bpr_steps, (*choices, dice), chosen, grid, (P, Q), *settings)
            require_calm(P[:, 0], epoch, self.learning_rate, penalty=(self.penalty, self.penalty))
        P, Q = P[:, : self.factors], Q[:, : self.factors]
        self._keep(P, Q)

        # From p = 0, a person's steps point from the average item toward the ones they chose.
        # A newcomer goes that way, as far as best matches the users' learned vectors.
        self._outward = Q - Q.mean(axis=0)
        first_steps = ratings.to_sparse(1 / ratings.user_counts()[ratings.user_at]) @ self._outward
        self._reach = float(np.sum(first_steps * P) / (np.sum(first_steps**2) or 1))

    def _pulls(self, items: Positions, values: Floats) -> Floats:
        pulls = self._outward[items].T * (self._reach / max(len(items), 1))
        return np.vstack([np.zeros(len(items)), pulls])
