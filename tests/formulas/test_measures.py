"""Ranking metrics, error bars, blend weights and exposure, against their plain definitions."""

import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from scipy import stats

import recsys_helpers as rh

nan = np.nan


def by_definition(listed, relevant, n):
    hits, precisions, gain = 0, 0, 0
    for place, item in enumerate(listed, 1):
        if item in relevant:
            hits += 1
            precisions += hits / place
            gain += 1 / math.log2(place + 1)
    possible = min(n, len(relevant))
    ideal = sum(1 / math.log2(place + 1) for place in range(1, possible + 1))
    return [hits / n, hits / len(relevant), precisions / possible, gain / ideal]


@pytest.mark.parametrize(("n", "liked"), [(1, None), (5, None), (5, 4), (50, None)])
@pytest.mark.parametrize("model", [rh.Baseline(), rh.EASE()], ids=repr)
def test_lists_are_marked_as_the_definitions_say(model, small, make_ratings, n, liked):
    train, test = rh.split_at_random(small)
    rows = test.to_frame()[["user", "item", "rating"]].itertuples(index=False, name=None)
    # A stranger, an unknown film and a film with no training ratings cannot be marked.
    hidden = [*rows, (1, 500, 5), (100, 1, 5), (101, 999, 5)]
    model.fit(train)
    seen, expected, shown = set(train.to_frame()["item"]), {}, set()
    for user in train.users:
        relevant = {i for u, i, r in hidden if u == user and i in seen and r >= (liked or 0)}
        if relevant:
            listed = model.recommend(user, n)["item"].tolist()
            expected[user] = by_definition(listed, relevant, n)
            shown.update(listed)
    measures, table = ["precision", "recall", "map", "ndcg"], list(expected.values())
    marks = rh.mark_lists(model, make_ratings(hidden), n, liked)
    assert marks.index.tolist() == list(expected)
    assert_allclose(marks[measures], table)
    summary = rh.evaluate(model, make_ratings(hidden), n, liked)
    assert_allclose(summary[measures], np.mean(table, axis=0))
    assert summary["coverage"] == len(shown) / 31
    assert (summary["users"], summary["skipped"]) == (len(expected), 41 - len(expected))
    assert ("rmse" in summary) == model.predicts_ratings


def test_ndcg_compares_with_the_best_of_all_possible_lists():
    grades = [2, 0, 3, 1, 3]
    lists = list(itertools.permutations(grades, 3))
    gains = np.array([a + b / math.log2(3) + c / 2 for a, b, c in lists])
    assert_allclose(rh.ndcg(lists, grades), gains / gains.max())


def test_the_bootstrap_agrees_with_scipy_and_draws_whole_users():
    random = np.random.default_rng(0)
    users = np.arange(60).repeat(random.integers(1, 20, 60))
    values = random.exponential(size=60)[users] + random.normal(0, 0.1, len(users))
    totals, counts = np.bincount(users, values), np.bincount(users)
    for owners, data in [(users, (totals, counts)), (None, (values, np.ones(len(values))))]:
        theirs = stats.bootstrap(
            data,
            lambda total, count, axis: total.sum(axis) / count.sum(axis),
            paired=True,
            method="percentile",
            n_resamples=4000,
            random_state=random,
        )
        ours, error = rh.bootstrap(values, owners, rounds=4000), theirs.standard_error
        assert ours.std() == approx(error, rel=0.05)
        assert rh.interval(ours) == approx(tuple(theirs.confidence_interval), abs=0.25 * error)


def test_two_bootstraps_can_be_subtracted_in_any_row_order():
    a, b = np.random.default_rng(0).random((2, 12))
    users = np.array(list("abcabcddeeaf"))
    apart = rh.bootstrap(a, users, 50) - rh.bootstrap(b[::-1], users[::-1], 50)
    assert_allclose(apart, rh.bootstrap(a - b, users, 50), atol=1e-12)
    assert not np.allclose(apart, rh.bootstrap(a - b, users, 50, seed=1))


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_no_mixture_beats_the_best_weights(unit):
    first, second, actual = np.random.default_rng(0).normal(size=(3, 50))
    errors = np.array([first, 2 * second, 3 * first])  # the last would like a negative weight
    weights = rh.best_weights(unit * (actual + errors), unit * actual)
    grid = np.array([(a, b, 200 - a - b) for a in range(201) for b in range(201 - a)]) / 200
    assert weights.sum() == approx(1)
    assert weights[2] == 0
    assert np.sum((weights @ errors) ** 2) <= np.sum((grid @ errors) ** 2, axis=1).min() + 1e-9


