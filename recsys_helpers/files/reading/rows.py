"""From the cells of a table, once its layout is known, to one rating a row."""

import numpy as np
import pandas as pd

from recsys_helpers.data.text import folded
from recsys_helpers.files.reading.job import IF_LONG, Job, shown
from recsys_helpers.files.reading.layouts import GROUPS, TOTAL, Layout, column_key
from recsys_helpers.files.reading.names import one_spelling, qualified, told_apart
from recsys_helpers.files.reading.scale import ratings_in
from recsys_helpers.files.reading.table import Table
from recsys_helpers.files.reading.values import times_in

ONLY_USER = "you"
NO_ONE = "this row has no name, and may hold totals, averages or years. Name it, or remove it."
EPISODES = ["TV Episode", "tvEpisode", "Podcast Episode", "podcastEpisode"]


def rated_rows(table: Table, layout: Layout) -> pd.DataFrame:
    """A column for each role, indexed by line. Users and items are still text."""
    job = table.job
    roles = {role: table.column(at) for role, at in layout.places.items()}
    frame = pd.DataFrame(roles, table.codes.index, copy=False)
    labels = frame.filter(["user", "item", "title"])
    if layout.down:
        labels = labels.assign(first=table.column(0))
    elif "user" in frame or layout.signs:  # a total lacks a label, but a film may be called Sum
        labels = labels[(labels == "").any(axis=1)]
    totals = labels.astype(str).map(folded).map(TOTAL.fullmatch).notna().any(axis=1)
    frame = job.without(frame, labels.index[totals], "of totals")
    if "kind" in frame:
        episodes = frame.index[frame["kind"].isin(EPISODES)]
        frame = job.without(frame, episodes, "of the kind TV Episode")
    if layout.down and "email" in frame:
        frame = _latest_answers(frame, table, layout)
    values = ratings_in(table, frame.index, layout)
    unrated = np.isnan(values).all(axis=1)
    frame = job.without(frame, frame.index[unrated], "with no rating")
    if layout.down:
        return _from_wide(frame, values[~unrated], layout, job)
    frame["rating"] = pd.Series(values[~unrated, 0], frame.index, copy=False)
    return _from_long(frame, table, layout)


def _from_long(frame: pd.DataFrame, table: Table, layout: Layout) -> pd.DataFrame:
    job, places = table.job, layout.places
    names = {role: table.header[at] for role, at in places.items()}
    job.note(f"Columns: {', '.join(f'{role} is {shown(name)}' for role, name in names.items())}.")
    item = "item" if "item" in frame else "title"
    for role in frame.columns.intersection(["user", item]):
        missing = f"this rating has no {shown(names[role])}. Fill it in, or remove the row."
        job.refuse(frame[role][frame[role] == ""], missing)
        frame[role] = one_spelling(frame[role], role, job)
    if "added" in frame:  # the day on which it was logged stands in for an unknown day
        frame["time"] = frame["time"].astype(object).fillna(frame["added"].astype(str))
    if "time" in frame:
        frame["time"] = times_in(frame["time"], table.to_ignore(places["time"]), job)
    if "item" not in frame:
        frame["item"] = qualified(frame)
    if "user" not in frame:
        frame["user"] = pd.Series(ONLY_USER, frame.index, "category")
        job.note(f"These are one person's ratings. The user is called {ONLY_USER!r}.")
    # A repeat may only mean that a column which tells the rows apart was not recognized.
    spare = [table.called(at) for at in table.unused(layout) if at not in table.ignored]
    doubts = {"user": "user" not in places, item: column_key(names[item]) in GROUPS and spare}
    for role, doubt in doubts.items():
        if doubt and not layout.signs and role not in job.columns:
            job.refuse(
                frame["item"][frame.duplicated(["user", "item"])],
                f"{{}} is rated again. If another column holds the {role}, name it, as in "
                f"columns={ {**job.columns, role: next(iter(spare), 'Who')} }. If not, pass "
                f"columns={ {**job.columns, role: names.get(role)} }.",
            )
    return frame


def _from_wide(frame: pd.DataFrame, values: np.ndarray, layout: Layout, job: Job) -> pd.DataFrame:
    down, across = layout.down, "item" if layout.down == "user" else "user"
    if "title" in frame:
        names = qualified(frame).astype(str)
        job.refuse(names[names == ""], "this row has no title. Fill it in, or remove the row.")
    elif "user" not in frame:
        job.note("No column has names, so the rows are numbered from 1.")
        names = pd.Series(np.arange(1, len(frame) + 1), frame.index).astype(str)
    else:
        names = frame["user"].astype(str)
        if (nameless := names == "").any():
            rows = pd.DataFrame(values, frame.index)
            far = rows.min(axis=1) > np.maximum(rows[~nameless].max().max(), 10)
            means = ~(abs(rows - rows.mean()) > 0.05).any(axis=1) & (rows % 1 > 0).any(axis=1)
            job.refuse(names[nameless & (far | means) & ~nameless.all()], NO_ONE)
            job.note("A row with no name is called after its line, as in 'Line 7'.")
            names = names.mask(nameless, "Line " + names.index.to_series().astype(str))
    if not job.rows and names.duplicated().sum() > max(2, len(names) / 3):
        cause = f"{{}} is one of many names that repeat. {IF_LONG} Otherwise say what a row is, "
        job.refuse(names[names.duplicated()], cause + "with rows='users' or rows='items'.")
    job.note(f"Rows are {down}s; rows='{across}s' turns the table round.")
    row, column = np.nonzero(~np.isnan(values))
    frame = frame.filter(["year", "genres"]).iloc[row].assign(rating=values[row, column])
    for role, at, labels in [(down, row, [*names]), (across, column, [*layout.rated.values()])]:
        frame[role] = pd.Categorical.from_codes(at, told_apart(labels, role, job))
    return frame


def _latest_answers(frame: pd.DataFrame, table: Table, layout: Layout) -> pd.DataFrame:
    """Only the later answer from each address: by its time, or else by its place in the file."""
    job, addresses = table.job, frame["email"].astype(str).map(folded)
    job.note("E-mail addresses only tell people apart, and are not kept.")
    addresses = addresses[addresses.str.contains("@")]
    if "time" in frame and addresses.duplicated().any():
        cells = frame["time"][addresses.index].astype(str)
        times = times_in(cells, table.to_ignore(layout.places["time"]), job)
        addresses = addresses[times.sort_values(kind="stable", na_position="first").index]
    earlier = addresses.index[addresses.duplicated(keep="last")].sort_values()
    return job.without(frame, earlier, "replaced by a later answer from the same e-mail address")
