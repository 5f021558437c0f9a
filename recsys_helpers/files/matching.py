"""Deciding which film of a catalog a person meant, and whether that is certain."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.data.titles import MISSPELLED, YEAR_LAST, Fit, Hit
from recsys_helpers.formulas.checks import one_of

WELL_KNOWN = 0.01  # the share of users who rated a film that people would name loosely
YEARS_APART = 2  # a festival showing and a release can be this far apart
MOST_CANDIDATES = 10
MAYBE_AN_ID = "it may be an id or a title"


class Match(NamedTuple):
    """`status` is matched, doubtful or unmatched. `films` are positions, the likeliest first."""

    status: str
    films: list[int]
    reason: str = ""


NO_MATCH = Match("unmatched", [], "not in the catalog")


def match_items(ratings: Ratings, base: Ratings, by: str | None = None) -> dict[int, Match]:
    """The match in `base` for each rated item, by its position."""
    if by is not None:
        one_of("by", by, ["id", "title"])
    matcher, catalog = Matcher(base), ratings.catalog
    originals = getattr(ratings, "original_titles", {})
    labels, titles = catalog.labels.tolist(), catalog.table["title"].tolist()
    ids = {str(label): at for at, label in enumerate(base.items)}
    numbered = all(str(label).isdigit() for label in labels)
    matches = {}
    for at in np.flatnonzero(ratings.item_counts()).tolist():
        label, title, year = str(labels[at]), titles[at], catalog.years[at]
        same_id = [ids[label]] if label in ids else []
        if by == "id":
            matches[at] = _settled(same_id) if same_id else NO_MATCH
        elif by is None and numbered and title == label and np.isnan(year):
            films = list(dict.fromkeys(same_id + base.catalog.titles.named(title)))
            matches[at] = Match("doubtful", films, MAYBE_AN_ID) if films else NO_MATCH
        else:
            matches[at] = matcher.match([title, originals.get(labels[at], title)], year)
    return matches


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
                return _settled(films)
        if films := self._ranked(hit for hit in hits if hit.fit <= Fit.NEARLY):
            sure = films == namesakes[:1] and gaps[films[0]] == 1 and self.well_known[films[0]]
            return _settled(films, "" if sure else "the year differs")
        if films := self._ranked(h for h in hits if h.fit == Fit.PART and gaps[h.at] == 0):
            sure = not namesakes and self.well_known[films[0]]
            return _settled(films, "" if sure else "the title differs")
        if films := self._ranked(h for h in hits if h.fit < Fit.LOOSE and gaps[h.at] <= 1):
            return Match("doubtful", films[:MOST_CANDIDATES], "the title differs")
        return Match("unmatched", namesakes, "only other years") if namesakes else NO_MATCH

    def _by_title(self, hits: list[Hit]) -> Match:
        """With no year to confirm it, a title must agree in its article too."""
        if same := [hit for hit in hits if hit.fit == Fit.SAME]:
            most = max(self.counts[hit.at] for hit in same)
            rivals = [hit for hit in hits if hit.fit <= Fit.PART and self.counts[hit.at] > most]
            films = self._ranked(same + rivals)
            return _settled(films, "" if self.well_known[films[0]] else "it is little known")
        named = [hit for hit in hits if hit.fit <= Fit.PART]
        similar = [hit for hit in hits if hit.fit == Fit.SIMILAR]
        misspelled = [hit for hit in similar if hit.likeness > MISSPELLED]
        longer = [hit for hit in hits if hit.fit == Fit.WORDS]
        shortened = [hit for hit in longer if self.well_known[hit.at] or hit.likeness > MISSPELLED]
        if near := named or misspelled or similar + shortened:
            return Match("doubtful", self._ranked(near)[:MOST_CANDIDATES], "the title differs")
        return NO_MATCH

    def _ranked(self, hits: Iterable[Hit]) -> list[int]:
        def doubt(hit: Hit) -> tuple[bool, float, int]:
            return not self.well_known[hit.at], -hit.likeness, -self.counts[hit.at]

        return list(dict.fromkeys(hit.at for hit in sorted(hits, key=doubt)))


def _settled(films: list[int], doubt: str = "") -> Match:
    if len(films) > 1:
        doubt = "several films have this title"
    return Match("doubtful" if doubt else "matched", films, doubt)
