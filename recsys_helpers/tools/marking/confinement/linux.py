"""Confinement that Linux enforces. It needs no privileges, and a process cannot undo it.

The numbers are those of the kernel's headers: linux/landlock.h, seccomp.h, filter.h and audit.h.
"""

import ctypes
import errno
import importlib
import mmap
import os
import platform
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from recsys_helpers.tools.marking.confinement.places import Readable

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE, READ, LIST, TRUNCATE = 1 << 0, 1 << 1, 1 << 2, 1 << 3, 1 << 14
MAKE_DEVICES = 1 << 6 | 1 << 11
# How many rights over files the first versions of Landlock know. Later ones know at least 16.
RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}
OUTSIDE_SOCKETS_AND_SIGNALS = 0b11  # since version 6

SET_SECCOMP, SET_NO_NEW_PRIVILEGES, FILTER = 22, 38, 2
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, REFUSE = 0x7FFF0000, 0x00050000 | errno.EACCES
# For each processor: its tag, the number of socketpair, and those of the calls to refuse. These
# are socket and connect; io_uring_setup, another way to both; and setsid and setpgid, by which a
# forked process could outlive the marking.
PROCESSORS = {
    "x86_64": (0xC000003E, 53, [41, 42, 425, 112, 109]),
    "aarch64": (0xC00000B7, 199, [198, 203, 425, 157, 154]),
}


def _call(function: str, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock_version() -> int:
    try:
        return _call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def has_seccomp() -> bool:
    """A kernel that has filters objects to being given none as a bad address."""
    try:
        _call("prctl", SET_SECCOMP, FILTER, None, 0, 0)
    except OSError as error:
        known = platform.machine() in PROCESSORS and sys.maxsize > 2**32
        return known and error.errno == errno.EFAULT
    return False


def restrict_files(version: int, folder: Path, readable: Readable) -> None:
    """No rule grants EXECUTE, so no program can be started."""
    known = (1 << RIGHTS.get(version, 16)) - 1
    scope = OUTSIDE_SOCKETS_AND_SIGNALS if version >= 6 else 0
    ruleset = _call("syscall", CREATE_RULESET, struct.pack("QQQ", known, 0, scope), 24, 0)
    rules = [(folder, ~(EXECUTE | MAKE_DEVICES)), (Path(os.devnull), READ | WRITE | TRUNCATE)]
    rules += [rule for root in readable.roots for rule in _reading(root, readable.hidden)]
    for path, rights in rules:
        handle = os.open(path, os.O_PATH)
        _call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & known, handle), 0)
        os.close(handle)
    _call("prctl", SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    _keep_locks_in_memory()


def _reading(path: Path, hidden: Path) -> Iterator[tuple[Path, int]]:
    """A rule covers all that is beneath it, so a folder is hidden by granting its neighbors."""
    if path == hidden or path.is_symlink():
        return
    if hidden.is_relative_to(path) and hidden.exists():
        yield path, LIST
        for child in path.iterdir():
            yield from _reading(child, hidden)
    else:
        yield path, READ | LIST if path.is_dir() else READ


def _keep_locks_in_memory() -> None:
    """Multiprocessing makes its locks as files in /dev/shm, where other programs keep theirs.

    A lock in nameless shared memory serves forked workers as well, and needs no right there.
    """
    module = importlib.import_module("_multiprocessing")
    original: Any = module.SemLock
    pages = []

    class Lock(original):
        def __new__(cls, kind: int, value: int, most: int, *_: Any) -> Any:
            pages.append(mmap.mmap(-1, mmap.PAGESIZE))
            address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
            _call("sem_init", address, True, value)
            return original._rebuild(address, kind, most, None)

    vars(module).update(SemLock=Lock)
    # Shared arrays then go to the folder for temporary files.
    importlib.import_module("multiprocessing.heap").Arena._dir_candidates = []


def forbid_sockets() -> None:
    """No socket of any kind can be made, but for a pair of streams joined to each other."""
    tag, socketpair, refused = PROCESSORS[platform.machine()]
    # Each step: an operation, how many steps to skip if true and if false, and a number.
    refuse = (RETURN, 0, 0, REFUSE)
    steps = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, tag), refuse]  # 32-bit calls have other numbers
    steps += [(LOAD, 0, 0, 0), (IF_AT_LEAST, 0, 1, 1 << 30), refuse]  # and so have x32 calls
    for number in refused:
        steps += [(IF_EQUAL, 0, 1, number), refuse]
    steps += [(IF_EQUAL, 0, 4, socketpair), (LOAD, 0, 0, 24), (AND, 0, 0, 0xF)]  # its type
    steps += [(IF_EQUAL, 1, 0, 1), refuse, (RETURN, 0, 0, ALLOW)]  # 1 is a stream
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    _call("prctl", SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("prctl", SET_SECCOMP, FILTER, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0)
