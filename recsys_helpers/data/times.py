"""Times, however they are written."""

import re
import warnings

import numpy as np
import pandas as pd

LATEST = 1e17  # microseconds, in the year 5138: a larger count must be of some smaller unit
DAYS_TO_1970 = 25_569  # as a spreadsheet counts them
DIGITS = {4: "%Y", 8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
DAY_AND_MONTH = r"^(\d\d?)([-/.]) ?(\d\d?)\2 ?\d{2,4}\b"
# "GMT+5:30" becomes "+5:30". A bare name such as "EST" is dropped.
ZONE = re.compile(r"(?:GMT|UTC)(?=[+-])| (?![AP]M)[A-Z]{3,4}$")


class BadTime(ValueError):
    """The `cells` that cannot be read. `two_ways` means that the order of day and month is why."""

    def __init__(self, cells: pd.Series, two_ways: bool = False) -> None:
        self.cells, self.two_ways = cells, two_ways


def as_times(cells: pd.Series, dayfirst: bool | None = None) -> pd.Series:
    """Dates, numbers or text, all as times in UTC. A missing cell has no time."""
    if cells.dtype.kind == "M":
        return cells if cells.dt.tz is None else cells.dt.tz_convert(None)
    if cells.dtype.kind in "iuf":
        times = _from_numbers(cells)
    else:
        cells = cells.mask(cells.isin(["", "NaT"]))
        codes, found = pd.factorize(cells, use_na_sentinel=False)
        firsts = cells.index[~pd.Series(codes).duplicated().to_numpy()]
        texts = pd.Series(found, firsts, object).map(str, na_action="ignore").astype(object)
        numbers = pd.to_numeric(texts, errors="coerce")
        written = _from_text(texts.where(numbers.isna(), None).fillna(""), dayfirst)
        each = _from_numbers(numbers).where(numbers.notna().to_numpy(), written.to_numpy())
        times = pd.Series(each.to_numpy()[codes], cells.index)
    unread = times.isna().to_numpy() & cells.notna().to_numpy()
    if unread.any():
        raise BadTime(cells[unread])
    return times


def _from_numbers(numbers: pd.Series) -> pd.Series:
    """Dates such as 20240131, a spreadsheet's days, or seconds (or their fractions) since 1970."""
    numbers = numbers if isinstance(numbers.dtype, np.dtype) else numbers.astype(float)
    low, high = numbers.min() or numbers[numbers != 0].min(), numbers.max()
    if 20_000 < low < 1e8 <= high:  # days or dates in some cells, and seconds in others
        small = numbers < 1e8
        return _from_numbers(numbers.where(small)).where(small, _from_numbers(numbers.mask(small)))
    for length, form in DIGITS.items():
        if 19 * 10 ** (length - 2) <= low and high < 21 * 10 ** (length - 2):
            digits = numbers.round().astype("Int64").astype(str)
            dates = pd.to_datetime(digits, format=form, errors="coerce").dt.as_unit("us")
            if 2 * dates.count() >= (numbers > 0).sum():  # and not a count that passes that way
                return dates.mask(numbers == 0, pd.Timestamp(0))
    if 20_000 < low <= high < 80_000:
        microseconds = ((numbers - DAYS_TO_1970) * 86_400).round() * 1e6
    else:
        microseconds = numbers * next((n for n in (1e6, 1e3, 1) if high * n < LATEST), 1e-3)
    moments = microseconds.to_numpy(float)
    with np.errstate(invalid="ignore"):  # what is out of range becomes no time
        times = moments.astype("datetime64[us]")
    times[(moments >= LATEST) | (moments <= -LATEST)] = np.datetime64("NaT", "us")
    return pd.Series(times, numbers.index, copy=False)


def _from_text(texts: pd.Series, dayfirst: bool | None) -> pd.Series:
    parts = texts.str.extract(DAY_AND_MONTH)
    first, second = parts[0].astype(float), parts[2].astype(float)
    if dayfirst is None and ((first > 12) | (second > 12) | (parts[1] == ".")).any():
        dayfirst = bool((first > 12).any() or (parts[1] == ".").any())
    if dayfirst is None:
        unclear = first.notna() & (first != second)
    else:
        unclear = (second if dayfirst else first) > 12
    if unclear.any():
        raise BadTime(texts[unclear], two_ways=True)
    texts = texts.str.replace(ZONE, "", regex=True)
    times = pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce").dt.as_unit("us")
    rest = texts.where(times.isna())
    with warnings.catch_warnings(action="ignore"):  # a date that is not understood is refused
        others = pd.to_datetime(
            rest, format="mixed", dayfirst=bool(dayfirst), utc=True, errors="coerce"
        )
    return times.where(times.notna(), others.dt.as_unit("us")).dt.tz_localize(None)
