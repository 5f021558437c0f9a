"""One call of `read_ratings`: its arguments, its notes, and how it reports a problem."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from recsys_helpers.data.text import counted
from recsys_helpers.files.reported import some

EMAIL = re.compile(r"[^\s@,;:\"<>()\[\]]{1,64}@[\w-]+(?:\.[\w-]+)+")

IF_LONG = (
    "If each row is one rating, name the columns, as in "
    "columns={'user': 'Who', 'item': 'What', 'rating': 'Stars'}."
)

Scale = tuple[float, float]
Column = str | int  # a name, or a position counted from 1


class UnreadableFile(ValueError):
    """A file that is wrong or ambiguous. The message says where, why and what to do."""


def without_emails(text: str) -> str:
    return EMAIL.sub("[e-mail address]", text)


def shown(cell: object) -> str:
    """A cell as a message quotes it. Addresses go first, so that no cut leaves half of one."""
    text = without_emails(str(cell))
    return repr(text if len(text) <= 60 else text[:60] + "…")


@dataclass
class Job:
    """The arguments of `read_ratings`. `words` are folded, and include those of `blank` as NaN."""

    file: str  # the name of the one being read
    scale: Scale | None = None
    words: dict[str, float] = field(default_factory=dict)
    rows: str | None = None
    columns: Mapping[str, Column | None] = field(default_factory=dict)
    ignore: Sequence[Column] = ()
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    dayfirst: bool | None = None
    part: str | None = None
    notes: list[str] = field(default_factory=list)

    def error(self, cause: str, line: int | None = None) -> UnreadableFile:
        place = self.file if line is None else f"{self.file}, line {line}"
        return UnreadableFile(without_emails(f"{place}: {cause}"))

    def refuse(self, cells: pd.Series, cause: str) -> None:
        """Stop at the first of these cells, if there is one. `cause` has {} where it is quoted."""
        if len(cells):
            raise self.error(cause.replace("{}", shown(cells.iloc[0])), cells.index[0])

    def note(self, text: str) -> None:
        self.notes.append(without_emails(text))

    def note_any(self, things: Sequence[object], text: str, noun: str = "", most: int = 6) -> None:
        """A note of these things, if any. `text` has {} for them, counted if there is a `noun`."""
        if things:
            listed = some(things, most)
            self.note(text.format(f"{counted(len(things), noun)} ({listed})" if noun else listed))

    def without(self, frame: pd.DataFrame, lines: pd.Index, why: str) -> pd.DataFrame:
        """The frame without these lines, which get a note."""
        if len(lines) == len(frame):
            raise self.error("there are no ratings below the header.")
        if lines.empty:
            return frame
        if "title" in frame:
            why += ": " + some([shown(title) for title in frame["title"][lines].unique()])
        where = ("line " if len(lines) == 1 else "lines ") + some(lines.tolist())
        self.note(f"Left out: {counted(len(lines), 'row')} {why} ({where}).")
        return frame.drop(index=lines)
