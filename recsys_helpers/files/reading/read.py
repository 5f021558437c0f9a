"""`read_ratings`: from bytes to a table, from the table to its layout, and so to `Ratings`."""

import math
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from recsys_helpers.data.cleaning import checked_scale
from recsys_helpers.data.text import counted, folded, key
from recsys_helpers.files.reading.films import as_catalog, read_films
from recsys_helpers.files.reading.job import Column, Job, shown, without_emails
from recsys_helpers.files.reading.layouts import ROLES, Layout, recognize
from recsys_helpers.files.reading.names import are_numbers, as_number, each
from recsys_helpers.files.reading.rows import rated_rows
from recsys_helpers.files.reading.scale import find_scale
from recsys_helpers.files.reading.sources import Source, find_files
from recsys_helpers.files.reading.table import Table
from recsys_helpers.files.reading.wide import Wide
from recsys_helpers.files.reported import ReportedRatings, some
from recsys_helpers.formulas.checks import number, one_of


def read_ratings(
    path: Source,
    *,
    name: str | None = None,
    scale: tuple[float, float] | None = None,
    blank: str | float | Iterable[str | float] = (),
    words: Mapping[str, float] | None = None,
    rows: str | None = None,
    columns: Mapping[str, Column | None] | None = None,
    ignore: Column | Iterable[Column] = (),
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    part: str | None = None,
) -> ReportedRatings:
    """Read a table of ratings, a form's responses, a personal export or MovieLens.

    `path` is a file, a folder or a zip, or an upload: bytes or a binary file object. The result
    displays what was read, and what was left out or merged. Most files need no other argument,
    and an error names the one that would help. A column is a name, or a position counted from 1.

    name       what to call an upload in messages
    scale      the lowest and highest possible rating, such as (1, 5)
    blank      numbers or words that mean unrated, such as [99, "skip"]
    words      words that stand for ratings, such as {"Loved it": 5}
    rows       "users" or "items": the table is wide, and this is what its rows are
    columns    the column for any of user, item, rating, time, title, year and genres
    ignore     columns to leave out
    header     whether the table's first row names its columns
    separator  what stands between the cells, such as ";"
    decimal    "." or ",", for numbers such as 1,234
    dayfirst   whether 03/04/2026 is the third of April
    part       the file to read in a folder or zip, or the sheet in a workbook
    """
    if separator is not None and separator != "::" and len(separator.encode()) != 1:
        raise ValueError(f"separator must be one character or '::', but it is {separator!r}.")
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header must be True or False, but it is {header!r}.")
    meanings = {str(word): number("Each of words", n) for word, n in (words or {}).items()}
    meanings |= {b if isinstance(b, str) else f"{b:.15g}": math.nan for b in _listed(blank)}
    job = Job(
        name or _name_of(path),
        scale=None if scale is None else checked_scale(np.array([]), scale),
        words={folded(word): value for word, value in meanings.items()},
        rows=rows and one_of("rows", rows, ["users", "items"]),
        columns={one_of("Each key of columns", r, ROLES): n for r, n in (columns or {}).items()},
        ignore=_listed(ignore),
        header=header,
        separator=separator,
        decimal=decimal and one_of("decimal", decimal, [".", ","]),
        dayfirst=dayfirst,
        part=part,
    )
    files = find_files(path, job)
    table = Table(files, job)
    layout = _read_cells(table)
    frame = rated_rows(table, layout)
    del table  # a large file's cells are not needed again
    items = None
    if details := frame.columns.intersection(["title", "year", "genres", "original"]).tolist():
        items = frame[["item", *details]].drop_duplicates("item").astype(str).set_index("item")
    if files and items is None and all(map(str.isalnum, frame["item"].unique())):
        items = read_films(files, job)
    elif files:
        job.note(f"Not read: {files[0][0]}, as the ratings do not go by its ids.")
    return _as_ratings(frame, None if items is None else as_catalog(items), layout, job)


def _read_cells(table: Table) -> Layout:
    """Read the columns that the table's layout needs, and return that layout."""
    job = table.job
    names = ["" if at in table.ignored else name for at, name in enumerate(table.header)]
    if layout := None if job.rows else recognize(names, table.given):
        used = [key(names[at]) for role, at in layout.places.items() if role not in job.columns]
        for at in [at for at in table.unused(layout) if key(names[at]) in used]:
            cause = f"two columns are called {shown(names[at])}."
            raise table.error(f"{cause} Rename one, or pass {table.to_ignore(at)}.")
        job.words |= dict.fromkeys(layout.unrated, math.nan)
        table.read(layout.places.values(), layout.places.get("time"))
    else:
        table.read(range(len(names)))
        layout = Wide(table).layout()
    unused = [shown(table.header[at]) for at in table.unused(layout)]
    job.note_any(unused, "Left out: {}.", "column", most=20)
    return layout


def _name_of(source: Source) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return Path(name).absolute().name if isinstance(name, str | os.PathLike) else "the upload"


def _listed(given: Any) -> list[Any]:
    return list(given) if pd.api.types.is_list_like(given) else [given] * (given is not None)


def _as_ratings(
    frame: pd.DataFrame, items: pd.DataFrame | None, layout: Layout, job: Job
) -> ReportedRatings:
    rated = pd.Index(frame["item"].unique().tolist())
    if items is not None and len(untitled := rated.difference(items.index)):
        job.note(f"No title for {counted(len(untitled), 'item')}: {some(untitled.tolist())}.")
        items = items.reindex(items.index.append(untitled))
    titled = items is not None and "title" in items and items["title"].isin(rated).all()
    if not titled and are_numbers(rated if items is None else items.index):
        frame["item"] = each(frame["item"], as_number)
        items = None if items is None else items.rename(index=as_number)
    if are_numbers(frame["user"].unique()):
        frame["user"] = each(frame["user"], as_number)
    if layout.counts:
        pairs = frame.groupby(["user", "item"], observed=True, sort=False)
        frame["rating"] = pairs["rating"].transform("sum")
    scale = find_scale(frame["rating"], layout, job)

    with warnings.catch_warnings(action="ignore", category=UserWarning):  # repeats get a note
        ratings = ReportedRatings(frame, items, scale)
    if ratings.repeats:
        again = frame["item"][frame.duplicated(["user", "item"])].head(6)
        listed = some([f"{shown(item)} on line {line}" for line, item in again.items()])
        later = f"The later {'time' if 'time' in frame else 'line'} counts."
        rule = "They are added up." if layout.counts else later
        job.note(f"Merged: {counted(ratings.repeats, 'repeated rating')}, such as {listed}. {rule}")
    if items is not None and "original" in items:
        ratings.original_titles = items["original"].dropna().to_dict()
    ratings.scale_is_judged = not (job.scale or layout.scale)
    ratings.notes = (without_emails(f"Read {job.file} as {layout.name}."), *job.notes)
    return ratings
