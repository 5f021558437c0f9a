"""Tables with a row for each person and a column for each item, or the other way round."""

import math
import re

import numpy as np
import pandas as pd

from recsys_helpers.files.reading import layouts
from recsys_helpers.files.reading.dates import times_in
from recsys_helpers.files.reading.job import EMAIL, Job, shown
from recsys_helpers.files.reading.layouts import key
from recsys_helpers.files.reading.long import Found, with_years
from recsys_helpers.files.reading.names import are_numbers, each, tidy, told_apart
from recsys_helpers.files.reading.table import Table
from recsys_helpers.files.reading.values import ratings_in, value_of

GRID_QUESTION = re.compile(r"[^\[]*\[(.+)\]")
ASKS_NAME = re.compile(r"\b(?:nick|first ?|sur)?name\b|\bnom(?:bre)?\b|नाम", re.IGNORECASE)
ASKS_COMMENT = re.compile(r"comment|remark|feedback|\bnotes\b|anything else|\?$", re.IGNORECASE)
ITEM_WORDS = layouts.TITLES + layouts.ITEM_IDS
PERSON_WORDS = layouts.PEOPLE + layouts.USER_IDS
NAME_THE_COLUMNS = (
    "If each row is one rating, name the columns, as in "
    "columns={'user': 'Who', 'item': 'What', 'rating': 'Stars'}."
)


def read_wide(table: Table, job: Job) -> Found:
    sheet = Sheet(table, job)
    by_item = job.rows == "items" or (not job.rows and sheet.corner_names_items())
    time = None if by_item else sheet.take(layouts.TIMES)
    email = None if by_item else sheet.take_emails()
    years, genres = (sheet.take(w) if by_item else None for w in (layouts.YEARS, layouts.GENRES))
    named = sheet.take_names(by_item, is_form=time is not None or email is not None)
    columns = sheet.rating_columns(is_form=time is not None)

    cells = sheet.cells
    totals = cells[[0, named or 0]].map(key).isin(layouts.TOTALS).any(axis=1)
    job.left_out(cells.index[totals], "of totals")
    cells = cells[~totals]
    if email is not None:
        cells = _latest_answers(cells, email, time, table.header, job)
    flat = pd.Series(cells[list(columns)].to_numpy().ravel(), cells.index.repeat(len(columns)))
    advice = " If its column holds no ratings, name the column in ignore=[...]."
    values = ratings_in(flat, job, advice=advice).to_numpy().reshape(len(cells), len(columns))
    rated = ~np.isnan(values).all(axis=1)
    job.left_out(cells.index[~rated], "with no rating")
    cells, values = cells[rated], values[rated]

    if named is None:
        names = pd.Series(np.arange(1, len(cells) + 1), cells.index).astype(str)
        job.note("No column has names, so the rows are numbered from 1.")
    else:
        names = _row_names(cells[named], by_item, job)
    names = with_years(names, None if years is None else cells[years])
    kinds = ["items", "people"] if by_item else ["people", "items"]
    down = told_apart(names.tolist(), kinds[0], job)
    across = told_apart(list(columns.values()), kinds[1], job)
    row, column = np.nonzero(~np.isnan(values))
    sides = [
        pd.Categorical.from_codes(at, pd.Index(n)) for at, n in [(row, down), (column, across)]
    ]
    user, item = sides[::-1] if by_item else sides
    frame = pd.DataFrame({"user": user, "item": item, "rating": values[row, column]})
    frame.index = cells.index[row]

    details = {
        r: cells[at].array for r, at in [("year", years), ("genres", genres)] if at is not None
    }
    turn = "users" if by_item else "items"
    job.note(f"Rows are {'items' if by_item else 'users'}; rows={turn!r} turns the table round.")
    layout = "a wide table" if time is None else "a form's responses"
    return Found(layout, frame, pd.DataFrame(details, index=down) if details else None)


