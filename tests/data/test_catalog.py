"""Finding an item by its id or its title."""

import numpy as np
import pandas as pd
import pytest

import recsys_helpers as rh
from recsys_helpers.data.catalog import Catalog
from recsys_helpers.data.labels import UnknownLabel


def catalog_of(**columns):
    details = pd.DataFrame(columns)
    return Catalog(details.index.rename("item"), details)


@pytest.fixture
def films():
    return rh.movielens().catalog


@pytest.mark.parametrize(
    ("asked", "item"),
    [
        (2571, 2571),
        (np.int32(2571), 2571),
        ("Matrix, The", 2571),
        ("The Matrix", 2571),
        ("  the MATRIX ", 2571),
        ("The Matrix (1999)", 2571),
        ("Amélie", 4973),
        ("Se7en", 47),
        ("Seven", 47),
        ("Hamlet (1996)", 1411),
        ("500 Days of Summer", 69757),
        ("300", 51662),
        (300, 300),
    ],
)
def test_ways_to_name_a_film(films, asked, item):
    assert films.labels[films.position(asked)] == item


def test_every_title_finds_its_film_unless_it_is_shared(films):
    for at, title in enumerate(films.table["title"]):
        try:
            assert films.position(title) == at
        except UnknownLabel as error:
            assert f"[id {films.labels[at]}]" in str(error)


@pytest.mark.parametrize(("asked", "count"), [("Hamlet", 6), ("Hamlet (2000)", 2)])
def test_an_ambiguous_title_lists_every_match(films, asked, count):
    with pytest.raises(UnknownLabel, match="could mean") as error:
        films.position(asked)
    assert str(error.value).count("[id ") == count


@pytest.mark.parametrize("asked", ["The Matrx", "Matrix", "The Matrix (1998)", "2571"])
def test_a_near_miss_suggests_the_film(films, asked):
    with pytest.raises(UnknownLabel, match=r"Did you mean Matrix, The \(1999\) \[id 2571\]"):
        films.position(asked)


def test_names_that_find_nothing(films):
    with pytest.raises(UnknownLabel, match="Check its spelling"):
        films.position("qqqqqqqqqq")
    with pytest.raises(UnknownLabel, match="no item -1"):
        films.position(-1)
    with pytest.raises(TypeError, match="one item"):
        films.position([1, 2])


def test_short_names():
    names = {
        "Matrix, The": "The Matrix",
        "Avventura, L' (Adventure, The)": "L'Avventura",
        "Seven (a.k.a. Se7en) (1995)": "Seven",
        "You Are (Not) Alone": "You Are (Not) Alone",
        "I, Robot": "I, Robot",
    }
    assert catalog_of(title=list(names)).names.tolist() == list(names.values())


def test_titles_in_other_scripts_keep_their_vowels():
    catalog = catalog_of(title=["दिल", "दाल", "?", "!"])
    assert [catalog.position(title) for title in ["दिल", "दाल", "?", "!"]] == [0, 1, 2, 3]


def test_a_year_inside_the_title():
    catalog = catalog_of(title=["Matrix, The (1999)", "Heat (1995)", "Heat (1972)"])
    assert catalog.position("The Matrix") == catalog.position("The Matrix (1999)") == 0
    assert catalog.position("Heat (1972)") == 2
    with pytest.raises(UnknownLabel, match=r"Heat \(1995\) \[id 1\] or Heat \(1972\) \[id 2\]"):
        catalog.position("Heat")


def test_forms_of_year():
    years = [1999, 1999.0, "1999", "1999-2007", pd.Timestamp("1999-03-31"), "n/a", None]
    assert catalog_of(year=years).table["year"].fillna(0).tolist() == [1999] * 5 + [0, 0]


def test_forms_of_genres():
    forms = ["a|b", " a | b ", ["a", "b"], ("b", "a"), {"a", "b"}, np.array(["a", "b"]), "", None]
    genres = catalog_of(genres=forms).genres
    assert genres.to_dict("list") == {"a": [1] * 6 + [0, 0], "b": [1] * 6 + [0, 0]}


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Lord of the Rings Two Towers", [5952]),
        ("star wars", [260, 1196, 1210]),
        ("towers two", [5952]),
        ("incep", [79132]),
        ("toy st", [1, 3114]),
        ("spiderman", [5349, 8636]),
        ("godfather 2", [1221]),
        ("shawshenk redemtion", [318]),
        ("AMÉLIE", [4973]),
        ("titanic", [1721, 3404]),
        ("titanic 1953", [3404, 1721]),
        ("Titanic (1953)", [3404, 1721]),
        ("2001", [924]),
    ],
)
def test_loosely_typed_words_find_the_film(films, typed, first):
    assert films.labels[films.search(typed, len(first))].tolist() == first


@pytest.mark.parametrize("typed", ["", "  ", "qqqqqqqq", "(?[*"])
def test_a_search_may_find_nothing(films, typed):
    assert films.search(typed, 5) == []


def test_a_search_gives_as_many_as_are_asked_for(films):
    found = films.search("love", 50)
    assert len(set(found)) == 50 and films.table["title"].iloc[found].str.contains("Love").all()


def test_a_title_with_a_letter_missing_is_still_found(films):
    random = np.random.default_rng(0)
    long = np.flatnonzero(films.names.str.len() > 14)
    for at in random.choice(long, 40):
        name = films.names.iloc[at]
        gap = random.integers(len(name))
        assert at in films.search(name[:gap] + name[gap + 1 :], 5)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Toy Story (1995)", "Toy Story 3 (2010)", True),
        ("Godfather, The", "The Godfather: Part II", True),
        ("Harry Potter and the Goblet of Fire", "HARRY POTTER and the Chamber of Secrets", True),
        ("Kill Bill: Vol. 1", "Kill Bill: Vol. 2", True),
        ("300", "300: Rise of an Empire", True),
        ("धूम", "धूम 2", True),
        ("Star Wars", "Star Trek", False),
        ("Night of the Hunter, The", "Night of the Living Dead", False),
        ("1984", "2012", False),
        ("🍕", "🍔", False),
    ],
)
def test_titles_that_begin_alike_are_one_series(first, second, same):
    catalog = Catalog(pd.Index([1, 2]), pd.DataFrame({"title": [first, second]}, [1, 2]))
    assert (catalog.series[0] == catalog.series[1]) == same
