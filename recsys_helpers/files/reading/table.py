"""Cutting a file into a header and cells, and knowing the line of every cell."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from recsys_helpers.files.reading.header import NUMBER, find_header, find_separator, split
from recsys_helpers.files.reading.job import Job, shown
from recsys_helpers.files.reading.layouts import key
from recsys_helpers.files.reading.sources import File
from recsys_helpers.files.reading.text import utf8_of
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
    """A file's `header`, and its cells. Give `names` for a file known to have no header."""

    def __init__(
        self, file: File, job: Job, separator: str | None = None, names: list[str] | None = None
    ) -> None:
        self.job = job
        self.data, workbook = utf8_of(file, job)
        self.lines = self.data.count(b"\n") + (not self.data.endswith(b"\n"))
        lines = [line.decode() for line in islice(io.BytesIO(self.data), FIRST_LINES)]
        try:
            self.separator = "\t" if workbook else separator or find_separator(lines)
            rows = split(lines, self.separator)
        except csv.Error:
            raise job.error("this does not look like a table. Save it as 'CSV UTF-8'.") from None
        if not rows:
            raise job.error(f"the file is empty, at least in its first {FIRST_LINES} lines.")
        self.header_line, header = (0, names) if names else find_header(rows, job)
        self.header = [" ".join(name.split()) for name in header]
        while not self.header[-1]:
            self.header.pop()
        self.width = max(len(self.header), *map(len, rows.values()))
        if self.lines > MOST_LINES or self.lines * self.width > MOST_CELLS:
            raise job.error(
                f"it has {self.lines:,} lines of {self.width:,} cells, and the limit is "
                f"{MOST_LINES:,} lines or {MOST_CELLS:,} cells. Read a part of it."
            )
        above = [line for line in rows if line < self.header_line + (self.header_line not in rows)]
        job.left_out(pd.Index(above), "above the table")

    def place(self, name: str) -> int:
        """Where the column that an argument names stands."""
        found = [key(other) for other in self.header]
        if key(name) not in found:
            listed = some([*map(shown, self.header)], 20)
            raise self.job.error(f"no column is called {name!r}, only {listed}.", self.header_line)
        return found.index(key(name))

    def chunks(self, inferred: int | None = None) -> Iterator[pd.DataFrame]:
        """The rows, indexed by line, with text in all but the `inferred` column."""
        data, self.data, separator = self.data, b"", self.separator
        if separator == "::":  # the fast parser takes a single character
            data, separator = data.replace(b"::", b"\x1f"), "\x1f"
        quoted = b'"' in data and separator not in "\x1f|"
        stream = io.BytesIO(data)
        for _ in range(self.header_line):
            stream.readline()
        quiet = len(data) < LONG_READ
        try:
            reader = pd.read_csv(
                stream,
                sep=r"\s+" if separator == " " else separator,
                names=list(range(self.width + 1)),  # one to spare, to see a row overflow
                index_col=False,
                dtype={n: object for n in range(self.width + 1) if n != inferred},
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
                chunksize=max(CELLS_AT_ONCE // self.width, 1000),
                low_memory=False,
            )
            with tqdm(
                None, "Reading", self.lines, unit="line", unit_scale=True, disable=quiet
            ) as bar:
                for chunk in self._numbered(reader, quoted):
                    for _, extra in chunk.iloc[:, len(self.header) :].items():
                        filled = [text for text in extra.unique() if text.strip()]
                        self.job.refuse(extra[extra.isin(filled)], TOO_MANY_CELLS)
                    bar.update(len(chunk))
                    yield chunk.iloc[:, : len(self.header)]
                bar.update(self.lines - bar.n)
        except pd.errors.ParserError:
            raise self._find_fault(data, separator, quoted) from None

    def _numbered(self, chunks: Iterable[pd.DataFrame], quoted: bool) -> Iterator[pd.DataFrame]:
        """The chunks, indexed by line. A cell in quotes may run over several lines."""
        line = self.header_line + 1
        for chunk in chunks:
            heights, run_on = np.ones(len(chunk), np.int32), np.zeros(len(chunk), bool)
            for _, column in chunk.items() if quoted else ():
                if column.dtype.kind == "O":
                    codes, texts = pd.factorize(column)
                    heights += np.array([text.count("\n") for text in texts], np.int32)[codes]
                    run_on |= np.array([self._swallows_rows(text) for text in texts], bool)[codes]
            chunk.index = pd.Index(line + heights.cumsum(dtype=np.int32) - heights)
            self.job.refuse(chunk[0][run_on], OPEN_QUOTE)
            line += int(heights.sum())
            yield chunk

    def _swallows_rows(self, text: str) -> bool:
        """Whether a cell ends one row with a number and goes on: two stray quotes do that."""
        first, line_break, _ = text.partition("\n")
        cells = first.split(self.separator)[1:] if line_break and self.separator != " " else []
        return any(map(NUMBER.fullmatch, cells))

    def _find_fault(self, data: bytes, separator: str, quoted: bool) -> ValueError:
        """pandas counts rows and not lines, so the csv module looks for the line."""
        quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        lines = map(bytes.decode, io.BytesIO(data))
        reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True)
        start = end = 0
        try:
            for row in reader:
                start, end = end + 1, reader.line_num
                if len(row) > self.width + 1:
                    return self.job.error(TOO_MANY_CELLS, start)
        except csv.Error:
            start = end + 1
        return self.job.error(OPEN_QUOTE, start)
