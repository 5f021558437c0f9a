"""Reading a student's notebook, and telling from its content which exercises it holds."""

import json
import re
from collections import Counter
from typing import NamedTuple

from recsys_helpers.exercises import questions

HEADING = re.compile(r"^#+ +(\w+\.\d+) +(.+?)\s*$", re.MULTILINE)
CHECK = re.compile(r"""\bcheck\(\s*["'](\w+)\.(\d+)["']""")
ANSWER = re.compile(r"\banswer_(\d+|[A-Z])_(\d+)\b")
# A mistyped number or two does not bring in another chapter.
ENOUGH_EXERCISES = 3


class Notebook(NamedTuple):
    """Saved outputs, the kernel's name and all other metadata play no part in marking."""

    cells: list[str]
    chapters: list[str]
    from_book: bool
    is_solutions: bool

    @property
    def numbers(self) -> list[str]:
        return [number for chapter in self.chapters for number in questions.of_chapter(chapter)]


def read_notebook(content: bytes) -> Notebook:
    """Raises a ValueError that says why, if this is not a notebook of the book's exercises."""
    try:
        cells = [
            (cell["cell_type"], "".join(cell.get("source", "")))
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError("It is not a notebook, or it is damaged.") from None
    sources = [source for kind, source in cells if kind == "code"]
    code, text = "\n".join(sources), "\n".join(source for kind, source in cells if kind != "code")

    headed = {number for number, title in HEADING.findall(text) if _title(number) == title}
    named = {".".join(parts) for parts in CHECK.findall(code) + ANSWER.findall(code)}
    counts = Counter(number.partition(".")[0] for number in headed | named if _title(number))
    only_shows_a_check = len(named) == 1 and not headed and not ANSWER.search(code)
    if not counts or only_shows_a_check:
        raise ValueError("It holds none of the book's exercises.")
    enough = min(ENOUGH_EXERCISES, max(counts.values()))
    return Notebook(
        sources,
        [chapter for chapter in questions.chapters() if counts[chapter] >= enough],
        from_book=bool(headed) or "recsys_helpers.exercises" in code,
        is_solutions=text.startswith("# Solutions") and "**Solution.**" in text,
    )


def _title(number: str) -> str | None:
    try:
        return questions.find(number).title
    except ValueError:
        return None
