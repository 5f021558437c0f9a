"""Kinds of fault that recommender libraries are known for, each with its right answer."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse

import recsys_helpers as rh

nan = np.nan
PLAIN = {"similarity": "cosine", "center": "none", "shrinkage": 0, "damping": 0}


@pytest.fixture(params=[rh.UserNeighbors, rh.ItemNeighbors])
def ask_neighbors(request):
    """The prediction for row 0, last column, from neighbors that are rows of the table."""

    def ask(table, **settings):
        table, cell = np.array(table), (0, len(table[0]) - 1)
        if request.param is rh.ItemNeighbors:
            table, cell = table.T, cell[::-1]
        return request.param(**settings).fit(rh.Ratings.from_table(table)).predict(*cell)

    return ask


@pytest.mark.parametrize(("ids", "asked"), [((7, 8), "7"), ((7.0, 8.0), "7"), (("7", "8"), 7)])
def test_an_id_of_another_type_is_never_a_stranger(model_class, make_ratings, ids, asked):
    a, b = ids
    model = model_class().fit(make_ratings([(a, a, 5), (a, b, 3), (b, a, 1)]))
    for call in [
        lambda: model.predict(asked, b),
        lambda: model.predict([asked], [b]),
        lambda: model.predict(b, asked),
        lambda: model.recommend(asked),
        lambda: model.recommend({asked: 4}),
        lambda: model.recommend(b, among=[asked]),
        lambda: model.explain(asked, b),
        lambda: rh.evaluate(model, make_ratings([(asked, b, 4)])),
        lambda: rh.evaluate(model, make_ratings([(b, asked, 4)])),
    ]:
        with pytest.raises(KeyError, match="Did you mean .*7"):
            call()


def test_a_label_is_not_a_position(model_class, make_ratings, whole_table):
    rows = [(user, item, mean) for user, mean in [(2, 5), (1, 3), (0, 1)] for item in (1, 0)]
    ratings = make_ratings(rows)
    assert ratings.of_user(0)["rating"].mean() == 1
    assert rh.Baseline(damping=0).fit(ratings).predict(0, 0) == approx(1)
    renamed = make_ratings([(user + 10, item + 10, rating) for user, item, rating in rows])
    assert_allclose(*(whole_table(model_class().fit(r)) for r in (ratings, renamed)))


@pytest.mark.parametrize("columns", [{"rating": [2, 5]}, {"rating": [5, 2], "time": [200, 100]}])
def test_the_later_of_a_repeated_pair_counts(rater, make_ratings, columns):
    with pytest.warns(UserWarning, match="1 of the ratings repeat"):
        ratings = make_ratings(pd.DataFrame({"user": "u", "item": "A", **columns}), "B", (0, 10))
    assert ratings.values.tolist() == [5]
    assert "1 repeated" in repr(ratings)
    assert type(rater)().fit(ratings).predict("u", "A") == approx(5, abs=0.01)


def test_a_repeated_pair_is_never_on_both_sides_of_a_split(make_frame):
    frame = make_frame()
    with pytest.warns(UserWarning, match="repeat"):
        ratings = rh.Ratings(pd.concat([frame.assign(time=1), frame.assign(time=2)]))
    for split in [rh.split_at_random, rh.split_by_time]:
        train, test = (part.to_frame() for part in split(ratings))
        assert train.merge(test, on=["user", "item"]).empty


def test_zero_is_a_rating(model_class, make_ratings):
    ratings = make_ratings([("u", "A", 0), ("u", "B", 4)], unrated="C")
    assert (ratings.user_counts().tolist(), ratings.values.mean()) == ([2], 2)
    model = model_class().fit(ratings)
    if model.predicts_ratings:
        assert model.predict("u", "C") == approx(2)
    else:  # the film with the 0 was chosen as much as the other
        assert model.predict({}, ["A", "B", "C"]).tolist() == [1, 1, 0]
    assert model.recommend("u")["item"].tolist() == ["C"]
    assert "A" not in model.recommend({"A": 0})["item"].tolist()


def test_a_zero_votes(ask_neighbors):
    assert ask_neighbors([[1, nan], [1, 0], [1, 4]], **PLAIN) == approx(2)


@pytest.mark.parametrize(
    ("similarity", "a", "b"),
    [
        ("cosine", [0, 0, 0], [1, 2, 3]),
        ("pearson", [3, 3, 3], [1, 2, 4]),
        ("pearson", [0.1, 0.1, 0.1], [1, 2, 4]),
        ("cosine", [1, 2, nan], [nan, nan, 3]),
        ("pearson", [1, 2, nan], [nan, nan, 3]),
    ],
)
def test_an_undefined_similarity_is_0(similarity, a, b):
    assert getattr(rh, similarity)(a, b) == 0
    table, settings = np.array([a, b]), {"similarity": similarity, "shrinkage": 0}
    users = rh.UserNeighbors(**settings).fit(rh.Ratings.from_table(table))
    items = rh.ItemNeighbors(**settings).fit(rh.Ratings.from_table(table.T))
    assert users.similar_users(0)["similarity"].tolist() == [0]
    assert items.similar_items(0)["similarity"].tolist() == [0]


@pytest.mark.parametrize(
    "factor_model", [rh.TruncatedSVD, rh.SGDFactors, rh.ALSFactors, rh.ImplicitALS]
)
def test_a_zero_vector_of_factors_is_like_nothing(small, factor_model):
    model = factor_model().fit(small)
    assert set(model.similar_items(999)["similarity"]) == {0}
    assert set(model.similar_users({})["similarity"]) == {0}


def test_rounding_does_not_spoil_a_perfect_match():
    assert (rh.cosine([1, 1, 1], [1, 1, 1]), rh.angle([1, 1, 1], [1, 1, 1])) == (1, 0)


def test_a_thin_overlap_is_not_trusted():
    table = np.array([[1, 4, nan], [5, nan, 2]])
    assert rh.cosine(*table) == 1
    users = rh.UserNeighbors().fit(rh.Ratings.from_table(table))
    items = rh.ItemNeighbors().fit(rh.Ratings.from_table(table.T))
    assert users.similar_users(0)["similarity"].tolist() == [0]
    assert items.similar_items(0)["similarity"].tolist() == [0]


def test_k_counts_only_those_who_rated_the_item(ask_neighbors):
    others = [[s, np.sqrt(1 - s * s), r] for s, r in [(0.9, nan), (0.6, 4), (0.3, 1), (0.1, 5)]]
    assert ask_neighbors([[1, 0, nan], *others], k=2, **PLAIN) == approx(3)


def test_nobody_is_their_own_neighbor(ask_neighbors):
    assert ask_neighbors([[4, 5], [3, 2], [0, 1]], k=1, **PLAIN) == approx(2)


def test_a_tie_between_neighbors_goes_to_the_first_label(ask_neighbors):
    assert ask_neighbors([[1, 2, nan], [0.1, 0.2, 2], [1.5, 3, 5]], k=1, **PLAIN) == approx(2)
    assert ask_neighbors([[1, 2, nan], [1.5, 3, 5], [0.1, 0.2, 2]], k=1, **PLAIN) == approx(5)


@pytest.mark.parametrize("seed", range(4))
def test_a_tie_survives_shuffling(seed):
    frame = rh.Ratings.from_table([[3, nan], [3, 2], [3, 5]]).to_frame()
    shuffled = rh.Ratings(frame.sample(frac=1, random_state=seed))
    assert rh.UserNeighbors(k=1, **PLAIN).fit(shuffled).predict(0, 1) == 2


def test_a_descent_that_overflows_can_still_be_drawn():
    path = rh.descend(500, 1, 1, learning_rate=0.01, steps=50)
    assert len(path) <= 10
    assert np.isfinite(path.to_numpy()).all()
    assert path["loss"].iloc[-1] > 1e50


@pytest.mark.parametrize("rate", [0.5, 10, 1e6])
def test_a_rate_that_is_too_high_is_named(small, rate):
    model = rh.SGDFactors(learning_rate=rate)
    for diverging in (model, rh.Blend([model])):
        with pytest.raises(ValueError, match="learning_rate=.* is too high"):
            diverging.fit(small)


def test_a_pairwise_rate_that_is_too_high_is_named(small):
    with pytest.raises(ValueError, match="learning_rate=50 is too high"):
        rh.BPR(learning_rate=50).fit(small)


def test_ranking_comes_before_clipping():
    # The newcomer stands 2.1 above the first user, whose ratings are 3.1, 3.8 and 2.
    table = pd.DataFrame([[3.1, 3.8, 2, 2.9]], columns=list("ABCD"))
    model = rh.Baseline(damping=0).fit(rh.Ratings.from_table(table, scale=(1, 5)))
    best = model.recommend({"D": 5})
    assert best["item"].tolist() == ["B", "A", "C"]
    assert best["score"].tolist() == approx([5.9, 5.2, 4.1])
    assert model.predict({"D": 5}, ["A", "B", "C"]).tolist() == approx([5, 5, 4.1])


def test_a_singular_system():
    assert_allclose(rh.ridge([[1, 2]], [4], 1), [2 / 3, 4 / 3])
    assert rh.ridge(np.empty((0, 2)), [], 1).tolist() == [0, 0]
    with pytest.raises(ValueError, match="penalty above 0"):
        rh.ridge([[1, 2]], [4], 0)


def test_singular_values_descend():
    assert_allclose(rh.svd(sparse.diags_array([5.0, 3, 1]), k=2)[1], [5, 3])
    ratings = rh.Ratings.from_table([[5, nan, nan], [nan, 3, nan], [nan, nan, 1]])
    assert_allclose(rh.TruncatedSVD(2, fill=0).fit(ratings).singular_values, [5, 3])


def test_a_long_list_is_not_padded(model_class, make_ratings):
    model = model_class().fit(make_ratings([(1, "A", 4), (2, "A", 5), (2, "B", 3), (2, "C", 1)]))
    assert sorted(model.recommend(1, n=5)["item"]) == ["B", "C"]
    assert sorted(model.recommend({"A": 4}, n=5)["item"]) == ["B", "C"]
    assert model.recommend(2, n=5).empty
    assert sorted(model.recommend_all(n=5)["item"]) == ["B", "C"]


def test_rated_items_take_no_place_in_a_marked_list(make_ratings):
    fans = {"S1": "uabc", "S2": "uab", "T": "ab", "X": "a"}
    train = make_ratings([(user, item, 4) for item, users in fans.items() for user in users])
    marks = rh.mark_lists(rh.Popularity().fit(train), make_ratings([("u", "T", 4)]), n=2)
    assert (marks["items"]["u"], marks["precision"]["u"]) == (["T", "X"], 0.5)


def test_precision_divides_by_the_places():
    assert (rh.precision([0, 1, 0, 1, 0]), rh.recall([0, 1, 0, 1, 0], relevant=2)) == (0.4, 1)


def test_average_precision_divides_by_the_most_hits_possible():
    assert rh.average_precision([1, 0, 1], relevant=5) == approx(0.5556, abs=5e-5)


def test_ndcg_with_grades():
    assert rh.ndcg([1, 3], [1, 3]) == approx(0.7967, abs=5e-5)


def test_a_user_with_nothing_hidden_is_skipped(make_ratings):
    model = rh.Popularity().fit(make_ratings([(1, "A", 4), (2, "A", 4), (2, "B", 4)]))
    marks = rh.evaluate(model, make_ratings([(1, "B", 5)]), n=1)
    assert marks[["precision", "recall", "map", "ndcg", "users", "skipped"]].tolist() == [1] * 6


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rh.Ratings(pd.DataFrame(columns=["user", "item", "rating"])), "no ratings"),
        (lambda: rh.Ratings.from_table([[1, np.inf]]), "infinity"),
        (lambda: rh.cosine([1, 2], [1, 2, 3]), "equally long"),
        (lambda: rh.pearson([1, np.inf], [1, 2]), "infinity"),
        (lambda: rh.UserNeighbors(k=0), "k must"),
        (lambda: rh.ItemNeighbors(k=0), "k must"),
        (lambda: rh.svd([[1]], k=0), "k must"),
    ],
)
def test_nonsense_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_nonsense_is_named_by_every_model(model_class, fitted, small):
    for call, message in [
        (lambda: model_class().fit(small.subset(small.values < 0)), "no ratings"),
        (lambda: fitted.predict([100, 101], [500, 501, 502]), "equally long"),
        (lambda: fitted.recommend({500: np.inf}), "infinity"),
        (lambda: fitted.recommend(100, n=0), "n must"),
        (lambda: model_class().predict(100, 500), "not fitted"),
        (lambda: model_class().recommend({500: 3}), "not fitted"),
        (lambda: model_class().explain(100, 500), "not fitted"),
        (lambda: rh.evaluate(model_class(), small), "not fitted"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_implicit_defaults_find_two_tastes_in_a_tiny_table():
    pairs = [(u, i) for u in range(6) for i in range(8) if u // 3 == i // 4 and (u, i) != (5, 7)]
    model = rh.ImplicitALS().fit(
        rh.Ratings(pd.DataFrame(pairs, columns=["user", "item"]).assign(rating=1))
    )
    best = model.recommend(5, n=1)
    assert best["item"].tolist() == [7] and best["score"].iloc[0] > 0.1


def test_sampling_leaves_no_noise_in_an_unrated_film(small):
    assert not rh.BayesianFactors(samples=2).fit(small).similar_items(999)["similarity"].any()
