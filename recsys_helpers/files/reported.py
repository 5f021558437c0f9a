"""Ratings that say where they came from."""

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Self

from recsys_helpers.data.ratings import Ratings

# Where a note may hold a person's name, and what stands there under pseudonyms. Notes put all
# that they take from a file's cells in quotes.
NAMES_IN_NOTES = {
    r"^Read (?!as ).+(?= as )": "Read the file",
    r"^(Other \w+, not read): .*": r"\1.",
    r"""(?<![\w=])('([^'\\]|\\.)*'|"([^"\\]|\\.)*")""": "[hidden]",
}
NEVER_NAMES = ("Read as unrated", "Names come from", "Columns:", "Doubtful", "  ", "Unmatched")


class ReportedRatings(Ratings):
    """Ratings that display `notes`: what was read, and what was left out or merged.

    `original_titles` holds, by item, the second title that some exports give. `scale_is_judged`
    says that neither the reader's argument nor the file's layout stated the scale.
    """

    notes: tuple[str, ...] = ()
    original_titles: Mapping[Hashable, str] = {}
    scale_is_judged = False

    def __copy__(self) -> Self:
        # Copies become splits and newcomers, of which the notes would be untrue.
        other = object.__new__(type(self))
        vars(other).update(vars(self), notes=())
        return other

    def with_pseudonyms(self, seed: int = 0) -> Self:
        hidden = super().with_pseudonyms(seed)
        hidden.notes = tuple(map(_without_names, self.notes))
        return hidden

    def __repr__(self) -> str:
        size = re.sub(r"\b(1 (rating|user|item))s", r"\1", super().__repr__())
        return "\n".join([size, *self.notes])


def _without_names(note: str) -> str:
    if not note.startswith(NEVER_NAMES):
        for place, instead in NAMES_IN_NOTES.items():
            note = re.sub(place, instead, note)
    return note


def some(things: Sequence[object], most: int = 6) -> str:
    """'a, b, c and 4 more'."""
    more = f" and {len(things) - most:,} more" if len(things) > most else ""
    return ", ".join(map(str, things[:most])) + more
