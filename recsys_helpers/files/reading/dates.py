"""Turning the text of cells into times."""

import re
import warnings

import pandas as pd

from recsys_helpers.data.cleaning import LAST_SECOND
from recsys_helpers.files.reading.job import Job
from recsys_helpers.files.reading.layouts import BLANKS, key
from recsys_helpers.files.reading.names import tidy

DAY_AND_MONTH = r"^(\d\d?)([-/.]) ?(\d\d?)\2 ?\d{2,4}\b"
# "GMT+5:30" becomes "+5:30". A bare name such as "EST" is dropped.
ZONE = re.compile(r"(?:GMT|UTC)(?=[+-])| (?![AP]M)[A-Z]{3,4}$")
SPREADSHEET_DAY_ZERO = "1899-12-30"


def times_in(cells: pd.Series, column: str, job: Job) -> pd.Series:
    """The cells as times in UTC. An empty cell has no time."""
    advice = f"Correct it, or do without times: ignore=[{column!r}]."
    if cells.dtype.kind in "if":
        times = _from_numbers(cells)
        job.refuse(cells[times.isna()], "{} is not a date. " + advice)
        return times
    codes, found = pd.factorize(cells)
    lines = cells.index[~pd.Series(codes).duplicated().to_numpy()]
    texts = pd.Series([tidy(str(text)) for text in found], lines, dtype=str)
    texts = texts.mask(texts.map(key).isin(BLANKS))
    numbers = pd.to_numeric(texts, errors="coerce")
    times = _from_numbers(numbers).fillna(_from_text(texts.where(numbers.isna()), job))
    job.refuse(texts[times.isna() & texts.notna()], "{} is not a date. " + advice)
    return pd.Series(times.to_numpy()[codes], cells.index)


def _from_numbers(numbers: pd.Series) -> pd.Series:
    """Seconds or milliseconds since 1970, dates such as 20240131, or a spreadsheet's days."""
    low, high = numbers.min(), numbers.max()
    if low > 19_000_000 and high < 21_000_000:
        digits = numbers.round().astype("Int64").astype(str)
        times = pd.to_datetime(digits, format="%Y%m%d", errors="coerce")
    elif low > 20_000 and high < 80_000:
        times = pd.to_datetime(numbers, unit="D", origin=pd.Timestamp(SPREADSHEET_DAY_ZERO))
    else:
        seconds = numbers / 1000 if high > LAST_SECOND else numbers
        times = pd.to_datetime(
            seconds.where(seconds.abs() < LAST_SECOND), unit="s", errors="coerce"
        )
    return times.dt.as_unit("s")


def _from_text(texts: pd.Series, job: Job) -> pd.Series:
    parts = texts.str.extract(DAY_AND_MONTH)
    first, second = parts[0].astype(float), parts[2].astype(float)
    dayfirst = job.dayfirst
    if dayfirst is None:
        dayfirst = bool((first > 12).any() or (parts[1] == ".").any())
        if not dayfirst and not (second > 12).any():
            job.refuse(
                texts[first.notna() & (first != second)],
                "in {}, is the day or the month first? Pass dayfirst=True or dayfirst=False.",
            )
    job.refuse(
        texts[(second if dayfirst else first) > 12],
        f"{{}} is not a date with the {'day' if dayfirst else 'month'} first. "
        "Write all dates one way, and state it with dayfirst=True or dayfirst=False.",
    )
    texts = texts.str.replace(ZONE, "", regex=True)
    times = pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce")
    rest = texts.where(times.isna())
    with warnings.catch_warnings(action="ignore"):  # a date that is not understood is refused
        others = pd.to_datetime(rest, format="mixed", dayfirst=dayfirst, utc=True, errors="coerce")
    return times.dt.as_unit("s").fillna(others.dt.as_unit("s")).dt.tz_localize(None)
