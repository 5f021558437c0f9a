"""Cutting a file into a header and cells, and knowing the line of every cell."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from recsys_helpers.data.text import key, tidy
from recsys_helpers.files.reading.header import find_header, find_separator, rows_of
from recsys_helpers.files.reading.job import Column, Job, shown
from recsys_helpers.files.reading.layouts import Layout
from recsys_helpers.files.reading.sources import Files, take_text
from recsys_helpers.files.reported import some

MOST_LINES = 50_000_000
MOST_CELLS = 250_000_000
FIRST_LINES = 60  # the header is among these
CELLS_AT_ONCE = 4_000_000
LONG_READ = 50_000_000  # a file with more bytes takes seconds, and shows a progress bar
TOO_MANY_CELLS = (
    "this row has more cells than the header has names. Name every column, and put quotes "
    "around a title or a number that contains the separator."
)
OPEN_QUOTE = 'a quotation mark (") opens here and is not closed. Close it or remove it.'


class Table:
    """The first file's `header`, which ends on `line`. Give `names` if it is known to have none."""

    def __init__(self, files: Files, job: Job, names: list[str] | None = None) -> None:
        self.job, self.data = job, take_text(files, job)
        self.lines = self.data.count(b"\n") + (not self.data.endswith(b"\n"))
        lines = [line.decode() for line in islice(io.BytesIO(self.data), FIRST_LINES)]
        try:
            separator = job.separator or find_separator(lines)
            rows = rows_of(lines, separator)
        except csv.Error:
            raise job.error("this does not look like a table. Save it as 'CSV UTF-8'.") from None
        if not rows:
            raise job.error(f"the file is empty, at least in its first {FIRST_LINES} lines.")
        self.line, header = (0, names) if names else find_header(rows, separator, job)
        self.dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
        if separator == "::" or names:  # MovieLens: a quote is part of a title, and so is one colon
            self.dialect |= {"delimiter": "\x1f", "quoting": csv.QUOTE_NONE}
            self.data = self.data.replace(separator.encode(), b"\x1f")
        self.header = header[: 1 + max(at for at, name in enumerate(header) if name)]
        self.width = max(len(header), *map(len, rows.values()))
        if self.lines > MOST_LINES or self.lines * self.width > MOST_CELLS:
            raise job.error(
                f"it has {self.lines:,} lines of {self.width:,} cells, and the limit is "
                f"{MOST_LINES:,} lines or {MOST_CELLS:,} cells. Read a part of it."
            )
        above = [f"line {n}" for n, row in rows.items() if n <= self.line and row is not header]
        job.note_any(above, "Left out: {} above the table.", "row")
        self.given = {role: c if c is None else self.place(c) for role, c in job.columns.items()}
        if (at := self.given.get("time")) is not None and [*self.given.values()].count(at) > 1:
            raise self.error("in columns=, the time needs a column of its own.")
        self.ignored = [self.place(column) for column in job.ignore]

    def place(self, column: Column) -> int:
        """Where the column that an argument gives stands. A name goes before a position."""
        for spelling in (tidy, key):
            if spelling(str(column)) in (names := [*map(spelling, self.header)]):
                return names.index(spelling(str(column)))
        if column not in range(1, len(self.header) + 1):
            only = some([*map(shown, self.header)], 20)
            raise self.error(f"there is no column {column!r}, only {only}. Positions count from 1.")
        return int(column) - 1

    def called(self, at: int) -> Column:
        """How an argument can give this column."""
        name = self.header[at]
        return name if name and shown(name) == repr(name) and self.place(name) == at else at + 1

    def to_ignore(self, at: int) -> str:
        return f"ignore={[*self.job.ignore, self.called(at)]}"

    def error(self, cause: str) -> ValueError:
        return self.job.error(cause, self.line or 1)

    def unused(self, layout: Layout) -> list[int]:
        used = {*layout.places.values(), *layout.rated}
        return [at for at, name in enumerate(self.header) if name and at not in used]

    def column(self, at: int) -> pd.Series:
        """A column that has been read, indexed by line."""
        if at == self.time:
            return self.codes["time"]
        return pd.Series(pd.Categorical.from_codes(self.codes[at], self.texts), self.codes.index)

    def read(self, places: Iterable[int], time: int | None = None) -> None:
        """Store these columns as `codes` for their tidy `texts`, without the empty rows.

        Times seldom repeat, so that column is stored as it is.
        """
        places, self.time = sorted(at for at in set(places) if at != time), time
        known, parts = {"": 0}, []
        code_of = cache(lambda text: known.setdefault(tidy(text), len(known)))
        for chunk in self._chunks(places, time):
            if (chunk.iloc[:, len(self.header) :] != b"").any(axis=None):
                self._starts()  # finds the row with too many cells, and stops there
            columns = (pd.factorize(chunk[at].to_numpy()) for at in places)
            codes = np.array([np.fromiter(map(code_of, t), np.int32)[at] for at, t in columns])
            part = pd.DataFrame(codes.T, columns=places, copy=False)
            parts.append(part if time is None else part.assign(time=chunk[time].to_numpy()))
        lines = range(self.line + 1, self.lines + 1)
        starts = lines if sum(map(len, parts)) == len(lines) else self._starts()
        self.data, self.texts = b"", pd.Index(list(known), dtype=object)
        frame = pd.concat(parts, ignore_index=True).set_axis(starts)
        filled = frame[places].to_numpy().any(axis=1)
        self.codes = frame if filled.all() else frame[filled]
        if self.codes.empty:
            raise self.error("there are no ratings below the header.")

    def _chunks(self, places: list[int], time: int | None) -> Iterable[pd.DataFrame]:
        # One byte of the other columns is enough, and one column to spare shows a row overflow.
        kinds = {at: "S1" for at in range(self.width + 1) if at != time}
        size = max(CELLS_AT_ONCE // self.width, 1000)
        try:
            chunks = pd.read_csv(
                self._body(),
                names=list(range(self.width + 1)),
                dtype=kinds | dict.fromkeys(places, "object"),
                index_col=False,
                keep_default_na=False,
                na_values={time: [""]},  # type: ignore[dict-item]
                skip_blank_lines=False,
                chunksize=size,
                low_memory=False,
                **self.dialect,
            )
            quiet = len(self.data) < LONG_READ
            yield from tqdm(chunks, "Reading", -(-(self.lines - self.line) // size), disable=quiet)
        except pd.errors.ParserError:
            raise self.job.error(OPEN_QUOTE, self._starts()[-1]) from None

    def _body(self) -> io.BytesIO:
        stream = io.BytesIO(self.data)
        stream.seek(sum(map(len, islice(stream, self.line))))
        return stream

    def _starts(self) -> list[int]:
        """The line on which each row starts. pandas does not know, once a cell has two lines."""
        # Two stray quotes make one cell of the end of a row and the start of the next.
        run_on = re.compile(rf".*{re.escape(self.dialect['delimiter'])} ?[\d.]+([,;\t].*)?\n")
        reader = csv.reader(map(bytes.decode, self._body()), **self.dialect)
        starts = [self.line + 1]
        with suppress(csv.Error):  # a cell that never ends
            for row in reader:
                if len(row) > self.width + 1 or any(row[len(self.header) :]):
                    raise self.job.error(TOO_MANY_CELLS, starts[-1])
                if self.line + reader.line_num > starts[-1] and any(map(run_on.match, row)):
                    break
                starts.append(self.line + reader.line_num + 1)
            else:
                return starts[:-1]
        raise self.job.error(OPEN_QUOTE, starts[-1])
