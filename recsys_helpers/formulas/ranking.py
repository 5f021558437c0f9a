"""How good a list is (chapter 11).

`gains` lists the worth of the item in each place: 0 for a miss, and 1 (or a grade) for a hit.
It may be one list, or a table with a row for each person.
"""

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import floats


def _gains(gains: ArrayLike) -> Floats:
    gains = floats("A list of gains", gains)
    if gains.ndim == 0 or not (np.isfinite(gains) & (gains >= 0)).all():
        raise ValueError("Give a gain of 0 or more for each place in the list, such as [1, 0, 1].")
    return gains


def _share(top: ArrayLike, bottom: ArrayLike) -> Floats:
    if not np.all(np.asarray(bottom) > 0):
        raise ValueError("There must be at least one place in the list, and one relevant item.")
    share = np.divide(top, bottom)
    if np.any(share > 1 + 1e-9):
        raise ValueError("The list holds more than is relevant. Count its hits as relevant too.")
    return share


def precision(gains: ArrayLike) -> Floats:
    """hits / places: how much of the list is relevant."""
    return _share(np.count_nonzero(_gains(gains), axis=-1), np.shape(gains)[-1])


def recall(gains: ArrayLike, relevant: ArrayLike) -> Floats:
    """hits / relevant items: how much of what is relevant is in the list."""
    return _share(np.count_nonzero(_gains(gains), axis=-1), relevant)


def average_precision(gains: ArrayLike, relevant: ArrayLike) -> Floats:
    """The precision at each hit, added up and divided by the most hits that were possible."""
    hits = _gains(gains) > 0
    places = np.arange(1, hits.shape[-1] + 1)
    total = (hits * hits.cumsum(axis=-1) / places).sum(axis=-1)
    return _share(total, np.minimum(len(places), relevant))


def dcg(gains: ArrayLike) -> Floats:
    """Σ gain / log₂(place + 1)."""
    gains = _gains(gains)
    places = np.arange(1, gains.shape[-1] + 1)
    return gains @ (1 / np.log2(places + 1))


def ndcg(gains: ArrayLike, all_gains: ArrayLike) -> Floats:
    """The list's DCG as a share of the best possible, given every relevant item's gain."""
    best_first = -np.sort(-_gains(all_gains), axis=-1)
    return _share(dcg(gains), dcg(best_first[..., : np.shape(gains)[-1]]))
