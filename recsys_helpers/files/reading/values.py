"""Turning the text of cells into ratings and times."""

import math
import re

import pandas as pd

from recsys_helpers.data.text import folded, key, tidy
from recsys_helpers.data.times import BadTime, as_times
from recsys_helpers.files.reading.job import Job, shown

# A number, perhaps followed by words: "4 stars", "5 - Loved it", "1 (awful)".
RATING = re.compile(r"([+-]?(?:\d[\d.,]*|[.,]\d+)(?:e[+-]?\d+)?)(?: ?stars?| ?[-:=(] ?[^\W\d]\D*)?")
STARS = re.compile("[★⭐]+(1⁄2)?☆*|1⁄2")
# "Haven't seen it" and its kin, by their keys. A form may number it, as in "6 - Not seen".
UNRATED = re.compile(
    r"na|nan|null|none|unrated|unseen|notapplicable|"
    r"(i|ive|ihave|have)?(havent|not|never|didnt|didnot)(yet)?"
    r"(seen|see|watched|(?<!ot)(?<!er)watch|read|heard|tried|try|played|rated)"
    r"(of)?(it|this|that)?(one|film|movie)?(yet)?"
)
THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")


def value_of(text: str, job: Job) -> float | None:
    """The number in a cell, NaN for a blank, or None if it is neither."""
    plain = folded(text)
    if plain in job.words:
        return job.words[plain]
    if STARS.fullmatch(plain):
        return plain.count("★") + plain.count("⭐") + plain.count("⁄") / 2
    if not key(plain) or UNRATED.fullmatch(re.sub(r"[\d=]", "", key(plain))):
        return math.nan
    if not (match := RATING.fullmatch(plain)):
        return None
    digits, grouped = match[1], THOUSANDS.fullmatch(match[1])
    if grouped and (digits.count(grouped[1]) > 1 or job.decimal not in (None, grouped[1])):
        digits = digits.replace(grouped[1], "")
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        return None
    return None if math.isinf(number) else job.words.get(f"{number:.15g}", number)


def is_rating(text: str, job: Job) -> bool:
    """Whether a cell holds a number that is small enough to be on a usual scale."""
    return (value := value_of(text, job)) is not None and abs(value) <= 10


def times_in(cells: pd.Series, to_ignore: str, job: Job) -> pd.Series:
    """The cells as times. `to_ignore` is the argument that leaves their column out."""
    if cells.dtype.kind not in "iuf":
        texts = {cell: tidy(str(cell)) for cell in cells.unique()}
        dates = {c: t for c, t in texts.items() if t[:1].isdigit() or value_of(t, job) is None}
        cells = cells.map(dates)  # the others are blanks, such as "n/a"
    try:
        return as_times(cells, job.dayfirst)
    except BadTime as error:
        cell, line = shown(error.cells.iloc[0]), error.cells.index[0]
        cause = f"{cell} is not a date. Correct it, or do without times: {to_ignore}."
        if error.two_ways:
            cause = f"in {cell}, is the day or the month first? Write all dates one way, and "
            cause += "pass dayfirst=True or dayfirst=False."
        raise job.error(cause, line) from None
