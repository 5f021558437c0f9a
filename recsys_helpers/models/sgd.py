"""Matrix factorization on the known ratings alone, by gradient descent (chapters 09 and 10)."""

import math
from collections.abc import Iterator
from typing import Self

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import ALL_CORES, Floats, Positions
from recsys_helpers.formulas.checks import not_negative, positive, whole_number
from recsys_helpers.formulas.gradient import even_bands, into_blocks, sgd_epoch
from recsys_helpers.models.biased_factors import BiasedFactors
from recsys_helpers.models.factors import random_vectors
from recsys_helpers.models.progress import with_progress

# The penalty on a newcomer's vector, on top of λ for each rating: a few ratings prove little.
NEWCOMER_PENALTY = 4.0


class Diverged(ValueError):
    """Gradient descent overshot further at every step."""

    def __str__(self) -> str:
        epoch, rate = self.args
        return (
            f"Training blew up in epoch {epoch}: learning_rate={rate:g} is too high. "
            f"Try learning_rate={rate / 4:g}."
        )


class SGDFactors(BiasedFactors):
    """r̂ = μ + unit × (b_u + b_i + p_u·q_i), learned by stochastic gradient descent.

    Each step lowers e² + λ(|p|² + |q|² + b_u² + b_i²) for one rating; λ is `penalty` and the step
    size α is `learning_rate`. The vectors start as random numbers of about `start_size`.
    Ratings are measured in a `unit` of their own spread, so the same settings suit any scale.
    Without `epochs` it makes about 40 (more on a small table), the last few with shorter steps.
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

    def _learn(self, ratings: Ratings) -> None:
        for _ in with_progress(self._epochs(ratings), len(self._rates(ratings)), len(ratings)):
            pass

    def _rates(self, ratings: Ratings) -> list[float]:
        """The learning rate of each epoch."""
        if self.epochs:
            return [self.learning_rate] * self.epochs
        epochs = max(39, round(1200 / math.sqrt(len(ratings))))
        # At full rate, a much-rated item's numbers jitter with its latest few ratings.
        return [self.learning_rate] * epochs + [self.learning_rate / n for n in (2, 4, 8, 16)]

    def fit_by_epoch(self, ratings: Ratings) -> Iterator[Self]:
        """Like `fit`, but hands back the model after every epoch so that you can watch it learn."""
        with self._fitting(ratings):
            yield from self._epochs(ratings)

    def _epochs(self, ratings: Ratings) -> Iterator[Self]:
        targets = self._in_units(ratings)
        random = np.random.default_rng(self.seed)
        order, blocks = into_blocks(
            even_bands(ratings.user_at), even_bands(ratings.item_at), random
        )
        cells = blocks, ratings.user_at[order], ratings.item_at[order], targets[order]
        self.user_factors, self.user_bias = self._start(ratings.user_counts(), random)
        self.item_factors, self.item_bias = self._start(ratings.item_counts(), random)
        learned = self.user_factors, self.item_factors, self.user_bias, self.item_bias

        for epoch, rate in enumerate(self._rates(ratings), 1):
            with ALL_CORES:
                sgd_epoch(*cells, *learned, np.float32(rate), np.float32(self.penalty))
            if not np.abs(self.user_bias).max() < 1000:  # also true for NaN
                raise Diverged(epoch, self.learning_rate)
            yield self

    def _start(self, counts: Positions, random: np.random.Generator) -> tuple[Floats, Floats]:
        vectors = random_vectors(counts, self.factors, self.start_size, random)
        return vectors, np.zeros(len(counts), dtype=np.float32)

    def _person_penalty(self, count: int) -> Floats | float:
        return self.penalty * count + NEWCOMER_PENALTY