class Sheet:
    """The `cells` of a wide table, and the columns that are still `free` to hold ratings."""

    def __init__(self, table: Table, job: Job) -> None:
        self.table, self.job = table, job
        cells = pd.concat([pd.DataFrame(columns=range(len(table.header))), *table.chunks()])
        flat = pd.Series(cells.to_numpy().ravel(), cells.index.repeat(cells.shape[1]))
        tidied = each(flat, tidy).to_numpy(object).reshape(cells.shape)
        self.cells = pd.DataFrame(tidied, cells.index, dtype=object)[(tidied != "").any(axis=1)]
        if self.cells.empty:
            raise job.error("there are no ratings below the header.", table.header_line)
        self.value = {text: value_of(text, job) for text in pd.unique(tidied.ravel())}
        self.free = {
            at: tidy(name) for at, name in enumerate(table.header) if name or any(self.cells[at])
        }
        for name in job.ignore:
            self.free.pop(table.place(name), None)
        job.left_out_columns(job.ignore, "named in ignore=")

    def has_numbers(self, at: int) -> bool:
        """Whether a column has a rating, or what may be a mistyped one."""
        for text in self.cells[at].unique():
            value = self.value[text]
            mistyped = value is None and len(text) < 6 and key(text).isdigit()
            if mistyped or (value is not None and not math.isnan(value)):
                return True
        return False

    def has_text(self, at: int) -> bool:
        return any(self.value[text] is None for text in self.cells[at].unique())

    def is_comments(self, at: int) -> bool:
        filled = [text for text in self.cells[at] if text]
        texts = sum(self.value[text] is None for text in filled)
        return bool(ASKS_COMMENT.search(self.free[at])) and 2 * texts >= len(filled)

    def is_row_ids(self, at: int) -> bool:
        """Whether a column numbers the rows. A film called No does not."""
        ids = self.cells[at]
        return key(self.free[at]) in ["", *layouts.ROW_IDS] and ids.is_unique and are_numbers(ids)

    def corner_names_items(self) -> bool:
        names = [key(name).removesuffix("s") for name in self.free.values()]
        ends = names[:1] + names[-1:]
        said = "item" in self.job.columns or "title" in self.job.columns
        return said or (not set(names) & set(PERSON_WORDS) and bool(set(ends) & set(ITEM_WORDS)))

    def take(self, words: list[str]) -> int | None:
        """The first column with one of these names. A film called Time keeps its column."""
        for at, name in self.free.items():
            if key(name) in words and not all(len(text) < 4 for text in self.cells[at]):
                del self.free[at]
                return at
        return None

    def take_emails(self) -> int | None:
        for at, name in self.free.items():
            filled = [text for text in self.cells[at] if text]
            addresses = sum("@" in text and bool(EMAIL.fullmatch(text)) for text in filled)
            if key(name) in layouts.EMAILS or addresses == len(filled) > len(self.cells) / 2:
                del self.free[at]
                self.job.note("E-mail addresses only tell people apart, and are not kept.")
                return at
        return None

    def take_names(self, by_item: bool, is_form: bool) -> int | None:
        """The column that names the rows, if there is one."""
        for role in ["item", "title"] if by_item else ["user"]:
            if role in self.job.columns:
                name = self.job.columns[role]
                at = None if name is None else self.table.place(name)
                self.free.pop(-1 if at is None else at, None)
                return at
        words = ITEM_WORDS if by_item else PERSON_WORDS
        texts = [at for at in self.free if self.has_text(at)]
        called = [at for at, name in self.free.items() if key(name).removesuffix("s") in words]
        asked = [at for at in texts if ASKS_NAME.search(self.free[at]) and not self.has_numbers(at)]
        first = [] if is_form else [at for at in self.free if not self.is_row_ids(at)][:1]
        corner = [at for at in first if at in texts or not self.free[at]]
        found = [at for at in called if at in texts] + asked + called + corner
        found += [at for at in self.free if self.is_row_ids(at)]
        if found:
            self.job.note(f"Names come from column {found[0] + 1}, {shown(self.free[found[0]])}.")
            del self.free[found[0]]
            return found[0]
        if first and are_numbers(self.cells[first[0]]):
            name = shown(self.free[first[0]])
            raise self.job.error(
                f"does {name} hold ids or ratings? For ids, pass columns={{'user': {name}}}; for "
                f"ratings, columns={{'user': None}}. {NAME_THE_COLUMNS}",
                self.table.header_line,
            )
        return None

    def rating_columns(self, is_form: bool) -> dict[int, str]:
        """The columns that hold ratings, each with the name of what it rates."""
        job, line = self.job, self.table.header_line
        grid = {
            at: m[1].strip() for at, n in self.free.items() if (m := GRID_QUESTION.fullmatch(n))
        }
        columns = {
            at: name
            for at, name in self.free.items()
            if self.has_numbers(at)
            and key(name) not in layouts.NOT_ITEMS
            and not (self.is_comments(at) or self.is_row_ids(at))
        }
        if grid and (set(columns) <= set(grid) or is_form and len(grid) > 1):
            columns = {at: n for at, n in grid.items() if at in columns or self.has_text(at)}
        others = [name for at, name in self.free.items() if at not in columns]
        job.left_out_columns(others, "with no ratings of an item")
        for at, name in columns.items():
            if not name:
                raise job.error(f"column {at + 1} has ratings but no name. Give it one.", line)
        listed = any(key(name) in layouts.RATINGS for name in columns.values())
        if not columns or not job.rows and (len(columns) == 1 or listed and len(columns) < 4):
            raise job.error(
                f"the columns {', '.join(map(shown, self.table.header[:20]))} fit no known layout. "
                f"{NAME_THE_COLUMNS} If each row is one person, pass rows='users'; if the ratings "
                "are words, give their values, as in words={'Good': 4}.",
                line,
            )
        return columns


def _latest_answers(
    cells: pd.DataFrame, email: int, time: int | None, header: list[str], job: Job
) -> pd.DataFrame:
    """Only the later answer from each address: by its time, or else by its place in the file."""
    addresses = cells[email].str.casefold()
    addresses = addresses[addresses.str.contains("@")]
    if time is not None and addresses.duplicated().any():
        times = times_in(cells[time], header[time], job)[addresses.index]
        addresses = addresses[times.sort_values(kind="stable", na_position="first").index]
    earlier = addresses.index[addresses.duplicated(keep="last")].sort_values()
    job.left_out(earlier, "replaced by a later answer from the same e-mail address")
    return cells.drop(index=earlier)


def _row_names(names: pd.Series, by_item: bool, job: Job) -> pd.Series:
    missing = names == ""
    if by_item:
        job.refuse(names[missing], "this row has ratings but no title. Fill it in, or remove it.")
    repeated = names[~missing & names.duplicated()]
    if not job.rows and len(repeated) > max(2, len(names) / 3):
        job.refuse(
            repeated,
            f"{{}} is one of many names that repeat. {NAME_THE_COLUMNS} Otherwise say what a row "
            "is, with rows='users' or rows='items'.",
        )
    if missing.any():
        job.note("A row with no name is called after its line, as in 'Line 7'.")
    return names.mask(missing, "Line " + names.index.to_series().astype(str))
