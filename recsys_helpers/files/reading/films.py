"""The titles, years and genres of the items."""

from itertools import compress

import pandas as pd

from recsys_helpers.data.text import key
from recsys_helpers.data.titles import YEAR_LAST
from recsys_helpers.files.reading.job import Job, without_emails
from recsys_helpers.files.reading.layouts import ITEM_IDS
from recsys_helpers.files.reading.sources import Files
from recsys_helpers.files.reading.table import Table

GENRE_FLAGS = (  # noqa: SIM905
    "Action Adventure Animation Children's Comedy Crime Documentary Drama Fantasy Film-Noir "
    "Horror Musical Mystery Romance Sci-Fi Thriller War Western"
).split()
# By the ending of the file's name: its separator, and its columns if it has no header.
FORMATS = {
    "item": ("|", ["item", "title", "released", "on video", "address", "unknown", *GENRE_FLAGS]),
    "dat": ("::", ["item", "title", "genres"]),
}


def read_films(files: Files, job: Job) -> pd.DataFrame:
    """A MovieLens file of films, indexed by id."""
    name = files[0][0]
    separator, header = FORMATS.get(name.lower().rpartition(".")[2], (None, None))
    own = Job(name, rows="items", header=True, separator=separator, notes=job.notes)
    table = Table(files, own, header)
    names = ["item" if word in ITEM_IDS else word for word in map(key, table.header)]
    if names.count("item") != 1 or names.count("title") != 1:
        raise table.error("a file of films needs the columns movieId and title.")
    table.read(range(len(names)))
    cells = table.texts.to_numpy()[table.codes]
    films = pd.DataFrame(cells, table.codes.index, names).query("item != ''")
    if "unknown" in films:
        flags = films.iloc[:, -len(GENRE_FLAGS) :].to_numpy() == "1"
        films = films.assign(genres=["|".join(compress(GENRE_FLAGS, row)) for row in flags])
    films = films[films.columns.intersection(["item", "title", "year", "genres"])].drop_duplicates()
    own.refuse(films["item"][films["item"].duplicated()], "the id {} is listed twice. Keep one.")
    job.note(f"Titles and genres come from {name}.")
    return films.set_index("item")


def as_catalog(items: pd.DataFrame) -> pd.DataFrame:
    """In the form of `rh.movielens()`: years apart from titles, and bars between genres."""
    items = items.astype(object).map(without_emails).rename_axis("item")
    if "genres" in items:
        genres = items["genres"].replace("(no genres listed)", "")
        items["genres"] = genres.str.replace(r"\s*,\s*", "|", regex=True)
    items = items.where(items != "")
    if "title" in items:
        dated = items["title"].str.extract(YEAR_LAST).set_axis(["title", "year"], axis=1)
        items = items.assign(title=dated["title"]).combine_first(items).combine_first(dated)
    return items
