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
from recsys_helpers.files.reading.job import EMAIL, Job, shown
from recsys_helpers.files.reported import counted, some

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
    if merged:
        job.note(f"Merged: {counted(len(merged), 'spelling')} ({some(merged)}).")
    return each(column, spelling.get) if merged or hidden else column


def told_apart(names: list[str], role: str, job: Job) -> pd.Index:
    """The names along one side of a wide table. A second 'Asha' becomes 'Asha (2)'."""
    hidden = _hide_emails(names, role, job)
    names = [hidden.get(name, name) for name in names]
    taken, seen, apart = set(names), Counter[str](), []
    for name in names:
        seen[_same(name)] += 1
        numbered = (f"{name} ({n})" for n in count(seen[_same(name)]))
        apart.append(
            name if seen[_same(name)] == 1 else next(n for n in numbered if n not in taken)
        )
        taken.add(apart[-1])
    if renamed := [shown(new) for new, name in zip(apart, names, strict=True) if new != name]:
        kind = "people" if role == "user" else "items"
        job.note(f"The same name twice is taken as two {kind}: see {some(renamed)}.")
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


def look_like_films(names: Sequence[str], others: Sequence[str]) -> bool:
    """Whether clearly more of `names` than of `others` have a year or are titles in MovieLens."""

    def share(names: Sequence[str]) -> float:
        words = [name for name in names[:200] if not CODE.fullmatch(name)]
        films = [n for n in words if YEAR_LAST.match(n) or movielens().catalog.titles.named(n)]
        return len(films) / len(names[:200])

    return share(names) > share(others) + 0.3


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
    if hidden:
        job.note(f"E-mail addresses are hidden: {some(list(numbers.values()), 3)} stand for them.")
    return hidden
