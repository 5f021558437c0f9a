"""The reader's own ratings, kept in a CSV file beside the notebooks.

The file has a title and a rating on each line, so that it can be edited by hand. What a chapter
prints or pictures must never depend on it: only the live part of a demo may.
"""

import os
import re
import tempfile
from collections.abc import Mapping
from functools import cache
from itertools import count
from pathlib import Path

import recsys_helpers as rh

PATH = Path("my_ratings.csv")  # in the notebook's working folder
NO_RATINGS = re.compile(rb"(\xef\xbb\xbf)?[\s\",;]*(title[\s\",;]+rating[\s\",;]*)?", re.IGNORECASE)


@cache
def films() -> dict[str, int]:
    """Each film's id by its title and year, the most rated first. Of two alike, that one stands."""
    ratings, found = rh.movielens(), dict[str, int]()
    for item, caption in ratings.catalog.captions[ratings.most_rated(len(ratings.items))].items():
        found.setdefault(caption, int(str(item)))
    return found


def saved(path: str | Path | None = None) -> dict[int, float]:
    """The stars that the reader gave, by MovieLens id. With no file, there are none.

    A file that cannot be understood raises `rh.UnreadableFile`, which names it and the cause.
    """
    path = Path(path or PATH)
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise rh.UnreadableFile(f"{path.name} cannot be opened: {error.strerror}.") from None
    if NO_RATINGS.fullmatch(content):
        return {}
    read = rh.read_ratings(content, name=path.name, scale=rh.movielens().scale)
    if len(read.users) > 1:
        raise rh.UnreadableFile(f"{path.name} needs the headings title and rating, and one person.")
    titles = map(read.catalog.dated, read.item_at)
    return {_film(t, path): stars for t, stars in zip(titles, read.values.tolist(), strict=True)}


def _film(title: str, path: Path) -> int:
    from recsys_helpers.data.labels import UnknownLabel

    catalog = rh.movielens().catalog
    try:
        return films().get(title) or films()[catalog.captions.iloc[catalog.position(title)]]
    except UnknownLabel:
        near = " or ".join(catalog.captions.iloc[catalog.search(title, 2)])
        advice = f"Did you mean {near}?" if near else "Check its spelling."
        raise rh.UnreadableFile(f"{path.name}: which film is “{title}”? {advice}") from None


def update(changes: Mapping[int, float], path: Path) -> dict[int, float]:
    """Change some ratings in the file, all or nothing, and return all of them. 0 removes one.

    The file is read again first, since another chapter or a spreadsheet may have changed it. One
    that was edited may hold more than ratings, such as notes, so a copy of it is kept.
    """
    before = saved(path)
    after = {item: stars for item, stars in {**before, **changes}.items() if stars}
    if path.exists() and (content := path.read_bytes()) != _content(before):
        copies = (path.with_stem(f"{path.stem} (edited {n})") for n in count(1))
        _write(next(c for c in copies if not c.exists() or c.read_bytes() == content), content)
    _write(path, _content(after))
    return after


def _content(stars: Mapping[int, float]) -> bytes:
    import pandas as pd

    from recsys_helpers.files.spreadsheet import csv_bytes

    rows = sorted((rh.movielens().catalog.captions[item], float(stars[item])) for item in stars)
    return csv_bytes(pd.DataFrame(rows, columns=["title", "rating"]))


def _write(path: Path, content: bytes) -> None:
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as folder:
        with (draft := Path(folder, path.name)).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
