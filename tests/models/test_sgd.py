"""Stochastic gradient descent: the schedule, the model and its newcomers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg

import recsys_helpers as rh
from recsys_helpers.models import sgd
from recsys_helpers.models.diverging import Diverged


def test_predictions_follow_the_formula(small, whole_table):
    model = rh.SGDFactors(factors=5).fit(small)
    units = model.user_factors @ model.item_factors.T + model.user_bias[:, None] + model.item_bias
    expected = (small.values.mean() + model.unit * units).clip(0.5, 5)
    assert_allclose(whole_table(model)[:, :-1], expected[:, :-1], atol=1e-5)


def test_hidden_cells_of_a_low_rank_table_are_recovered():
    random = np.random.default_rng(0)
    table = random.normal(size=(60, 2)) @ random.normal(size=(2, 50))
    train, test = rh.split_at_random(rh.Ratings.from_table(table), test=0.4)
    model = rh.SGDFactors(factors=3, epochs=300, penalty=0).fit(train)
    assert rh.evaluate(model, test)["rmse"] < 0.05 * table.std()


def test_a_newcomer_gets_the_ridge_solution(small):
    model = rh.SGDFactors(factors=5, penalty=0.1).fit(small)
    at, given = [1, 4, 10], np.array([5, 1, 4.5])
    Q = np.column_stack([np.ones(3), model.item_factors[at]])
    targets = (given - model.mean) / model.unit - model.item_bias[at]
    padded = np.vstack([Q, np.sqrt(3 * 0.1 + sgd.NEWCOMER_PENALTY) * np.eye(6)])
    best = linalg.lstsq(padded, [*targets, *np.zeros(6)])[0]
    assert_allclose(model.vector(dict(zip(small.items[at], given, strict=True))), best[1:])


def test_the_seed_decides_the_result(small):
    first, again, other = (rh.SGDFactors(seed=seed).fit(small).item_factors for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_watching_the_epochs_changes_nothing(small):
    watched = rh.SGDFactors(epochs=9)
    errors = [rh.evaluate(model, small)["rmse"] for model in list(watched.fit_by_epoch(small))]
    assert len(set(errors)) == 9
    assert errors == sorted(errors, reverse=True)
    assert_array_equal(watched.item_factors, rh.SGDFactors(epochs=9).fit(small).item_factors)


def test_stopping_early_keeps_the_model(small):
    model = rh.SGDFactors(epochs=9)
    for epoch, _ in enumerate(model.fit_by_epoch(small), 1):
        if epoch == 3:
            break
    assert model.predict(100, 500) == rh.SGDFactors(epochs=3).fit(small).predict(100, 500)


def test_a_failed_fit_leaves_the_earlier_model(small, viewers, whole_table):
    model = rh.SGDFactors().fit(viewers)
    before = whole_table(model)
    model.learning_rate = 10
    with pytest.raises(Diverged):
        model.fit(small)
    assert_array_equal(whole_table(model), before)


def test_only_a_long_fit_shows_progress(small, capsys, monkeypatch):
    rh.SGDFactors().fit(small)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("recsys_helpers.models.progress.LONG_FIT", 1)
    rh.SGDFactors().fit(small)
    assert "Training" in capsys.readouterr().err


def test_the_factors_earn_their_place_on_movielens():
    train, validation, _ = rh.movielens_split()
    dead = rh.SGDFactors(start_size=0)  # vectors that start at 0 never move: biases alone
    alive, dead = (rh.evaluate(m.fit(train), validation)["rmse"] for m in (rh.SGDFactors(), dead))
    assert alive < min(0.875, dead - 0.015)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (rh.SGDFactors, "penalty", 1000),
        (rh.SGDFactors, "start_size", 100),
        (rh.SGDFactors, "learning_rate", 1),
        (rh.BPR, "penalty", 1000),
    ],
)
def test_a_blow_up_is_blamed_on_its_cause_and_the_advice_works(small, kind, name, value):
    with pytest.raises(Diverged, match=f"{name}={value} is too high") as caught:
        kind(**{name: value}).fit(small)
    if name != "learning_rate":  # for that, the advice is only a first step down
        kind(**{name: float(str(caught.value).rpartition("=")[2][:-1])}).fit(small)


@pytest.mark.parametrize(
    ("p", "q", "message"),
    [
        (np.array([1]), np.array([1.0]), "decimals"),
        (1.0, 1.0, "NumPy arrays"),
        (np.ones(2), np.ones(1), "equally long"),
    ],
)
def test_a_step_refuses_vectors_that_it_cannot_move(p, q, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rh.sgd_step(5, p, q, 0.05, 0)


def test_the_default_lists_are_not_ruled_by_films_that_a_handful_rated():
    ratings = rh.movielens()
    lists, _ = rh.SGDFactors().fit(ratings).top_lists(np.arange(len(ratings.users)), 10)
    assert np.mean(ratings.item_counts()[lists] <= 10) < 0.15
