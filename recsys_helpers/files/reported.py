"""Ratings that say where they came from."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Self

from recsys_helpers.data.ratings import Ratings


class ReportedRatings(Ratings):
    """Ratings that display `notes`: what was read, and what was left out or merged.

    `original_titles` holds, by item, the second title that some exports give. `scale_is_judged`
    says that neither the reader's argument nor the file's layout stated the scale.
    """

    notes: tuple[str, ...] = ()
    original_titles: Mapping[Hashable, str] = {}
    scale_is_judged = False

    def __copy__(self) -> Self:
        # Copies become splits, newcomers and pseudonyms. The notes would be untrue of the first
        # two, and would give away names in the third.
        other = object.__new__(type(self))
        vars(other).update(vars(self), notes=())
        return other

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.notes])


def some(things: Sequence[object], most: int = 6) -> str:
    """'a, b, c and 4 more'."""
    more = f" and {len(things) - most:,} more" if len(things) > most else ""
    return ", ".join(map(str, things[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
