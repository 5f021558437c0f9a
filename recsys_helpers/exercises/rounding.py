"""The one rule of rounding: give the places that are asked for, or more. A half rounds up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from recsys_helpers.formulas.arrays import Floats

NOISE = 1e-9  # a computer holds 3.65 as 3.6499999999999999


def rounded(values: Floats, places: int) -> Floats:
    """As in school, a half goes away from zero. Python's own round() takes it to an even digit."""
    return np.sign(values) * np.floor((np.abs(values) + NOISE) * 10**places + 0.5) / 10**places


def agrees(given: Floats, true: Floats, places: int) -> NDArray[np.bool_]:
    """For each number, whether it is within half a unit of the last place."""
    return np.abs(given - true) <= 0.5 / 10**places + NOISE


def is_rounding(given: Floats, true: Floats, places: int) -> NDArray[np.bool_]:
    """For each number, whether it is the true one cut to these places, with a half either way."""
    return agrees(given, true, places) & (np.abs(given - rounded(given, places)) < NOISE)


def has_half_down(given: Floats, true: Floats, places: int) -> bool:
    wrong_way = np.abs(given - rounded(true, places)) > NOISE
    return bool((is_rounding(given, true, places) & wrong_way).any())


def exceeds(a: Any, b: Any) -> bool:
    """a > b, where 0.1 + 0.2 does not exceed 0.3."""
    return bool(a > b + NOISE)
