"""What every model with a vector for each user and each item has in common."""

import numpy as np

from recsys_helpers.compiled.vectors import normal_table, paired_dots
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.similarity import unit_rows
from recsys_helpers.models.asking import Person
from recsys_helpers.models.factor_scores import FactorScores
from recsys_helpers.models.model import Model


def random_vectors(
    counts: Positions, factors: int, size: float, random: np.random.Generator
) -> Floats:
    """A starting vector for each user or item, given how many ratings each has."""
    vectors = normal_table(len(counts), factors, random)
    vectors *= size
    vectors[counts == 0] = 0  # nothing will ever train these, so they would stay noise
    return vectors


class Factors(FactorScores, Model):
    """r̂ = μ + unit × (b_u + b_i + p_u·q_i). For a model that only ranks, the score is p_u·q_i.

    Rows of `user_factors` and `item_factors` follow the ratings' `users` and `items`.
    """

    _batch, _threaded = 200_000, True  # a batch this small stays in the processor's cache

    def vector(self, user: Person) -> Floats:
        """Where a user, or a newcomer, stands in the space of factors."""
        model, row = self._person(user)
        return np.array(model.user_factors[row], dtype=float)

    def _in_units(self, ratings: Ratings) -> Floats:
        """Measure the ratings from their mean, in a unit of their own spread, to suit any scale."""
        self.mean = float(ratings.values.mean())
        deviations = ratings.values - self.mean
        # The standard deviation, unless some rating lies so far out that its step would explode.
        self.unit = float(max(deviations.std(), np.abs(deviations).max() / 5)) or 1.0
        return (deviations / self.unit).astype(np.float32)

    def _keep(self, P: Floats, Q: Floats, *biases: Floats) -> None:
        """Take copies of what was learned."""
        self.user_factors, self.item_factors = P.copy(), Q.copy()
        b_u, b_i = biases or (np.zeros(len(P)), np.zeros(len(Q)))
        self.user_bias, self.item_bias = b_u.copy(), b_i.copy()
        # With no ratings, an item cannot be rated by these vectors, nor a person's list be ranked.
        known = self.trained_on
        self._lost_items = (known.item_counts() == 0) & self.predicts_ratings
        self._lost_users = (known.user_counts() == 0) & (not self.predicts_ratings)
        self._everyone = self.user_factors  # a newcomer is compared with these

    def _score(self, users: Positions, items: Positions) -> Floats:
        dots = paired_dots(self.user_factors, self.item_factors, users, items)
        scores = self.mean + self.unit * (dots + self.user_bias[users] + self.item_bias[items])
        return np.where(self._lost_users[users] | self._lost_items[items], np.nan, scores)

    def _item_similarity(self, item: int) -> Floats:
        directions = unit_rows(self.item_factors.astype(float))
        return np.asarray(directions @ directions[item])

    def _user_similarity(self, user: int) -> Floats:
        own = self.user_factors[user].astype(float)
        return unit_rows(self._everyone.astype(float)) @ unit_rows(own)
