"""Each formula against SciPy, finite differences or arithmetic by hand."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import linalg, optimize, sparse, stats
from scipy.spatial import distance

import recsys_helpers as rh
from recsys_helpers.compiled.rows import Sparse
from recsys_helpers.formulas.averages import damped_means, fit_biases
from recsys_helpers.formulas.gradient import loss


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def test_similarities_agree_with_scipy_over_shared_items(random):
    a, b = np.where(random.random((2, 30)) < 0.3, np.nan, random.normal(1, 2, (2, 30)))
    x, y = a[~np.isnan(a + b)], b[~np.isnan(a + b)]
    assert rh.cosine(a, b) == approx(1 - distance.cosine(x, y))
    assert rh.pearson(a, b) == approx(stats.pearsonr(x, y).statistic)
    assert rh.euclidean(a, b) == approx(distance.euclidean(x, y))
    assert np.cos(np.radians(rh.angle(a, b))) == approx(1 - distance.cosine(x, y))


def test_parallel_vectors_never_overshoot(random):
    for a in random.random((100, 5)):
        assert 1 - 1e-12 < rh.cosine(a, 3 * a) <= 1
        assert rh.angle(a, -3 * a) == approx(180)


@pytest.mark.parametrize(
    "a", [[3, np.nan, 4], (3, None, 4), [3, pd.NA, 4], pd.Series([3, None, 4], dtype="Int64")]
)
def test_every_kind_of_blank(a):
    assert rh.cosine(a, [4, 9, 3]) == approx(24 / 25)


def test_nothing_shared_is_infinitely_far():
    assert rh.euclidean([1, np.nan], [np.nan, 1]) == np.inf


def test_labels_pair_by_label():
    a, b = pd.Series({"Up": 5, "Jaws": 1, "Big": 3}), pd.Series({"Jaws": 1, "Up": 5, "Heat": 3})
    assert (rh.pearson(a, b), rh.euclidean(a, b), rh.euclidean(a, b[:1])) == (1, 0, 0)
    assert rh.rmse(a, a.sort_values()) == 0
    assert rh.weighted_average(a, b) == approx((25 + 1) / 6)
    numbered = pd.Series([1, 2, 4])
    assert rh.euclidean(numbered, numbered[::-1]) == 0


@pytest.mark.parametrize("labels", [[0, 1], ["Up", "Up"]])
def test_labels_that_cannot_be_paired_are_refused(labels):
    with pytest.raises(ValueError, match="different labels"):
        rh.cosine(pd.Series([1, 2], labels), pd.Series([1, 2], ["Up", "Jaws"]))


def test_predictions_skip_blanks_and_divide_by_absolute_similarity():
    assert rh.weighted_average([0.5, 1, 0.25], [4, np.nan, 1]) == approx(3)
    assert rh.centered_prediction(3, [0.5, -0.5], [5, 1], [4, 4]) == approx(5)
    assert rh.centered_prediction(3, [0], [5], [4]) == 3


def test_rmse():
    assert rh.rmse([1, 2, np.nan], [2, 9, 0]) == approx(5)
    assert rh.rmse([1, 5], 3) == approx(2)


def test_damped_means():
    groups, values = np.array([0, 0, 2]), np.array([1.0, 3, 5])
    assert_allclose(damped_means(groups, values, 4, 0), [2, 0, 5, 0])
    assert_allclose(damped_means(groups, values, 4, 2), [1, 0, 5 / 3, 0])


def test_biases_approach_the_penalized_least_squares_fit(random):
    users, items = np.nonzero(random.random((12, 9)) < 0.5)
    deviations = random.normal(size=len(users))
    design = np.hstack([np.eye(12)[users], np.eye(9)[items]])
    best = linalg.solve(design.T @ design + 3 * np.eye(21), design.T @ deviations)
    assert_allclose(np.hstack(fit_biases(users, items, deviations, (12, 9), 3)), best, atol=1e-4)


def test_tf_idf():
    genres = pd.DataFrame({"common": [1, 1, 0, 0], "rare": [1, 0, 0, 0], "unused": 0})
    assert_allclose(rh.idf(genres)[:2], np.log([2, 4]))
    assert_allclose(rh.tf_idf(genres), [[5**-0.5, 2 * 5**-0.5, 0], [1, 0, 0], [0] * 3, [0] * 3])


@pytest.mark.parametrize("penalty", [0, 0.3])
def test_a_step_goes_down_the_numerical_gradient(random, penalty):
    def by_hand(x):
        return (4 - x[:3] @ x[3:]) ** 2 + penalty * (x @ x)

    start = random.normal(size=6)
    p, q = start[:3].copy(), start[3:].copy()
    assert loss(4, p, q, penalty) == approx(by_hand(start))
    assert rh.sgd_step(4.0, p, q, 0.01, float(penalty)) == approx(4 - start[:3] @ start[3:])
    assert_allclose((start - [*p, *q]) / 0.01, optimize.approx_fprime(start, by_hand), atol=1e-5)


def test_ridge_agrees_with_least_squares(random):
    Q, ratings = random.normal(size=(7, 3)), random.normal(size=7)
    padded = np.vstack([Q, np.sqrt(2) * np.eye(3)]), [*ratings, 0, 0, 0]
    assert_allclose(rh.ridge(Q, ratings, 2), linalg.lstsq(*padded)[0])
    assert_allclose(rh.ridge(Q, ratings, 0), linalg.lstsq(Q, ratings)[0])


@pytest.mark.parametrize("shape", [(8, 5), (5, 8), (1, 4)])
def test_svd_multiplies_back_with_fixed_signs(random, shape):
    A = random.normal(size=shape)
    U, sigma, Vt = rh.svd(A)
    assert_allclose(sigma, linalg.svdvals(A))
    assert_allclose(U * sigma @ Vt, A)
    assert_allclose(Vt @ Vt.T, np.eye(min(shape)), atol=1e-12)
    assert (U.max(axis=0) == np.abs(U).max(axis=0)).all()
    assert_allclose(rh.svd(-A)[0], U)


@pytest.mark.parametrize("k", [1, 3, 5, 99])
def test_sparse_and_dense_svd_agree(random, k, monkeypatch):
    monkeypatch.setattr("recsys_helpers.formulas.svd.SMALL", 0)  # the route of a large table
    A = random.normal(size=(8, 5))
    for ours, dense in zip(rh.svd(sparse.coo_array(A), k), rh.svd(A, k), strict=True):
        assert_allclose(ours, dense, atol=1e-9)
    assert linalg.norm(A - rh.low_rank(A, k)) == approx(linalg.norm(linalg.svdvals(A)[k:]))


def test_svd_of_sparse_zeros():
    for shape in (4, 5), (4000, 5000):
        assert rh.svd(sparse.csr_array(shape), 2)[1].tolist() == [0, 0]


def test_equal_singular_values_are_chosen_among_in_the_same_way_each_time():
    clubs = sparse.csr_array(np.kron(np.eye(14), np.ones((3, 2))))
    first, *others = (rh.svd(clubs, 4) for _ in range(5))
    assert_allclose(first[1], [6**0.5] * 4)
    assert all(np.array_equal(first[2], other[2]) for other in others)


def test_rotation_is_counterclockwise():
    assert_allclose(rh.rotation(90) @ [1, 0], [0, 1], atol=1e-12)


def test_sparse_rows_keep_zeros_and_empty_rows():
    table = Sparse.of(np.array([2, 0, 2]), np.array([5, 6, 1]), np.array([0.0, 7, 8]), 4)
    rows = [dict(zip(*table.row(r), strict=True)) for r in range(4)]
    assert rows == [{6: 7}, {}, {5: 0, 1: 8}, {}]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (rh.cosine, (["a"], [1]), "only numbers"),
        (rh.cosine, ([[1, 2]], [[1, 2]]), "flat list"),
        (rh.weighted_average, ([0, 1], [4, np.nan]), "No neighbor"),
        (rh.rmse, ([], []), "at least one"),
        (rh.rmse, ([1, 2], [1, np.nan]), "prediction for each"),
        (rh.ridge, ([[1, 2]], [4, 5], 1), "one row for each"),
        (rh.ridge, ([[1, 2]], [np.nan], 1), "blank"),
        (rh.ridge, ([[1, 2]], [4], -1), "penalty"),
        (rh.svd, ([1, 2],), "rows and columns"),
        (rh.svd, ([[1, 2], [3]],), "only numbers"),
        (rh.svd, (rh.three_viewers(),), "blank"),
        (rh.svd, (rh.three_viewers().convert_dtypes(),), "blank"),
        (rh.descend, (np.nan, 1, 1, 0.1, 3), "rating"),
        (rh.descend, (5, "1", 1, 0.1, 3), "p must"),
        (rh.descend, (5, 1, 1, -0.1, 3), "learning_rate"),
        (rh.descend, (5, 1, 1, 0.1, 2.5), "steps"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
