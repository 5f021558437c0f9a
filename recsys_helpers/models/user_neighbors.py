"""People like you liked it (chapter 03)."""

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions, Sparse
from recsys_helpers.formulas.baseline import damped_means
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.neighbors import Cells, Neighbors


class UserNeighbors(Neighbors):
    """Ask the k users most like you, among those who rated the item. See `Neighbors`."""

    def _cells(self, people: Ratings, values: Floats) -> Cells:
        return Cells(people.user_at, people.item_at, values, people.shape)

    def _means(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        return damped_means(people.user_at, people.values, len(people.users), damping=0)[users]

    def _asking(self, people: Ratings) -> Sparse:
        if people is self.ratings:
            return self._rows
        return self._cells(people, self._to_compare(people)).by_row()

    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        votes = self._vote(self._asking(people), self._votes, users, items)
        return self._centers(people, users, items) + votes

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        raters, similarity, amounts = self._ballot(self._asking(people), self._votes, user, item)
        given = self.ratings.values[self.ratings.item_at == item]
        rows = zip(self.ratings.users[raters], similarity, given, amounts, strict=True)
        return self._center_parts(people, user, item) + [
            Part(f"User {name} (similarity {s:.2f}) rated it {rating:g}", amount, str(name))
            for name, s, rating, amount in rows
            if amount != 0
        ]

    def _user_similarity(self, people: Ratings, user: int) -> Floats:
        return self._against(self._asking(people), user, np.arange(len(self.ratings.users)))
