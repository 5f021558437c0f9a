"""You liked films like it: user neighbors, with the table turned on its side (chapter 03)."""

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.baseline import damped_means
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.neighbors import Cells, Neighbors


class ItemNeighbors(Neighbors):
    """Look at the k items most like this one, among those that you rated. See `Neighbors`."""

    def _cells(self, people: Ratings, values: Floats) -> Cells:
        return Cells(people.item_at, people.user_at, values, people.shape[::-1])

    def _means(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        known = self.ratings
        deviations = known.values - self._mean
        return self._mean + damped_means(known.item_at, deviations, len(known.items), 0)[items]

    def _voting(self, people: Ratings) -> Cells:
        if people is self.ratings:
            return self._votes
        return self._cells(people, self._deviations(people))

    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        votes = self._vote(self._rows, self._voting(people), items, users)
        return self._centers(people, users, items) + votes

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        _, _, amounts = self._ballot(self._rows, self._voting(people), item, user)
        return self._center_parts(people, user, item) + self._rated_parts(people, user, amounts)

    def _item_similarity(self, item: int) -> Floats:
        return self._against(self._rows, item, np.arange(len(self.ratings.items)))
