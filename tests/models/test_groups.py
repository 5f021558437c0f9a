"""Lists, reasons and twins for several people."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import recsys_helpers as rh


@pytest.fixture(scope="module")
def library():
    """Odd users like odd films, and even users even ones. Film 7 is titled 'Film 7'."""
    random = np.random.default_rng(0)
    stars = np.where(np.add.outer(range(40), range(24)) % 2, 1.5, 4.5)
    stars += random.choice([-0.5, 0, 0.5], stars.shape)
    stars[random.random(stars.shape) < 0.3] = np.nan
    titles = pd.DataFrame({"title": [f"Film {n}" for n in range(24)]})
    return rh.Ratings.from_table(stars, titles.rename_axis("item"), (0.5, 5))


@pytest.fixture(scope="module")
def recommender(library):
    return rh.Recommender().fit(library)


def with_guest(library, low, high):
    rows = [("Jo", "Film 0", high), ("Jo", "Film 1", low)]
    mine = rh.Ratings(pd.DataFrame(rows, columns=["user", "item", "rating"]), scale=(low, high))
    return rh.join_movielens(mine, to=library)


@pytest.mark.parametrize("low, high", [(1, 5), (1, 10), (0, 100), (-2, 2)])
def test_a_newcomers_reasons_are_on_their_own_scale(library, recommender, low, high):
    both = with_guest(library, low, high)
    lists = rh.explained_lists(recommender, ["Jo"], 5, ratings=both)
    assert set(lists["reason"]) == {f"You gave {high} to Film 0"}
    assert set(lists["item"]) <= set(range(2, 24, 2))


def test_predictions_are_on_their_own_scale_and_a_shortlist_may_not_know_them(library, recommender):
    model = rh.ItemNeighbors().fit(with_guest(library, 1, 10))
    best = rh.for_group(model, ["Jo"], 3, shortlist=recommender)
    stars = model.recommend("Jo", 3)["score"].to_numpy()
    assert best["mean"].to_numpy() == approx(2 * stars)  # 0.5 to 5 is 1 to 10
    assert rh.explained_lists(model, ["Jo"], 3)["score"].to_numpy() == approx(2 * stars)
    assert rh.for_group(model, [3], 3)["mean"].max() <= 5


def test_a_leftover_gets_no_false_reason(library, recommender):
    lists = rh.explained_lists(recommender, library.users[:8], 24)
    suits = (lists["user"] + lists["item"]) % 2 == 0
    assert lists["reason"][suits].str.match("You gave [45]").all()
    means = library.to_frame().groupby("item")["rating"].mean()[lists["item"][~suits]]
    assert lists["reason"][~suits].tolist() == [
        f"No clear link to you; others average {mean:.1f}" for mean in means
    ]


def test_a_namesake_of_a_known_user_is_a_newcomer(recommender):
    other = rh.Ratings(pd.DataFrame({"user": 0, "item": [1, 3], "rating": 5}), scale=(0.5, 5))
    lists = rh.explained_lists(recommender, [0], 3, ratings=other)
    assert lists["item"].tolist() == recommender.recommend({1: 5, 3: 5}, 3)["item"].tolist()


def test_ratings_of_other_items_are_refused(recommender, viewers):
    with pytest.raises(ValueError, match="join_movielens"):
        rh.explained_lists(recommender, ["Zara"], ratings=viewers)


def test_twins_and_opposites(viewers, small):
    twins = rh.taste_twins(viewers, ["Ananya"], shrinkage=0)
    assert twins.loc["Ananya"].tolist() == ["Kabir", approx(1), "Zara", approx(-1)]
    assert str(rh.taste_twins(small, [100])["twin"].iloc[0]).isdigit()


def test_a_group_is_ranked_by_its_rule(small):
    model, people = rh.SGDFactors().fit(small), [100, 101]
    each = [model.recommend(person, 99).set_index("item")["score"] for person in people]
    scores = pd.concat(each, axis=1).dropna()
    for rule, combined in [("mean", scores.mean(axis=1)), ("lowest", scores.min(axis=1))]:
        best = rh.for_group(model, people, 3, rule)
        assert best["item"].tolist() == combined.nlargest(3).index.tolist()


def test_a_group_may_choose_again_what_it_has_rated():
    table = pd.DataFrame({"Tea": [5, 5, 2], "Jam": [4, 4, 3.5], "Figs": [1, None, 1]})
    model = rh.Baseline().fit(rh.Ratings.from_table(table))
    assert rh.for_group(model, range(3)).empty
    mean, lowest = (rh.for_group(model, range(3), rule=r, again=True) for r in ["mean", "lowest"])
    assert mean["item"].tolist() == ["Tea", "Jam", "Figs"] and lowest["item"][1] == "Jam"
    assert mean["mean"].tolist() == approx([4, 11.5 / 3, (2 + model.predict(1, "Figs")) / 3])


def test_a_shortlist_limits_the_choice():
    ratings = rh.movielens()
    model, popular = rh.Baseline().fit(ratings), rh.Popularity().fit(ratings)
    lists = rh.explained_lists(model, [15], shortlist=popular)
    expected = model.recommend(15, among=popular.recommend(15, 50)["item"])
    assert lists["item"].tolist() == expected["item"].tolist()


def test_a_survey_with_no_tastes_in_it_gives_few_reasons():
    random = np.random.default_rng(0)
    stars = np.where(random.random((30, 8)) < 0.8, random.integers(1, 6, (30, 8)), np.nan)
    lists = rh.explained_lists(rh.Recommender().fit(rh.Ratings.from_table(stars)), range(30))
    assert lists["reason"].str.startswith("You gave").mean() < 0.3
