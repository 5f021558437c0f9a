"""Turning the text of cells into the labels of users and items."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from recsys_helpers.data.movielens import movielens
from recsys_helpers.data.text import folded
from recsys_helpers.data.titles import YEAR_LAST
from recsys_helpers.files.matching import WELL_KNOWN
from recsys_helpers.files.reading.job import EMAIL, Job, shown

WHOLE = re.compile(r"(0|[1-9][0-9]{0,17})(?:\.0+)?")
CODE = re.compile(r"[\w=+/-]*\d[\w=+/-]*", re.ASCII)


def each(column: pd.Series, change: Callable[[Any], Any]) -> pd.Series:
    """`change` applied to a column, once for each different value."""
    codes, values = pd.factorize(column)
    new_codes, new = pd.factorize(pd.Index([change(value) for value in values.tolist()]))
    return pd.Series(pd.Categorical.from_codes(new_codes[codes], new), column.index)


def are_numbers(names: Iterable[str]) -> bool:
    """Whether these ids can be numbers without loss. '007' cannot."""
    return all(map(WHOLE.fullmatch, names))


def as_number(name: str) -> int:
    return int(name.partition(".")[0])


def one_spelling(column: pd.Series, role: str, job: Job) -> pd.Series:
    """Names that differ only in case or accents all become the commonest of them."""
    codes, found = pd.factorize(column)
    names = found[np.argsort(-np.bincount(codes), kind="stable")].tolist()
    hidden, commonest = _hide_emails(found.tolist(), role, job), dict[str, str]()
    spelling = {name: commonest.setdefault(_same(name), name) for name in names} | hidden
    merged = [f"{shown(a)} into {shown(b)}" for a, b in spelling.items() if b != hidden.get(a, a)]
    job.note_any(merged, "Merged: {}.", "spelling")
    return each(column, spelling.get) if merged or hidden else column


def told_apart(names: list[str], role: str, job: Job) -> pd.Index:
    """The names along one side of a wide table. A second 'Asha' becomes 'Asha (2)'."""
    hidden = _hide_emails(names, role, job)
    names = [hidden.get(name, name) for name in names]
    taken, seen, apart = set(names), Counter[str](), []
    for name in names:
        same, new = _same(name), name
        seen[same] += 1
        while seen[same] > 1 and (new := f"{name} ({seen[same]})") in taken:
            seen[same] += 1
        apart.append(new)
    renamed = [shown(name) for name in apart if name not in taken]
    kind = "people" if role == "user" else "items"
    job.note_any(renamed, f"The same name twice is taken as two {kind}: see {{}}.")
    return pd.Index(apart)


def qualified(frame: pd.DataFrame) -> pd.Series:
    """The titles, with the year or the group in brackets after those that two items share."""
    titles = frame["title"]
    for role in frame.columns.intersection(["year", "group"]):
        given = frame[role].str.extract(r"(\d{4})" if role == "year" else "(.+)")[0]
        same = given.map({text: _same(text) for text in given.dropna().unique()})
        shared = (same.groupby(titles, observed=True).transform("nunique") > 1) & given.notna()
        if shared.any():
            detail = given.groupby(same).transform("first")
            titles = titles.astype(str).mask(shared, titles.astype(str) + " (" + detail + ")")
    return titles


def look_like_films(names: Sequence[str], others: Sequence[str], wary: bool = False) -> bool:
    """Whether clearly more of `names` than of `others` have a year or are titles in MovieLens.

    Emma and Ted are films too, so to be `wary` is to count only well-known films, less one.
    """

    def is_film(name: str) -> bool:
        films = movielens()
        raters = films.item_counts()[films.catalog.titles.named(name)] / len(films.users)
        return bool(YEAR_LAST.match(name)) or any(raters >= (WELL_KNOWN if wary else 0))

    def share(names: Sequence[str], less: int = 0) -> float:
        found = sum(is_film(name) for name in names[:200] if not CODE.fullmatch(name))
        return (found - less) / max(len(names[:200]), 1)

    return share(names, less=wary) > share(others) + 0.3


def _same(name: str) -> str:
    """Codes such as 'aB3' and 'Ab3' stay different."""
    return name if CODE.fullmatch(name) else folded(name).removesuffix(".")


def _hide_emails(names: list[str], role: str, job: Job) -> dict[str, str]:
    """A numbered name for each name that holds an e-mail address."""
    taken, numbers, hidden = set(names), dict[str, str](), {}
    word = "Person" if role == "user" else "Item"
    free = (f"{word} {n}" for n in count(1) if f"{word} {n}" not in taken)
    for name in names:
        if address := "@" in name and EMAIL.search(name):
            same = folded(address[0])
            hidden[name] = numbers[same] = numbers.get(same) or next(free)
    job.note_any([*numbers.values()], "E-mail addresses are hidden: {} stand for them.", most=3)
    return hidden
