"""Turning the text of cells into ratings, and finding their scale."""

import math
import re
import unicodedata

import numpy as np
import pandas as pd

from recsys_helpers.data.cleaning import checked_scale
from recsys_helpers.files.reading.job import Job, shown
from recsys_helpers.files.reading.layouts import BLANKS, key
from recsys_helpers.files.reading.names import tidy
from recsys_helpers.files.reported import counted, some

# A number, perhaps followed by words: "4 stars", "5 - Loved it", "1 (awful)".
RATING = re.compile(
    r"([+-]?(?:\d[\d.,]*|[.,]\d+)(?:e[+-]?\d+)?)(?: ?stars?| ?[-–:=(] ?[^\W\d]\D*)?", re.IGNORECASE
)
STARS = re.compile("[★⭐]+½?☆*|½")
THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
USUAL_SCALES = [(0, 1), (1, 5), (0.5, 5), (0, 5), (1, 10), (0.5, 10), (0, 10)]
USUAL_SCALES += [(-1, 1), (-2, 2), (-5, 5), (-10, 10)]


def value_of(text: str, job: Job) -> float | None:
    """The number in a cell, NaN for a blank, or None if it is neither."""
    plain = tidy(text).casefold()
    if plain in [tidy(str(blank)).casefold() for blank in job.blank]:
        return math.nan
    for word, value in job.words.items():
        if plain == tidy(word).casefold():
            return value
    if STARS.fullmatch(stars := plain.replace("\ufe0f", "")):
        return stars.count("★") + stars.count("⭐") + stars.count("½") / 2
    match = RATING.fullmatch(unicodedata.normalize("NFKC", plain).replace("−", "-"))
    if not match:
        symbols = any(unicodedata.category(c)[0] == "S" for c in plain)  # 👍 is not a blank
        return math.nan if key(plain) in BLANKS and not symbols else None
    digits, grouped = match[1], THOUSANDS.fullmatch(match[1])
    if grouped and (digits.count(grouped[1]) > 1 or job.decimal not in (None, grouped[1])):
        digits = digits.replace(grouped[1], "")
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        return None
    if math.isinf(number):
        return None
    return math.nan if number in job.blank or f"{number:g}" in job.blank else number


def ratings_in(cells: pd.Series, job: Job, counts: bool = False, advice: str = "") -> pd.Series:
    """The cells as numbers, with NaN for blanks. `counts` are whole, so 1.234 may be 1234."""
    codes, found = pd.factorize(cells)
    texts = [text.strip() for text in found]
    values = [value_of(text, job) for text in texts]
    job.refuse(
        cells[np.array([value is None for value in values], bool)[codes]],
        "{} is not a rating. Correct it. If it means unrated, pass blank=[{}]; if it stands for "
        "a number, pass words={{}: 3}." + advice,
    )
    if job.decimal is None:
        marks = ",." if counts or any("," in text for text in texts) else ""
        unsure = [
            bool(THOUSANDS.fullmatch(text)) and sum(map(text.count, marks)) == 1 for text in texts
        ]
        job.refuse(
            cells[np.array(unsure, bool)[codes]],
            "{} could be a decimal or be in the thousands. State the decimal mark: "
            "decimal='.' or decimal=','.",
        )
    numbers = np.array(values, float)
    worded = [n for n in np.flatnonzero(np.isnan(numbers)) if texts[n]]
    if worded:
        total = counted(int(np.bincount(codes)[worded].sum()), "cell")
        job.note(f"Read as unrated: {total} ({some([shown(texts[n]) for n in worded])}).")
    return pd.Series(numbers[codes], cells.index, copy=False)


def find_scale(
    ratings: pd.Series, known: tuple[float, float] | None, counts: bool, job: Job
) -> tuple[float, float] | None:
    """The scale that is stated or known, or the smallest usual one that holds the ratings."""
    values = np.sort(ratings.unique())
    scale = known if job.scale is None else checked_scale(np.array([]), job.scale)
    if scale:
        strays = values[(values < scale[0]) | (values > scale[1])]
        problem = f"off the scale of {scale[0]:g} to {scale[1]:g}"
    else:
        strays, problem = values[:0] if counts else _markers(values), "far from the other ratings"
        if not counts and not len(strays) and len(ratings) >= 20 and (ratings > 5).sum() == 1:
            strays, problem = values[-1:], "the only rating above 5"
    if len(strays):
        first = ratings[ratings.isin(strays)]
        value = first.iloc[0]
        raise job.error(
            f"{value:g} is {problem}. If it means unrated, pass blank=[{value:g}]. If it is a "
            "real rating, state the scale with scale=(lowest, highest).",
            first.index[0],
        )
    if scale:
        why = "as stated" if job.scale else "as in every such export"
    else:
        fits = (s for s in USUAL_SCALES if s[0] <= values[0] and values[-1] <= s[1])
        scale = None if counts else next(fits, None)
        why = "judged from the ratings; scale= states another"
    low, high = scale or values[[0, -1]]
    job.note(f"Scale: {low:g} to {high:g}, {why}.")
    if low == 0 == values[0] and not job.scale:
        zeros = counted(int((ratings == 0).sum()), "rating")
        job.note(f"0 counts as a rating ({zeros}). If it means unrated, pass blank=[0].")
    return scale


def _markers(values: np.ndarray) -> np.ndarray:
    """Among the sorted values, those that look like a code for 'unrated' or a slipped key."""
    if values[0] == -1 and len(values) > 2 and values[1] >= 0 and values[-1] >= 4:
        return values[:1]
    if values[0] in (-9, -99) and len(values) > 1 and values[1] >= 0:
        return values[:1]
    for top in (10, 100):
        usual, far = values[abs(values) <= top], values[abs(values) > top]
        if len(usual) > max(len(far), 1) and 0 < len(far) <= 3:
            nines = np.isin(abs(far), [99, 999, 9999, 99999])
            apart = abs(far).min() > 2 * abs(usual).max()
            if apart and (nines | (abs(far) < 10 * top) & (top == 10)).all():
                return far
    return values[:0]
