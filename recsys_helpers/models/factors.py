"""What every model with a vector for each user and each item has in common."""

import numpy as np

from recsys_helpers.compiled.vectors import paired_dots
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.least_squares import ridge_terms
from recsys_helpers.formulas.similarity import unit_rows
from recsys_helpers.models.asking import Person
from recsys_helpers.models.explanation import Part, bias_parts, rated_parts
from recsys_helpers.models.model import Model


def random_vectors(
    counts: Positions, factors: int, size: float, random: np.random.Generator
) -> Floats:
    """A starting vector for each user or item, given how many ratings each has."""
    vectors = random.standard_normal((len(counts), factors), dtype=np.float32)
    vectors *= size
    vectors[counts == 0] = 0  # nothing will ever train these, so they would stay noise
    return vectors


class Factors(Model):
    """r̂ = μ + unit × (b_u + b_i + p_u·q_i). For a model that only ranks, the score is p_u·q_i.

    Rows of `user_factors` and `item_factors` follow the ratings' `users` and `items`.
    """

    _batch, _threaded = 200_000, True  # a batch this small stays in the processor's cache
    mean, unit = 0.0, 1.0
    user_bias: Floats
    item_bias: Floats
    # The penalty on a person's (b_u, p_u): so much for the vector, and so much for each rating.
    _person_penalty: tuple[Floats | float, Floats | float]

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

    def _pulls(self, items: Positions, values: Floats) -> Floats:
        """What each of a person's ratings adds to their best (b_u, p_u), one column for each."""
        unexplained = (values - self.mean) / self.unit - self.item_bias[items]
        # The bias is one more factor, in which every item has a 1.
        Q = np.column_stack([np.ones(len(items)), self.item_factors[items]])
        for_vector, for_rating = self._person_penalty
        return ridge_terms(Q, unexplained, for_vector + for_rating * len(items))

    def _fold_in(self, person: Ratings) -> None:
        best = self._pulls(person.item_at, person.values).sum(axis=1)
        self.user_bias, self.user_factors = best[:1], best[np.newaxis, 1:].copy()
        self._lost_users = np.array([len(person) == 0 and not self.predicts_ratings])

    def _score(self, users: Positions, items: Positions) -> Floats:
        dots = paired_dots(self.user_factors, self.item_factors, users, items)
        scores = self.mean + self.unit * (dots + self.user_bias[users] + self.item_bias[items])
        return np.where(self._lost_users[users] | self._lost_items[items], np.nan, scores)

    def _table(self, users: Positions) -> Floats:
        # One person's list agrees with `predict` to the last digit. Many lists take 32 bits.
        P = self.user_factors[users]
        table = (P.astype(float) if len(users) == 1 else P) @ self.item_factors.T
        if self.predicts_ratings:
            table = table + (self.item_bias + self.mean / self.unit).astype(float)
            table += self.user_bias[users, np.newaxis]
            table *= self.unit
        rows, columns = np.flatnonzero(self._lost_users[users]), np.flatnonzero(self._lost_items)
        if len(rows):
            table[rows] = self._fallback.estimate(
                users[rows, np.newaxis], np.arange(table.shape[1])
            )
        if len(columns):
            table[:, columns] = self._fallback.estimate(users[:, np.newaxis], columns)
        return table

    def _parts(self, user: int, item: int) -> list[Part]:
        """The biases, and p·q split up by the person's ratings."""
        people, q = self._people, self.unit * self.item_factors[item].astype(float)
        row = people.row(user)
        amounts = q @ self._pulls(people.item_at[row], people.values[row])[1:]
        parts = rated_parts(people, user, amounts, self.predicts_ratings)
        # A newcomer's vector is exactly the sum of those pulls. A learned one is only near it.
        rest = float(q @ self.user_factors[user] - amounts.sum())
        if abs(rest) > 1e-9 * np.abs(amounts).sum():
            parts.append(Part("Taste not traced to one rating", rest))
        biases = self.unit * float(self.user_bias[user]), self.unit * float(self.item_bias[item])
        return bias_parts(self.mean, *biases) + parts if self.predicts_ratings else parts

    def _item_similarity(self, item: int) -> Floats:
        directions = unit_rows(self.item_factors.astype(float))
        return np.asarray(directions @ directions[item])

    def _user_similarity(self, user: int) -> Floats:
        own = self.user_factors[user].astype(float)
        return unit_rows(self._everyone.astype(float)) @ unit_rows(own)
