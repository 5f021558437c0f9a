"""Finding the text: in a file, an upload, a folder, a zip or a workbook, within the size limit."""

import io
import lzma
import os
import warnings
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from charset_normalizer import from_bytes

from recsys_helpers.data.text import tidy
from recsys_helpers.files.reading.job import Job, without_emails
from recsys_helpers.files.reading.layouts import FILM_FILES
from recsys_helpers.files.reported import some

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO
Files = list[tuple[str, bytes]]  # names and contents

LARGEST_FILE = 2_000_000_000  # bytes; MovieLens 32M unpacks to about half of this
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx")
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
BROKEN = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)
DAMAGED = "it is damaged, or has a password. Download or save it again."


def find_files(source: Source, job: Job) -> Files:
    """The file of ratings, then the file of films if MovieLens has put one beside it."""
    if isinstance(source, str | os.PathLike):
        source = path = Path(source).expanduser()
        if path.is_dir():
            inside = filter(Path.is_file, [*path.glob("*"), *path.glob("*/*")])
            names = _choose([p.relative_to(path).as_posix() for p in inside], job)
            return [(f"{job.file}/{name}", _read(path / name, job)) for name in names]
        if not path.exists():
            raise FileNotFoundError(without_emails(f"There is no file {path.absolute()}."))
        if (films := path.parent / FILM_FILES.get(path.name.lower(), "")).is_file():
            return [(p.name, _read(p, job)) for p in (path, films)]
    raw = _read(source, job)
    if not raw.startswith(ZIP_MARKS) or "xl/workbook.xml" in (pack := _open(raw, job)).namelist():
        return [(job.file, raw)]
    members = [pack.getinfo(name) for name in _choose(pack.namelist(), job)]
    try:  # no more is unpacked than the list of contents states
        return [(f"{job.file}/{m.filename}", pack.open(m).read(m.file_size + 1)) for m in members]
    except BROKEN:
        raise job.error(DAMAGED) from None


def take_text(files: Files, job: Job) -> bytes:
    """The first file as UTF-8 with plain line ends. It leaves the list, which frees its memory."""
    job.file, raw = files.pop(0)
    if raw.startswith(ZIP_MARKS):
        job.separator = "\t"
        return _sheet(raw, job).encode()
    match = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise job.error("this is not a text file or an .xlsx workbook. Save it as 'CSV UTF-8'.")
    text = str(match)
    del raw, match  # a large file is held twice at most
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").encode()


def _read(source: Source, job: Job) -> bytes:
    if isinstance(source, Path):
        _check_size(source.stat().st_size, "has", job)
        return source.read_bytes()
    if isinstance(source, io.IOBase) and source.seekable():
        _check_size(source.seek(0, io.SEEK_END), "has", job)
        source.seek(0)
    raw = source.read() if hasattr(source, "read") else source
    if not isinstance(raw, bytes | bytearray | memoryview):
        raise TypeError(
            "read_ratings needs a path, bytes or a file opened with 'rb', not a "
            f"{type(source).__name__}. For a DataFrame, use rh.Ratings(frame)."
        )
    _check_size(len(raw), "has", job)
    return bytes(raw)


def _check_size(size: int, verb: str, job: Job) -> None:
    if size > LARGEST_FILE:
        limit = f"{LARGEST_FILE / 1e9:g} GB"
        raise job.error(f"it {verb} {size:,} bytes, and the limit is {limit}. Read a part of it.")


def _open(raw: bytes, job: Job) -> zipfile.ZipFile:
    """A zip or workbook, once its list of contents shows that it is not too large."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
    except BROKEN:
        raise job.error(DAMAGED) from None
    _check_size(sum(member.file_size for member in archive.infolist()), "unpacks to", job)
    return archive


def _choose(names: Iterable[str], job: Job) -> list[str]:
    """The ratings among several files: the one named, the usual one, or the only table."""
    paths = {name: PurePosixPath(name.lower()) for name in sorted(names)}
    paths = {name: p for name, p in paths.items() if not p.name.startswith((".", "~$", "readme."))}
    tables = [name for name, p in paths.items() if p.suffix in TABLE_ENDINGS]
    usual = [name for name in tables if paths[name].name in FILM_FILES]
    chosen = [n for n in usual if n.count("/") == min(u.count("/") for u in usual)] or tables
    if job.part is not None:
        named = [name for name in paths if PurePosixPath(name).name == job.part]
        chosen, job.part = [job.part] if job.part in paths else named, None
    if not chosen and not tables:
        raise job.error("it holds no table that can be read. Save the table as .xlsx or CSV.")
    if len(chosen) != 1:
        cause = f"which file has the ratings? It holds {some(tables, 12)}. Name one, as in "
        raise job.error(f"{cause}part={(chosen or tables)[0]!r}.")
    path = paths[chosen[0]]
    chosen += [n for n, p in paths.items() if p == path.parent / FILM_FILES.get(path.name, "/")]
    job.note_any([n for n in tables if n not in chosen], "Other files, not read: {}.", most=12)
    return chosen


def _sheet(raw: bytes, job: Job) -> str:
    """The sheet named by `part`, or the first that holds a table, with row n on line n."""
    import openpyxl  # type: ignore[import-untyped, unused-ignore]

    _open(raw, job)
    sheets = {}
    try:  # row by row: pandas.read_excel would pad every row out to the farthest stray cell
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            for sheet in openpyxl.load_workbook(io.BytesIO(raw), True, data_only=True).worksheets:
                sheet.reset_dimensions()  # the stated size is often wrong
                rows = ("\t".join(map(_quoted, row)).rstrip("\t") for row in sheet.values)
                sheets[sheet.title] = "\n".join(rows)
    except (*BROKEN, KeyError, SyntaxError, ValueError):
        raise job.error(DAMAGED) from None
    name = job.part or max(sheets, key=lambda name: min(sheets[name].count("\t"), 2), default="")
    if name not in sheets:
        raise job.error(f"it has no sheet {name!r}. For part=, it has {list(sheets)}.")
    if others := [repr(other) for other in sheets if other != name and sheets[other].strip()]:
        job.file += f", sheet {name!r}"
        job.note(f"Other sheets, not read: {some(others)}. To read one, name it with part=.")
    return sheets[name]


def _quoted(cell: object) -> str:
    return "" if cell is None else '"' + tidy(str(cell)).replace('"', '""') + '"'
