"""Finding items by their titles, however well or badly those are typed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recsys_helpers.data.text import folded, key, words

ARTICLES = "the|an?|l[ae]s?|il|el|los|der|die|das"
ARTICLE_FIRST = re.compile(rf"^(?:(?:{ARTICLES}) |l['’])", re.IGNORECASE)
ARTICLE_LAST = re.compile(rf"^(.+), ({ARTICLES}|l')$", re.IGNORECASE)
OTHER_TITLE = re.compile(r" \((?:a\.k\.a\. )?([^()]+)\)(?! \w)")  # not in mid-title
YEAR_LAST = re.compile(r"^(.+?)\s*\((\d{4})\)\s*$")
TYPED_YEAR = re.compile(r"(.+?)[ ,(]+((?:18|19|20)\d\d)\)?\s*")
SUBTITLE = re.compile(r": | [-–—] ")
FILLERS = {"the", "a", "an", "and", "+", "1", "part", "episode", "vol", "volume"}
PREPOSITIONS = {"of", "in", "on", "at", "to", "for", "from", "with"}
NUMERALS = {
    word: str(number)
    for spelled in [
        "two three four five six seven eight nine ten eleven twelve thirteen",
        "ii iii iv v vi vii viii ix x",
    ]
    for number, word in enumerate(spelled.split(), start=2)
}
SHORTLIST = 30  # how many titles are compared with the text letter by letter
LEAST_SHARED = 0.4  # how many of the text's runs of three letters such a title must have
MISSPELLED, FAINT = 0.85, 0.6  # the least likeness of a word with a slip in it, and of any result


class Fit(IntEnum):
    """How a text fits a title, from best to worst."""

    SAME = 0  # "the matrix" and "Matrix, The"
    NEARLY = 1  # but for articles and numerals: "Godfather 2" and "The Godfather: Part II"
    PART = 2  # "Star Wars" and "Star Wars: Episode IV - A New Hope"
    SIMILAR = 3  # "Jurasic Park"; or the title is a part of the text: "Alien - Director's Cut"
    WORDS = 4  # the title has all the words: "Harry Potter"
    LOOSE = 5  # the words are only begun, or the letters only much alike


class Hit(NamedTuple):
    """`at` is the item's position, and `likeness` runs from 0 to 1."""

    at: int
    fit: Fit
    likeness: float = 1


def as_spoken(title: str) -> str:
    """Turn 'Matrix, The' into 'The Matrix'."""
    match = ARTICLE_LAST.match(title.strip())
    if not match:
        return title
    name, article = match.groups()
    return article + ("" if article.endswith("'") else " ") + name


def short_name(title: str) -> str:
    """A title as people say it, without the year or the other titles in brackets."""
    return as_spoken(OTHER_TITLE.sub("", title))


def series_name(title: str) -> str:
    """The first two words that matter: 'toy story' for 'Toy Story 3' and 'Toy Story of Terror'."""
    found = _gist_words(SUBTITLE.split(short_name(YEAR_LAST.sub(r"\1", title)))[0])
    telling = [word for word in found if not word.isdigit() and word not in PREPOSITIONS]
    return " ".join(telling[:2] or found)


