"""Turning the text of cells into the labels of users and items."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from recsys_helpers.files.reading.job import EMAIL, Job, shown
from recsys_helpers.files.reported import counted, some

INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\u00ad\u200b\u200e\u200f\u2060\ufeff]")
WHOLE = re.compile(r"(0|[1-9][0-9]{0,17})(?:\.0+)?")
CODE = re.compile(r"[\w=+/-]*\d[\w=+/-]*", re.ASCII)
PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


def tidy(text: str) -> str:
    """Without stray spaces or invisible characters, and with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def folded(name: str) -> str:
    """The same for 'Amélie' and 'AMELIE'. Codes such as 'aB3' and 'Ab3' stay different."""
    if CODE.fullmatch(name):
        return name
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(PLAIN_MARKS)
    return re.sub("(?<=[a-z])[\u0300-\u036f]+", "", letters).removesuffix(".")


def each(column: pd.Series, change: Callable[[Any], Any]) -> pd.Series:
    """`change` applied to a column, once for each different value."""
    codes, values = pd.factorize(column)
    new_codes, new = pd.factorize(pd.Index([change(value) for value in values]))
    return pd.Series(pd.Categorical.from_codes(new_codes[codes], new), column.index)


def hide_emails(names: Iterable[str], word: str, job: Job) -> dict[str, str]:
    """A numbered name for each name that holds an e-mail address."""
    names, numbers, hidden = list(names), dict[str, str](), {}
    taken = set(names)
    free = (f"{word} {n}" for n in count(1) if f"{word} {n}" not in taken)
    for name in names:
        if address := "@" in name and EMAIL.search(name):
            same = address[0].casefold()
            hidden[name] = numbers[same] = numbers.get(same) or next(free)
    if hidden:
        job.note(f"E-mail addresses are hidden: {some(list(numbers.values()), 3)} stand for them.")
    return hidden


def one_spelling(column: pd.Series, word: str, job: Job) -> pd.Series:
    """Names that differ only in case or accents all become the commonest of them."""
    codes, found = pd.factorize(column)
    names = found.tolist()
    hidden = hide_emails(names, word, job)
    commonest: dict[str, str] = {}
    spelling = {}
    for n in np.argsort(-np.bincount(codes), kind="stable"):
        name = names[n]
        spelling[name] = hidden.get(name) or commonest.setdefault(folded(name), name)
    merged = [
        f"{shown(a)} into {shown(b)}" for a, b in spelling.items() if b not in (a, hidden.get(a))
    ]
    if merged:
        job.note(f"Merged: {counted(len(merged), 'spelling')} ({some(merged)}).")
    return each(column, spelling.get) if merged or hidden else column


def told_apart(names: list[str], kind: str, job: Job) -> list[str]:
    """The names along one side of a wide table. A second 'Asha' becomes 'Asha (2)'."""
    hidden = hide_emails(names, "Person" if kind == "people" else "Item", job)
    names = [hidden.get(name, name) for name in names]
    taken, seen, apart = set(names), Counter[str](), []
    for name in names:
        label = name
        seen[folded(name)] += 1
        if seen[folded(name)] > 1:
            while (label := f"{name} ({seen[folded(name)]})") in taken:
                seen[folded(name)] += 1
            taken.add(label)
        apart.append(label)
    renamed = [shown(label) for label, name in zip(apart, names, strict=True) if label != name]
    if renamed:
        job.note(f"The same name twice is taken as two {kind}: see {some(renamed)}.")
    return apart


def are_numbers(names: Iterable[str]) -> bool:
    """Whether these ids can be numbers without loss. '007' cannot."""
    return all(map(WHOLE.fullmatch, names))


def as_number(name: str) -> int:
    return int(name.partition(".")[0])
