"""Checks on arguments, with messages that say what to change."""

import math
from collections.abc import Sequence
from itertools import pairwise
from numbers import Integral, Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats


def whole_number(name: str, value: int, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(value)


def number(name: str, value: float) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be an ordinary number, but it is {value!r}.")
    return float(value)


def not_negative(name: str, value: float) -> float:
    if not isinstance(value, Real) or not 0 <= value < math.inf:
        raise ValueError(f"{name} must be a number, 0 or more, but it is {value!r}.")
    return float(value)


def positive(name: str, value: float) -> float:
    if not isinstance(value, Real) or not 0 < value < math.inf:
        raise ValueError(f"{name} must be a number above 0, but it is {value!r}.")
    return float(value)


def one_of(name: str, value: str, options: Sequence[str]) -> str:
    if value not in options:
        raise ValueError(f"{name} must be one of {list(options)}, but it is {value!r}.")
    return value


def floats(kind: str, numbers: ArrayLike) -> Floats:
    """An array of any shape, in which every sort of blank (None, pd.NA) has become NaN."""
    try:
        array = np.asarray(numbers)
        if array.dtype == object:
            array = np.where(pd.isna(array), np.nan, array)
        return array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{kind} holds only numbers, with np.nan for a blank: {error}") from None


def vectors(*lists: ArrayLike) -> list[Floats]:
    """Equally long lists of numbers, as arrays. NaN and None are blanks."""
    arrays = [floats("A vector", numbers) for numbers in lists]
    if any(array.ndim != 1 for array in arrays):
        raise ValueError("A vector is one flat list of numbers, such as [4, 2, 4, 2].")
    lengths = [len(array) for array in arrays]
    if len(set(lengths)) > 1:
        raise ValueError(
            f"The vectors must be equally long, but their lengths are {lengths}. "
            "Write np.nan for a blank."
        )
    if any(np.isinf(array).any() for array in arrays):
        raise ValueError("A vector contains infinity. Use ordinary numbers, or np.nan for a blank.")
    labels = [numbers.index for numbers in lists if isinstance(numbers, pd.Series)]
    if any(not a.equals(b) and set(a) == set(b) for a, b in pairwise(labels)):
        raise ValueError("The vectors list their labels in different orders. Use .sort_index().")
    return arrays
