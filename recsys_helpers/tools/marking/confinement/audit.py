"""Stopping accidents on any system, through the events that Python announces before it acts.

Compiled code announces nothing, so this alone is no defense against code meant to do harm.
"""

import os
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from recsys_helpers.tools.marking.confinement.places import Readable

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
LOCAL = getattr(socket, "AF_UNIX", None)

# What an event does to the paths that are its first arguments.
FILES = {
    **dict.fromkeys(["os.listdir", "os.scandir"], ("read",)),
    **dict.fromkeys(["os.remove", "os.rmdir", "shutil.rmtree"], ("delete",)),
    **dict.fromkeys(["os.truncate", "sqlite3.connect"], ("write to",)),
    **dict.fromkeys(["os.chmod", "os.chown", "os.chflags", "os.utime"], ("change",)),
    **dict.fromkeys(["os.setxattr", "os.removexattr"], ("change",)),
    **dict.fromkeys(["os.link", "os.symlink", "_winapi.CreateJunction"], ("link to", "create")),
    "os.mkdir": ("create",),
    "os.chdir": ("work in",),
    "os.rename": ("move", "write to"),
    "_winapi.CopyFile2": ("read", "write to"),
}
# Which of an event's arguments names the program.
PROGRAMS = {
    **dict.fromkeys(["os.system", "os.exec", "os.posix_spawn", "os.startfile", "pty.spawn"], 0),
    **dict.fromkeys(["subprocess.Popen", "os.spawn", "_winapi.CreateProcess"], 1),
    "webbrowser.open": 0,
}
NETWORK = {
    f"socket.{call}"
    for call in ["bind", "connect", "sendto", "sendmsg", "getaddrinfo", "getnameinfo"]
    + ["gethostbyname", "gethostbyaddr"]
}


class Blocked(PermissionError):
    """Libraries that can do without a file or a program already expect a PermissionError."""


def watch(folder: Path, readable: Readable, report: Callable[[str], None]) -> None:
    """Each attempt goes to `report`, as in "delete /home/marks.csv", and then raises `Blocked`."""
    nowhere = Path(os.path.realpath(os.devnull))

    def on_file(verb: str, name: Any) -> str | None:
        if isinstance(name, int):  # a file that is open already
            return None
        path = Path(os.path.realpath(os.fsdecode(name or ".")))
        if path.is_relative_to(folder) or (path == nowhere and verb in ("read", "write to")):
            return None
        if verb == "read" and (readable.holds(path) or not os.access(path, os.F_OK)):
            return None
        if verb == "create" and os.access(path, os.F_OK):  # this fails by itself
            return None
        return f"{verb} {path}"

    def attempt(event: str, arguments: tuple[Any, ...]) -> str | None:
        if event == "open":
            name, _, flags = arguments
            return on_file("write to" if flags & WRITING else "read", name)
        if event in FILES:
            return next(filter(None, map(on_file, FILES[event], arguments)), None)
        if event in PROGRAMS:
            command = arguments[PROGRAMS[event]]
            words = command if isinstance(command, list | tuple) else [command]
            return f"run `{' '.join(map(os.fsdecode, words))}`"
        # A pair of local sockets is how asyncio and multiprocessing talk to themselves.
        if event in NETWORK or (event == "socket.__new__" and arguments[1] != LOCAL):
            return "use the network"
        if event in ("os.kill", "os.killpg") and not _is_ours(arguments[0]):
            return "end another program"
        return None

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if what := attempt(event, arguments):
            # Libraries ask about the computer unbidden, and do without an answer.
            if not what.startswith(("read /proc", "run `lscpu`")):
                report(what)
            raise Blocked(f"Marking does not let a notebook {what}")

    sys.addaudithook(hook)


def _is_ours(pid: int) -> bool:
    if sys.platform == "win32":
        return pid == os.getpid()
    return pid >= 0 and os.getpgid(pid) == os.getpgrp()
