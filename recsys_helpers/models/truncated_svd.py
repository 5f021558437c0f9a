"""Fill the blanks, then keep only the strongest layers of the SVD (chapters 07 and 08)."""

import math
from numbers import Real

import numpy as np
from scipy import sparse

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.formulas.svd import svd
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.factors import Factors


class TruncatedSVD(Factors):
    """r̂ = fill + the rank-k SVD of (ratings - fill), in which every blank is 0.

    `fill` is what a blank is taken to be: the "baseline", or one number. The item factors are
    the rows of V, and a person with deviations a has the vector aV, a row of UΣ.
    """

    def __init__(self, factors: int = 15, fill: float | str = "baseline") -> None:
        self.factors = whole_number("factors", factors)
        if fill != "baseline" and not (isinstance(fill, Real) and math.isfinite(fill)):
            raise ValueError(f'fill must be "baseline" or a number, but it is {fill!r}.')
        self.fill = fill

    def _filling(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        if self.fill == "baseline":
            return self.biases.estimate(people, users, items)
        return np.full(len(users), float(self.fill))

    def _deviations(self, people: Ratings) -> sparse.csr_array:
        cells = people.user_at, people.item_at
        return sparse.csr_array(
            (people.values - self._filling(people, *cells), cells), people.shape
        )

    def _learn(self, ratings: Ratings) -> None:
        deviations = self._deviations(ratings)
        _, self.singular_values, Vt = svd(deviations, self.factors)
        self._rated = ratings.item_counts() > 0
        # The direction of a layer with σ = 0 is arbitrary, and an unrated item has no place.
        real = self.singular_values > 1e-9 * np.abs(ratings.scale).max()
        self.item_factors = np.ascontiguousarray(Vt.T * real * self._rated[:, np.newaxis])
        self.user_factors = deviations @ self.item_factors

    def _vectors(self, people: Ratings) -> Floats:
        if people is self.ratings:
            return self.user_factors
        return np.asarray(self._deviations(people) @ self.item_factors)

    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        dots = self._dots(self._vectors(people), users, items)
        # Among scores that start from a low fill, the baseline would put unrated items on top.
        usable = self._rated[items] | (self.fill != "baseline")
        return np.where(usable, self._filling(people, users, items) + dots, np.nan)

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        row = people.row(user)
        rated = people.item_at[row]
        deviations = people.values[row] - self._filling(people, people.user_at[row], rated)
        amounts = deviations * (self.item_factors[rated] @ self.item_factors[item])
        if self.fill == "baseline":
            start = self.biases.parts(people, user, item)
        else:
            start = [Part("The value that fills a blank", float(self.fill))]
        return start + self._rated_parts(people, user, amounts)
