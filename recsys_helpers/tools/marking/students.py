"""Sorting what was handed in by student. Two people never share a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from recsys_helpers.tools.book import unused
from recsys_helpers.tools.homework.assignment import Assignment
from recsys_helpers.tools.homework.roster import Student
from recsys_helpers.tools.marking.marker import one_line
from recsys_helpers.tools.marking.notebook import NO_EXERCISES
from recsys_helpers.tools.marking.platforms import Sender, by_path, by_platform, personal, sender
from recsys_helpers.tools.marking.submissions import SPARE, Parts, Submission, read_files

OWN_ROW = "Its folder may hold the work of several people, so was given several rows."
TWICE = "Another file has the same exercises, and nothing shows which is later. The better counts."
MEANT_AS_WORK = re.compile(r"(?i)\.(ipynb(\.\w+)?|zip)$")

Files = list[Submission]


class Class(NamedTuple):
    """Each student's files, and a line for each file that is nobody's or was superseded."""

    students: dict[str, Files]
    left_out: list[str]


def find_students(source: Path, assignment: Assignment | None = None) -> Class:
    """With a roster, everyone on it has an entry, and nobody else."""
    files = [file for file in read_files(source) if "Working files" not in file.parts]
    senders: dict[tuple[str, str], Files] = defaultdict(list)
    others: Files = []
    for file in files:
        who = sender(file.parts)
        (senders[who.column, who.id] if who else others).append(file)
    found = Class({}, [])
    if assignment and assignment.roster:
        _by_roster(list(senders.values()), others, assignment, found)
    else:
        _by_name(list(senders.values()), others, source, found)
    for name, own in found.students.items():
        found.students[name] = _that_count(own, assignment, found.left_out)
    return found


def _by_roster(senders: list[Files], others: Files, work: Assignment, found: Class) -> None:
    students = work.roster.students if work.roster else []
    found.students.update({student.label: [] for student in students})
    fits = [(own, by_platform(_sender_of(own), students)) for own in senders]
    claims = [student.label for _, fitting in fits for student in fitting]
    # Two senders who fit one name are namesakes, and the roster lacks one of them.
    fits = [(own, fit * (1 + any(claims.count(s.label) > 1 for s in fit))) for own, fit in fits]
    for file in others:
        made_for = (
            file.notebook.homework.student if file.notebook and file.notebook.homework else ""
        )
        fits.append(([file], by_path(file.parts, students, work.title, made_for)))
    for own, fitting in fits:
        if len(fitting) == 1:
            late = fitting[0].late
            found.students[fitting[0].label] += [file._replace(late=late) for file in own]
        else:
            worth_naming = [file for file in own if file.problem != SPARE]
            found.left_out.extend(f"{f.name}: {_nobodys(f, fitting)}" for f in worth_naming)


def _nobodys(file: Submission, fitting: list[Student]) -> str:
    why = "It fits nobody on the roster."
    if fitting:
        why = f"It cannot be told whether it is from {' or '.join({s.label: 0 for s in fitting})}."
    sheet = file.notebook and file.notebook.homework
    made = f" The sheet was made for {sheet.student}." if sheet and sheet.student else ""
    return one_line(why + made + " To mark it, give it the student's name." * bool(file.notebook))


def _sender_of(own: Files) -> Sender:
    """With the name on a receipt, if there is one."""
    who = sender(own[0].parts)
    assert who is not None
    return who._replace(name=next((file.signed for file in own if file.signed), who.name))


def _by_name(senders: list[Files], others: Files, source: Path, found: Class) -> None:
    named = [(_sender_of(own), own) for own in senders]
    names = [who.name for who, _ in named]
    rows = [(w.name + f" ({w.id})" * (names.count(w.name) > 1), own) for w, own in named]
    tops = {file.parts[0] if len(file.parts) > 1 else file.name + "/" for file in others}
    is_book = any(file.parts[1:2] == ("exercises",) for file in others)
    if source.is_file() and len(tops) == 1 and len(others[0].parts) > 1 and not is_book:
        others = [file._replace(parts=file.parts[1:]) for file in others]  # a zipped folder
    groups = []
    for parts, own in _group(others, 1):
        is_file = len(own[0].parts) == len(parts) and "empty" not in own[0].problem
        if is_file and not (own[0].notebook or MEANT_AS_WORK.search(parts[-1])):
            found.left_out.append(f"{own[0].name}: It is not a notebook, so it is no student.")
        else:
            if len(parts) > 1 and own[0].notebook:
                own[0] = own[0]._replace(problem=OWN_ROW)
            groups.append(("/".join(MEANT_AS_WORK.sub("", part) for part in parts), own))
    # As in Google Classroom's Ana Silva - Week 2, what every name shares is the title.
    pieces = [name.split(" - ") for name, _ in groups]
    shared = set.intersection(*map(set, pieces)) if len(pieces) > 1 else set()
    for split, (name, own) in zip(pieces, groups, strict=True):
        kept = [piece for piece in split if piece not in shared and personal(piece)]
        rows.append((" - ".join(kept) or name, own))
    for name, own in sorted(rows, key=lambda row: row[0].casefold()):
        found.students[unused(one_line(name), found.students)] = own


def _group(files: Files, depth: int) -> Iterator[tuple[Parts, Files]]:
    """A folder is split if two sheets in it have the same exercises, or bear different names."""
    groups = defaultdict(list)
    for file in files:
        groups[file.parts[:depth]].append(file)
    for parts, own in groups.items():
        sheets = [(file.parts[depth:], file.notebook) for file in own if file.notebook]
        topics = [topic for _, notebook in sheets for topic in notebook.topics]
        names = {personal(" ".join(inner), " ".join(parts)) for inner, _ in sheets} - {frozenset()}
        if len(set(topics)) == len(topics) and len(names) < 2:
            yield parts, own
        elif any(len(file.parts) > depth for file in own):
            yield from _group(own, depth + 1)
        else:  # a zip can hold one name twice
            yield from ((parts, [file]) for file in own)


def _that_count(own: Files, assignment: Assignment | None, left_out: list[str]) -> Files:
    """One student's latest sheets, and any other file that the teacher should hear of."""
    sheets = [(file, file.notebook, sender(file.parts)) for file in own if file.notebook]
    if assignment:
        sheets = [s for s in sheets if s[1].topics == [assignment.title]] or [
            sheet for sheet in sheets if assignment.points.keys() & sheet[1].numbers
        ]
    counted = []
    for file, notebook, who in sheets:
        same = [s for s in sheets if s[0] is not file and {*s[1].topics} & {*notebook.topics}]
        attempt = who.attempt if who else 0
        attempts = [other.attempt if other else 0 for *_, other in same]
        if attempt < max(attempts, default=0):
            left_out.append(f"{file.name}: A later attempt counts.")
            continue
        due = int(f"{assignment.due:%Y%m%d%H%M%S}") if assignment and assignment.due else 10**14
        late = file.late or bool(who and (who.late or who.dated and attempt > due))
        counted.append(
            file._replace(late=late, problem=TWICE * (attempt in attempts) or file.problem)
        )
    others = [file for file in own if not (file.notebook or file.signed or file.problem == SPARE)]
    if counted:
        meant = (file for file in others if MEANT_AS_WORK.search(file.parts[-1]))
        return counted + [file for file in meant if file.problem != NO_EXERCISES]
    unset = [f._replace(notebook=None, problem="It has none of the set exercises.") for f in own]
    return (
        [new for new, old in zip(unset, own, strict=True) if old.notebook] or others[:3] or own[:1]
    )
