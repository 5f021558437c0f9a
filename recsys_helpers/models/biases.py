"""The baseline μ + b_u + b_i, which models build on and fall back to."""

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.baseline import damped_means, fit_biases
from recsys_helpers.models.explanation import Part

DAMPING = 3.0


def bias_parts(mean: float, user_bias: float, item_bias: float) -> list[Part]:
    return [
        Part("Average of all ratings", mean),
        Part("How this person rates, compared with most", user_bias),
        Part("How this item is rated, compared with most", item_bias),
    ]


class Biases:
    """The overall mean of some ratings, and how far each user and each item stands from it."""

    def __init__(self, ratings: Ratings, damping: float = DAMPING) -> None:
        self.ratings, self.damping = ratings, damping
        self.mean = float(ratings.values.mean())
        self.user, self.item = fit_biases(
            ratings.user_at, ratings.item_at, ratings.values - self.mean, ratings.shape, damping
        )

    def of_people(self, people: Ratings) -> Floats:
        """The bias of each of `people`, who may be newcomers."""
        if people is self.ratings:
            return self.user
        unexplained = people.values - self.mean - self.item[people.item_at]
        return damped_means(people.user_at, unexplained, len(people.users), self.damping)

    def estimate(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        """μ + b_u + b_i. Position -1 stands for a stranger, whose bias is 0."""
        user_bias = np.where(users >= 0, self.of_people(people)[users], 0)
        return self.mean + user_bias + np.where(items >= 0, self.item[items], 0)

    def parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        return bias_parts(self.mean, self.of_people(people)[user], self.item[item])
