"""Matrix factorization on the known ratings alone, by gradient descent (chapters 09 and 10)."""

import copy
import math
from collections.abc import Iterator
from typing import Self

import numpy as np

from recsys_helpers.compiled.descent import sgd_steps
from recsys_helpers.compiled.schedule import GRID, Schedule, even_bands
from recsys_helpers.compiled.vectors import padded, paired_dots
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.averages import damped_means
from recsys_helpers.formulas.checks import not_negative, positive, whole_number
from recsys_helpers.models.diverging import require_calm
from recsys_helpers.models.factors import Factors, random_vectors
from recsys_helpers.models.fallbacks import DAMPING, Biases
from recsys_helpers.models.progress import with_progress

# The penalty on a newcomer's vector, on top of λ for each rating: a few ratings prove little.
NEWCOMER_PENALTY = 4.0


class SGDFactors(Factors):
    """r̂ = μ + unit × (b_u + b_i + p_u·q_i), learned by stochastic gradient descent.

    Each step lowers e² + λ(|p|² + |q|² + b_u² + b_i²) for one rating; λ is `penalty` and the step
    size α is `learning_rate`. The vectors start as random numbers of about `start_size`.
    Ratings are measured in a `unit` of their own spread, so the same settings suit any scale.
    Without `epochs` it makes about 40 (more on a small table), the last few with shorter steps.
    It then damps each item's bias as the baseline does: a penalty for each rating holds back a
    film with five admirers no more than one with five hundred, and such films would rule the lists.
    """

    def __init__(
        self,
        factors: int = 64,
        epochs: int | None = None,
        learning_rate: float = 0.005,
        penalty: float = 0.05,
        seed: int = 0,
        start_size: float = 0.02,
    ) -> None:
        self.factors = whole_number("factors", factors)
        self.epochs = None if epochs is None else whole_number("epochs", epochs)
        self.learning_rate = positive("learning_rate", learning_rate)
        self.penalty = not_negative("penalty", penalty)
        self.seed = whole_number("seed", seed, least=0)
        self.start_size = not_negative("start_size", start_size)

    def learn(self, ratings: Ratings) -> None:
        *_, learned = self._epochs(ratings)
        self._keep(*learned)

    def fit_by_epoch(self, ratings: Ratings) -> Iterator[Self]:
        """Like `fit`, but yields a copy of the model after each epoch, so that you can watch."""
        with self._fitting(ratings):
            self._fallback = Biases(ratings)  # once, for all the copies
            for learned in self._epochs(ratings):
                self._keep(*learned)
                yield copy.copy(self)

    def _rates(self, ratings: Ratings) -> list[float]:
        """The learning rate of each epoch."""
        if self.epochs:
            return [self.learning_rate] * self.epochs
        epochs = max(39, round(1200 / math.sqrt(len(ratings))))
        # At full rate, a much-rated item's numbers jitter with its latest few ratings.
        return [self.learning_rate] * epochs + [self.learning_rate / n for n in (2, 4, 8, 16)]

    def _epochs(self, ratings: Ratings) -> Iterator[tuple[Floats, ...]]:
        """Yields P, Q and the two lists of biases after each epoch."""
        targets, random = self._in_units(ratings), np.random.default_rng(self.seed)
        schedule = Schedule(even_bands(ratings.user_at), even_bands(ratings.item_at), GRID, random)
        cells = schedule.arrange(ratings, targets)
        P, Q = (
            padded(random_vectors(counts, self.factors, self.start_size, random))
            for counts in (ratings.user_counts(), ratings.item_counts())
        )
        b_u, b_i = (np.zeros(count, dtype=np.float32) for count in ratings.shape)
        self._person_penalty = NEWCOMER_PENALTY, self.penalty
        suspects = {
            "penalty": (self.penalty, self.penalty),
            "start_size": (self.start_size, self.factors * self.start_size**2),
        }
        rates = self._rates(ratings)
        for epoch, rate in enumerate(with_progress(rates, len(ratings)), 1):
            schedule.run(
                sgd_steps, cells, (b_u, b_i, P, Q), np.float32(rate), np.float32(self.penalty)
            )
            require_calm(b_u, epoch, self.learning_rate, **suspects)
            if self.epochs is None and epoch == len(rates):
                users, items = ratings.user_at, ratings.item_at
                unexplained = targets - b_u[users] - paired_dots(P, Q, users, items)
                b_i[:] = damped_means(items, unexplained, len(b_i), DAMPING)
            yield P[:, : self.factors], Q[:, : self.factors], b_u, b_i
