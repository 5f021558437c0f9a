"""The numbers that chapters 00 to 10 work out, to the digits that the text quotes."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import linalg

import recsys_helpers as rh
from recsys_helpers.formulas.gradient import loss

ANANYA, KABIR, ZARA = rh.three_viewers().to_numpy()[:, :4]
A = np.array([[3, 2, 2], [2, 3, -2]])
LIKES = rh.likes_table().to_numpy()


def rounded(values, digits):
    return np.round(values, digits).tolist()


def test_the_running_examples():
    table = [[4, 2, 4, 2, np.nan], [1, 0.5, 1, 0.5, 1], [2, 4, 2, 4, 4]]
    np.testing.assert_equal(rh.three_viewers().to_numpy(), table)
    rows = " ".join("".join(map(str, row)) for row in LIKES)
    assert rows == "01000 10001 00001 01110 10111 11111 00111 01000 00111 11011"


def test_movielens():
    ratings = rh.movielens()
    assert (len(ratings), ratings.shape, ratings.scale) == (100_004, (671, 9066), (0.5, 5))
    assert "1.6% of the table" in repr(ratings)
    assert (ratings.item_counts() == 1).sum() == 3063
    assert ratings.catalog.table["year"].max() == 2016
    assert (ratings.catalog.table["title"] == ratings.items.astype(str)).sum() == 5


def test_01_dot_products_lengths_and_angles():
    assert (ANANYA @ KABIR, ANANYA @ ZARA) == (10, 32)
    assert rounded([rh.euclidean(v, [0] * 4) for v in (ANANYA, KABIR)], 4) == [6.3246, 1.5811]
    assert rh.cosine(ANANYA, KABIR) == approx(1)
    assert rh.cosine(ANANYA, ZARA) == approx(0.8)
    assert round(rh.angle(ANANYA, ZARA), 2) == round(rh.angle(ANANYA[:2], ZARA[:2]), 2) == 36.87


def test_01_exercises():
    assert rh.cosine([5, 0, 5, 0], [0, 5, 0, 5]) == 0
    assert rh.cosine([5, 0, 5, 0], [2.5, 0, 2.5, 0]) == approx(1)


def test_02_distance_and_cosine_disagree():
    assert rounded([rh.euclidean(ANANYA, ZARA), rh.euclidean(ANANYA, KABIR)], 2) == [4, 4.74]
    assert_allclose(KABIR, 0.25 * ANANYA)
    a, z = ANANYA / linalg.norm(ANANYA), ZARA / linalg.norm(ZARA)
    assert rh.euclidean(a, z) ** 2 == approx(2 - 2 * 0.8)


@pytest.mark.parametrize(("low", "floor", "quoted"), [(1, 5 / 13, 0.385), (0.5, 20 / 101, 0.198)])
def test_02_cosine_has_a_floor(low, floor, quoted):
    people = list(itertools.product([low, 3, 5], repeat=4))
    assert min(rh.cosine(a, b) for a, b in itertools.combinations(people, 2)) == approx(floor)
    assert round(floor, 3) == quoted


def test_02_a_blank_is_not_a_zero():
    assert round(rh.cosine([5, 3, np.nan, 4], [4, 1, 2, np.nan]), 3) == 0.957
    assert round(rh.cosine([5, 3, 0, 4], [4, 1, 2, 0]), 3) == 0.710


def test_03_pathaan_with_means_over_shared_films():
    means = [KABIR.mean(), ZARA.mean()]
    cosines = [rh.cosine(ANANYA, other) for other in (KABIR, ZARA)]
    pearsons = [rh.pearson(ANANYA, other) for other in (KABIR, ZARA)]
    assert [ANANYA.mean(), *means] == [3, 0.75, 3]
    assert pearsons == approx([1, -1])
    assert round(rh.weighted_average(cosines, [1, 4]), 2) == 2.33
    assert round(rh.centered_prediction(3, cosines, [1, 4], means), 2) == 3.58
    assert rh.centered_prediction(3, pearsons, [1, 4], means) == approx(2.625)


@pytest.mark.parametrize(
    ("similarity", "center", "expected"),
    [("cosine", "none", 2.33), ("cosine", "mean", 3.47), ("pearson", "mean", 2.70)],
)
def test_03_pathaan_from_the_model(viewers, similarity, center, expected):
    assert viewers.to_table().mean(axis=1).tolist() == approx([3, 0.8, 3.2])
    model = rh.UserNeighbors(2, similarity, center, shrinkage=0, damping=0, opposites=True)
    assert round(model.fit(viewers).predict("Ananya", "Pathaan"), 2) == expected


def test_03_exercise():
    assert rh.centered_prediction(4, [0.9, 0.3], [4, 5], [3, 4.5]) == approx(4.875)


def test_04_genre_cosines():
    films = rh.three_films()
    assert rounded([rh.cosine(films.iloc[0], films.iloc[n]) for n in (1, 2)], 3) == [0.805, 0.288]
    ratings = rh.Ratings.from_table(films.T * 5)
    similar = rh.ContentFilter(features=films).fit(ratings).similar_items("3 Idiots")
    assert similar["title"].tolist() == ["Dangal", "Interstellar"]
    assert rounded(similar["similarity"], 3) == [0.805, 0.288]


def test_05_both_products_share_their_eigenvalues():
    assert (A @ A.T).tolist() == [[17, 8], [8, 17]]
    assert_allclose(np.poly(A @ A.T), [1, -34, 225])
    assert_allclose(linalg.eigvalsh(A.T @ A), [0, *rh.svd(A)[1][::-1] ** 2], atol=1e-12)


def test_06_the_hand_example():
    U, sigma, Vt = rh.svd(A)
    assert_allclose(sigma, [5, 3])
    assert_allclose(U.T * np.sqrt(2), [[1, 1], [1, -1]])
    assert_allclose(Vt * np.sqrt([[2], [18]]), [[1, 1, 0], [1, -1, 4]], atol=1e-12)
    assert_allclose(np.cross(*Vt) * 3, [2, -2, -1])
    assert_allclose(rh.low_rank(A, 1), [[2.5, 2.5, 0]] * 2, atol=1e-12)
    assert linalg.norm(A - rh.low_rank(A, 1)) == approx(3)


def test_07_the_likes_table():
    U, sigma, Vt = rh.svd(LIKES)
    assert rounded(sigma, 4) == [4.3504, 1.9548, 1.7475, 0.9425, 0.5576]
    assert round((sigma[:3] ** 2).sum() / (sigma**2).sum(), 3) == 0.956
    assert round(linalg.norm(LIKES - rh.low_rank(LIKES, 3)) / linalg.norm(LIKES), 3) == 0.211
    signs = -np.sign(U[0, :3])
    assert rounded(U[0, :3] * signs, 4) == [-0.0708, -0.4574, -0.0989]
    assert rounded(Vt[:3, 2] * signs, 4) == [-0.4437, 0.0742, 0.5984]
    assert_allclose(linalg.norm(U, axis=0), 1)


@pytest.mark.parametrize(
    ("k", "scores"), [(3, [-0.2104, -0.0331, 0.4412, 0.0798]), (5, [0, 0, 0, 0])]
)
def test_07_scores_for_someone_who_liked_movie_2(k, scores):
    V = rh.svd(LIKES, k)[2].T
    assert rounded(V[[0, 1, 3, 4]] @ V[2], 4) == scores
    model = rh.TruncatedSVD(k, fill=0).fit(rh.Ratings.from_table(LIKES))
    assert rounded(model.recommend({2: 1}).sort_values("item")["score"], 4) == scores


def test_07_recommends_3_and_4():
    model = rh.TruncatedSVD(3, fill=0).fit(rh.Ratings.from_table(LIKES))
    assert model.recommend({2: 1}, n=2)["item"].tolist() == [3, 4]


def test_07_a_dot_product_is_not_a_distance():
    V, others = rh.svd(LIKES, 3)[2].T, [0, 2, 3, 4]
    assert max(others, key=lambda m: V[1] @ V[m]) == 0
    assert max(others, key=lambda m: rh.cosine(V[1], V[m])) == 3
    assert min(others, key=lambda m: rh.euclidean(V[1], V[m])) == 3


def test_07_blanks_break_the_svd():
    assert_allclose(rh.low_rank([[1, 2], [2, 4]], 1), [[1, 2], [2, 4]])
    assert round(rh.low_rank([[1, 2], [2, 0]], 1)[1, 1], 2) == 0.97


def test_08_ten_users_make_eight_points():
    model = rh.TruncatedSVD(3, fill=0).fit(rh.Ratings.from_table(LIKES))
    points = [tuple(rounded(model.vector(user), 9)) for user in range(10)]
    assert (points[6], points[0], len(set(points))) == (points[8], points[7], 8)
    assert model.similar_items(2, n=1)["item"].tolist() == [3]
    assert_allclose(model.vector(dict(enumerate(LIKES[4]))), model.vector(4))


def test_09_the_first_two_steps():
    path = rh.descend(5, 1, 1, learning_rate=0.05, steps=2)
    assert (path["p"][0] - path["p"][1]) / 0.05 == approx(-8)
    assert rounded(path.iloc[1:, :4].to_numpy(), 4) == [
        [1.4, 1.4, 1.96, 3.04],
        [1.8256, 1.8256, 3.3328, 1.6672],
    ]


@pytest.mark.parametrize("rate", [0.02, 0.08, 0.15])
def test_09_near_an_answer_the_error_is_multiplied_by_1_minus_20_alpha(rate):
    errors = rh.descend(5, 2.236, 2.236, rate, steps=1)["error"]
    assert errors[1] / errors[0] == approx(1 - 20 * rate, abs=1e-3)


def test_09_settling_bouncing_and_exploding():
    def last_errors(rate, p=1, q=1):
        return rh.descend(5, p, q, rate, steps=300)["error"].abs().tail(10)

    assert last_errors(0.09).max() < 1e-9
    assert 1 < last_errors(0.15).max() < 10
    assert last_errors(0.3).max() > 1e6
    assert last_errors(0.15, p=5, q=0.1).max() > 1e6


def test_09_solutions_the_saddle_and_the_penalty():
    assert loss(5, np.array([[1], [2], [-10]]), np.array([[5], [2.5], [-0.5]])).tolist() == [0] * 3
    assert rh.descend(5, 0, 0, 0.05, steps=9)["p"].tolist() == [0] * 10
    for sign in (1, -1):
        end = rh.descend(5, 2 * sign, sign, 0.05, steps=500, penalty=0.5).iloc[-1]
        assert [end["p"], end["q"]] == approx([sign * np.sqrt(4.5)] * 2)
