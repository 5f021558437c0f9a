"""Factorizing who chose what, with every cell counted (chapter 14)."""

import numpy as np

from recsys_helpers.compiled.alternating import choice_turn
from recsys_helpers.compiled.rows import by_item, by_user
from recsys_helpers.compiled.threads import quiet_blas
from recsys_helpers.compiled.vectors import padded
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import positive, whole_number
from recsys_helpers.models.factors import Factors, random_vectors
from recsys_helpers.models.progress import with_progress


class ImplicitALS(Factors):
    """Lowers Σ c·(x - p_u·q_i)² + `penalty`·Σ(|p|² + |q|²) over every cell of the table.

    For a chosen item x = 1 and c = 1 + `confidence`; for any other, x = 0 and c = 1. With
    `counts=True` the values are numbers of plays, and c = 1 + confidence × log₂(1 + plays).
    `penalty` is 40 by default, and less on a small table, where 40 would crush every vector.
    """

    predicts_ratings = False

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

    def learn(self, ratings: Ratings) -> None:
        w, random = self._extra(ratings.values), np.random.default_rng(self.seed)
        P = padded(np.zeros((len(ratings.users), self.factors)))
        Q = padded(random_vectors(ratings.item_counts(), self.factors, 0.01, random))
        penalty = (self.penalty or min(40, len(ratings) ** 0.5 / 7)) * np.eye(Q.shape[1])
        rows, columns = by_user(ratings, w), by_item(ratings, w)
        row_amounts, column_amounts = np.zeros((2, len(ratings)), dtype=np.float32)
        with quiet_blas():
            for _ in with_progress(range(self.epochs), 2 * len(ratings)):
                choice_turn(P, Q, rows, row_amounts, Q.T @ Q + penalty)
                choice_turn(Q, P, columns, column_amounts, P.T @ P + penalty)
            used = slice(self.factors)  # the rest is padding
            self._shared = (Q.T @ Q + penalty)[used, used]  # the cost of every cell as a blank
        self._keep(P[:, used], Q[:, used])

    def _extra(self, values: Floats) -> Floats:
        """w = c - 1: the weight that each listed cell has beyond that of a blank."""
        if self._used.counts and (values <= 0).any():
            raise ValueError("With counts=True every value must be above 0. Leave out the others.")
        strength = np.log2(1 + values) if self._used.counts else np.ones(len(values))
        return np.asarray(self._used.confidence * strength, dtype=np.float32)

    def _pulls(self, items: Positions, values: Floats) -> Floats:
        Q, w = self.item_factors[items].astype(float), self._extra(values)
        pulls = np.linalg.solve(self._shared + Q.T * w @ Q, Q.T * (1 + w))
        return np.vstack([np.zeros(len(items)), pulls])
