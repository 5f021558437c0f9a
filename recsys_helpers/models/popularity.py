"""The same list for everyone (chapter 00)."""

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.averages import damped_means
from recsys_helpers.formulas.checks import not_negative
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.fallbacks import DAMPING
from recsys_helpers.models.model import Model


class Popularity(Model):
    """Recommends the most rated items: the score is the number of ratings.

    A count is not a rating, so `predict` gives the item's mean rating instead, pulled toward the
    overall mean by `damping`.
    """

    def __init__(self, damping: float = DAMPING) -> None:
        self.damping = not_negative("damping", damping)

    def learn(self, ratings: Ratings) -> None:
        self.counts = ratings.item_counts()
        mean = ratings.values.mean()
        deviations = ratings.values - mean
        self.means = mean + damped_means(
            ratings.item_at, deviations, len(self.counts), self.damping
        )

    def _score(self, users: Positions, items: Positions) -> Floats:
        return np.where(self.counts[items] > 0, self.means[items], np.nan)

    def _parts(self, user: int, item: int) -> list[Part]:
        return [Part("This item's mean rating", self.means[item])]

    def _table(self, users: Positions) -> Floats:
        return np.tile(self.counts.astype(float), (len(users), 1))

    def _ranking_terms(self, user: int, item: int) -> list[Part]:
        return [Part("People who rated it", float(self.counts[item]))]
