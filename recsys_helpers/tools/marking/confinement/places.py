"""What a notebook may read outside its folder: Python, its libraries and the system's own data."""

import mimetypes
import os
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from recsys_helpers.tools.book import BOOK, PACKAGE

# No whole prefix, /etc or /proc is here: a teacher's files and secrets may lie in those.
SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /nix/store /etc/ld.so.cache
    /usr/share/fonts /usr/local/share/fonts /usr/share/locale /usr/share/zoneinfo /etc/localtime
    /etc/os-release /dev/urandom /proc/self /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu /sys/fs/cgroup /System/Library /Library/Fonts
"""


class Readable(NamedTuple):
    """Everything beneath the `roots`, but for what is beneath `hidden`. No path holds a link."""

    roots: list[Path]
    hidden: Path

    def holds(self, path: Path) -> bool:
        if path.suffix == ".ipynb" or path.is_relative_to(self.hidden):
            return False  # another installation among the roots has solutions of its own
        return any(map(path.is_relative_to, self.roots))


def readable() -> Readable:
    """Of a checkout, only the package. Never the notebooks, which a wheel keeps in the package."""
    prefixes = (sys.prefix, sys.base_prefix)
    names = [
        PACKAGE,
        sysconfig.get_path("stdlib"),
        *(entry for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")),
        *(
            Path(prefix, part)
            for prefix in prefixes
            for part in ("lib", "lib64", "DLLs", "Library")
        ),
        *os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep),
        os.environ.get("WINDIR", ""),
        *mimetypes.knownfiles,
        *SYSTEM.split(),
    ]
    roots = {Path(os.path.realpath(name)) for name in names if name and os.access(name, os.F_OK)}
    return Readable(sorted(roots), hidden=BOOK.resolve())
