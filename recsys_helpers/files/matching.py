"""Deciding which film of a catalog a person meant, and whether that is certain."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.data.titles import MISSPELLED, YEAR_LAST, Fit, Hit

WELL_KNOWN = 0.015  # the share of users who rated a film that people would name loosely
YEARS_APART = 2  # a festival showing and a release can be this far apart
MOST_CANDIDATES = 10


class Match(NamedTuple):
    """`status` is matched, doubtful or unmatched. `films` are positions, the likeliest first."""

    status: str
    films: list[int]
    reason: str = ""


class Matcher:
    """One film with the same title and year is a match. On less evidence, it must be well known.

    The catalog lacks most films, so a lone namesake that hardly anyone rated proves nothing.
    """

    def __init__(self, base: Ratings) -> None:
        self.index, self.years = base.catalog.titles, base.catalog.years
        self.counts = base.item_counts()
        self.well_known = self.counts >= WELL_KNOWN * len(base.users)

    def match(self, titles: Iterable[str], year: float) -> Match:
        """The film that has one of these titles, and this year unless it is NaN."""
        titles = [YEAR_LAST.sub(r"\1", title) for title in dict.fromkeys(titles)]
        if np.isnan(year):
            return self._by_title([hit for title in titles for hit in self.index.find(title)])
        gaps = np.nan_to_num(abs(self.years - year), nan=1)  # no year is never the same year
        hits = [hit for title in titles for hit in self.index.find(title, gaps <= YEARS_APART)]
        namesakes = [at for title in titles for at in self.index.named(title)]
        for fit in (Fit.SAME, Fit.NEARLY):
            if films := self._ranked(h for h in hits if h.fit == fit and gaps[h.at] == 0):
                return _one_of(films)
        if films := self._ranked(hit for hit in hits if hit.fit <= Fit.NEARLY):
            sure = films == namesakes[:1] and gaps[films[0]] == 1 and self.well_known[films[0]]
            return _one_of(films, "" if sure else "the year differs")
        if films := self._ranked(h for h in hits if h.fit == Fit.PART and gaps[h.at] == 0):
            sure = not namesakes and self.well_known[films[0]]
            return _one_of(films, "" if sure else "the title differs")
        if films := self._ranked(h for h in hits if h.fit < Fit.LOOSE and gaps[h.at] <= 1):
            return Match("doubtful", films[:MOST_CANDIDATES], "the title differs")
        reason = "only other years" if namesakes else "not in the catalog"
        return Match("unmatched", namesakes, reason)

    def _by_title(self, hits: list[Hit]) -> Match:
        """With no year to confirm it, a title must agree in its article too."""
        if same := [hit for hit in hits if hit.fit == Fit.SAME]:
            most = max(self.counts[hit.at] for hit in same)
            rivals = [hit for hit in hits if hit.fit <= Fit.PART and self.counts[hit.at] > most]
            films = self._ranked(same + rivals)
            return _one_of(films, "" if self.well_known[films[0]] else "it is little known")
        named = [hit for hit in hits if hit.fit <= Fit.PART]
        similar = [hit for hit in hits if hit.fit == Fit.SIMILAR]
        misspelled = [hit for hit in similar if hit.likeness > MISSPELLED]
        shortened = [hit for hit in hits if hit.fit == Fit.WORDS and self.well_known[hit.at]]
        if near := named or misspelled or similar + shortened:
            return Match("doubtful", self._ranked(near)[:MOST_CANDIDATES], "the title differs")
        return Match("unmatched", [], "not in the catalog")

    def _ranked(self, hits: Iterable[Hit]) -> list[int]:
        def doubt(hit: Hit) -> tuple[bool, float, int]:
            return not self.well_known[hit.at], -hit.likeness, -self.counts[hit.at]

        return list(dict.fromkeys(hit.at for hit in sorted(hits, key=doubt)))


def _one_of(films: list[int], doubt: str = "") -> Match:
    if len(films) > 1:
        doubt = "several films have this title"
    return Match("doubtful" if doubt else "matched", films, doubt)
