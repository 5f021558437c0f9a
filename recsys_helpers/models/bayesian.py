"""The average of many plausible factorizations, by Gibbs sampling (chapter 13)."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from recsys_helpers.compiled.alternating import sweep_all
from recsys_helpers.compiled.rows import Sparse
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.models.als import ALSFactors
from recsys_helpers.models.explanation import Part, mixed
from recsys_helpers.models.factors import Factors
from recsys_helpers.models.model import Model
from recsys_helpers.models.progress import with_progress

# Epochs before the first sample, to forget the start, and between samples, so that they differ.
WARM_UP, GAP = 40, 3
# Before seeing any ratings: the variance expected of noise, of a bias and of a factor, in units,
# and how many observations that expectation is worth.
NOISE, BIAS, FACTOR, WORTH = 0.6, 0.2, 0.05, 50


def plausible_variance(squares: Any, count: Any, expected: Any, random: np.random.Generator) -> Any:
    """The mean of `count` squares that add up to `squares`, give or take what chance allows."""
    return (squares + WORTH * expected) / random.chisquare(count + WORTH, np.shape(squares))


def noisy_turn(
    moving: Floats, still: Floats, cells: Sparse, squares: float, random: np.random.Generator
) -> tuple[Floats, float]:
    """One side's turn of ALS, with noise. Returns its penalties, and the squared errors after."""
    rated = np.diff(cells.starts) > 0
    noise = plausible_variance(squares, len(cells.values), NOISE, random)
    sizes = np.sum(moving[rated].astype(float) ** 2, axis=0)
    expected = np.array([BIAS] + [FACTOR] * (len(sizes) - 1))
    penalty = noise / plausible_variance(sizes, np.count_nonzero(rated), expected, random)
    penalties = np.outer([1, 0], penalty)  # for each vector, and nothing for each rating
    shake = np.float32(np.sqrt(noise)) * random.standard_normal(moving.shape, dtype=np.float32)
    squares = sweep_all(moving, still, cells, penalties, shake)
    moving[~rated] = 0  # with no ratings, the average of all plausible vectors is 0
    return penalties, squares


class BayesianFactors(Model):
    """The mean of `samples` factorizations, kept in `draws`. It sets its own penalties."""

    _batch, _threaded = Factors._batch, True

    def __init__(self, factors: int = 16, samples: int = 60, seed: int = 0) -> None:
        self.factors = whole_number("factors", factors)
        self.samples = whole_number("samples", samples)
        self.seed = whole_number("seed", seed, least=0)

    def learn(self, ratings: Ratings) -> None:
        draw, random = ALSFactors(self.factors), np.random.default_rng(self.seed)
        self.draws: list[ALSFactors] = []
        with draw._fitting(ratings):
            draw._fallback = self._fallback
            P, Q, rows, columns = draw._start(ratings, random)
            squares = float(np.sum(rows.values**2))  # the vectors start near 0
            for epoch in with_progress(range(-WARM_UP, GAP * self.samples), len(ratings)):
                penalties, squares = noisy_turn(P, Q, rows, squares, random)
                _, squares = noisy_turn(Q, P, columns, squares, random)
                if epoch >= 0 and epoch % GAP == GAP - 1:
                    draw._finish(P, Q, penalties)
                    self.draws.append(copy.copy(draw))

    def _average(self, of: Callable[[ALSFactors], Floats]) -> Floats:
        return np.asarray(sum(map(of, self.draws)) / len(self.draws))

    def _fold_in(self, person: Ratings) -> None:
        self.draws = [draw._folded_in(person) for draw in self.draws]

    def _score(self, users: Positions, items: Positions) -> Floats:
        return self._average(lambda draw: draw._score(users, items))

    def _table(self, users: Positions) -> Floats:
        return self._average(lambda draw: draw._table(users))

    def _parts(self, user: int, item: int) -> list[Part]:
        return mixed((1 / len(self.draws), draw._parts(user, item)) for draw in self.draws)

    def _item_similarity(self, item: int) -> Floats:
        return self._average(lambda draw: draw._item_similarity(item))

    def _user_similarity(self, user: int) -> Floats:
        return self._average(lambda draw: draw._user_similarity(user))
