"""Writing a class's marks: the gradebook, each student's feedback, and a report."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path

import pandas as pd

from recsys_helpers.demos.toolkit import still
from recsys_helpers.exercises import questions
from recsys_helpers.exercises.question import Status, Verdict
from recsys_helpers.files.spreadsheet import save_csv
from recsys_helpers.tools.marking import confinement
from recsys_helpers.tools.marking.marker import Marks, one_line
from recsys_helpers.tools.marking.picture import chapter_picture
from recsys_helpers.tools.marking.submissions import unused

WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")

ClassMarks = Mapping[str, Marks]


def results_folder(source: Path, wanted: Path | None) -> Path:
    """Make an empty folder for the results: the one wanted, or a new one beside the submissions."""
    source = source.resolve()
    if wanted is None:
        name = f"{source.name if source.is_dir() else source.stem}-marks"
        names = chain([name], (f"{name}-{n}" for n in count(2)))
        wanted = next(path for path in map(source.with_name, names) if not path.exists())
    elif wanted.resolve().is_relative_to(source):
        raise ValueError(f"{wanted} is among the submissions. Choose a folder outside them.")
    elif wanted.exists() and (not wanted.is_dir() or any(wanted.iterdir())):
        raise ValueError(f"{wanted} already exists. Choose a new folder, or an empty one.")
    wanted.mkdir(parents=True, exist_ok=True)
    return wanted


def write_results(marks: ClassMarks, folder: Path) -> None:
    save_csv(gradebook(marks), folder / "gradebook.csv")
    _write(folder / "report.txt", _report(marks))
    (folder / "feedback").mkdir()
    names: list[str] = []
    for student, own in marks.items():
        names.append(unused(_file_name(student), names))
        _write(folder / "feedback" / f"{names[-1]}.txt", _feedback(student, own))
    for chapter in _chapters(marks):
        picture = chapter_picture(chapter, _by_exercise(marks, chapter))
        (folder / f"chapter_{chapter}.png").write_bytes(still.png(picture))


def gradebook(marks: ClassMarks) -> pd.DataFrame:
    """1 for right and 0 otherwise. What was not handed in is left blank."""
    columns: dict[str, pd.Series] = {}
    for chapter in _chapters(marks):
        numbers = list(_by_exercise(marks, chapter))
        rows = {
            student: [_point(own.verdicts.get(number)) for number in numbers]
            for student, own in marks.items()
        }
        # A spreadsheet would take a bare 1.10 for 1.1.
        points = pd.DataFrame(rows, index=[f"Ex {number}" for number in numbers], dtype=float).T
        columns |= {str(heading): column for heading, column in points.items()}
        columns[f"Chapter {chapter}"] = points.sum(axis=1, min_count=1)
    columns["Total"] = pd.Series({student: _score(own) for student, own in marks.items()})
    columns["Out of"] = pd.Series({student: len(own.verdicts) for student, own in marks.items()})
    table = pd.DataFrame(columns, index=pd.Index(list(marks), name="Student")).astype("Int64")
    return table.assign(Problems=[" ".join(own.problems)[:1000] for own in marks.values()])


def _point(verdict: Verdict | None) -> int | None:
    return None if verdict is None else int(verdict.status is Status.RIGHT)


def _score(own: Marks) -> int:
    return sum(verdict.status is Status.RIGHT for verdict in own.verdicts.values())


def _chapters(marks: ClassMarks) -> list[str]:
    seen = {number.partition(".")[0] for own in marks.values() for number in own.verdicts}
    return [chapter for chapter in questions.chapters() if chapter in seen]


def _by_exercise(marks: ClassMarks, chapter: str) -> dict[str, list[Verdict]]:
    return {
        number: [own.verdicts[number] for own in marks.values() if number in own.verdicts]
        for number in questions.of_chapter(chapter)
        if any(number in own.verdicts for own in marks.values())
    }


def _feedback(student: str, own: Marks) -> list[str]:
    score = f"{_score(own)} of {len(own.verdicts)} right." if own.verdicts else "Nothing marked."
    lines = [f"{student}: {score}", "", *map(own.line, own.verdicts)]
    return [*lines, "", "Problems", *own.problems] if own.problems else lines


def _report(marks: ClassMarks) -> list[str]:
    problems = [problem for own in marks.values() for problem in own.problems]
    lines = ["Protection", *confinement.available().describe()]
    lines += ["", "Problems", *(problems or ["None."])]
    for chapter in _chapters(marks):
        lines += ["", f"Chapter {chapter}"]
        for number, verdicts in _by_exercise(marks, chapter).items():
            right = sum(verdict.status is Status.RIGHT for verdict in verdicts)
            lines.append(
                f"{number} {questions.find(number).title}: {right} of {len(verdicts)} right"
            )
            slips = Counter(
                one_line(message.partition("\n")[0])
                for status, message in verdicts
                if status is Status.WRONG
            )
            lines += [f"    {times} × {slip}" for slip, times in slips.most_common(3)]
    return lines


def _file_name(student: str) -> str:
    """A name that Windows, macOS and Linux all allow."""
    name = re.sub(r'[<>:"/\\|?*]', "_", student).encode()[:150].decode(errors="ignore").strip(". ")
    return f"_{name}" if not name or WINDOWS_DEVICE.match(name) else name


def _write(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
