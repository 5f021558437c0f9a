"""Checks on arguments, with messages that say what to change."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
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
            blank = np.vectorize(lambda cell: str(cell) == "<NA>", otypes=[bool])(array)
            array = np.where(blank, np.nan, array)
        return array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{kind} holds only numbers, with np.nan for a blank: {error}") from None


def vectors(*lists: ArrayLike) -> list[Floats]:
    """Equally long lists of numbers, as arrays. NaN and None are blanks.

    Lists that carry labels (pandas Series) are paired by label, and not by position.
    """
    arrays = [floats("A vector", numbers) for numbers in _paired_by_label(lists)]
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
    return arrays


def _paired_by_label(lists: Sequence[Any]) -> Sequence[Any]:
    """The same lists, with a blank wherever one Series lacks a label that another has."""
    labels = [numbers.index for numbers in lists if hasattr(numbers, "reindex")]
    if all(own.equals(labels[0]) for own in labels):
        return lists
    everything = labels[0].append(labels[1:]).unique()
    # 0, 1, 2 and so on may be labels, or may be only what pandas puts when there are none.
    numbered = [own for own in labels if own.name is None and list(own) == list(range(len(own)))]
    if (
        len(labels) < len(lists)
        or any(own.has_duplicates for own in labels)
        or any(len(own) < len(everything) for own in numbered)
    ):
        raise ValueError(
            "The Series have different labels. To pair them by label, label every vector, with "
            "each label only once. To pair equally long ones by position, use .to_numpy()."
        )
    return [numbers.reindex(everything) for numbers in lists]
