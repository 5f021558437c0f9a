"""The model for lists: its network, its clues, and lists that people would recognize."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse, special
from threadpoolctl import threadpool_info, threadpool_limits

import recsys_helpers as rh
from recsys_helpers.compiled.products import full_product
from recsys_helpers.demos.shortlists import shortlists
from recsys_helpers.formulas.network import (
    Network,
    averaged,
    local_weights,
    network_gradient,
    network_scores,
)
from recsys_helpers.models.recommender import lessons, links
from recsys_helpers.models.recommender.clues import NAMES
from recsys_helpers.models.recommender.histories import Warmth, later_ratings


@cache
def trained():
    return rh.Recommender().fit(rh.movielens_split()[0])


def test_the_networks_gradient_and_local_weights_match_finite_differences():
    random = np.random.default_rng(0)
    net = Network(*(random.normal(size=shape) for shape in [3, (3, 4), 4, 4]))
    clues, offered = random.normal(size=(2, 5, 3)), np.arange(5) < np.array([[5], [3]])
    picked = np.array([[0, 1, 0, 0, 0.5], [0, 0, 2, 0, 0]])

    def loss():
        scores = np.where(offered, network_scores(net, clues), -1e9)
        return -np.sum(picked * special.log_softmax(scores, axis=1))

    for numbers, slopes in zip(net, network_gradient(net, clues, picked, offered), strict=True):
        for at in np.ndindex(numbers.shape):
            before = loss()
            numbers[at] += 1e-7
            assert slopes[at] == approx((loss() - before) / 1e-7, abs=1e-4)
            numbers[at] -= 1e-7
    x = clues[0, 0]
    nudged = network_scores(net, x + 1e-7 * np.eye(3)) - network_scores(net, x)
    assert_allclose(local_weights(net, x), nudged / 1e-7, atol=1e-5)


def test_an_averaged_network_gives_the_mean_of_the_scores():
    random = np.random.default_rng(0)
    nets = [Network(*(random.normal(size=shape) for shape in [3, (3, n), n, n])) for n in (2, 4, 5)]
    clues = random.normal(size=(6, 3))
    mean = np.mean([network_scores(net, clues) for net in nets], axis=0)
    assert_allclose(network_scores(averaged(nets), clues), mean)


@pytest.mark.parametrize("shape", [(20, 30), (30, 20)])
def test_the_patterns_link_matches_a_dense_svd(shape):
    X = 1.0 * (np.random.default_rng(0).random(shape) < 0.3)
    shrink = (X.sum(axis=0) + 5) ** -0.25
    Vt = np.linalg.svd(X * shrink / np.sqrt(X.sum(axis=1, keepdims=True) + 5))[2][:3]
    found = links.patterns(sparse.csr_array(X)).spread(np.eye(shape[1]), full_product)
    assert_allclose(found, (Vt * shrink).T @ (Vt / shrink), atol=1e-6)


@pytest.mark.parametrize("shape", [(1, 1), (1, 20), (20, 1), (20, 20)])
@pytest.mark.parametrize("value", [0.0, 1.0])
def test_a_table_with_too_few_patterns_gives_its_own_rows_back(shape, value):
    X = sparse.csr_array(np.full(shape, value))
    assert_allclose(links.patterns(X).spread(X, full_product), X.toarray(), atol=1e-5)


def test_times_give_the_order_of_a_history_and_what_stood_side_by_side():
    times = pd.to_datetime(["2020-03", "2020-01", "2020-02", "2020-02", None])
    ratings = rh.Ratings(pd.DataFrame({"user": 1, "item": range(5), "rating": 3, "time": times}))
    assert later_ratings(ratings).tolist() == [0, 3, 1, 1, 4]
    soon_after, side_by_side = links.in_order(ratings)
    for link in (soon_after, side_by_side):
        assert_allclose(sorted(link.into(0) * 6**1.5), [0, 0, 5 / 8, 5 / 7, 5 / 6], rtol=1e-6)
    # The earliest item stood beside three others, but came after none.
    assert np.count_nonzero(side_by_side.into(1)) == 3
    assert not soon_after.into(1).any()


@pytest.mark.parametrize("most", [4000, 20])
def test_the_ease_link_is_ease_on_the_most_rated_items(small, monkeypatch, most):
    monkeypatch.setattr(links, "MOST_FOR_EASE", most)
    link, kept = links.ease(small.to_sparse(np.ones(len(small))), 7), small.most_rated(most)
    ease = rh.EASE(7).fit(small.subset(small.to_frame()["item"].isin(kept).to_numpy()))
    first, second = small.items.get_indexer(kept[:2])
    assert link.into(second)[first] == approx(ease.predict({kept[0]: 1}, kept[1]), rel=1e-4)


def test_the_series_link_joins_sequels_and_nothing_else():
    titles = ["Rocky", "Heat", "Rocky II", "Body Heat", "Rocky V"]
    frame = pd.DataFrame({"user": 1, "item": range(5), "rating": 3})
    link = links.series(rh.Ratings(frame, pd.DataFrame({"item": range(5), "title": titles})))
    assert link.into(2).tolist() == [1, 0, 1, 0, 1]
    assert link.into(1).tolist() == [0, 1, 0, 0, 0]
    assert links.series(rh.Ratings(frame)).into(2).tolist() == [0, 0, 1, 0, 0]


def test_the_ranker_learns_that_a_sequel_is_wanted():
    train, validation, _ = rh.movielens_split()
    lists = shortlists(trained().clues, train, validation)
    without = np.where(np.array(NAMES) == "felt → series", 0, lists.clues)
    ours, blind = (network_scores(trained().ranker, x) for x in (lists.clues, without))
    sequels = lists.clues[..., NAMES.index("felt → series")] > 0
    assert lists.picked[sequels].mean() > 2 * lists.picked.mean()
    assert np.mean(ours[sequels] > blind[sequels]) > 0.9


def test_lists_asked_for_on_several_threads_leave_the_blas_settings_alone():
    model = trained()
    with threadpool_limits(2, user_api="blas"), ThreadPoolExecutor(4) as pool:
        before = threadpool_info()
        list(pool.map(model.recommend, model.ratings.users[:100]))
        assert threadpool_info() == before


def test_the_ranker_never_learns_from_a_rating_that_the_clues_saw():
    ratings = rh.movielens_split()[0]
    everyone, liked = np.arange(len(ratings.users)), ratings.values >= 4
    rest, sought = lessons._hide(ratings, everyone, liked, np.random.default_rng(0))
    assert sought.sum() > len(ratings) / 10
    assert rest.to_sparse().multiply(ratings.subset(sought).to_sparse()).nnz == 0


def test_it_clearly_beats_ease_on_well_liked_films():
    train, validation, _ = rh.movielens_split()
    ours, ease = (
        rh.mark_lists(m, validation, liked=4)["ndcg"] for m in (trained(), rh.EASE().fit(train))
    )
    assert ours.mean() > 1.05 * ease.mean()
    assert rh.interval(rh.bootstrap(ours - ease))[0] > 0


@pytest.mark.parametrize(
    ("genre", "titles"),
    [
        ("Horror", ["The Shining", "Halloween (1978)", "The Exorcist", "Scream"]),
        ("Children", ["Toy Story", "Finding Nemo", "Mulan", "Babe"]),
        ("Romance", ["Notting Hill", "Love Actually", "Pretty Woman", "You've Got Mail"]),
        ("Western", ["Unforgiven", "Tombstone", "High Noon", "A Fistful of Dollars"]),
    ],
)
def test_a_fan_gets_their_genre_for_reasons_that_are_theirs(genre, titles):
    model, fan = trained(), dict.fromkeys(titles, 5) | {"The Matrix": 1}
    best = model.recommend(fan)["item"]
    assert model.ratings.catalog.genres.loc[best, genre].sum() >= 6
    assert all(model.explain(fan, item).main_reason().reason.startswith("Gave 5") for item in best)


@pytest.mark.parametrize(("film", "sequel"), [("Toy Story", "Toy Story 2"), ("Alien", "Aliens")])
def test_dislikes_count(film, sequel):
    def score(**more):
        return trained().predict({"Heat (1995)": 4, "Fargo": 4} | more, sequel)

    assert score(**{film: 5}) > score() > score(**{film: 1})
    parts = trained().explain({"Fargo": 4, film: 1}, sequel).parts
    assert parts.set_index("source")["amount"][film] < 0


def test_the_parts_of_an_explanation_are_the_clues_themselves():
    model = trained()
    for user in (15, 100):
        person = model.ratings.of_rows(np.array([model.ratings.users.get_loc(user)]))
        evidence = model.clues.gather(person, 200)
        for item in evidence.items[0, ::50]:
            pieces = model.clues.by_rating(person, item).sum(axis=1)
            seen = evidence.clues[0, evidence.items[0] == item][0, : len(pieces)]
            assert_allclose(np.sign(pieces), np.sign(seen))
        # Off the shortlist nothing is left over: the parts alone give the first score.
        last = model.recommend(user, 300)["item"].tail(3)
        starts = [model.explain(user, item).parts["amount"][0] for item in last]
        assert np.ptp(starts) < 1e-4


@pytest.mark.parametrize("seed", range(3))
def test_a_class_that_rates_snacks_gets_the_snacks_of_its_own_camp(seed):
    random = np.random.default_rng(seed)
    agree = np.equal.outer(np.arange(20) % 2, np.arange(20) % 2)
    table = np.round(np.where(agree, 4.2, 2) + random.normal(0, 0.8, (20, 20))).clip(1, 5)
    table[random.random(table.shape) < 0.3] = np.nan
    lists = rh.Recommender().fit(rh.Ratings.from_table(table, scale=(1, 5))).recommend_all(1)
    assert agree[lists["user"], lists["item"]].mean() >= 0.85


def test_plays_are_never_dislikes():
    random = np.random.default_rng(0)
    user, item = np.nonzero(random.random((120, 30)) < 0.3)
    plays = pd.DataFrame(
        {"user": user, "item": item + user % 2 * 30, "rating": random.zipf(1.5, len(user))}
    )
    model = rh.Recommender().fit(rh.Ratings(plays))
    lists = model.recommend_all(5)
    assert (lists["item"] // 30 == lists["user"] % 2).all()
    assert (model.recommend({0: 1, 1: 1, 2: 1}, 5)["item"] < 30).all()
    assert not Warmth(rh.movielens(), None).counts


def test_a_clue_that_tells_no_items_apart_is_credited_to_no_rating(make_frame):
    frame = make_frame()
    catalog = pd.DataFrame({"item": frame["item"].unique(), "year": 2000})
    model = rh.Recommender().fit(rh.Ratings(frame, catalog, scale=(0.5, 5)))
    person = {500: 5, 501: 1}
    for item in model.recommend(person, 3)["item"]:
        amounts = model.explain(person, item).parts.dropna()["amount"]
        assert 0 < amounts.abs().max() < 5
