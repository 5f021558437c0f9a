"""Giving a reader a copy of the book, and keeping it up to date without losing their work."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from recsys_helpers.tools.book import BOOK, files

# The fingerprint of each file as it was handed out. A file that still matches is untouched.
RECORD = ".recsys-book.json"


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # the reader's own, so left as they are


def copy_book(folder: Path, book: Path = BOOK) -> Changes:
    """Add the files that `folder` lacks, and update those that the reader has not changed."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder, or one that does not exist yet.")
    if folder.resolve().is_relative_to(book.resolve()):
        raise ValueError(f"{folder} holds the original notebooks. Name a folder somewhere else.")
    record, changes = _read_record(folder), Changes()
    for path in files(book):
        name, target, content = path.as_posix(), folder / path, (book / path).read_bytes()
        newest = _fingerprint(content)
        present = _fingerprint(target.read_bytes()) if target.exists() else None
        if present not in (None, newest, record.get(name)):
            if record.get(name) != newest:
                changes.outdated.append(name)
            continue
        if present != newest:
            _write(target, content)
            (changes.updated if present else changes.added).append(name)
        record[name] = newest
    _write(folder / RECORD, json.dumps(record, indent=1).encode())
    return changes


def _fingerprint(content: bytes) -> str:
    # Git and some editors change line endings on Windows, which is no change of the reader's.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Without a usable record, every file that differs from the book counts as the reader's."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _write(path: Path, content: bytes) -> None:
    """All or nothing, since half a notebook would pass for the reader's own work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
