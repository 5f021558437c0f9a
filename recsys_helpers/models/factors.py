"""What every model with a vector for each user and each item has in common."""

from abc import abstractmethod

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.dots import paired_dots
from recsys_helpers.formulas.similarity import unit_rows
from recsys_helpers.models.base import Model, Person
from recsys_helpers.models.explanation import Part


def random_vectors(
    counts: Positions, factors: int, size: float, random: np.random.Generator
) -> Floats:
    """A starting vector for each user or item, given how many ratings each has."""
    vectors = random.standard_normal((len(counts), factors), dtype=np.float32)
    vectors *= size
    vectors[counts == 0] = 0  # nothing will ever train these, so they would stay noise
    return vectors


class Factors(Model):
    """Rows of `user_factors` and `item_factors` follow `ratings.users` and `ratings.items`."""

    user_factors: Floats
    item_factors: Floats

    @abstractmethod
    def _vectors(self, people: Ratings) -> Floats:
        """A vector for each of `people`: the learned ones, or a newcomer's."""

    def vector(self, user: Person) -> Floats:
        """Where a user, or a newcomer, stands in the space of factors."""
        people, at = self._person(user)
        return np.array(self._vectors(people)[at], dtype=float)

    def _dots(self, vectors: Floats, users: Positions, items: Positions) -> Floats:
        vectors = np.ascontiguousarray(vectors, dtype=self.item_factors.dtype)
        return np.asarray(paired_dots(vectors, self.item_factors, users, items))

    def _traced(self, people: Ratings, user: int, q: Floats, pulls: Floats) -> list[Part]:
        """p·q split up by the person's ratings, whose `pulls` add up to a newcomer's p."""
        amounts = q @ pulls
        parts = self._rated_parts(people, user, amounts)
        if people is self.ratings:  # a learned vector is near that sum, but not exactly on it
            rest = float(q @ self.user_factors[user] - amounts.sum())
            parts.append(Part("Taste not traced to one rating", rest))
        return parts

    def _item_similarity(self, item: int) -> Floats:
        directions = unit_rows(self.item_factors.astype(float))
        return np.asarray(directions @ directions[item])

    def _user_similarity(self, people: Ratings, user: int) -> Floats:
        own = self._vectors(people)[user].astype(float)
        return unit_rows(self.user_factors.astype(float)) @ unit_rows(own)
