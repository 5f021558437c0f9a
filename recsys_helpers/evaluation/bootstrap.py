"""Error bars: how much a result depends on which users happened to be in the data."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import vectors, whole_number


def bootstrap(
    values: ArrayLike, users: ArrayLike | None = None, rounds: int = 1000, seed: int = 0
) -> Floats:
    """The mean of `values` in each of many imitation data sets.

    Each is made by drawing users at random, with repeats, and taking all of each one's values.
    Without `users`, every value is its own user. The same users and seed give the same draws, so
    the results for two models can be subtracted.
    """
    (values,) = vectors(values)
    owners = (
        np.arange(len(values)) if users is None else pd.factorize(np.asarray(users), sort=True)[0]
    )
    if len(owners) != len(values) or len(values) == 0 or np.isnan(values).any() or -1 in owners:
        raise ValueError("The bootstrap needs at least one value, no blanks, and a user for each.")
    totals, counts = np.bincount(owners, values), np.bincount(owners)
    random = np.random.default_rng(whole_number("seed", seed, least=0))
    means = []
    for _ in range(whole_number("rounds", rounds)):
        drawn = random.integers(len(totals), size=len(totals))
        means.append(totals[drawn].sum() / counts[drawn].sum())
    return np.array(means)


def interval(samples: ArrayLike) -> tuple[float, float]:
    """The range that holds the middle 95% of the samples."""
    (samples,) = vectors(samples)
    if len(samples) == 0 or np.isnan(samples).any():
        raise ValueError("An interval needs at least one sample, and no blanks.")
    low, high = np.percentile(samples, [2.5, 97.5])
    return float(low), float(high)
