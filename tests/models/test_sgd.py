"""Stochastic gradient descent: the schedule, the model and its newcomers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg

import recsys_helpers as rh
from recsys_helpers.formulas.gradient import GRID, even_bands, into_blocks, sgd_epoch
from recsys_helpers.models import sgd


def bands(ratings):
    return even_bands(ratings.user_at), even_bands(ratings.item_at)


def rounds():
    """The blocks that run together."""
    return [[row * GRID + (row + shift) % GRID for row in range(GRID)] for shift in range(GRID)]


@pytest.mark.parametrize("shape", [(40, 30), (3, 50), (1, 1)])
def test_blocks_that_run_together_share_no_user_and_no_item(make_frame, shape):
    ratings = rh.Ratings(make_frame(*shape, filled=1))
    order, starts = into_blocks(*bands(ratings), np.random.default_rng(0))
    assert sorted(order) == list(range(len(ratings)))
    assert (starts[0], starts[-1], len(starts)) == (0, len(ratings), GRID * GRID + 1)
    for blocks in rounds():
        for side in (ratings.user_at, ratings.item_at):
            touched = [set(side[order[starts[b] : starts[b + 1]]]) for b in blocks]
            assert sum(map(len, touched)) == len(set().union(*touched))


def test_an_epoch_is_one_plain_step_for_each_rating(small):
    random = np.random.default_rng(0)
    order, starts = into_blocks(*bands(small), random)
    users, items = small.user_at[order], small.item_at[order]
    targets = np.float32(small.values[order] - 3)
    shapes = [(40, 4), (31, 4), 40, 31]
    learned = [np.float32(random.normal(0, 0.3, shape)) for shape in shapes]
    P, Q, bu, bi = (array.astype(float) for array in learned)

    sgd_epoch(starts, users, items, targets, *learned, np.float32(0.02), np.float32(0.1))

    for block in np.ravel(rounds()):
        for n in range(starts[block], starts[block + 1]):
            u, i = users[n], items[n]
            e = targets[n] - bu[u] - bi[i] - P[u] @ Q[i]
            P[u], Q[i] = (
                P[u] + 0.04 * (e * Q[i] - 0.1 * P[u]),
                Q[i] + 0.04 * (e * P[u] - 0.1 * Q[i]),
            )
            bu[u], bi[i] = bu[u] + 0.04 * (e - 0.1 * bu[u]), bi[i] + 0.04 * (e - 0.1 * bi[i])
    for ours, expected in zip(learned, [P, Q, bu, bi], strict=True):
        assert_allclose(ours, expected, atol=1e-5)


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
    errors = [rh.evaluate(model, small)["rmse"] for model in watched.fit_by_epoch(small)]
    assert len(errors) == 9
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
    with pytest.raises(sgd.Diverged):
        model.fit(small)
    assert_array_equal(whole_table(model), before)


def test_only_a_long_fit_shows_progress(small, capsys, monkeypatch):
    rh.SGDFactors().fit(small)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("recsys_helpers.models.progress.LONG_FIT", 1)
    rh.SGDFactors().fit(small)
    assert "Training" in capsys.readouterr().err


def test_the_defaults_are_accurate_on_movielens():
    train, test = rh.split_at_random(rh.movielens(), test=0.2, seed=0)
    assert rh.evaluate(rh.SGDFactors().fit(train), test)["rmse"] < 0.89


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
