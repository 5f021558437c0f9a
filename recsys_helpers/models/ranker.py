"""What the models for clicks and plays have in common (chapter 14)."""

from abc import abstractmethod

import numpy as np
from numpy.typing import NDArray

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.models.base import SCORES_AT_ONCE, Model
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.factors import Factors


class Ranker(Model):
    """Learns from *which* items people chose. Its scores put items in order, and are not ratings.

    Someone who has chosen nothing yet is offered what is popular.
    """

    predicts_ratings = False

    @abstractmethod
    def _table(self, people: Ratings, users: Positions) -> Floats:
        """These people's scores for every item."""

    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        distinct, rows = np.unique(users, return_inverse=True)
        size = max(1, SCORES_AT_ONCE // len(people.items))
        scores = np.empty(len(users))
        for first in range(0, len(distinct), size):
            asked = rows // size == first // size
            table = self._table(people, distinct[first : first + size])
            scores[asked] = table[rows[asked] - first, items[asked]]
        return np.where(self._has_chosen(people, distinct)[rows], scores, np.nan)

    def _rank_table(self, users: Positions) -> Floats:
        table = self._table(self.ratings, users)
        new = ~self._has_chosen(self.ratings, users)
        if new.any():
            table[new] = self._shares()
        return table

    def _has_chosen(self, people: Ratings, users: Positions) -> NDArray[np.bool_]:
        rows = users.astype(people.user_at.dtype)
        return people.user_at.searchsorted(rows, "right") > people.user_at.searchsorted(rows)

    def _shares(self) -> Floats:
        return self.ratings.item_counts() / len(self.ratings.users)

    def _fallback(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        return np.where(items >= 0, self._shares()[items], 0)

    def _fallback_parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        return [
            Part("Nothing to go on, so: the share of people who chose it", self._shares()[item])
        ]


class FactorRanker(Ranker, Factors):
    """A ranker whose score is p_u·q_i."""

    @abstractmethod
    def _pulls(self, people: Ratings, user: int) -> Floats:
        """What each chosen item adds to a newcomer's vector, one column for each."""

    def _vectors(self, people: Ratings) -> Floats:
        if people is self.ratings:
            return self.user_factors
        return np.atleast_2d(self._pulls(people, 0).sum(axis=1)).astype(np.float32)

    def _table(self, people: Ratings, users: Positions) -> Floats:
        return self._vectors(people)[users] @ self.item_factors.T

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        return self._traced(people, user, self.item_factors[item], self._pulls(people, user))
