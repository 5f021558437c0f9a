"""The layouts that are known, as tables of names. Names are compared by their `column_key`."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from recsys_helpers.data.text import key

SCALE_IN_NAME = re.compile(r"(?:out of|/|\d ?(?:-|–|to)) ?\d+\)?$")
ENDS_IN_ID = re.compile(r"(?:[_ .-](?i:id)|[a-z]I[dD])$")


def column_key(name: str) -> str:
    """'My rating (1-5)', 'my_rating' and 'My rating ★' are all 'myrating'."""
    return key(SCALE_IN_NAME.sub("", name)).strip("★⭐")


def keys(names: str) -> list[str]:
    return [key(name) for name in names.split(",")]


USER_IDS = keys("user, user id, customer id, student id, person id, reviewer id, member id, uid")
PEOPLE = keys(
    "name, user name, person, student, pupil, viewer, customer, reader, listener, rater, who, "
    "your name, what is your name, what's your name, full name, student name, nickname"
)
EMAILS = keys("email, email address, your email, your email address")
ITEM_IDS = keys(
    "item, item id, movie id, film id, book id, product id, song id, track id, business id, isbn, "
    "asin, artist id"
)
# What an item may belong to. These name the item only when nothing finer does.
GROUPS = keys("album, album name, artist, artist name, show, series, artist id")
TITLES = keys(
    "title, film, movie, book, song, track, game, product, film title, movie title, book title, "
    "film name, movie name, song name, track name, anime, joke, recipe, snack"
)
RATINGS = keys("rating, ratings, my rating, your rating, book rating, stars, score, my score")
COUNTS = keys("plays, play count, count, listens, streams, views, clicks, weight, times played")
TIMES = keys(
    "timestamp, time, date, date rated, rated at, unix review time, completion time, Zeitstempel"
)
ROW_IDS = USER_IDS + keys(
    ", id, no, s no, sl no, sr no, number, roll, roll no, roll number, respondent, index"
)
MEASURES = RATINGS + COUNTS + keys("overall, marks")
PERSON_WORDS, ITEM_WORDS = USER_IDS + PEOPLE, ITEM_IDS + TITLES + GROUPS
CORNERS = [*PERSON_WORDS, *ITEM_WORDS, *TIMES, *ROW_IDS, *EMAILS]  # how a header may begin
# These two are matched against a whole folded name. First, a row or column that sums up the others.
TOTAL = re.compile(
    r"\W*((grand|class|group|overall|film|my|\w+'s) )?(totals?|sum|averages?|avg|mean|median|count)"
    r"([ _](points|score|rating|stars))?\W*|(number|no\.?) of (ratings|votes|responses)"
)
# Then a column of a wide table that says something about the row.
ABOUT_THE_ROW = re.compile(
    r"((what is|what's) )?(your |school |birth |release )?(age|year|class|grade|form|section)"
    r"([ _](group|level|of birth|in years)| \(years\))?\W*"
    r"|(how (old|many|often)|(number|no\.?|hours) of|hours (per|a)) (?!stars)[^\]]*"
    r"|(what|which) (year|class|grade) .*\?"
    r"|(points|feedback) - .*|.* \[(score|feedback)\]"  # a form that is set as a quiz
    r"|.*\b(comments?|remarks?|feedback|anything else)\b[^\]]*|(\w+ )?notes\W*"
    rf"|gender|group|period|siblings|start time|(film|movie)s (seen|watched|rated)|{TOTAL.pattern}"
)
# The file of ratings in each edition of MovieLens, and the file of films beside it.
FILM_FILES = {
    "ratings.csv": "movies.csv",
    "rating.csv": "movie.csv",
    "ratings.dat": "movies.dat",
    "u.data": "u.item",
}
ROLES = ("user", "item", "rating", "time", "title", "year", "genres")


class Layout(NamedTuple):
    """A kind of table. One with a rating a row is recognized by having all the columns in `signs`.

    `roles` gives the names that each column may have, the preferred one first. The rest describes
    one file: the `places` of those columns, the `rated` columns with their names, whether they hold
    `counts`, and for a wide table whether a "user" or an "item" is listed `down` the side.
    """

    name: str
    signs: Sequence[str] = ()
    roles: Mapping[str, Sequence[str]] = {}
    scale: tuple[float, float] | None = None
    unrated: tuple[str, ...] = ()
    places: Mapping[str, int] = {}
    rated: Mapping[int, str] = {}
    counts: bool = False
    down: str = ""


def _roles(**names: str) -> dict[str, list[str]]:
    return {role: keys(spellings) for role, spellings in names.items()}


ANY = {
    "rating": RATINGS + COUNTS,
    "time": TIMES,
    "year": keys("year, release year"),
    "genres": keys("genres, genre"),
}
_PLAIN = {"user": PERSON_WORDS + EMAILS, "item": ITEM_IDS, "title": TITLES + GROUPS, **ANY}
LAYOUTS = [
    Layout(
        "a Letterboxd export",
        keys("Letterboxd URI"),
        _roles(title="Name", year="Year", rating="Rating", time="Watched Date, Date", added="Date"),
        scale=(0.5, 5),
    ),
    Layout(
        "an IMDb export",
        keys("Const"),
        _roles(item="Const", title="Title", year="Year", genres="Genres", kind="Title Type")
        | _roles(rating="Your Rating", time="Date Rated", original="Original Title"),
        scale=(1, 10),
    ),
    Layout(
        "a Goodreads export",
        keys("Book Id, My Rating"),
        _roles(item="Book Id", title="Title", year="Original Publication Year, Year Published")
        | _roles(rating="My Rating", time="Date Read, Date Added", added="Date Added"),
        scale=(1, 5),
        unrated=("0",),
    ),
    Layout("MovieLens", keys("userId, movieId"), _PLAIN),
    Layout("one rating a row", [], _PLAIN | {"group": keys("artist, artist name") + GROUPS}),
    Layout("Amazon's reviews", keys("asin"), _PLAIN | _roles(rating="overall")),
    Layout("one rating a row", keys("Name, Year"), {"title": keys("Name"), **ANY}),
]


def recognize(header: Sequence[str], given: Mapping[str, int | None]) -> Layout | None:
    """The first layout with a rating a row that fits. `given` places overrule the names."""
    found = [column_key(name) for name in header]
    for layout in [layout for layout in LAYOUTS if set(layout.signs) <= set(found)]:
        places = {role: at for role, at in given.items() if at is not None}
        for role, names in layout.roles.items():
            free = [None if at in places.values() else name for at, name in enumerate(found)]
            if role not in given and (fitting := [name for name in names if name in free]):
                places[role] = free.index(fitting[0])
        if (at := places.get("rating")) is None:
            continue
        item, title = (found[places[r]] if r in places else None for r in ("item", "title"))
        between = [n for n in range(at) if header[n] and n not in places.values()]
        if item in GROUPS and title not in [None, *GROUPS] and "item" not in given:
            places["group"] = places.pop("item")  # an artist's id beside the track's title
        elif item is title is None:  # perhaps as in user_id, anime_id, rating
            only_an_id = len(between) == 1 and ENDS_IN_ID.search(header[between[0]])
            if "user" not in places or not only_an_id:
                continue
            places["item"] = between[0]
        return layout._replace(places=places, rated={at: ""}, counts=found[at] in COUNTS)
    return None
