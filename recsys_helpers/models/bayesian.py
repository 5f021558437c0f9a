"""The average of many plausible factorizations, by Gibbs sampling (chapter 13)."""

import copy
from typing import Any

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions, Sparse
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.formulas.dots import paired_dots
from recsys_helpers.models.als import ALSFactors, refit
from recsys_helpers.models.base import Model
from recsys_helpers.models.explanation import Part, mixed

# Epochs before the first sample, to forget the start, and between samples, so that they differ.
WARM_UP, GAP = 40, 3
# Before seeing any ratings: the variance expected of noise, of a bias and of a factor, in units,
# and how many observations that expectation is worth.
NOISE, BIAS, FACTOR, WORTH = 0.6, 0.2, 0.05, 50


def plausible_variance(squares: Any, count: Any, expected: Any, random: np.random.Generator) -> Any:
    """The mean of `count` squares that add up to `squares`, give or take what chance allows."""
    return (squares + WORTH * expected) / random.chisquare(count + WORTH, np.shape(squares))


class Sampler(ALSFactors):
    """ALS with noise. After each epoch, it is one plausible factorization."""

    _penalties: list[Floats] = []

    def _refit(
        self, moving: Floats, still: Floats, cells: Sparse, random: np.random.Generator
    ) -> None:
        counts = np.diff(cells.starts)
        rows = np.arange(len(moving)).repeat(counts)
        guesses = paired_dots(moving[:, 1:].copy(), still[:, 1:].copy(), rows, cells.columns)
        errors = cells.values - moving[rows, 0] - still[cells.columns, 0] - guesses
        noise = plausible_variance(np.sum(errors**2), len(errors), NOISE, random)
        squares = np.sum(moving[counts > 0].astype(float) ** 2, axis=0)
        expected = np.array([BIAS] + [FACTOR] * self.factors)
        penalties = noise / plausible_variance(squares, np.count_nonzero(counts), expected, random)
        shake = np.float32(np.sqrt(noise)) * random.standard_normal(moving.shape, dtype=np.float32)
        refit(moving, still, cells, penalties, shake)
        moving[counts == 0] = 0  # with no ratings, the average of all plausible vectors is 0
        self._penalties = [*self._penalties[-1:], penalties]

    def _person_penalty(self, count: int) -> Floats:
        return self._penalties[0]  # of the last two, the users' came first


class BayesianFactors(Model):
    """The mean of `samples` factorizations, kept in `draws`. It sets its own penalties."""

    def __init__(self, factors: int = 16, samples: int = 60, seed: int = 0) -> None:
        self.factors = whole_number("factors", factors)
        self.samples = whole_number("samples", samples)
        self.seed = whole_number("seed", seed, least=0)

    def _learn(self, ratings: Ratings) -> None:
        sampler = Sampler(self.factors, WARM_UP + GAP * self.samples, seed=self.seed)
        with sampler._fitting(ratings):
            self.draws = [
                copy.copy(sampler)
                for epoch in sampler._alternate(ratings)
                if epoch >= WARM_UP and (epoch - WARM_UP) % GAP == GAP - 1
            ]

    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        return np.asarray(
            sum(draw._score(people, users, items) for draw in self.draws) / self.samples
        )

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        return mixed((1 / self.samples, draw._parts(people, user, item)) for draw in self.draws)

    def _item_similarity(self, item: int) -> Floats:
        return np.asarray(np.mean([draw._item_similarity(item) for draw in self.draws], axis=0))

    def _user_similarity(self, people: Ratings, user: int) -> Floats:
        return np.asarray(np.mean([d._user_similarity(people, user) for d in self.draws], axis=0))
