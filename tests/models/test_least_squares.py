"""The sweep, and the three models that are built on it, against dense linear algebra."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import recsys_helpers as rh
from recsys_helpers.compiled.alternating import sweep_all
from recsys_helpers.compiled.rows import Sparse
from recsys_helpers.formulas.least_squares import choice_step
from recsys_helpers.models.bayesian import WORTH, plausible_variance

# Column 0 holds the items' biases. For the user, it is a factor whose partner is 1.
Q = np.array([[1, 0.5, 0], [0.8, 1, -0.5], [-0.3, 0.4, 1], [1, 1, 1]], dtype=np.float32)
TARGETS, PENALTY = np.float32([2, -1, 0.5, 1]), np.float32([1, 2, 0.5])
PARTNERS = np.column_stack([np.ones(4), Q[:, 1:]])
STIFFNESS = PARTNERS.T @ PARTNERS + np.diag(PENALTY)
BEST = np.linalg.solve(STIFFNESS, PARTNERS.T @ (TARGETS - Q[:, 0]))


def swept(people, spread):
    """Forty sweeps for many people who all have the problem above, and one with no ratings."""
    rows, columns = np.indices((people, len(Q))).reshape(2, -1)
    cells = Sparse.of(rows, columns, TARGETS[columns], people + 1)
    P, random = np.ones((people + 1, 3), dtype=np.float32), np.random.default_rng(0)
    for _ in range(40):
        # Half of the penalty is for the vector, and an eighth for each of its four ratings.
        noise = spread * random.standard_normal(P.shape, dtype=np.float32)
        squares = sweep_all(P, Q, cells, np.outer([1 / 2, 1 / 8], PENALTY), noise)
    assert squares == approx(np.sum((TARGETS - Q[:, 0] - P[:-1] @ PARTNERS.T) ** 2), rel=1e-4)
    return P


def test_sweeps_reach_the_solution_of_the_normal_equations():
    assert_allclose(swept(1, spread=0), [BEST, [0, 0, 0]], atol=1e-5)


def test_noisy_sweeps_sample_the_gaussian_posterior():
    samples = swept(20_000, spread=0.7)[:-1]
    # Measured along the posterior's own axes, they should be standard normal numbers.
    standard = (samples - BEST) @ np.linalg.cholesky(STIFFNESS) / 0.7
    assert_allclose(standard.mean(axis=0), 0, atol=0.03)
    assert_allclose(np.cov(standard.T), np.eye(3), atol=0.04)
    assert np.mean(np.abs(standard) < 1.96) == approx(0.95, abs=0.005)


def test_a_plausible_variance_follows_the_inverse_gamma_posterior():
    from scipy import stats

    draws = plausible_variance(np.full(5000, 30.0), 20, 0.6, np.random.default_rng(0))
    posterior = stats.invgamma((20 + WORTH) / 2, scale=(30 + 0.6 * WORTH) / 2)
    assert stats.kstest(draws, posterior.cdf).pvalue > 0.01


def als_errors(model, ratings):
    guesses = model.user_factors @ model.item_factors.T + model.item_bias + model.user_bias[:, None]
    return np.nan_to_num((ratings.to_table().to_numpy() - model.mean) / model.unit - guesses)


def test_the_loss_of_als_never_rises(small):
    def loss(epochs):
        model = rh.ALSFactors(3, epochs, penalty=2, damping=1).fit(small)
        sizes = 2 * np.sum(model.user_factors**2) + 2 * np.sum(model.item_factors**2)
        biases = np.sum(model.user_bias**2) + np.sum(model.item_bias**2)
        return np.sum(als_errors(model, small) ** 2) + sizes + biases

    losses = [loss(epochs) for epochs in range(1, 16)]
    assert (np.diff(losses) <= 1e-4).all()
    assert losses[-1] < 0.8 * losses[0]


def test_als_ends_where_its_loss_is_flat(small):
    model = rh.ALSFactors(2, 200, penalty=2, damping=1).fit(small)
    errors = als_errors(model, small)
    assert_allclose(errors @ model.item_factors, 2 * model.user_factors, atol=1e-3)
    assert_allclose(errors.T @ model.user_factors, 2 * model.item_factors, atol=1e-3)
    assert_allclose(errors.sum(axis=1), model.user_bias, atol=1e-3)
    assert_allclose(errors.sum(axis=0), model.item_bias, atol=1e-3)
    twin = small.of_user(100).set_index("item")["rating"].to_dict()
    assert_allclose(model.vector(twin), model.vector(100), atol=1e-3)


def test_the_bayesian_model_averages_draws_that_differ_and_finds_the_noise(make_frame):
    train, test = rh.split_at_random(rh.Ratings(make_frame(100, 80), scale=(-99, 99)))
    model = rh.BayesianFactors(4, samples=20).fit(train)
    each = np.array([rh.errors(draw, test) for draw in model.draws])
    assert len(np.unique(each[:, 0])) == 20
    assert_allclose(rh.errors(model, test), each.mean(axis=0), atol=1e-9)
    # The ratings were made with noise of 0.5, which nothing can predict.
    assert 0.45 < rh.evaluate(model, test)["rmse"] < 0.65


@pytest.mark.parametrize("counts", [False, True])
def test_implicit_als_solves_the_weighted_problem_over_every_cell(small, counts):
    model = rh.ImplicitALS(3, 300, confidence=3, penalty=5, counts=counts).fit(small)
    plays = small.to_table().fillna(0).to_numpy()
    X, C = plays > 0, 1 + 3 * (np.log2(1 + plays) if counts else plays > 0)

    def best(other, X, C):
        return [
            np.linalg.solve(other.T * c @ other + 5 * np.eye(3), other.T @ (c * x))
            for x, c in zip(X, C, strict=True)
        ]

    assert np.linalg.matrix_rank(model.user_factors, tol=0.1) == 3
    assert_allclose(model.user_factors, best(model.item_factors, X, C), atol=2e-3)
    assert_allclose(model.item_factors, best(model.user_factors, X.T, C.T), atol=2e-3)
    twin = small.of_user(100).set_index("item")["rating"].to_dict()
    assert_allclose(model.vector(twin), best(model.item_factors, X, C)[0], atol=1e-5)


def test_a_count_of_no_plays_is_refused(make_ratings):
    with pytest.raises(ValueError, match="above 0"):
        rh.ImplicitALS(counts=True).fit(make_ratings([(1, "A", 0), (1, "B", 2)]))


def test_choice_steps_reach_the_solution_of_the_weighted_equations():
    w, p, amounts = np.array([1, 3, 0.5, 2]), np.zeros(3), np.zeros(4)
    for n in [0, 1, 2, 3] * 100:
        amounts[n] = choice_step(p, Q[n], amounts[n], w[n])
    assert_allclose(p, np.linalg.solve(np.eye(3) + Q.T * w @ Q, Q.T @ (1 + w)), atol=1e-6)
    assert_allclose(p, amounts @ Q, atol=1e-6)


def test_the_usual_penalty_grows_with_the_ratings_of_each_user_and_item():
    random = np.random.default_rng(0)
    table = 0.4 * random.normal(size=(500, 4)) @ random.normal(size=(4, 400))
    train, test = rh.split_at_random(rh.Ratings.from_table(table + random.normal(size=table.shape)))
    usual, ten = (
        rh.evaluate(rh.ALSFactors(penalty=p).fit(train), test)["rmse"] for p in (None, 10)
    )
    assert usual < ten - 0.05


@pytest.mark.parametrize(("confidence", "slack"), [(4, 1.02), (60, 1.1), (400, 1.25)])
def test_implicit_als_keeps_up_with_exact_solving_at_any_confidence(make_frame, confidence, slack):
    ratings = rh.Ratings(make_frame(80, 120, filled=0.08))
    X = ratings.to_table().notna().to_numpy()
    C = 1 + confidence * X

    def loss(P, Q):
        return np.sum(C * (X - P @ Q.T) ** 2) + 5 * (np.sum(P**2) + np.sum(Q**2))

    def exact(Q, X, C):
        rows = zip(X, C, strict=True)
        return np.array(
            [np.linalg.solve(Q.T * c @ Q + 5 * np.eye(8), Q.T @ (c * x)) for x, c in rows]
        )

    Q = np.random.default_rng(0).normal(0, 0.01, (X.shape[1], 8))
    for _ in range(15):
        P = exact(Q, X, C)
        Q = exact(P, X.T, C.T)
    model = rh.ImplicitALS(8, 15, confidence, penalty=5).fit(ratings)
    assert loss(model.user_factors, model.item_factors) < slack * loss(P, Q)
