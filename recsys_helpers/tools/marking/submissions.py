"""Finding each student's notebooks among the files, folders and zips that were handed in."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from recsys_helpers.tools.marking.marker import one_line
from recsys_helpers.tools.marking.notebook import Notebook, read_notebook

LARGEST_MEGABYTES = 100
DEEPEST_ZIP = 3
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}

OWN_ROW = "Its folder holds a chapter more than once, so was given several rows."

Parts = tuple[str, ...]


class Submission(NamedTuple):
    """A file, with its notebook if it can be marked, and anything to tell the teacher."""

    parts: Parts
    notebook: Notebook | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return one_line("/".join(self.parts))


def find_students(source: Path) -> dict[str, list[Submission]]:
    """Each student's files, by the name of the file, folder or zip that holds them."""
    if source.is_dir():
        files = list(_in_folder(source, ()))
    elif zipfile.is_zipfile(source):
        with source.open("rb") as archive:
            files = list(_in_zip(archive, (), 1))
        if all(len(file.parts) > 1 and file.parts[0] == files[0].parts[0] for file in files):
            files = [file._replace(parts=file.parts[1:]) for file in files]  # a zipped folder
    else:
        raise ValueError(f"{source} is not a folder or a zip file.")
    if not any(file.notebook for file in files):
        found = "".join(f"\n  {file.name}: {file.problem}" for file in files[:5])
        raise ValueError(f"There are no exercise notebooks in {source}.{found}")
    students: dict[str, list[Submission]] = {}
    for name, own in _group(files, 1):
        if "/" in name and own[0].notebook:
            own[0] = own[0]._replace(problem=OWN_ROW)
        students[unused(name, students)] = own
    return dict(sorted(students.items(), key=lambda student: student[0].casefold()))


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if need be. Capitals do not count, as on Windows and macOS."""
    folded = {other.casefold() for other in taken}
    options = chain([name], (f"{name} ({n})" for n in count(2)))
    return next(option for option in options if option.casefold() not in folded)


def _group(files: list[Submission], depth: int) -> Iterator[tuple[str, list[Submission]]]:
    """A folder with two notebooks for one chapter may be several students', so it is split."""
    groups = defaultdict(list)
    for file in files:
        groups[file.parts[:depth]].append(file)
    for parts, own in groups.items():
        chapters = [chapter for file in own if file.notebook for chapter in file.notebook.chapters]
        if len(set(chapters)) == len(chapters):
            yield _student_name(parts), own
        elif any(len(file.parts) > depth for file in own):
            yield from _group(own, depth + 1)
        else:  # a zip can hold one name twice
            yield from ((_student_name(parts), [file]) for file in own)


def _student_name(parts: Parts) -> str:
    return one_line("/".join(re.sub(r"(?i)\.(ipynb(\.\w+)?|zip)$", "", part) for part in parts))


def _is_clutter(name: str) -> bool:
    return name.startswith(".") and name != ".." or name in CLUTTER


def _in_folder(folder: Path, parts: Parts) -> Iterator[Submission]:
    paths = [path for path in sorted(folder.iterdir()) if not _is_clutter(path.name)]
    if parts and not paths:
        yield Submission(parts, problem="The folder is empty.")
    for path in paths:
        here = (*parts, path.name)
        try:
            if path.is_symlink() and path.is_dir():
                yield Submission(here, problem="It is a link to a folder, and was not followed.")
            elif path.is_dir():
                yield from _in_folder(path, here)
            elif path.is_file():
                with path.open("rb") as file:
                    yield from _in_file(file, here, 0)
            else:
                yield Submission(here, problem="It is not a file.")
        except OSError as error:
            yield Submission(here, problem=f"It cannot be read: {error.strerror}.")


def _in_zip(file: IO[bytes], parts: Parts, depth: int) -> Iterator[Submission]:
    """Zips are read in memory, so no name in one ever becomes a path on this machine."""
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            inner = PurePosixPath(member.filename.replace("\\", "/").lstrip("/")).parts
            if member.is_dir() or not inner or any(map(_is_clutter, inner)):
                continue
            try:
                with archive.open(member) as content:
                    yield from _in_file(content, parts + inner, depth)
            except Exception:  # each kind of compression has errors of its own
                yield Submission(parts + inner, problem="It is damaged, or needs a password.")


def _in_file(file: IO[bytes], parts: Parts, depth: int) -> Iterator[Submission]:
    content = file.read(LARGEST_MEGABYTES * 10**6 + 1)
    try:
        if len(content) > LARGEST_MEGABYTES * 10**6:
            raise ValueError(f"It is larger than {LARGEST_MEGABYTES} MB.")
        if parts[-1].lower().endswith(".zip") and depth < DEEPEST_ZIP:
            found = list(_in_zip(io.BytesIO(content), parts, depth + 1))
            yield from found or [Submission(parts, problem="The zip is empty.")]
        else:
            yield Submission(parts, read_notebook(content))
    except (zipfile.BadZipFile, NotImplementedError):
        yield Submission(parts, problem="It is not a zip file, or it is damaged.")
    except ValueError as error:
        yield Submission(parts, problem=str(error))
