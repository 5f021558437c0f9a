"""Chapter 16's steps with a reader's own file: choosing it, looking at it, and saving the lists."""

import copy
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos import uploads
from recsys_helpers.demos.uploads import EXAMPLE


class Stop(ValueError):
    """Stops Run All, and shows its message with no traceback."""

    def _render_traceback_(self) -> list[str]:
        time.sleep(1)  # Jupyter cancels only the cells that the browser has sent by now
        return [str(self)]


@contextmanager
def short_errors() -> Iterator[None]:
    """Show what is wrong with the reader's file or settings in words alone."""
    try:
        yield
    except (ValueError, LookupError, OSError) as problem:
        raise Stop(problem) from None


def upload_button() -> uploads.Chooser:
    return uploads.Chooser()


def chosen(file: str | Path | None = None, films: bool | None = None) -> uploads.Source:
    """The file to read, and whether it rates films. Without a `file`, it is the one in the menu."""
    if films not in (None, True, False) or (file and films is None):
        raise Stop("Does your file rate films? Set FILMS = True or FILMS = False, with no quotes.")
    source = uploads.Source(Path(file), False) if file else uploads.sources()[uploads.chosen()]
    return source if films is None else source._replace(films=films)


def who_is_in(ratings: Any) -> list[Hashable]:
    """Our people: those who were added to MovieLens, or else all. Stops if none can be served."""
    people = list(getattr(ratings, "added", ratings.users))
    if not people:
        raise Stop(
            "None of these titles was matched in MovieLens. Settle some in CHOICES or, "
            "if they are not films, set FILMS = False."
        )
    if len(ratings.users) == 1:
        raise Stop(
            "One person's ratings cannot make a list without other people's. Add some friends' "
            "ratings to the file or, if these are films, set FILMS = True."
        )
    return people


def save(lists: Any, name: str | Path | None) -> None:
    """Save the lists, but never over another file, and say what was done."""
    whose = counted(lists["user"].nunique(), "list")
    if lists.empty:
        print("There are no lists to save, as everyone has rated every item.")
    elif not name:
        print(f"Made {whose}. To save everyone's, put a file name in SAVE_AS.")
    else:
        path = Path(name).expanduser()
        path = path if path.suffix else path.with_suffix(".csv")
        paths = chain([path], (path.with_stem(f"{path.stem} ({n})") for n in count(2)))
        with short_errors():
            saved = rh.save_csv(lists, next(free for free in paths if not free.exists()))
        print(f"Saved {whose} in {saved}.")


def talking_points(ratings: Any) -> Any:
    """The three best loved items and, where people can disagree, the three most divisive."""
    import pandas as pd

    by_item = ratings.to_frame().groupby("item")["rating"]
    items = by_item.agg(ratings="count", mean="mean", spread="std")
    items.index = pd.Index(ratings.catalog.captions[items.index], name="title")
    items = items[items["ratings"] >= min(5, items["ratings"].max())].dropna(axis=1)
    kinds = {"Best loved": "mean", "Most divisive": "spread"}
    return pd.concat({k: items.nlargest(3, by) for k, by in kinds.items() if by in items}).round(1)


def shuffled(ratings: Any) -> Any:
    """Each person's own ratings, dealt out again at random among the items that they rated."""
    lots, mixed = np.random.default_rng(0).random(len(ratings)), copy.copy(ratings)
    mixed.values = ratings.values[np.lexsort([lots, ratings.user_at])]
    return mixed


def blank_survey(rows: int = 30) -> Any:
    """A sheet with the example's films across the top, and empty rows for a class to fill in."""
    import pandas as pd

    films = pd.read_csv(EXAMPLE).columns.str.extract(r"\[(.+)\]")[0].dropna()
    return pd.DataFrame("", range(rows), ["Name", *films])
