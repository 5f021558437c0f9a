"""Tables with one rating a row: MovieLens, personal exports and plain lists."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from recsys_helpers.files.reading.dates import times_in
from recsys_helpers.files.reading.job import Job, shown
from recsys_helpers.files.reading.layouts import COUNTS, LONG, TOTALS, Layout, key
from recsys_helpers.files.reading.names import each, one_spelling, tidy
from recsys_helpers.files.reading.table import Table
from recsys_helpers.files.reading.values import ratings_in
from recsys_helpers.files.reported import some

ONLY_USER = "you"
DETAILS = ["title", "year", "genres", "original"]


class Found(NamedTuple):
    """`frame` is indexed by line, and its users and items are text. `items` is indexed by item."""

    layout: str
    frame: pd.DataFrame
    items: pd.DataFrame | None = None
    scale: tuple[float, float] | None = None
    counts: bool = False


def read_long(table: Table, layout: Layout, places: dict[str, int], job: Job) -> Found:
    names = {role: table.header[at] for role, at in places.items()}
    for name in names.values():
        if [key(other) for other in table.header].count(key(name)) > 1:
            raise job.error(f"two columns are called {shown(name)}. Rename one.", table.header_line)
    job.note(f"Columns: {', '.join(f'{role} is {shown(name)}' for role, name in names.items())}.")
    unused = [name for at, name in enumerate(table.header) if name and at not in places.values()]
    job.left_out_columns(unused, "not needed")

    frame = _rated_rows(_columns(table, places), layout, job)
    counts = key(names["rating"]) in COUNTS
    job.blank = [*job.blank, *layout.unrated]
    frame["rating"] = ratings_in(frame["rating"], job, counts)
    frame = _without(frame, frame["rating"].isna(), "with no rating", job)
    for role in frame.columns.intersection(["user", "item" if "item" in frame else "title"]):
        missing = f"this rating has no {shown(names[role])}. Fill it in, or remove the row."
        job.refuse(frame[role][frame[role] == ""], missing)
    if "time" in frame:
        frame["time"] = times_in(frame["time"], names["time"], job)
    if "item" in frame:
        frame["item"] = one_spelling(frame["item"], "Item", job)
    else:
        frame["title"] = one_spelling(frame["title"], "Item", job)
        frame["item"] = with_years(frame["title"], frame.get("year"))
    if "user" in frame:
        frame["user"] = one_spelling(frame["user"], "Person", job)
    else:
        if layout is LONG and "user" not in job.columns:
            job.refuse(
                frame["item"][frame["item"].duplicated()],
                "{} is rated again, and no column says by whom. Name it, as in "
                f"columns={{'user': {shown((unused or ['Who'])[0])}}}, or pass "
                "columns={'user': None} if these are one person's ratings.",
            )
        frame["user"] = pd.Categorical.from_codes(np.zeros(len(frame), int), pd.Index([ONLY_USER]))
        job.note(f"These are one person's ratings. The user is called {ONLY_USER!r}.")

    details = frame.columns.intersection(DETAILS).tolist()
    items = None
    if details:
        items = frame[["item", *details]].drop_duplicates("item").astype(str).set_index("item")
    return Found(layout.name, frame.drop(columns=details), items, layout.scale, counts)


def with_years(titles: pd.Series, years: pd.Series | None) -> pd.Series:
    """The titles, with the year added to those that two films share."""
    if years is None:
        return titles
    years = years.astype(str).str.extract(r"(\d{4})")[0]
    shared = (years.groupby(titles.to_numpy()).transform("nunique") > 1) & years.notna()
    return titles.astype(str).mask(shared, titles.astype(str) + " (" + years + ")")


def _columns(table: Table, places: dict[str, int]) -> pd.DataFrame:
    """The columns that have a role. Text is stored once for each different value."""
    lines, parts = [], {role: list[Any]() for role in places}
    for chunk in filter(len, table.chunks(inferred=places.get("time"))):
        lines.append(chunk.index)
        for role, at in places.items():
            parts[role].append(chunk[at] if role == "time" else _coded(chunk[at]))
    if not lines:
        raise table.job.error("there are no ratings below the header.", table.header_line)
    frame = pd.DataFrame(index=pd.Index(np.concatenate(lines)))
    for role in places:
        if role == "time":
            frame[role] = pd.concat(parts.pop(role)).to_numpy()
        else:
            frame[role] = each(pd.Series(union_categoricals(parts.pop(role)), frame.index), tidy)
    return frame


def _coded(cells: pd.Series) -> pd.Categorical:
    codes, texts = pd.factorize(cells)
    return pd.Categorical.from_codes(codes, texts.astype(str))


def _rated_rows(frame: pd.DataFrame, layout: Layout, job: Job) -> pd.DataFrame:
    """Without empty rows, rows of totals, and kinds of item that the layout skips."""
    texts = frame.drop(columns="time", errors="ignore")
    frame = frame[(texts != "").any(axis=1)]
    labels = frame[frame.columns.intersection(["user", "item", "title"])]
    unlabeled = frame[(labels == "").any(axis=1) | ("user" not in frame and layout is LONG)]
    totals = unlabeled.index[unlabeled.astype(str).fillna("").map(key).isin(TOTALS).any(axis=1)]
    frame = _without(frame, frame.index.isin(totals), "of totals", job)
    if "kind" in frame:
        kinds = frame.pop("kind").astype(str)
        skipped = kinds.map(key).isin(layout.skipped_kinds)
        frame = _without(frame, skipped, f"of the kind {some(sorted(set(kinds[skipped])))}", job)
    return frame


def _without(frame: pd.DataFrame, rows: pd.Series | np.ndarray, why: str, job: Job) -> pd.DataFrame:
    if rows.all():
        raise job.error("there are no ratings below the header.")
    if rows.any() and "title" in frame:
        why += ": " + some([shown(title) for title in frame["title"][rows].unique()])
    job.left_out(frame.index[rows], why)
    return frame[~rows]
