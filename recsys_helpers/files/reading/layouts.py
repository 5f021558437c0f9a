"""The layouts that are known, as tables of names. Names are compared by their `key`."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple


def key(name: str) -> str:
    """'Book Id', 'book_id' and 'BookID' are all 'bookid'."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c)[0] in "LMN")


def keys(names: str) -> list[str]:
    return [key(name) for name in names.split(",")]


USER_IDS = keys("user, user id, customer id, student id, person id, reviewer id, uid")
PEOPLE = keys("name, user name, person, student, pupil, viewer, customer, reader, rater, who")
EMAILS = keys("email, email address, your email, your email address")
ITEM_IDS = keys("item, item id, movie id, film id, book id, product id, song id, artist id, isbn")
TITLES = keys(
    "title, film, movie, book, song, artist, game, show, product, film title, movie title"
)
RATINGS = keys("rating, ratings, my rating, your rating, book rating, stars, score")
COUNTS = keys("plays, play count, count, listens, views, clicks, weight")
TIMES = keys("timestamp, time, date, date rated, rated at, completion time, Zeitstempel")
YEARS = keys("year, release year")
GENRES = keys("genres, genre")
ROW_IDS = keys("id, no, s no, sl no, sr no, number, roll, roll no, roll number, respondent")
TOTALS = keys("total, totals, grand total, sum, average, avg, mean, median")
NOT_ITEMS = TOTALS + keys("age, class, grade, section, gender, start time, count, total score")
# "Haven't seen it" and its kin. A cell of only punctuation, such as "-", has the empty key.
BLANKS = keys(
    ", na, nan, null, none, unrated, not rated, unseen, not seen, not seen it, not watched, "
    "never seen, never seen it, haven't seen, haven't seen it, have not seen it, "
    "I haven't seen it, haven't watched, haven't watched it, didn't see it, haven't read it"
)
# The file of ratings in each edition of MovieLens, and the file of films beside it.
FILM_FILES = {
    "ratings.csv": "movies.csv",
    "rating.csv": "movie.csv",
    "ratings.dat": "movies.dat",
    "u.data": "u.item",
}
GENRES_100K = (
    "Action|Adventure|Animation|Children's|Comedy|Crime|Documentary|Drama|Fantasy|Film-Noir|"
    "Horror|Musical|Mystery|Romance|Sci-Fi|Thriller|War|Western"
)
ROLES = ("user", "item", "rating", "time", "title", "year", "genres")


class Layout(NamedTuple):
    """A table with one rating a row. It is recognized by having all the columns in `signs`.

    `roles` gives the names that each column may have, the preferred one first.
    """

    name: str
    signs: Sequence[str]
    roles: Mapping[str, Sequence[str]]
    scale: tuple[float, float] | None = None
    unrated: tuple[float, ...] = ()
    skipped_kinds: Sequence[str] = ()


def _roles(**names: str) -> dict[str, list[str]]:
    return {role: keys(spellings) for role, spellings in names.items()}


_ANY = {"rating": RATINGS + COUNTS, "time": TIMES, "year": YEARS, "genres": GENRES}
_ITEMS = {"item": ITEM_IDS, "title": TITLES}
LONG = Layout("one rating a row", [], {"user": USER_IDS + PEOPLE + EMAILS, **_ITEMS, **_ANY})
LAYOUTS = [
    Layout(
        "a Letterboxd export",
        keys("Letterboxd URI"),
        _roles(title="Name", year="Year", rating="Rating", time="Watched Date, Date"),
        scale=(0.5, 5),
    ),
    Layout(
        "an IMDb export",
        keys("Const"),
        _roles(
            item="Const",
            title="Title",
            original="Original Title",
            year="Year",
            genres="Genres",
            rating="Your Rating",
            time="Date Rated",
            kind="Title Type",
        ),
        scale=(1, 10),
        skipped_kinds=keys("TV Episode, Podcast Episode"),
    ),
    Layout(
        "a Goodreads export",
        keys("Book Id, My Rating"),
        _roles(
            item="Book Id",
            title="Title",
            year="Original Publication Year, Year Published",
            rating="My Rating",
            time="Date Read, Date Added",
        ),
        scale=(1, 5),
        unrated=(0,),
    ),
    Layout("MovieLens", keys("userId, movieId"), LONG.roles),
    LONG,
    Layout("one rating a row", keys("Name, Year"), {"title": keys("Name"), **_ANY}),
]


def recognize(
    header: Sequence[str], named: Mapping[str, str | None]
) -> tuple[Layout, dict[str, int]] | None:
    """The first layout that fits, and where its columns stand. `named` overrides the names."""
    found = [key(name) for name in header]
    taken = {role: [] if name is None else [key(name)] for role, name in named.items()}
    free = [None if [name] in taken.values() else name for name in found]
    for layout in LAYOUTS:
        places = {}
        for role, names in {**layout.roles, **taken}.items():
            among: Sequence[str | None] = found if role in taken else free
            if present := [name for name in names if name in among]:
                places[role] = among.index(present[0])
        rated = "rating" in places and ("item" in places or "title" in places)
        if rated and set(layout.signs) <= set(found):
            return layout, places
    return None
