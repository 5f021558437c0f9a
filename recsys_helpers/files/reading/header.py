"""Finding the separator and the header from the first lines of a file."""

import csv
import re
from collections import Counter

from recsys_helpers.files.reading import layouts
from recsys_helpers.files.reading.job import Job
from recsys_helpers.files.reading.layouts import key

NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?")
MOMENT = re.compile(r"\d{9,}|\d+[-/.]\d+[-/.]\d+.*")
NO_HEADER = ["user", "item", "rating", "time"]
CORNERS = layouts.USER_IDS + layouts.PEOPLE + layouts.TITLES + layouts.ITEM_IDS

Rows = dict[int, list[str]]  # by the line on which each ends


def split(lines: list[str], separator: str) -> Rows:
    """The rows that are not empty."""
    if separator == "::":
        rows = dict(enumerate((line.split("::") for line in lines), start=1))
    else:
        lines = [line.strip() + "\n" for line in lines] if separator == " " else lines
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = {}
        for row in reader:
            rows[reader.line_num] = row
    return {n: [cell.strip() for cell in row] for n, row in rows.items() if "".join(row).strip()}


def find_separator(lines: list[str]) -> str:
    """The separator that cuts the most lines into equally many cells."""

    def cuts(separator: str) -> int:
        widths = Counter(len(row) for row in split(lines, separator).values())
        return max(((width - 1) * rows for width, rows in widths.items() if rows > 1), default=0)

    def appears(separator: str) -> bool:
        return 2 * sum(separator in line for line in lines) > sum(map(bool, map(str.strip, lines)))

    # Bars and spaces also occur inside genres and titles, so they need more evidence.
    usual = ["\t", "::", ";", ","] + ["|"] * all("|" in line for line in lines if line.strip())
    best = max(usual, key=cuts)
    return best if cuts(best) else next(filter(appears, [*usual, "|", " "]), ",")


def find_header(rows: Rows, job: Job) -> tuple[int, list[str]]:
    """The line on which the header ends, and its names. The table starts on the next line."""
    if not job.rows:
        for line, row in rows.items():
            if layouts.recognize(row, job.columns):
                return line, row
        table = {line: row for line, row in rows.items() if _filled(row) > 1}
        if table and not job.columns and _is_bare_list(list(table.values())):
            line, row = next(iter(table.items()))
            names = NO_HEADER[: _filled(row) + 1]
            job.note(f"There is no header, so the columns are taken as {', '.join(names)}.")
            return line - 1, names

    # The header is the fullest row above the ratings, unless it is itself a row of numbered items.
    start = next((line for line, row in rows.items() if _is_numbers(row)), None)
    above = [line for line in rows if start is None or line < start]
    line = max(above, key=lambda line: _filled(rows[line]), default=0)
    if start is not None and _outweighs(rows[start], rows.get(line, [])):
        line, corner = start, rows[start][0]
        names = rows[start][1:]
        fractions = any(NUMBER.fullmatch(name) and not name.isdigit() for name in names)
        if NUMBER.fullmatch(corner) or fractions:
            raise job.error("the table has no header. Add a row that names the columns.", line)
    if not _filled(rows[line]):
        raise job.error(
            "there is only one column. State what parts them, as in separator=';'.", line
        )
    return line, rows[line]


def _filled(row: list[str]) -> int:
    """How many cells are filled, apart from the first: a header's corner is often empty."""
    return sum(map(bool, row[1:]))


def _outweighs(numbers: list[str], above: list[str]) -> bool:
    """Whether the best row above the numbers is only a title or a detail of the export."""
    headed = key(numbers[0]) in ["", *CORNERS]
    return _filled(above) < 2 or (headed and 2 * _filled(above) <= _filled(numbers))


def _is_numbers(row: list[str]) -> bool:
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in row[1:])
    return numbers > 1 and 2 * numbers > _filled(row)


def _is_bare_list(rows: list[list[str]]) -> bool:
    """Whether the rows are user, item, rating and perhaps time, with no header."""
    first = rows[0][: _filled(rows[0]) + 1]
    if key(first[0]) in ["", *CORNERS] or len(first) < 3 or not NUMBER.fullmatch(first[2]):
        return False
    if len(first) > 3:
        return len(first) == 4 and bool(MOMENT.fullmatch(first[3]))
    return len({bool(NUMBER.fullmatch(row[1])) for row in rows[:2]}) == 1 or not any(
        NUMBER.fullmatch(row[1]) and float(row[1].replace(",", ".")) <= 10 for row in rows
    )
