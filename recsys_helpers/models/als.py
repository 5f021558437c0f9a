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


class ALSFactors(Factors):
    """r̂ = μ + unit × (b_u + b_i + p_u·q_i), learned by refitting users and items in turn.

    It lowers Σe² + `penalty`·Σ(|p|² + |q|²) + `damping`·Σb². Unlike that of `SGDFactors`, this
    penalty is charged once for each vector, and not once for each rating. It is 10 by default,
    and more where each user and item has hundreds of ratings.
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
        penalty = self.penalty or usual_penalty(ratings)
        penalties = np.array([self.damping] + [penalty] * self.factors)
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
        self._person_penalty = user_penalties, 0.0


def usual_penalty(ratings: Ratings) -> float:
    """A penalty of λ wipes out every layer of the table whose singular value is below λ.

    Pure noise of size 1 makes layers as strong as √(ratings a user) + √(ratings an item), and the
    ratings' own noise is about 0.7 units.
    """
    counts = ratings.user_counts(), ratings.item_counts()
    return max(10.0, 0.7 * sum(float(each[each > 0].mean()) ** 0.5 for each in counts))
