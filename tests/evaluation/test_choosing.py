"""Choosing a model, and marking lists against popularity, on a class's few ratings."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import recsys_helpers as rh
from recsys_helpers.evaluation import choosing


def test_real_taste_is_found_and_noise_is_not(make_frame):
    frame = make_frame(users=60, items=40, filled=0.6)
    noise = frame.assign(rating=np.random.default_rng(0).permutation(frame["rating"]))
    real, noise = rh.Ratings(frame), rh.Ratings(noise)
    assert "beats the baseline" in rh.choose_model(real).verdict
    assert "cannot choose" in rh.choose_model(noise).verdict
    # A model that saw the hidden ratings would find them in noise too.
    assert "Our lists beat" in rh.against_popularity(rh.Recommender().fit(real)).verdict
    assert "cannot tell" in rh.against_popularity(rh.Recommender().fit(noise)).verdict


def one_like_each(people):
    """Everyone likes item 0, and rates nothing else. A critic makes four more items known."""
    rows = [(user, 0, 5) for user in people] + [("critic", item, 1) for item in range(1, 5)]
    return rh.Ratings(pd.DataFrame(rows, columns=["user", "item", "rating"]), scale=(1, 5))


class Backward(rh.Model):
    predicts_ratings = False

    def learn(self, ratings):
        pass

    def predict(self, user, item):
        return item


def test_the_marks_are_those_worked_by_hand():
    ratings = one_like_each(f"P{n}" for n in range(25))
    result = rh.against_popularity(Backward().fit(ratings))
    discounts = 1 / np.log2(np.arange(2, 7))
    assert result.table["NDCG"].tolist() == approx([discounts[4], 1, discounts.mean()])
    assert result.table.loc["Most popular"].tolist()[1:] == approx([discounts[4] - 1] * 2)
    assert result.verdict == "The popular list beats ours."


@pytest.mark.parametrize("count, marked", [(19, False), (20, True)])
def test_too_few_favorites_are_not_marked(count, marked):
    result = rh.against_popularity(Backward().fit(one_like_each(f"P{n}" for n in range(count))))
    assert ("too few" not in result.verdict) == marked == (not result.table.empty)


def test_one_newcomer_is_marked_on_the_whole_catalog():
    everyone = rh.movielens()
    model = rh.EASE().fit(everyone.subset(everyone.users[everyone.user_at] != 15))
    table = rh.against_popularity(model, [15], ratings=everyone).table
    assert table["NDCG"]["Random order"] < 0.01 < table["NDCG"]["Our lists"]
    assert table["our lead, at least"].iloc[1] < table["our lead, at most"].iloc[1]


@pytest.mark.parametrize(
    ("popular", "chance", "words"),
    [
        ((0.03, 0.13), (0.03, 0.12), "Our lists beat the popular list."),
        ((0.03, 0.13), (0.006, 0.092), "but not clearly a random order"),
        ((0.03, 0.13), (-0.0002, 0.089), "but not clearly a random order"),
        ((0.001, 0.1), (0.03, 0.12), "cannot tell"),
        ((-0.1, -0.001), (0.03, 0.12), "cannot tell"),
        ((-0.13, -0.03), (0.03, 0.12), "The popular list beats ours."),
    ],
)
def test_a_lead_by_a_hair_is_in_doubt(make_frame, monkeypatch, popular, chance, words):
    intervals = iter([popular, chance])
    monkeypatch.setattr(choosing, "interval", lambda _: next(intervals))
    model = rh.Popularity().fit(rh.Ratings(make_frame(users=60, items=40, filled=0.6)))
    assert words in rh.against_popularity(model).verdict
