"""Finding the bytes: in a file, an upload, a folder or a zip, and within the size limit."""

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from recsys_helpers.files.reading.job import Job, without_emails
from recsys_helpers.files.reading.layouts import FILM_FILES
from recsys_helpers.files.reported import some

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

LARGEST_FILE = 2_000_000_000  # bytes; MovieLens 32M unpacks to about half of this
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx")
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)


class File(NamedTuple):
    name: str
    read: Callable[[], bytes]


def name_of(source: Source) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return Path(name).absolute().name if isinstance(name, str | os.PathLike) else "the upload"


def find_files(source: Source, job: Job) -> tuple[File, File | None]:
    """The file of ratings, and the file of films that MovieLens puts beside it."""
    if not isinstance(source, str | os.PathLike):
        return _unpack(_uploaded(source, job), job)
    path = Path(source).expanduser()
    if path.is_dir():
        paths = [p for p in [*path.glob("*"), *path.glob("*/*")] if p.is_file()]
        return _choose({p.relative_to(path).as_posix(): partial(_read, p, job) for p in paths}, job)
    if not path.is_file():
        raise FileNotFoundError(without_emails(f"There is no file or folder {path.absolute()}."))
    if path.name.lower() not in FILM_FILES:
        return _unpack(_read(path, job), job)
    films = path.with_name(FILM_FILES[path.name.lower()])
    beside = File(films.name, partial(_read, films, job)) if films.is_file() else None
    return File(job.file, partial(_read, path, job)), beside


def open_zip(raw: bytes, job: Job) -> zipfile.ZipFile:
    """A zip or workbook, once its list of contents shows that it is not too large."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
    except BROKEN_ZIP:
        raise job.error("it is damaged or incomplete. Download or save it again.") from None
    _check_size(sum(member.file_size for member in archive.infolist()), "unpacks to", job)
    return archive


def is_zip(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _check_size(size: int, verb: str, job: Job) -> None:
    if size > LARGEST_FILE:
        raise job.error(
            f"it {verb} {size:,} bytes, and the limit is {LARGEST_FILE / 1e9:g} GB. "
            "Read a part of it."
        )


def _read(path: Path, job: Job) -> bytes:
    _check_size(path.stat().st_size, "has", job)
    return path.read_bytes()


def _uploaded(source: bytes | bytearray | memoryview | BinaryIO, job: Job) -> bytes:
    raw = source
    if isinstance(source, io.IOBase) and source.seekable():
        _check_size(source.seek(0, io.SEEK_END), "has", job)
        source.seek(0)
    if hasattr(source, "read"):
        raw = source.read()
    if not isinstance(raw, bytes | bytearray | memoryview):
        raise TypeError(
            "read_ratings needs a path, bytes or a file opened with 'rb', not a "
            f"{type(source).__name__}. For a DataFrame, use rh.Ratings(frame)."
        )
    _check_size(len(raw), "has", job)
    return bytes(raw)


def _unpack(raw: bytes, job: Job) -> tuple[File, File | None]:
    archive = open_zip(raw, job) if is_zip(raw) else None
    if archive is None or "xl/workbook.xml" in archive.namelist():
        return File(job.file, [raw].pop), None  # pop lets go of the bytes once they are read
    if "mimetype" in archive.namelist() or "Index/Document.iwa" in archive.namelist():
        raise job.error("this kind of spreadsheet is not read. Save it as .xlsx or CSV.")

    def read(member: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(member) as stream:
                return stream.read(member.file_size + 1)
        except BROKEN_ZIP:
            raise job.error("the zip is damaged or has a password. Unpack it first.") from None

    return _choose(
        {m.filename: partial(read, m) for m in archive.infolist() if not m.is_dir()}, job
    )


def _choose(files: dict[str, Callable[[], bytes]], job: Job) -> tuple[File, File | None]:
    """The ratings among several files: the one named, the usual one, or the only table."""
    paths = {name: PurePosixPath(name.lower()) for name in sorted(files)}
    paths = {name: p for name, p in paths.items() if not p.name.startswith((".", "~$"))}
    tables = [name for name, p in paths.items() if p.suffix in TABLE_ENDINGS]
    usual = [name for name in tables if paths[name].name in FILM_FILES]
    top = min((name.count("/") for name in usual), default=0)
    chosen = [name for name in usual if name.count("/") == top] or [
        name for name in tables if paths[name].stem != "readme"
    ]
    if job.part is not None:
        chosen = [name for name in paths if job.part in (name, PurePosixPath(name).name)]
        chosen, job.part = [job.part] if job.part in paths else chosen, None
    if len(chosen) != 1:
        if not tables:
            raise job.error(f"it holds no table. Tables end in {', '.join(TABLE_ENDINGS)}.")
        raise job.error(
            f"which file has the ratings? It holds {some(tables, 12)}. "
            f"Name one, as in part={(chosen or tables)[0]!r}."
        )
    path = paths[chosen[0]]
    films = [n for n, p in paths.items() if p == path.parent / FILM_FILES.get(path.name, "/")]
    others = [name for name in tables if name not in chosen + films]
    if others:
        job.note(f"Other files, not read: {some(others, 12)}.")
    found = [File(f"{job.file}/{name}", files[name]) for name in chosen + films]
    return found[0], found[1] if films else None
