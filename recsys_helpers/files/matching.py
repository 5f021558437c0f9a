"""Finding the same film in another catalog, by title and year."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from recsys_helpers.data.catalog import OTHER_TITLE, YEAR_LAST, Catalog, as_spoken, search_key

ARTICLE_FIRST = re.compile(r"^(?:(?:the|an?|l[ae]s?|il|el|los|der|die|das) |l['’])", re.IGNORECASE)
YEARS_APART = 2  # a festival showing and a release can be this far apart
ALIKE = 0.85
MOST_CANDIDATES = 6


class Match(NamedTuple):
    """`status` is matched, doubtful or unmatched. `films` are positions in the catalog."""

    status: str
    films: list[int]
    reason: str = ""


def _spellings(title: str) -> list[str]:
    """A title, then its short form, then the other titles that it gives in brackets."""
    title = YEAR_LAST.sub(r"\1", title).replace(" & ", " and ")
    return [as_spoken(t) for t in [title, OTHER_TITLE.sub("", title), *OTHER_TITLE.findall(title)]]


def _bare(title: str) -> str:
    return search_key(ARTICLE_FIRST.sub("", title))


class Matcher:
    """Looks titles up in a catalog. Only one film with the same title and year is a match."""

    def __init__(self, catalog: Catalog) -> None:
        self.years = catalog.table["year"].to_numpy(float, na_value=np.nan)
        self.exact: dict[str, set[int]] = defaultdict(set)
        self.bare: dict[str, set[int]] = defaultdict(set)
        self.by_year: dict[float, set[str]] = defaultdict(set)
        for at, title in enumerate(catalog.table["title"]):
            for spelling in _spellings(title):
                self.exact[search_key(spelling)].add(at)
                self.bare[_bare(spelling)].add(at)
                self.by_year[np.nan_to_num(self.years[at])].add(_bare(spelling))

    def match(self, titles: Iterable[str], year: int | None) -> Match:
        """The film that has one of these titles, and this year if one is given."""
        spellings = [_spellings(title) for title in titles]
        full = [forms[0] for forms in spellings]
        exact = _films(self.exact, map(search_key, full))
        bare = _films(self.bare, (_bare(form) for forms in spellings for form in forms))
        # Without a year to confirm it, a title must agree in its article too.
        sure = self._within(exact, year, 0) or (self._within(bare, year, 0) if year else [])
        if len(sure) == 1:
            return Match("matched", sure)
        if sure:
            return Match("doubtful", sure, "several films have this title")
        if near := self._within(bare, year, YEARS_APART):
            return Match("doubtful", near, "the year differs" if year else "the title differs")
        if near := self._within(self._similar(_bare(full[0]), year), year, 1):
            return Match("doubtful", near[:MOST_CANDIDATES], "the title differs")
        return Match("unmatched", bare, "only other years" if bare else "not in the catalog")

    def _within(self, films: list[int], year: int | None, apart: int) -> list[int]:
        if year is None:
            return films
        gaps = np.nan_to_num(abs(self.years[films] - year), nan=1)  # no year is never the same
        return [at for at, gap in zip(films, gaps, strict=True) if gap <= apart]

    def _similar(self, wanted: str, year: int | None) -> list[int]:
        """Films whose title is spelled nearly the same, or has this one as its start or end."""
        years = self.by_year if year is None else [year - 1, year, year + 1]
        keys = sorted({key for year in years for key in self.by_year.get(year, ())})
        longer = [
            k for k in keys if len(wanted) > 4 and (k.startswith(wanted) or k.endswith(wanted))
        ]
        return _films(self.bare, difflib.get_close_matches(wanted, keys, cutoff=ALIKE) + longer)


def _films(index: dict[str, set[int]], keys: Iterable[str]) -> list[int]:
    return list(dict.fromkeys(at for key in keys for at in sorted(index.get(key, ()))))
