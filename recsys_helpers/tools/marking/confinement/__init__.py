"""Keeping a notebook's code inside its own folder.

`places` says what it may read. `audit` stops and describes what Python is asked to do, on every
system. Where it can, `linux` has the operating system enforce the same rules on any code at all.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from recsys_helpers.tools.marking.confinement import audit, linux, places


class Protection(NamedTuple):
    """What is in force besides the audit hook: a version of Landlock or 0, and a socket filter."""

    landlock: int = 0
    seccomp: bool = False

    def enter(self, folder: Path, report: Callable[[str], None]) -> None:
        """Confine this process for good, or raise an error. Call it before any thread starts."""
        readable = places.readable()
        sys.path[:] = [entry for entry in sys.path if readable.holds(Path(entry).resolve())]
        sys.path.insert(0, str(folder))
        if self.landlock:
            linux.restrict_files(self.landlock, folder, readable)
        if self.seccomp:
            linux.forbid_sockets()
        audit.watch(folder, readable, report)

    def describe(self) -> list[str]:
        enforced = {
            "reading, writing or deleting files outside the notebook's folder": self.landlock >= 1,
            "emptying files outside it": self.landlock >= 3,
            "starting programs": self.landlock >= 1,
            "ending other programs": self.landlock >= 6,
            "using the network": self.seccomp,
        }
        means = [f"Landlock {self.landlock}"] * bool(self.landlock) + ["seccomp"] * self.seccomp
        by_linux = "; ".join(what for what, holds in enforced.items() if holds)
        by_python = "; ".join(what for what, holds in enforced.items() if not holds)
        lines = [f"Blocked by Linux ({' and '.join(means)}): {by_linux}."] if by_linux else []
        if by_python:
            lines.append(f"Blocked only by Python, against accidents, not attacks: {by_python}.")
        return lines


def available() -> Protection:
    """The most that this computer offers."""
    if sys.platform != "linux":
        return Protection()
    return Protection(linux.landlock_version(), linux.has_seccomp())
