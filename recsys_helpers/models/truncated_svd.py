"""Fill the blanks, then keep only the strongest layers of the SVD (chapters 07 and 08)."""

import math
from numbers import Real

import numpy as np

from recsys_helpers.compiled.threads import quiet_blas
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.formulas.svd import svd
from recsys_helpers.models.explanation import Part
from recsys_helpers.models.factors import Factors
from recsys_helpers.models.fallbacks import DAMPING, Biases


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

    def learn(self, ratings: Ratings) -> None:
        if self.fill == "baseline":
            self._fallback = baseline = Biases(ratings)
            self.mean, biases = baseline.mean, (baseline.user, baseline.item)
        else:
            self.mean, biases = (
                float(self.fill),
                (np.zeros(len(ratings.users)), np.zeros(len(ratings.items))),
            )
        filling = self.mean + biases[0][ratings.user_at] + biases[1][ratings.item_at]
        deviations = ratings.to_sparse(ratings.values - filling)
        with quiet_blas():
            _, self.singular_values, Vt = svd(deviations, self.factors)
        # The direction of a layer with σ = 0 is arbitrary, and an unrated item has no place.
        real = self.singular_values > 1e-9 * np.abs(ratings.scale).max()
        V = Vt.T * real * (ratings.item_counts() > 0)[:, np.newaxis]
        self._keep(deviations @ V, V, *biases)
        # Among scores that start from a low fill, the baseline would put unrated items on top.
        self._lost_items &= self.fill == "baseline"

    def _pulls(self, items: Positions, values: Floats) -> Floats:
        unexplained = values - self.mean - self.item_bias[items]
        for_bias = unexplained / (len(items) + DAMPING) * (self._used.fill == "baseline")
        return np.vstack([for_bias, self.item_factors[items].T * (unexplained - for_bias.sum())])

    def _parts(self, user: int, item: int) -> list[Part]:
        parts = super()._parts(user, item)
        if self._used.fill != "baseline":
            parts[:3] = [Part("The value that fills a blank", self.mean)]
        return parts
