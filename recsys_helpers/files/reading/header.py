"""Finding the separator and the header from the first lines of a file."""

import csv
import math
import re
from collections import Counter

from recsys_helpers.data.text import key, tidy
from recsys_helpers.files.reading.job import Job, shown
from recsys_helpers.files.reading.layouts import CORNERS, recognize
from recsys_helpers.files.reading.names import look_like_films
from recsys_helpers.files.reading.values import is_rating, value_of

MOMENT = re.compile(r"\d{8,}|\d+[-/.]\d+[-/.]\d+.*")

Rows = dict[int, list[str]]  # by the line on which each ends


def rows_of(lines: list[str], separator: str) -> Rows:
    """The rows that are not empty."""
    if separator == "::":
        lines, separator = [line.replace("::", "\x1f") for line in lines], "\x1f"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = [([tidy(cell) for cell in row], reader.line_num) for row in reader]
    return {line: row for row, line in rows if any(row)}


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the most lines into equally many cells."""

    def cuts(separator: str) -> int:
        widths = Counter(len(row) for row in rows_of(lines, separator).values())
        return max(((width - 1) * rows for width, rows in widths.items() if rows > 1), default=0)

    def share(separator: str) -> float:
        return sum(separator in line for line in lines) / max(sum(map(bool, map(tidy, lines))), 1)

    # Bars and spaces also occur inside genres and titles, so they need more evidence.
    usual = [mark for mark in ["\t", "::", ";", ","] if share(mark)] + ["|"] * (share("|") >= 1)
    best = max(usual, key=cuts, default=",")
    return best if cuts(best) else next((s for s in [*usual, "|", " "] if share(s) > 0.5), ",")


def find_header(rows: Rows, separator: str, job: Job) -> tuple[int, list[str]]:
    """The line on which the header ends, and its names. The table starts on the next line."""
    wanted = {key(name) for name in job.columns.values() if isinstance(name, str)}
    for line, row in rows.items() if job.header is not False and not job.rows else ():
        if recognize(row, {}) or (len(wanted) > 1 and wanted <= {*map(key, row)}):
            return line, row
    # Titles and details of the export may come first, so take the fullest row above the ratings.
    filled = {line: sum(map(bool, row[1:])) for line, row in rows.items()}
    start = next((n for n in rows if 2 * len(_numbers(rows[n], job)) > max(filled[n], 2)), 0)
    line = max((n for n in rows if n < start or not start), key=filled.__getitem__, default=start)
    headed = start and key(rows[start][0]) in CORNERS and 2 * filled[line] <= filled[start]
    if headed or (start and filled[line] < 2):
        line = start
    if not filled[line]:
        raise job.error("there is only one column. State what parts them: separator=';'.", line)
    below = [row for n, row in rows.items() if n > line]
    if job.header or (job.header is None and _is_header(rows[line], below, job)):
        return line, rows[line]
    table = {n: row for n, row in rows.items() if filled[n] and len(row) >= len(rows[line])}
    return min(table) - 1, _names_by_position(table, separator, job)


def _numbers(row: list[str], job: Job) -> list[float]:
    values = [value_of(cell, job) for cell in row[1:]]
    return [value for value in values if value is not None and not math.isnan(value)]


def _is_header(row: list[str], below: list[list[str]], job: Job) -> bool:
    """Whether a row names the columns. Titles may be numbers, but a row of ratings is no header."""
    corner, numbers = row[0], _numbers(row, job)
    distinct = len(set(numbers)) == len(numbers)
    if not (numbers or is_rating(corner, job)) or (key(corner) in CORNERS and (corner or distinct)):
        return True
    # 'Taster,Up,1917' has its words above ratings, and 'Ann,Up,4' has them above other words.
    if worded := [at for at in range(1, len(row)) if value_of(row[at], job) is None]:
        beneath = [other[at] for other in below for at in worded if at < len(other) and other[at]]
        rated = 4 * sum(is_rating(cell, job) for cell in beneath) > len(beneath)
        return rated and sum(abs(number) <= 10 for number in numbers) < 2
    # Bare numbers are names if they outgrow the ratings: 'Taster,101,102' or 'Joke,1,2,3,4,5,6'.
    highest = max([5, *(number for other in below for number in _numbers(other, job))])
    counting = numbers == list(range(1, len(numbers) + 1)) and len(numbers) > highest
    large = min(numbers, default=0) > max(highest, 10)
    return distinct and not corner.isdigit() and (counting or large)


def _names_by_position(table: Rows, separator: str, job: Job) -> list[str]:
    """Names for a file with no header: the usual ones, or numbers if the arguments explain it."""
    width = 1 + max(at for row in table.values() for at, cell in enumerate(row) if cell)
    first = table[min(table)] + [""] * width
    timed = width == 4 and bool(MOMENT.fullmatch(first[3]))
    roles = ["user", "item", "rating"] + ["time"] * timed
    if "rating" not in job.columns and not job.rows and width == len(roles):
        who, what = ([row[at] for row in table.values()] for at in (0, 1))
        if timed:  # Amazon's lists have the item first, so the order needs evidence
            movielens = separator in ("\t", "::") and (who[0] + what[0]).isdigit()
            in_order = movielens or look_like_films(what, who)
        else:  # it may also be a wide table of two items
            one_each = len(set(who)) == len(who) and not who[0].isdigit()
            wide = one_each and all(is_rating(cell, job) for cell in what if cell)
            in_order = not wide and not look_like_films(who, what)
        if (in_order or "item" in job.columns) and (timed or value_of(first[2], job) is not None):
            job.note(f"There is no header, so the columns are named {', '.join(roles)}, in order.")
            return roles
    if "rating" in job.columns or (job.header is False and (job.rows or not timed)):
        return [f"column {n + 1}" for n in range(width)]
    order = {role: n for n, role in enumerate(roles, start=1)}
    raise job.error(
        f"there seems to be no header, as column 1 starts with {shown(first[0])}. If each row is "
        f"one rating, say which column is which, counting from 1, as in columns={order}. If each "
        "row is one person, pass header=False, rows='users'. If it is a header, pass header=True.",
        min(table),
    )
