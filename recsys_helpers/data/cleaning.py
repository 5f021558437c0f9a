"""Checking what is handed to `Ratings`, so that a slip is named and never becomes a rating."""

from numbers import Real

import numpy as np
import pandas as pd

from recsys_helpers.data.labels import sorted_labels
from recsys_helpers.data.times import BadTime, as_times
from recsys_helpers.formulas.arrays import Floats

COLUMNS = ["user", "item", "rating"]
DETAILS = ["title", "year", "genres"]


def numbers(ratings: pd.Series) -> pd.Series:
    """The ratings as floats, with NaN for blanks."""
    values = pd.to_numeric(ratings, errors="coerce").astype(float)
    unreadable = ratings[values.isna() & ratings.notna()]
    if len(unreadable):
        raise ValueError(
            f"The rating {unreadable.iloc[0]!r} is not a number. For a blank, use NaN."
        )
    if np.isinf(values).any():
        raise ValueError("A rating is infinity. Use an ordinary number, or NaN for a blank.")
    return values


def _moments(times: pd.Series) -> pd.Series:
    try:
        return as_times(times)
    except BadTime as error:
        fault = "could have its day or its month first" if error.two_ways else "is not a date"
        raise ValueError(
            f"In the time column, {str(error.cells.iloc[0])!r} {fault}. Write dates as in "
            "2024-03-01, or convert them first with pd.to_datetime, stating their format."
        ) from None


def clean_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """Just the columns user, item, rating and time, with the ratings and times converted."""
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"Ratings needs a pandas DataFrame, not a {type(frame).__name__}.")
    missing = [name for name in COLUMNS if name not in frame.columns]
    if missing:
        raise ValueError(
            f"The frame needs the columns {COLUMNS}, but {missing} is missing from "
            f"{frame.columns.tolist()}. For one row for each user, use Ratings.from_table."
        )
    for name in [*COLUMNS, "time"]:
        if frame.columns.tolist().count(name) > 1:
            raise ValueError(f"Two columns are called {name!r}. Keep one of them.")
    clean = frame[COLUMNS].assign(rating=numbers(frame["rating"]))
    if clean["rating"].isna().all():
        raise ValueError("There are no ratings. At least one is needed.")
    return clean.assign(time=_moments(frame["time"])) if "time" in frame.columns else clean


def checked_items(items: pd.DataFrame, rated: pd.Index) -> pd.DataFrame:
    """A catalog indexed by item, whether the labels came as its index or as an item column."""
    if not isinstance(items, pd.DataFrame):
        raise TypeError(f"items must be a DataFrame with an item column and any of {DETAILS}.")
    items = items.set_index("item") if "item" in items.columns else items
    only_row_numbers = isinstance(items.index, pd.RangeIndex) and items.index.name is None
    others = [name for name in items.columns if name not in DETAILS]
    if only_row_numbers and others:  # the ids are probably there, and row numbers are not ids
        raise ValueError(
            f"The catalog has no item column. If one of {others} holds the ids, rename it to "
            "'item'. If the row numbers are the ids, use .rename_axis('item')."
        )
    if items.index.has_duplicates:
        twice = items.index[items.index.duplicated()].tolist()[0]
        raise ValueError(f"The catalog lists the item {twice!r} twice. Keep one of the rows.")
    listed = sorted_labels(items.index, "item")
    if len(listed) and not listed.isin(rated).any():
        raise ValueError(
            f"No rated item is in the catalog: the ratings have {rated[:3].tolist()} and the "
            f"catalog has {listed[:3].tolist()}. Use the same ids in both, as numbers or as text."
        )
    return items


def checked_scale(values: Floats, scale: tuple[float, float] | None) -> tuple[float, float]:
    """The stated scale if every rating is on it; with none stated, the range of the ratings."""
    if scale is None:
        return float(values.min()), float(values.max())
    two_numbers = np.shape(scale) == (2,) and all(isinstance(end, Real) for end in scale)
    if not two_numbers or not -np.inf < scale[0] < scale[1] < np.inf:
        raise ValueError(f"scale must be (lowest, highest), such as (0.5, 5), but it is {scale!r}.")
    low, high = scale
    slack = 1e-6 * (high - low)  # stored in 32 bits, 0.4 is a little more than 0.4
    outside = values[(values < low - slack) | (values > high + slack)]
    if len(outside):
        raise ValueError(f"The rating {outside[0]:g} is off the scale of {low:g} to {high:g}.")
    return float(low), float(high)
