"""The ratings as numbers: what does not belong among them, and the scale that they are on."""

import re

import numpy as np
import pandas as pd

from recsys_helpers.data.text import counted
from recsys_helpers.files.reading.job import Job, Scale, shown
from recsys_helpers.files.reading.layouts import Layout
from recsys_helpers.files.reading.table import Table
from recsys_helpers.files.reading.values import THOUSANDS, value_of
from recsys_helpers.files.reported import some

USUAL_SCALES = [(0, 1), (1, 5), (0.5, 5), (0, 5), (1, 10), (0.5, 10), (0, 10)]
USUAL_SCALES += [(-1, 1), (-2, 2), (-5, 5), (-10, 10)]
NINES = [-999, -99, 99, 999, 9999, 99999]  # the usual codes for "unrated"
NOT_A_RATING = (
    "{} is not a rating. Correct it. If it means unrated, pass blank=[{}]; if it stands for a "
    "number, give that, as in words={{}: 3}."
)
TWO_MARKS = "{} may be in the thousands. State the decimal mark: decimal='.' or decimal=','."
IF_STRAY = "If it means unrated, pass blank=[{}]. If it is a rating, pass scale=(lowest, highest)."


def ratings_in(table: Table, lines: pd.Index, layout: Layout) -> np.ndarray:
    """These lines of the layout's columns of ratings, as numbers with NaN for blanks."""
    job, places = table.job, list(layout.rated)
    codes = table.codes[places].reindex(lines).to_numpy()
    tally = np.bincount(codes.ravel())
    texts = {code: table.texts[code] for code in np.flatnonzero(tally).tolist()}

    def refuse(cells: np.ndarray, cause: str) -> None:
        for row, column in np.argwhere(cells)[:1]:
            at, cell = places[column], texts[codes[row, column]]
            other = f" If {shown(table.header[at])} holds no ratings, pass {table.to_ignore(at)}."
            said = cause.replace("{}", cell if re.fullmatch(r"-?[1-9]\d*", cell) else shown(cell))
            raise job.error(said + (other if layout.down else ""), lines[row])

    numbers = np.full(len(tally), np.nan)
    marks = ",." if layout.counts or any("," in text for text in texts.values()) else ""
    for code, text in texts.items():
        numbers[code] = value = value_of(text, job)
        if value is None:
            refuse(codes == code, NOT_A_RATING)
        if not job.decimal and THOUSANDS.fullmatch(text) and sum(map(text.count, marks)) == 1:
            refuse(codes == code, TWO_MARKS)
    ratings = numbers[codes]
    if scale := job.scale or layout.scale:
        off = f"{{}} is off the scale of {scale[0]:g} to {scale[1]:g}. "
        refuse((ratings < scale[0]) | (ratings > scale[1]), off + IF_STRAY)
    elif not layout.counts:
        refuse(_odd_columns(ratings), "{} is far from the other columns' ratings. " + IF_STRAY)
        strays = np.isin(numbers, _strays(numbers, tally, texts))
        refuse(strays[codes], "{} is far from the other ratings. " + IF_STRAY)
    if blanks := [code for code in texts if code and np.isnan(numbers[code])]:
        listed = some([shown(texts[code]) for code in blanks])
        job.note(f"Read as unrated: {counted(tally[blanks].sum(), 'cell')} ({listed}).")
    return ratings


def _odd_columns(ratings: np.ndarray) -> np.ndarray:
    """Which cells leave a scale that other columns keep to. They may be shoe sizes."""
    for top in (10, 5) if ratings.shape[1] > 1 else ():
        beyond = (abs(ratings) > top) & ~np.isin(ratings, NINES)
        leaves, enters = beyond.any(axis=0), (abs(ratings) <= top).any(axis=0)
        # Marks out of 10 may all stay under 6 by chance, so that takes more columns to believe.
        needed = leaves.sum() / 2 if top == 10 else max(leaves.sum(), 2)
        straddling = (leaves & enters).sum()  # two of these show that the scale does go higher
        if leaves.any() and straddling < 2 and (enters & ~leaves).sum() >= needed:
            return beyond & (~enters if (leaves & ~enters).any() else leaves)
    return np.zeros((0, 0), bool)


def _strays(numbers: np.ndarray, tally: np.ndarray, texts: dict[int, str]) -> np.ndarray:
    """The values that look like a code for 'unrated' or a slipped key."""
    values = np.unique(numbers[~np.isnan(numbers)])
    if len(values) > 1 and values[0] in (-1, -9) and values[1] >= 0 and values[-1] >= 4:
        return values[:1]  # the only negative
    for top in (10, 100):
        far, nines = abs(numbers) > top, np.isin(numbers, NINES)
        if (abs(values) <= top).any() and 2 * tally[far & nines].sum() > tally[far].sum():
            return numbers[far & nines]  # most of what lies past the scale is 99 or its like
    usual, far = values[abs(values) <= 10], values[abs(values) > 10]
    if 0 < len(far) < min(len(usual), 4) and 2 * usual.max() < min(far) <= max(far) < 100:
        return far  # a few after a gap, such as 44 for 4; counts have no gap, or go higher
    # A form's last choice, such as "6 - Pas vu", or a lone 7 among many ratings out of 5.
    last = [numbers[code] for code in texts if re.match(r"(6|11) ?[-–:=(]", texts[code])]
    lone = tally[numbers <= 5].sum() >= 19 and tally[numbers > 5].sum() == 1
    return values[-1:] if lone or np.isin(values[-1:], last).any() else values[:0]


def find_scale(ratings: pd.Series, layout: Layout, job: Job) -> Scale | None:
    """The scale that is stated or known, or the smallest usual one that holds the ratings."""
    lowest, highest, scale = ratings.min(), ratings.max(), job.scale or layout.scale
    why = "as stated" if job.scale else "as in every such export"
    if not scale:
        fits = (s for s in USUAL_SCALES if s[0] <= lowest and highest <= s[1] and not layout.counts)
        scale, why = next(fits, None), "judged from the ratings; scale= states another"
    low, high = scale or (lowest, highest)
    job.note(f"Scale: {low:g} to {high:g}, {why}.")
    if low == 0 == lowest and not job.scale:
        zeros = counted((ratings == 0).sum(), "rating")
        job.note(f"0 counts as a rating ({zeros}). If it means unrated, pass blank=[0].")
    return scale
