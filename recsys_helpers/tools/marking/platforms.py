"""Telling from a file's path who handed it in, and when."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from recsys_helpers.data.text import key, words
from recsys_helpers.tools.book import BOOK
from recsys_helpers.tools.homework.roster import Student


class Platform(NamedTuple):
    """How a download names its files, and the column of its gradebook that holds the same `id`."""

    pattern: str
    column: str = ""


PLATFORMS = [
    # Moodle: Ana Silva_4312_assignsubmission_file/work.ipynb
    Platform(r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_", "identifier"),
    # Blackboard: Week 2_asilva_attempt_2027-01-15-16-59-02_work.ipynb
    Platform(r"[^/_]+_(?P<id>(?P<name>[^/]+))_attempt_(?P<when>\d{4}(-\d\d){5})", "username"),
    # Canvas: silvaana_LATE_4312_880213_work.ipynb
    Platform(
        r"(?P<name>[^\sA-Z/]+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_((?P<attempt>\d+)_|text\.|link\.)",
        "id",
    ),
    # Teams: Submitted files/Ana Silva/Week 2/Version 2/work.ipynb, or only its later part
    Platform(r"Submitted files/(?P<id>(?P<name>[^/]+))/(.*Version (?P<attempt>\d+)/)?"),
    Platform(r"(?!.*Submitted f)(?P<id>(?P<name>[^/]+)(/[^/]+)?)/Version (?P<attempt>\d+)/"),
]
# Words in the name of a file or folder that are nobody's name. The book's own are added to them.
USUAL = """answer answers assignment attempt book ch chapter class completed copy done draft ex
exercise exercises final first homework hw ipynb more my new notebook notebooks old part practice
recommendation second set sheet solution solutions submission submitted txt untitled v version week
work zip"""


class Sender(NamedTuple):
    """`attempt` grows with time. Only if it is `dated` is it the digits of a date and time."""

    name: str
    id: str
    column: str
    attempt: int = 0
    dated: bool = False
    late: bool = False


def sender(parts: Sequence[str]) -> Sender | None:
    """Who handed in this file, if its path is in the form of some platform's download."""
    for start in range(len(parts)):
        for pattern, column in PLATFORMS:
            match = re.match(pattern, "/".join(parts[start:]))
            if match and (column == "username" or personal(match["name"])):
                found = match.groupdict("")
                when, late = found.get("when"), bool(found.get("late"))
                attempt = int(re.sub(r"\D", "", when or found.get("attempt", "")) or 0)
                return Sender(found["name"], found["id"], column, attempt, bool(when), late)
    return None


@cache
def _usual() -> frozenset[str]:
    names = " ".join(path.stem for path in BOOK.glob("*.ipynb"))
    return frozenset(_letters(f"{USUAL} {names}"))


def _letters(text: str) -> list[str]:
    return words(re.sub(r"\d", " ", text))


def personal(text: str, title: str = "") -> frozenset[str]:
    """The words in it that may be someone's name."""
    return frozenset(_letters(text)) - _usual() - {*_letters(title)}


def by_platform(who: Sender, students: Sequence[Student]) -> list[Student]:
    """Those whom the sender may be. An id settles it, if the roster has that kind of id."""
    ids = {s.label: s.cells.get(who.column, "").casefold() for s in students}
    if who.column == "identifier":  # Moodle writes Participant 4312
        ids = {label: re.sub(r"\D", "", text) for label, text in ids.items()}
    # A title with a _ in it leaves its end in front of Blackboard's username.
    fits = [s for s in students if f"_{who.id}".casefold().endswith(f"_{ids[s.label]}")]
    named = [student for student in students if _spells(who.name, student.name)]
    if who.column == "id":  # a school's own list may have a column called ID too
        fits = [student for student in fits if "sisloginid" in student.cells or student in named]
    return sorted(fits, key=lambda student: -len(ids[student.label]))[:1] or named


def _spells(written: str, name: str) -> bool:
    """Whether that is this name, starting at any of its words: Canvas has silvaana."""
    parts = words(name)
    return any(key(written) == "".join(parts[n:] + parts[:n]) for n in range(len(parts)))


def by_path(
    parts: Sequence[str], students: Sequence[Student], title: str, own: str
) -> list[Student]:
    """Those whom the outermost folder or file that names anybody may mean.

    Google Classroom adds the sender's name to the file's, which names the sheet's `own` student.
    """
    for part in parts:
        pieces = re.sub(r"(?i)(\.ipynb(\.\w+)?|\.zip)$", "", part).split(" - ")
        named = [_named(piece, students, title) for piece in pieces]
        strangers = [personal(p, title) for p, fits in zip(pieces, named, strict=True) if not fits]
        if fits := [student for fitting in named for student in fitting]:
            others = [student for student in fits if student.label != own]
            return list({s.label: s for s in others or fits * (not any(strangers))}.values())
    return []


def _named(text: str, students: Sequence[Student], title: str) -> list[Student]:
    exact = [s for s in students if key(text) in {key(s.label), *_handles(s)} - {""}]
    name = personal(text, title)
    return exact or [
        s for s in students if _spells(text, s.name) or name and personal(s.name, title) == name
    ]


def _handles(student: Student) -> set[str]:
    names = ["username", "sisloginid", "emailaddress", "email"]
    return {key(student.cells.get(name, "").partition("@")[0]) for name in names}
