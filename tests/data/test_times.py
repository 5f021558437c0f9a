"""The one reader of dates, through a DataFrame and through a file."""

import pandas as pd
import pytest

import recsys_helpers as rh


@pytest.mark.parametrize(
    "date",
    [
        *["2024-01-31", "2024/01/31", "31.01.2024", "31/01/2024", "1/31/2024", "31 Jan 2024"],
        *["2024/01/31 5:30:00 AM GMT+5:30", "20240131", 20240131, 20240131000000, 45322],
        *[1706659200, 1706659200 * 10**3, 1706659200 * 10**6, 1706659200 * 10**9],
    ],
)
def test_date_spellings(date):
    frame = pd.DataFrame({"user": ["a", "b"], "item": "x", "rating": 4, "time": [date, None]})
    for ratings in [rh.Ratings(frame), rh.read_ratings(frame.to_csv().encode())]:
        assert ratings.times[0] == pd.Timestamp("2024-01-31") and pd.isna(ratings.times[1])


@pytest.mark.parametrize("blank", ["", "NaT", None])
def test_a_blank_among_written_dates(blank):
    frame = pd.DataFrame({"user": [1, 2], "item": "x", "rating": 4, "time": ["2024-01-31", blank]})
    assert pd.isna(rh.Ratings(frame).times).tolist() == [False, True]


@pytest.mark.parametrize("start", [0, 1990, 19_000_000, 20_240_100])
def test_a_counter_keeps_its_order_though_some_of_it_looks_like_dates(start):
    frame = pd.DataFrame({"user": range(300), "item": "x", "rating": 4})
    times = rh.Ratings(frame.assign(time=start + frame["user"])).to_frame()["time"]
    assert times.is_monotonic_increasing and times.is_unique
