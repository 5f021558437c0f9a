"""Made-up arguments for a student's function: short to read, with zeros, negatives and ties."""

from typing import Any

import numpy as np

from recsys_helpers.formulas.arrays import Floats

Case = tuple[Any, ...]
Random = np.random.Generator


class Either(tuple[int, ...]):
    """Positions that tie, so that any of them is right."""


def best(merits: Floats) -> Either:
    return Either(np.flatnonzero(np.isclose(merits, np.max(merits))).tolist())


def sizes(random: Random, count: int) -> list[int]:
    """Lengths of sides, so that some tables are tall, some wide and some square."""
    return list(map(int, random.integers(2, 5, count)))


def stars(random: Random, *shape: int) -> Floats:
    """Ratings from 0 to 5, in half stars."""
    return random.integers(0, 11, shape) / 2


def tenths(random: Random, *shape: int, largest: int = 1) -> Floats:
    """Numbers of either sign with one decimal. About one in five is 0."""
    values = random.integers(-10 * largest, 10 * largest + 1, shape) / 10
    return np.where(random.random(shape) < 0.2, 0.0, values)


def with_blanks(random: Random, *shape: int) -> Floats:
    """Ratings on a scale that runs through 0. About one in four is blank."""
    return np.where(random.random(shape) < 0.25, np.nan, stars(random, *shape) - 2)


def setting(random: Random, *choices: float) -> float:
    return float(random.choice(choices))