class TitleIndex:
    """Each table is built when it is first needed, so an exact title costs least."""

    def __init__(self, titles: Iterable[str]) -> None:
        self.titles = list(titles)

    def named(self, text: str) -> list[int]:
        """The items with this very title; failing that, those that also go by it."""
        wanted = _exact(text)
        return self._by_title.get(wanted) or self._by_spelling.get(wanted, [])

    def find(
        self, text: str, among: NDArray[np.bool_] | None = None, most: int = SHORTLIST
    ) -> list[Hit]:
        """The items that fit the text at all, best first. `among` marks those to consider."""
        hits = [Hit(at, Fit.SAME) for at in self._by_spelling.get(_exact(text), [])]
        for spelling in _spellings(text):
            hits += [Hit(at, Fit.NEARLY) for at in self._by_gist.get(_gist(spelling), [])]
        hits += [Hit(at, Fit.PART) for at in self._by_part.get(_gist(text), [])]
        for part in _parts(text):
            share = _likeness(part, _gist(text))
            hits += [Hit(at, Fit.SIMILAR, share) for at in self._by_gist.get(part, [])]
        typed = _gist_words(text)
        for at in self._shortlist(text, among, max(most, SHORTLIST)):
            fits = [_compared(typed, _gist_words(title)) for title in _spellings(self.titles[at])]
            hits += [Hit(at, *fit) for fit in fits if fit]
        best: dict[int, Hit] = {}
        for hit in sorted(hits, key=lambda hit: (hit.fit, -hit.likeness, hit.at)):
            if among is None or among[hit.at]:
                best.setdefault(hit.at, hit)
        return list(best.values())

    def search(self, text: str, years: NDArray[np.floating], n: int) -> list[int]:
        """At most n items, best first. A year at the end of the text picks among namesakes."""
        hits = self.find(text, most=n)
        dated = TYPED_YEAR.fullmatch(text)
        if dated and not self.named(text):
            undated = self.find(dated[1], most=n)
            hits = [hit for hit in undated + hits if hit.fit < Fit.LOOSE] or undated
            hits.sort(key=lambda hit: years[hit.at] != int(dated[2]))
        return list(dict.fromkeys(hit.at for hit in hits))[:n]

    def _shortlist(self, text: str, among: NDArray[np.bool_] | None, most: int) -> list[int]:
        """The items whose titles share the most runs of three letters with the text."""
        shared, runs = np.zeros(len(self.titles)), _runs(text)
        for run in runs & self._by_run.keys():
            shared[self._by_run[run]] += 1
        sharing = np.flatnonzero((shared > LEAST_SHARED * len(runs)) & (among is None or among))
        order = np.lexsort([self._lengths[sharing], -shared[sharing]])
        return sharing[order[:most]].tolist()

    def _table(self, keys_of: Callable[[str], Iterable[str]]) -> dict[str, list[int]]:
        table = defaultdict(list)
        for at, title in enumerate(self.titles):
            for found in set(keys_of(title)):
                table[found].append(at)
        return dict(table)

    @cached_property
    def _by_title(self) -> dict[str, list[int]]:
        return self._table(lambda title: map(_exact, {title, short_name(title)}))

    @cached_property
    def _by_spelling(self) -> dict[str, list[int]]:
        return self._table(lambda title: map(_exact, _spellings(title)))

    @cached_property
    def _by_gist(self) -> dict[str, list[int]]:
        return self._table(lambda title: map(_gist, _spellings(title)))

    @cached_property
    def _by_part(self) -> dict[str, list[int]]:
        return self._table(_parts)

    @cached_property
    def _by_run(self) -> dict[str, NDArray[np.intp]]:
        return {run: np.array(items) for run, items in self._table(_runs).items()}

    @cached_property
    def _lengths(self) -> NDArray[np.intp]:
        return np.array([len(short_name(title)) for title in self.titles], np.intp)


def _compared(typed: list[str], title: list[str]) -> tuple[Fit, float] | None:
    """How the words that were typed fit those of a title, if they do."""
    likeness = _likeness("".join(typed), "".join(title))
    if likeness > MISSPELLED and _numbers(typed) == _numbers(title):  # a sequel is no slip
        return Fit.SIMILAR, likeness
    *series, last = typed  # "Harry Potter 3" is one of a series whose titles have no numbers
    sequel = re.fullmatch("[2-9]", last) and series and set(series) < set(title)
    if sequel and not _numbers(title):
        return Fit.WORDS, likeness
    if _has_all(title, typed, lambda a, b: _likeness(a, b) > MISSPELLED):
        return Fit.WORDS, likeness
    if _has_all(title, typed, str.startswith) or "".join(title).startswith("".join(typed)):
        return Fit.LOOSE, 1
    return (Fit.LOOSE, likeness) if likeness >= FAINT else None


def _spellings(title: str) -> set[str]:
    """A title, its short name, and the other titles that it gives in brackets."""
    title = YEAR_LAST.sub(r"\1", title)
    return {as_spoken(title), short_name(title), *map(as_spoken, OTHER_TITLE.findall(title))}


def _exact(title: str) -> str:
    return key(as_spoken(title).replace(" & ", " and ")) or folded(title)


def _gist_words(title: str) -> list[str]:
    found = words(ARTICLE_FIRST.sub("", as_spoken(title).strip()))
    return [NUMERALS.get(word, word) for word in found if word not in FILLERS] or [folded(title)]


def _gist(title: str) -> str:
    return "".join(_gist_words(title))


def _parts(title: str) -> list[str]:
    """The gist of the series' name and of each subtitle, if the title has any."""
    series, *subtitles = map(_gist, SUBTITLE.split(short_name(title)))
    return [series, *(part for part in subtitles if not part.isdigit())] if subtitles else []


def _runs(title: str) -> set[str]:
    padded = [f"  {word} " for word in words(title)]
    return {word[n : n + 3] for word in padded for n in range(len(word) - 2)}


def _likeness(a: str, b: str) -> float:
    return SequenceMatcher(None, a, b).ratio()


def _numbers(title: Sequence[str]) -> list[str]:
    return [word for word in title if word.isdigit()]


def _has_all(title: Sequence[str], typed: Sequence[str], same: Callable[[str, str], bool]) -> bool:
    return all(any(same(word, wanted) for word in title) for wanted in typed)
