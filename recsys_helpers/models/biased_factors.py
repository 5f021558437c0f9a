"""The model r̂ = μ + b_u + b_i + p_u·q_i, however its numbers were learned."""

from abc import abstractmethod

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.ridge import ridge_terms
from recsys_helpers.models.biases import bias_parts
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.factors import Factors


class BiasedFactors(Factors):
    """Biases and dot products are in a `unit` of the ratings' own spread, to suit any scale."""

    user_bias: Floats
    item_bias: Floats

    @abstractmethod
    def _person_penalty(self, count: int) -> Floats | float:
        """The penalty on (b_u, p_u) when fitting one person who has this many ratings."""

    def _in_units(self, ratings: Ratings) -> Floats:
        """Settle the mean and the unit, and return the ratings measured by them."""
        self.mean = float(ratings.values.mean())
        deviations = ratings.values - self.mean
        # The standard deviation, unless some rating lies so far out that its step would explode.
        self.unit = float(max(deviations.std(), np.abs(deviations).max() / 5)) or 1.0
        self._rated = ratings.item_counts() > 0
        return (deviations / self.unit).astype(np.float32)

    def _pulls(self, people: Ratings, user: int) -> Floats:
        """What each of a person's ratings adds to their best (b_u, p_u), one column for each."""
        row = people.row(user)
        rated = people.item_at[row]
        unexplained = (people.values[row] - self.mean) / self.unit - self.item_bias[rated]
        # The bias is one more factor, in which every item has a 1.
        Q = np.column_stack([np.ones(len(rated)), self.item_factors[rated]])
        return ridge_terms(Q, unexplained, self._person_penalty(len(rated)))

    def _people(self, people: Ratings) -> tuple[Floats, Floats]:
        if people is self.ratings:
            return self.user_bias, self.user_factors
        best = self._pulls(people, 0).sum(axis=1)
        return best[:1], best[np.newaxis, 1:]

    def _vectors(self, people: Ratings) -> Floats:
        return self._people(people)[1]

    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        user_bias, vectors = self._people(people)
        units = self._dots(vectors, users, items) + user_bias[users] + self.item_bias[items]
        return np.where(self._rated[items], self.mean + self.unit * units, np.nan)

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        user_bias = self._people(people)[0][user]
        biases = self.unit * float(user_bias), self.unit * float(self.item_bias[item])
        q = self.unit * self.item_factors[item].astype(float)
        taste = self._traced(people, user, q, self._pulls(people, user)[1:])
        return bias_parts(self.mean, *biases) + taste
