"""`read_ratings`: from a file, a folder, a zip or an upload to `Ratings`."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from recsys_helpers.files.reading.films import as_catalog, read_films
from recsys_helpers.files.reading.job import Job, shown, without_emails
from recsys_helpers.files.reading.layouts import ROLES, recognize
from recsys_helpers.files.reading.long import Found, read_long
from recsys_helpers.files.reading.names import are_numbers, as_number, each
from recsys_helpers.files.reading.sources import Source, find_files, name_of
from recsys_helpers.files.reading.table import Table
from recsys_helpers.files.reading.values import find_scale
from recsys_helpers.files.reading.wide import read_wide
from recsys_helpers.files.reported import ReportedRatings, counted, some
from recsys_helpers.formulas.checks import number, one_of


def read_ratings(
    path: Source,
    *,
    name: str | None = None,
    scale: tuple[float, float] | None = None,
    blank: str | float | Iterable[str | float] = (),
    words: Mapping[str, float] | None = None,
    rows: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    ignore: str | Iterable[str] = (),
    separator: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    part: str | None = None,
) -> ReportedRatings:
    """Read a table of ratings, a form's responses, a personal export or MovieLens.

    `path` is a file, a folder or a zip, or an upload: bytes or a binary file object. The result
    displays what was read, and what was left out or merged. Most files need no other argument,
    and an error names the one that would help.

    name       what to call an upload in messages
    scale      the lowest and highest possible rating, such as (1, 5)
    blank      numbers or words that mean unrated, such as [99, "skip"]
    words      words that stand for ratings, such as {"Loved it": 5}
    rows       "users" or "items": the table is wide, and this is what its rows are
    columns    the column for any of user, item, rating, time, title, year and genres
    ignore     columns to leave out
    separator  what stands between the cells, such as ";"
    decimal    "." or ",", for numbers such as 1,234
    dayfirst   whether 03/04/2026 is the third of April
    part       the file to read in a folder or zip, or the sheet in a workbook
    """
    if separator is not None and separator != "::" and len(separator.encode()) != 1:
        raise ValueError(f"separator must be one character or '::', but it is {separator!r}.")
    job = Job(
        name or name_of(path),
        scale=scale,
        blank=_listed(blank),
        words={str(word): number("Each of words", n) for word, n in (words or {}).items()},
        rows=rows and one_of("rows", rows, ["users", "items"]),
        columns={one_of("Each key of columns", r, ROLES): n for r, n in (columns or {}).items()},
        ignore=[str(column) for column in _listed(ignore)],
        decimal=decimal and one_of("decimal", decimal, [".", ","]),
        dayfirst=dayfirst,
        part=part,
    )
    file, films = find_files(path, job)
    found = _read_table(Table(file, job, separator), job)
    if films and found.items is None and all(map(str.isalnum, found.frame["item"].unique())):
        found = found._replace(items=read_films(films, job))
    elif films:
        job.note(f"Not read: {films.name}, as the ratings do not go by its ids.")
    return _assemble(found, job)


def _listed(given: Any) -> list[Any]:
    return list(given) if pd.api.types.is_list_like(given) else [given]


def _read_table(table: Table, job: Job) -> Found:
    for name in filter(None, job.columns.values()):
        table.place(name)
    ignored = [table.place(name) for name in job.ignore]
    header = ["" if at in ignored else name for at, name in enumerate(table.header)]
    known = None if job.rows else recognize(header, job.columns)
    return read_long(table, *known, job) if known else read_wide(table, job)


def _assemble(found: Found, job: Job) -> ReportedRatings:
    frame, items = found.frame, found.items
    if frame.empty:
        raise job.error("there are no ratings below the header.")
    scale = find_scale(frame["rating"], found.scale, found.counts, job)
    rated = pd.Index(frame["item"].unique().tolist())
    if items is not None:
        items = as_catalog(items)
        untitled = rated.difference(items.index)
        if len(untitled):
            job.note(f"No title for {counted(len(untitled), 'item')}: {some(untitled.tolist())}.")
            items = items.reindex(items.index.append(untitled))
    titled = items is not None and "title" in items and items["title"].isin(rated).all()
    if not titled and are_numbers(rated if items is None else items.index):
        frame["item"] = each(frame["item"], as_number)
        items = None if items is None else items.rename(index=as_number)
    if are_numbers(frame["user"].unique()):
        frame["user"] = each(frame["user"], as_number)

    with warnings.catch_warnings(action="ignore", category=UserWarning):  # repeats get a note
        ratings = ReportedRatings(
            frame, None if items is None else items.rename_axis("item"), scale
        )
    if ratings.repeats:
        again = frame[frame.duplicated(["user", "item"])]
        listed = [f"{shown(item)} on line {line}" for line, item in again["item"][:6].items()]
        job.note(
            f"Merged: {counted(ratings.repeats, 'repeated rating')}, such as {some(listed)}. "
            f"The later {'time' if 'time' in frame else 'line'} counts."
        )
    if items is not None and "original" in items:
        ratings.original_titles = items["original"].dropna().to_dict()
    ratings.notes = (without_emails(f"Read {job.file} as {found.layout}."), *job.notes)
    return ratings
