"""Matrix factorization by alternating least squares (chapter 12)."""

import numpy as np

from recsys_helpers.compiled.alternating import sweep_all
from recsys_helpers.compiled.rows import Sparse, by_item, by_user
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import positive, whole_number
from recsys_helpers.models.factors import Factors, random_vectors
from recsys_helpers.models.fallbacks import DAMPING
from recsys_helpers.models.progress import with_progress

# For each vector, and for each of its ratings.
USUAL_PENALTY = 5, 0.05


class ALSFactors(Factors):
    """r̂ = μ + unit × (b_u + b_i + p_u·q_i), learned by refitting users and items in turn.

    It lowers Σe² + `penalty`·Σ(|p|² + |q|²) + `damping`·Σb². Unlike that of `SGDFactors`, this
    penalty is charged once for each vector, and not once for each rating. Without it, a vector is
    charged 5, and 0.05 more for each of its ratings, which suits large tables as well as small.
    """

    def __init__(
        self,
        factors: int = 64,
        epochs: int = 10,
        penalty: float | None = None,
        damping: float = DAMPING,
        seed: int = 0,
    ) -> None:
        self.factors = whole_number("factors", factors)
        self.epochs = whole_number("epochs", epochs)
        self.penalty = None if penalty is None else positive("penalty", penalty)
        self.damping = positive("damping", damping)
        self.seed = whole_number("seed", seed, least=0)

    def learn(self, ratings: Ratings) -> None:
        charges = USUAL_PENALTY if self.penalty is None else (self.penalty, 0)
        penalties = np.column_stack([(self.damping, 0), *[charges] * self.factors])
        P, Q, rows, columns = self._start(ratings, np.random.default_rng(self.seed))
        for _ in with_progress(range(self.epochs), 3 * len(ratings)):
            sweep_all(P, Q, rows, penalties, np.zeros_like(P))
            sweep_all(Q, P, columns, penalties, np.zeros_like(Q))
        self._finish(P, Q, penalties)

    def _start(
        self, ratings: Ratings, random: np.random.Generator
    ) -> tuple[Floats, Floats, Sparse, Sparse]:
        """Random vectors, with the biases in column 0, and the ratings by user and by item."""
        targets = self._in_units(ratings)
        P = random_vectors(ratings.user_counts(), 1 + self.factors, 0.1, random)
        Q = random_vectors(ratings.item_counts(), 1 + self.factors, 0.1, random)
        return P, Q, by_user(ratings, targets), by_item(ratings, targets)

    def _finish(self, P: Floats, Q: Floats, user_penalties: Floats) -> None:
        self._keep(P[:, 1:], Q[:, 1:], P[:, 0], Q[:, 0])
        self._person_penalty = user_penalties[0], user_penalties[1]