def test_a_perfect_member_takes_all_the_weight():
    assert_allclose(rh.best_weights([[1, 3], [1, 2]], [1, 2]), [0, 1], atol=1e-12)
    assert rh.best_weights([[1, 2], [1, 2]], [1, 2]).sum() == approx(1)


@pytest.mark.parametrize("amounts", [[5], [2, 2, 2], [0, 0, 0, 8], [3, 0, 10, 1, 1, 7.5]])
def test_gini_is_the_mean_gap_over_twice_the_mean(amounts):
    gaps = [abs(a - b) for a in amounts for b in amounts]
    assert rh.gini(amounts) == approx(np.mean(gaps) / (2 * np.mean(amounts)))


def test_following_the_clicks_locks_in_the_first_lucky_film():
    runs = [rh.feedback_loop([0.3, 0.6], 100, "most clicks", seed=seed) for seed in range(120)]
    assert all(shows.sum() == 100 and np.count_nonzero(clicks) == 1 for shows, clicks in runs)
    # The first click goes to the weaker film with the chance 0.3 / (0.3 + 0.6).
    assert np.mean([clicks[0] > 0 for _, clicks in runs]) == approx(1 / 3, abs=0.1)


@pytest.mark.parametrize(
    ("policy", "explore", "share"),
    [("most clicks", 1, 1 / 3), ("best rate", 0.3, 0.8), ("thompson", 0, 1)],
)
def test_the_best_films_share_of_the_shows(policy, explore, share):
    shows, clicks = rh.feedback_loop([0.1, 0.7, 0.3], 2000, policy, explore)
    assert shows[1] / 2000 == approx(share, abs=0.04)
    assert clicks[1] / shows[1] == approx(0.7, abs=0.05)
    assert_array_equal(rh.feedback_loop([0.1, 0.7, 0.3], 2000, policy, explore)[0], shows)


@pytest.mark.parametrize("weight", [0, 0.4, 1])
def test_diversify_picks_greedily(weight):
    random = np.random.default_rng(0)
    scores, features, picked = random.random(9), random.random((9, 3)), []

    def merit(item):
        cosines = [rh.cosine(features[item], features[other]) for other in picked]
        return (1 - weight) * scores[item] - weight * max(cosines, default=0)

    while len(picked) < 9:
        picked.append(max((item for item in range(9) if item not in picked), key=merit))
    assert rh.diversify(scores, features, weight, n=99) == picked
    assert rh.diversify(scores, features, weight, n=3) == picked[:3]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rh.precision([]), "at least one place"),
        (lambda: rh.precision([1, nan]), "0 or more"),
        (lambda: rh.precision(3), "each place"),
        (lambda: rh.recall([0, 0], 0), "one relevant"),
        (lambda: rh.recall([1, 1], 1), "more than is relevant"),
        (lambda: rh.average_precision([1, -1], 2), "0 or more"),
        (lambda: rh.ndcg([3, 1], [1]), "more than is relevant"),
        (lambda: rh.bootstrap([]), "at least one value"),
        (lambda: rh.bootstrap([1, 2], ["a"]), "a user for each"),
        (lambda: rh.bootstrap([1, 2], ["a", None]), "a user for each"),
        (lambda: rh.interval([]), "at least one sample"),
        (lambda: rh.interval([1, nan]), "no blanks"),
        (lambda: rh.best_weights([1, 2], [1, 2]), "a row of guesses"),
        (lambda: rh.best_weights([[1, 2], [2, 3]], [1]), "a row of guesses"),
        (lambda: rh.best_weights([[1, nan]], [1, 2]), "blank"),
        (lambda: rh.gini([0, 0]), "not all of them 0"),
        (lambda: rh.gini([1, -1, 3]), "0 or more"),
        (lambda: rh.feedback_loop([2], 5, "thompson"), "from 0 to 1"),
        (lambda: rh.feedback_loop([1], 5, "best"), "policy"),
        (lambda: rh.feedback_loop([1], 5, "thompson", seed=-1), "seed"),
        (lambda: rh.diversify([1, 2], [1, 2], 0.5), "row of features"),
        (lambda: rh.diversify([1, nan], np.eye(2), 0.5), "blank"),
    ],
)
def test_slips_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
