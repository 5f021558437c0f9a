"""The ratings that the benchmarks run on, as (train, test)."""

import math
from pathlib import Path

import numpy as np
import pandas as pd

import recsys_helpers as rh
from recsys_helpers.compiled.vectors import paired_dots
from recsys_helpers.formulas.arrays import Positions

RANK = 8


def movielens() -> tuple[rh.Ratings, rh.Ratings]:
    """The book's training ratings, and the other 20% (its validation and test ratings together)."""
    return rh.split_at_random(rh.movielens(), test=0.2, seed=0)


def from_folder(folder: Path) -> tuple[rh.Ratings, rh.Ratings]:
    """An 80/20 split of the ratings in a folder."""
    return rh.split_at_random(rh.read_ratings(folder), test=0.2, seed=0)


def generated(count: int, seed: int = 0) -> tuple[rh.Ratings, rh.Ratings]:
    """An 80/20 split of `count` invented ratings."""
    return rh.split_at_random(generate(count, seed), test=0.2, seed=seed)


def generate(count: int, seed: int = 0) -> rh.Ratings:
    """Exactly `count` ratings in half stars: biases, plus a product of rank RANK, plus noise.

    A few users and items account for many of the ratings. At most a twentieth of the table is
    filled, and only the filled cells are ever held.
    """
    random = np.random.default_rng(seed)
    side = math.ceil(math.sqrt(20 * count))
    users, items = max(count // 100, side), max(count // 200, side)
    user, item = _cells(count, users, items, random)
    # The entries are sized so that p·q has a standard deviation of 0.6.
    P, Q = (random.normal(0, (0.36 / RANK) ** 0.25, (rows, RANK)) for rows in (users, items))
    biases = random.normal(0, 0.4, users)[user] + random.normal(0, 0.4, items)[item]
    exact = 3.4 + biases + paired_dots(P, Q, user, item) + random.normal(0, 0.6, count)
    stars = (np.round(2 * exact) / 2).clip(0.5, 5)
    return rh.Ratings(pd.DataFrame({"user": user, "item": item, "rating": stars}), scale=(0.5, 5))


def _cells(
    count: int, users: int, items: int, random: np.random.Generator
) -> tuple[Positions, Positions]:
    """`count` different (user, item) pairs."""

    def long_tailed(size: int, power: float) -> Positions:
        return np.asarray(size * random.random(count) ** power, dtype=np.int64)

    cells = np.empty(0, dtype=np.int64)
    while len(cells) < count:  # popular cells come up twice, so one round is not enough
        drawn = long_tailed(users, 2) * items + long_tailed(items, 3)
        cells = pd.unique(np.concatenate([cells, drawn]))
    user, item = np.divmod(cells[:count], items)
    # Shuffled, so that an id says nothing about popularity.
    return random.permutation(users)[user], random.permutation(items)[item]
