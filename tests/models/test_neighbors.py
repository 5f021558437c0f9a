"""The neighbor models against a slow, dense version written straight from the formula."""

import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import recsys_helpers as rh

WIDE = (-99, 99)  # a scale on which nothing is clipped
NEWCOMER = {0: 5, 2: 1.5, 3: 4, 5: 0, 6: 3, 8: 2.5}

pytestmark = pytest.mark.parametrize("kind", [rh.UserNeighbors, rh.ItemNeighbors])


def random_table(users, items):
    """Half stars from 0, with an empty row and column, a constant row and a pair of twins."""
    random = np.random.default_rng(1)
    table = random.integers(0, 11, (users, items)) / 2
    table[2], table[:, 2] = 3, 3
    table[random.random(table.shape) < 0.35] = np.nan
    table[3], table[:, 3] = table[4], table[:, 4]
    table[1], table[:, 1] = np.nan, np.nan
    return table


def baseline_table(table):
    """μ + b_u + b_i, where the last row is a newcomer who has no say in μ or b_i."""

    def damped(residuals, axis):
        return np.nansum(residuals, axis) / (np.isfinite(residuals).sum(axis) + 3)

    mean, user = np.nanmean(table[:-1]), np.zeros((len(table), 1))
    for _ in range(10):
        item = damped((table - mean - user)[:-1], 0)
        user = damped(table - mean - item, 1)[:, np.newaxis]
    return mean + user + item


def similarity_of(a, b, centered, shrinkage):
    both = ~np.isnan(a + b)
    a, b, count = a[both], b[both], both.sum()
    if centered and count:
        a, b = a - a.mean(), b - b.mean()
    if a @ a < 1e-20 or b @ b < 1e-20:
        return 0
    trust = (count - 1) / (count - 1 + shrinkage) if shrinkage else 1
    return round(a @ b / math.sqrt((a @ a) * (b @ b)) * trust, 12)


def reference(kind, table, similarity, center):
    """A function from the other settings to every prediction, with the newcomer's row last."""
    table = np.vstack([table, [NEWCOMER.get(item, np.nan) for item in range(table.shape[1])]])
    baseline = baseline_table(table)
    trained = np.ones(table.shape, dtype=bool)
    trained[-1] = False
    by_user = kind is rh.UserNeighbors
    if not by_user:
        table, baseline, trained = table.T, baseline.T, trained.T
    # A newcomer is compared with the users, but changes nothing about the items.
    compared = table if by_user else np.where(trained, table, np.nan)
    voting = np.where(trained, table, np.nan) if by_user else table
    means = np.ma.masked_invalid(compared).mean(axis=1, keepdims=True).filled(np.nan)
    centers = {"none": 0, "mean": means, "baseline": baseline}[center] + np.zeros(table.shape)
    rows = compared - centers if similarity == "deviations" else compared
    deviations = voting - centers

    def predictions(k, shrinkage, damping, opposites):
        result = baseline.copy()
        for row, own in enumerate(rows):
            s = [similarity_of(own, other, similarity == "pearson", shrinkage) for other in rows]
            order = sorted(range(len(rows)), key=lambda other: -s[other])
            order = [v for v in order if v != row and (s[v] > 0 or (opposites and s[v] < 0))]
            for column in range(table.shape[1]):
                voters = [v for v in order if not math.isnan(deviations[v, column])][:k]
                if voters:
                    total = sum(abs(s[v]) for v in voters) + (damping if center != "none" else 0)
                    vote = sum(s[v] * deviations[v, column] for v in voters) / total
                    result[row, column] = centers[row, column] + vote
        return result if by_user else result.T

    return predictions


@pytest.mark.parametrize("similarity", ["cosine", "pearson", "deviations"])
@pytest.mark.parametrize("center", ["none", "mean", "baseline"])
def test_every_combination_of_settings(kind, similarity, center, whole_table):
    table = random_table(11, 9)
    ratings = rh.Ratings.from_table(table, scale=WIDE)
    predictions = reference(kind, table, similarity, center)
    for settings in itertools.product([2, 40], [0, 5], [0, 0.4], [False, True]):
        k, *others = settings
        model = kind(k, similarity, center, *others).fit(ratings)
        expected = predictions(*settings)
        ours = np.vstack([whole_table(model), model.predict(NEWCOMER, ratings.items)])
        assert_allclose(ours, expected, atol=1e-8, err_msg=repr(model))
        explained = [model.explain(person, 7).score for person in (0, NEWCOMER)]
        assert_allclose(explained, expected[[0, -1], 7], atol=1e-8, err_msg=repr(model))


@pytest.mark.parametrize("size", [17, 34])
def test_questions_in_any_order_across_jobs(kind, size):
    table = random_table(size, size)
    model = kind(k=5, shrinkage=3).fit(rh.Ratings.from_table(table, scale=WIDE))
    expected = reference(kind, table, "deviations", "baseline")(5, 3, 0.2, False)
    users, items = np.random.default_rng(0).choice(np.delete(range(size), 1), (2, 900))
    assert_allclose(model.predict(users, items), expected[users, items], atol=1e-8)
    assert_allclose(model.predict(NEWCOMER, items), expected[-1, items], atol=1e-8)


@pytest.mark.parametrize("similarity", ["cosine", "pearson"])
def test_the_compiled_similarities_are_the_chapters_formulas(kind, similarity):
    table = random_table(11, 9)
    model = kind(similarity=similarity, shrinkage=0)
    if kind is rh.UserNeighbors:
        similar = model.fit(rh.Ratings.from_table(table)).similar_users(0)
    else:
        similar = model.fit(rh.Ratings.from_table(table.T)).similar_items(0)
    expected = [getattr(rh, similarity)(table[0], table[other]) for other in similar.iloc[:, 0]]
    assert_allclose(similar["similarity"], expected, atol=1e-12)


def test_an_explanation_names_at_most_k_voters(kind, small):
    sources = kind(k=3).fit(small).explain(100, 500).parts["source"].dropna()
    table = small.to_table()
    if kind is rh.UserNeighbors:
        possible = {str(user) for user in table[500].dropna().index if user != 100}
    else:
        possible = {f"Film {item}" for item in table.loc[100].dropna().index if item != 500}
    assert len(sources) == 3
    assert set(sources) <= possible
