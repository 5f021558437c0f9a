"""Joining ratings to MovieLens, and hiding who gave them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import recsys_helpers as rh

FILES = Path(__file__).parent / "samples"


def joined(ratings, user="me", scale=(0.5, 5), **arguments):
    table = pd.DataFrame(ratings, index=[user])
    return rh.join_movielens(rh.Ratings.from_table(table, scale=scale), **arguments)


def rated(ratings, user):
    return ratings.of_user(user).set_index("title")["rating"].to_dict()


def test_a_diary_joins_by_title_and_year():
    both = rh.join_movielens(rh.read_ratings(FILES / "letterboxd_diary.csv"))
    assert both.matches["match"].to_dict() == {
        "1917": None,
        "Amélie": "Amelie (Fabuleux destin d'Amélie Poulain, Le) (2001)",
        "Hamlet": "Hamlet (1996)",
        "The Matrix": "Matrix, The (1999)",
    }
    assert both.added == ["you"] and len(both) == len(rh.movielens()) + 3
    assert "Unmatched, and left out: '1917 (2019)'" in repr(both)
    theirs = both.subset(both.user_at < len(rh.movielens().users))
    assert theirs.to_frame().equals(rh.movielens().to_frame().astype({"user": object}))


def test_titles_as_people_write_them():
    titles = {
        "the matrix": 2571,
        "Le Fabuleux Destin d'Amélie Poulain": 4973,
        "Se7en": 47,
        "Godfather (1972)": 858,
        "The Good, the Bad & the Ugly": 1201,
    }
    assert joined(dict.fromkeys(titles, 4)).matches["movielens_id"].to_dict() == titles


def test_an_export_may_match_by_its_original_title():
    text = "Const,Your Rating,Title,Original Title,Year\ntt1,8,Die Verurteilten,"
    both = rh.join_movielens(rh.read_ratings(f"{text}The Shawshank Redemption,1994".encode()))
    assert rated(both, "you") == {"Shawshank Redemption, The": 4}


def test_a_doubtful_match_is_listed_and_not_guessed():
    doubts = {
        "Hamlet": "Hamlet (1996)",
        "Hamlet (2000)": "Hamlet (2000)",
        "Toy Story (1997)": "Toy Story (1995)",
        "Jurasic Park": "Jurassic Park (1993)",
        "Star Wars": "A New Hope",
    }
    both = joined({**dict.fromkeys(doubts, 4), "Jaws": 3, "Dune (2021)": 5})
    assert rated(both, "me") == {"Jaws": 3}
    assert both.matches.loc["Dune (2021)", "status"] == "unmatched"
    for title, candidate in doubts.items():
        assert both.matches.loc[title, "status"] == "doubtful"
        assert candidate in both.matches.loc[title, "candidates"] and candidate in repr(both)


def test_choose_settles_a_match():
    choose = {"Hamlet": "Hamlet (1996)", "Jurasic Park": 480, "Jaws": None}
    both = joined({"Hamlet": 4, "Jurasic Park": 2, "Jaws": 3}, choose=choose)
    assert both.of_user("me")["item"].tolist() == [1411, 480]


@pytest.mark.parametrize(
    ("scale", "given", "converted"), [((1, 10), 7, 3.5), ((1, 5), 4, 4), ((-10, 10), -10, 0.5)]
)
def test_the_scale_is_converted(scale, given, converted):
    assert rated(joined({"Jaws": given}, scale=scale), "me") == {"Jaws": pytest.approx(converted)}


@pytest.mark.parametrize(("user", "name"), [(1, "Person 1"), ("1", "1 (new)")])
def test_newcomers_stay_apart_from_movielens_users(user, name):
    both = joined({"Jaws": 5}, user)
    assert both.added == [name] and rated(both, name) == {"Jaws": 5}
    assert rated(both, 1) == rated(rh.movielens(), 1)


def test_what_is_merged_or_lost_is_reported():
    assert "Merged: two titles are Jaws (1975)" in repr(joined({"Jaws": 5, "Jaws (1975)": 4}))
    nothing = joined({"Xqzzy": 5})
    assert nothing.added == [] and "no matched film: me" in repr(nothing)


def test_every_model_fits_a_joined_table(model_class, small):
    both = joined({"Film 501": 5, "Film 504": 1, "Film 510": 4}, to=small)
    model = model_class().fit(both)
    assert len(model.recommend("me", n=5)) == 5
    assert np.isfinite(model.predict(["me", 100], [502, 502])).all()


def test_pseudonyms_keep_the_ratings_and_hide_the_names():
    ratings = rh.read_ratings(b"Name,Up,Jaws\nAsha,4,1\nAsha,2,5\nDev,3,\n")
    hidden, key = ratings.with_pseudonyms(), ratings.pseudonyms()
    assert hidden.users.tolist() == ["Viewer 1", "Viewer 2", "Viewer 3"]
    assert all(rated(hidden, key[name]) == rated(ratings, name) for name in ratings.users)
    assert "Asha" in repr(ratings) and "Asha" not in repr(hidden)


def test_the_seed_and_the_names_do_not_give_the_pseudonyms_away(small):
    key = small.pseudonyms(seed=1)
    assert key.equals(small.pseudonyms(seed=1)) and not key.is_monotonic_increasing
    assert not key.equals(small.pseudonyms(seed=2))
    assert not key.equals(small.subset(np.arange(len(small)) > 0).pseudonyms(seed=1))


def test_after_a_join_only_the_added_people_get_pseudonyms():
    hidden = joined({"Jaws": 5}, "Asha").with_pseudonyms()
    assert hidden.added == ["Viewer 1"] and rated(hidden, "Viewer 1") == {"Jaws": 5}
    assert rated(hidden, 7) == rated(rh.movielens(), 7) and "Asha" not in repr(hidden)
