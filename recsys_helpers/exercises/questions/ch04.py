"""Checks for the exercises of chapter 4."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.exercises.algebra import Formula
from recsys_helpers.exercises.calculations import ch04 as by_hand
from recsys_helpers.exercises.cases import Case, Random, sizes, tenths
from recsys_helpers.exercises.functions import Function
from recsys_helpers.exercises.kinds import Choice, Example, Need, OnRatings, on_scale
from recsys_helpers.exercises.own_models import OwnModel
from recsys_helpers.exercises.rounding import exceeds
from recsys_helpers.formulas.arrays import Floats


def _catalog(random: Random) -> Case | None:
    genres = random.integers(2, size=sizes(random, 2))
    return (genres,) if genres.any(axis=0).all() else None


def _viewer(random: Random) -> Case | None:
    films, features = sizes(random, 2)
    ratings = random.choice([-1, 0, 3, 3.5, 4, 4, 4.5, 5], films)
    return (tenths(random, films, features), ratings) if ratings.max() >= 4 else None


@cache
def _errors() -> list[Floats]:
    train, validation, _ = rh.movielens_split()
    models = [rh.ContentFilter(damping=1), rh.ItemNeighbors(k=40, shrinkage=100, damping=0.2)]
    return [rh.errors(model.fit(train), validation) for model in models]


def _on_cold_films(
    most: float = 0, measure: Callable[[Floats], Any] = lambda errors: rh.rmse(errors, 0)
) -> list[float]:
    """The two models' marks on the films that have at most this many training ratings."""
    train, validation, _ = rh.movielens_split()
    cold = train.item_counts()[validation.item_at] <= most
    return [measure(errors[cold]) for errors in _errors()]


def _sliding(
    table: Floats, weight: Callable[[Any], Any] = lambda n: 3 / (3 + n), add_mean: bool = True
) -> Floats:
    cold = np.nanmean(table, axis=1, keepdims=True)
    counts = np.isfinite(table).sum(axis=0)
    warm = add_mean * cold + np.nansum(table - cold, axis=0) / np.maximum(counts, 1)
    w = weight(counts)
    return np.asarray(w * cold + (1 - w) * warm)


QUESTIONS = {
    "4.1": by_hand.profile,
    "4.2": by_hand.rarity,
    "4.3": by_hand.weighted_cosine,
    "4.4": Choice(
        "Opening night",
        "C",
        ["For each method, ask which numbers about the new film go into its formula."],
        {
            "A": "Your neighbors have not seen it either, so there is nothing to average.",
            "B": "Item neighbors judge similarity by ratings, not by genres, and this film "
            "has none.",
            "D": "One method uses no ratings of the film at all.",
        },
    ),
    "4.5": by_hand.dislikes,
    "4.6": Function(
        "Write the IDF",
        "my_idf",
        lambda g: -np.log(g.mean(axis=0)),
        _catalog,
        [
            "genres.sum(axis=0) counts the films in each genre.",
            "len(genres) is the number of films.",
        ],
        {
            "The fraction is upside down.": lambda g: np.log(g.mean(axis=0)),
            "Use the natural logarithm, np.log.": lambda g: -np.log10(g.mean(axis=0)),
            "The top of the fraction is the number of films (rows), not of genres.": lambda g: (
                np.log(g.shape[1] / g.sum(axis=0))
            ),
        },
        edges=[(np.array([[1, 1], [1, 0], [0, 0]]),)],
    ),
    "4.7": Function(
        "Find the bug",
        "liked_profile",
        lambda f, r: f[r >= 4].mean(axis=0),
        _viewer,
        ["How many films are in the sum? How many does it divide by?"],
        {
            "That is the mean of every rated film. Keep only the liked ones.": lambda f, r: f.mean(
                axis=0
            )
        },
        planted=lambda f, r: f[r >= 4].sum(axis=0) / len(f),
    ),
    "4.8": Choice(
        "When blending is useless",
        "B",
        ["Try errors of +0.9 and -0.9 on one rating. Then try +0.9 and +0.9."],
        {
            "A": "That holds for each signed error, but errors of opposite signs cancel "
            "before they are squared.",
            "C": "Then they cancel exactly, and the average is perfect.",
            "D": "Unrelated errors have opposite signs half of the time, so they partly cancel.",
        },
    ),
    "4.9": by_hand.best_weight,
    "4.10": Example(
        "Fool the profile",
        ["Work out your profile first."],
        [
            on_scale(0, 1, (2,)),
            Need(
                lambda x: not exceeds(0.999, rh.cosine(x, [0.5, 0.5])),
                "That film does not point along your profile, the mean of (1, 0) and (0, 1).",
                [1, 0],
            ),
        ],
    ),
    "4.11": OnRatings(
        "Really cold films",
        _on_cold_films,
        [
            "rh.errors(model.fit(train), validation) has an error for each validation rating.",
            "n = train.item_counts()[validation.item_at] is in the same order, so errors[n == 0] "
            "keeps the errors on films with no training ratings.",
        ],
        {
            "Those are over all the validation ratings. Keep only the cold films.": partial(
                _on_cold_films, math.inf
            ),
            "Those are mean absolute errors. Square, average, and take the root.": partial(
                _on_cold_films, measure=lambda errors: np.abs(errors).mean()
            ),
            "Those are mean squared errors. Take their roots.": partial(
                _on_cold_films, measure=lambda errors: np.mean(errors**2)
            ),
        },
        decimals=3,
    ),
    "4.12": Formula(
        "How much is a weak model worth?",
        "b**2 / (a**2 + b**2)",
        "a b",
        [
            "Square w*e + (1 - w)*f, and average each of the three terms. One of them is 0.",
            "The mean squared error is w**2 * a**2 + (1 - w)**2 * b**2. Find the lowest point of "
            "this parabola in w.",
        ],
        {
            "That is the weight on the other model. A large a should make w small.": (
                "a**2 / (a**2 + b**2)"
            ),
            "The mean of the squared errors is a**2, and not a.": "b / (a + b)",
            "That is the hybrid's least mean squared error. Give the w that reaches it.": (
                "a**2 * b**2 / (a**2 + b**2)"
            ),
        },
    ),
    "4.13": OwnModel(
        "Your own hybrid",
        "SlidingHybrid",
        _sliding,
        [
            "piles.count() gives the number of ratings of each film.",
            "In predict, warm is cold + self.deviation.get(item, 0), and n is "
            "self.count.get(item, 0).",
        ],
        {
            "The weights are the wrong way around. w goes with the cold prediction.": partial(
                _sliding, weight=lambda n: n / (3 + n)
            ),
            "The warm prediction is the person's mean plus the film's mean deviation.": partial(
                _sliding, add_mean=False
            ),
            "Put brackets around the bottom of the fraction: 3 / (3 + n).": partial(
                _sliding, weight=lambda n: 1 + n
            ),
        },
        lambda: rh.models_before(5),
    ),
}
