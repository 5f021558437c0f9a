"""A confined process for a notebook, with a folder and an environment of its own, under limits."""

import contextlib
import json
import os
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

import psutil

from recsys_helpers.tools.marking import confinement, worker
from recsys_helpers.tools.marking.caches import copy_caches
from recsys_helpers.tools.marking.limits import Limits

# Python and its compiled libraries cannot start without these.
INHERITED = ("PATH", "SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT", "LD_LIBRARY_PATH")
FOLDERS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")
THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
POLL_SECONDS = 0.1
LONGEST_MESSAGE = 10**6


class Stopped(Exception):
    """The kernel broke a limit or died. The message continues a sentence that begins "The cell"."""


class Cancelled(Exception):
    """The marks are no longer wanted."""


def _environment(folder: Path, code: str) -> dict[str, str]:
    return {
        **{k: v for k, v in os.environ.items() if k in INHERITED or k.startswith("DYLD_")},
        **dict.fromkeys(FOLDERS, str(folder)),
        **dict.fromkeys(THREADS, "1"),
        **copy_caches(folder / ".cache", code),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONUSERBASE": site.getuserbase(),  # a new home would hide `pip install --user`
    }


class Kernel:
    """`code` is all that the kernel may be asked to run, which decides the caches that it needs."""

    def __init__(self, code: str, cancelled: threading.Event) -> None:
        self._cancelled = cancelled
        with contextlib.ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch)).resolve()
            self._printed = stack.enter_context(tempfile.TemporaryFile())
            process: Any = subprocess.Popen(
                [sys.executable, "-m", worker.__name__, json.dumps(confinement.available())],
                cwd=folder,
                env=_environment(folder, code),
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._printed,
                # In a group of its own it is deaf to Ctrl+C, and can be ended with all its forks.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._process = stack.enter_context(process)
            stack.callback(self._kill)
            self._lines: SimpleQueue[bytes] = SimpleQueue()
            pipe = open(os.dup(self._process.stdout.fileno()), "rb")  # noqa: PTH123, SIM115
            threading.Thread(target=self._listen, args=[pipe], daemon=True).start()
            self._cleanup = stack.pop_all()

    def ask(self, limits: Limits, *request: Any) -> Iterator[list[Any]]:
        """The worker's messages about this request, up to "done". Meanwhile, watch what it uses."""
        started = polled = time.monotonic()
        most_printed = self._characters() + limits.characters
        with contextlib.suppress(OSError):  # if it is dead, that is found out below
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
        while not self._cancelled.is_set():
            try:
                message = json.loads(self._lines.get(timeout=POLL_SECONDS))
            except Empty:
                message = None
                if self._process.poll() is not None and self._lines.empty():
                    raise Stopped("kills the kernel") from None
            except ValueError:  # the pipe was closed, or written to by someone else
                raise Stopped("kills the kernel") from None
            if self._characters() > most_printed:
                raise Stopped(f"prints more than {limits.characters:,} characters")
            if message:
                yield message
                if message[0] == "done":
                    return
            if time.monotonic() - polled >= POLL_SECONDS:
                polled = time.monotonic()
                if self._exceeds(limits.megabytes * 10**6):
                    raise Stopped(f"uses more than {limits.megabytes:,} MB of memory")
                if polled - started > limits.seconds:
                    raise Stopped(f"runs for more than {limits.seconds:g} seconds")
        raise Cancelled

    def last_words(self) -> str:
        """The last line printed, which says why a kernel could not start."""
        self._printed.seek(0)
        return self._printed.read().decode(errors="replace").strip().rpartition("\n")[2]

    def stop(self) -> None:
        """End the kernel and whatever it forked, and delete its folder."""
        self._cleanup.close()

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(LONGEST_MESSAGE):
                self._lines.put(line)
        self._lines.put(b"")

    def _characters(self) -> int:
        return os.fstat(self._printed.fileno()).st_size

    def _family(self) -> list[psutil.Process]:
        with contextlib.suppress(psutil.Error):
            if self._process.returncode is None:
                process = psutil.Process(self._process.pid)
                return [process, *process.children(recursive=True)]
        return []

    def _exceeds(self, limit: int) -> bool:
        """Forks share memory. Counting it only once is slow, so it waits until it may matter."""
        family = self._family()
        return all(sum(map(measure, family)) > limit for measure in (_resident, _own_share))

    def _kill(self) -> None:
        for process in self._family():
            with contextlib.suppress(psutil.Error):
                process.kill()
        if sys.platform != "win32":  # forks that have lost their parent
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)


def _resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _own_share(process: psutil.Process) -> int:
    """Linux divides shared memory among those who share it. Other systems do not say."""
    try:
        return int(process.memory_full_info().pss)
    except (psutil.Error, AttributeError):
        return _resident(process)
