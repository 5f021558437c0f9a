"""Joining ratings to MovieLens, and hiding who gave them."""

import ast
import re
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


@pytest.mark.parametrize(
    ("title", "film"),
    [
        ("Star Wars (1977)", 260),
        ("The Empire Strikes Back (1980)", 1196),
        ("300 (2006)", 51662),
        ("Rocky 2 (1979)", 2409),
        ("Joker (2012)", 103671),
    ],
)
def test_a_year_confirms_a_title_that_is_not_quite_the_same(title, film):
    assert joined({title: 4}).of_user("me")["item"].tolist() == [film]


# What a person wrote, and the films that they may have meant, the likeliest first.
MAYBE = {
    "Joker": [103671],
    "It": [26693],
    "Wonder Woman": [108795],
    "The Lord of the Rings": [4993, 5952, 7153, 2116],
    "Batman: The Dark Knight (2008)": [58559],
    "Shawshank": [318],
    "Jurasic Park": [480],
    "Matrix 2": [6365, 6934],
    "Titanic": [1721, 3404],
    "Toy Story (1997)": [1],
    "Alien (1997)": [1690],
}


@pytest.mark.parametrize("title", MAYBE)
def test_a_doubt_withholds_just_the_films_that_may_be_meant(title):
    both = joined({title: 5, "Jaws": 3})
    assert rated(both, "me") == {"Jaws": 3}
    offered = re.findall(r"\[id (\d+)\]", both.matches.loc[title, "candidates"])
    assert list(map(int, offered)) == MAYBE[title]
    assert both.withheld == {"me": tuple(sorted(MAYBE[title]))}


def test_the_likeliest_film_is_offered_first():
    matches = joined({"Batman: The Dark Knight": 5, "Star Wars": 4}).matches
    assert matches["candidates"].str.extract(r"id (\d+)")[0].tolist() == ["58559", "260"]


def test_another_film_of_a_series_or_a_remake_withholds_nothing():
    assert joined({"Jaws": 3, "Dune (2021)": 5, "Toy Story 4": 4, "Xqzzy": 1}).withheld == {}


def test_a_doubtful_film_is_on_no_list_of_those_who_rated_it():
    text = b"Name,Shawshank,Jaws,Up\nAnn,5,4,3\nBo,,4,3\nCy,5,,\n"
    both = rh.join_movielens(rh.read_ratings(text))
    model, shortlist = rh.Baseline().fit(both), rh.Popularity().fit(both)
    everyone = model.recommend_all(50)

    def offered(person):
        lists = [
            model.recommend(person, 50),
            everyone[everyone["user"] == person],
            rh.explained_lists(model, [person], 20),
            rh.explained_lists(model, [person], 20, shortlist),
            rh.for_group(model, ["Bo", person], 50),
            rh.for_group(model, ["Bo", person], 50, shortlist=shortlist),
        ]
        return {318 in found["item"].tolist() for found in lists}

    assert both.added == ["Ann", "Bo"] and (offered("Ann"), offered("Bo")) == ({False}, {True})
    assert both.with_pseudonyms().withheld == {both.pseudonyms()["Ann"]: (318,)}
    assert joined({"Jaws": 1}, to=both).withheld == {"Ann": (318,)}
    assert rh.join_movielens(rh.read_ratings(text), {"Shawshank": None}).withheld == {}


def test_bare_numbers_are_ids_or_titles_only_when_that_is_said():
    ratings = rh.read_ratings(b"userId,movieId,rating\n1,300,4\n1,1,5\n")
    unsure = rh.join_movielens(ratings)
    assert unsure.added == [] and "by='id'" in repr(unsure) and "by='title'" in repr(unsure)
    assert rated(rh.join_movielens(ratings, by="id"), "Person 1") == {
        "Toy Story": 5,
        "Quiz Show": 4,
    }
    assert rated(rh.join_movielens(ratings, by="title"), "Person 1") == {"300": 4}
    assert rated(joined({"300": 4, "Jaws": 3}), "me") == {"300": 4, "Jaws": 3}


def test_a_choice_about_a_film_that_is_not_there_is_only_noted():
    both = joined({"Jaws": 3}, choose={"Hamlet": 1411})
    assert rated(both, "me") == {"Jaws": 3} and "not used. There is no item" in repr(both)


@pytest.mark.parametrize("given", [[3, 4, 4], [4, 4, 4], [1, 1, 1], [0.5, 2, 5]])
def test_a_guessed_scale_changes_no_rating(given):
    mine = dict(zip(["Jaws", "Up", "Shrek"], given, strict=True))
    saved = pd.DataFrame(mine, ["me"]).to_csv().encode()
    assert rated(joined(mine, scale=None), "me") == mine
    assert rated(rh.join_movielens(rh.read_ratings(saved)), "me") == mine


@pytest.mark.parametrize(("given", "converted"), [("7,4", [3.5, 2]), ("0,5", [0.5, 5])])
def test_ratings_that_do_not_fit_need_their_scale_stated(given, converted):
    saved = f"Name,Jaws,Up\nme,{given}\n".encode()
    with pytest.raises(ValueError, match="as in scale=") as caught:
        rh.join_movielens(rh.read_ratings(saved))
    scale = ast.literal_eval(re.search(r"scale=(.*)\.", str(caught.value))[1])
    both = rh.join_movielens(rh.read_ratings(saved, scale=scale))
    assert rated(both, "me") == dict(zip(["Jaws", "Up"], converted, strict=True))


def test_no_scale_is_needed_when_nothing_matches():
    assert joined({"Xqzzy": 70, "Zqxxy": 20}, scale=None).added == []


def test_choose_settles_a_match():
    choose = {"Hamlet": "Hamlet (1996)", "Jurasic Park": 480, "Jaws": None}
    both = joined({"Hamlet": 4, "Jurasic Park": 2, "Jaws": 3}, choose=choose)
    assert both.of_user("me")["item"].tolist() == [1411, 480]


@pytest.mark.parametrize(
    ("scale", "given", "converted"),
    [((1, 10), 7, 3.5), ((1, 5), 4, 4), ((0, 5), 4, 4), ((-10, 10), -10, 0.5)],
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
    assert nothing.added == [] and "no matched film: 'me'" in repr(nothing)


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


@pytest.mark.parametrize(
    "text, kept",
    [
        ("Name,Jaws,Up\nAsha,5,4\nAsha,3,\nO'Neil,,\nBruno,1,2", "The same name twice"),
        ("user,title,rating\nAsha,Up,5\nASHA,Jaws,4\nO'Neil,Xqzzy,2\nBruno,Up,1", "1 spelling"),
        ("Film,Asha,O'Neil,Bruno\nJaws,5,,1\nUp,4,,2\nXqzzy,1,2,3", "Rows are items"),
    ],
)
def test_with_pseudonyms_the_summary_stays_and_holds_no_name(text, kept):
    ratings = rh.read_ratings(text.encode(), name="Bruno as host.csv")
    hidden, both = ratings.with_pseudonyms(), rh.join_movielens(ratings).with_pseudonyms()
    assert len(hidden.notes) == len(ratings.notes)
    assert kept in repr(hidden) and "Scale: 1 to 5" in repr(hidden) and "Matched: 2" in repr(both)
    assert not any(name in f"{hidden} {both}".lower() for name in ["asha", "neil", "bruno"])


def test_one_person_is_not_plural():
    ratings = rh.read_ratings(b"title,rating\nJaws,4")
    assert "by 1 user of 1 item " in repr(ratings)
    assert "by 1 person." in repr(rh.join_movielens(ratings))
