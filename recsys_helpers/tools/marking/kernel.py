"""nbval's kernel, in a folder and an environment of its own, and under limits."""

import ast
import contextlib
import os
import re
import site
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from queue import Empty
from typing import Any

import matplotlib
import psutil
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel, start_new_kernel

from recsys_helpers.tools.marking.limits import Limits

# Python and its compiled libraries cannot start without these.
INHERITED = ("PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT", "LD_LIBRARY_PATH")
FOLDERS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")
THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
POLL_SECONDS = 0.1


class Failed(Exception):
    """The code raised an error. The message continues a sentence that begins "The cell"."""


class Stopped(Failed):
    """The code broke a limit or killed the kernel, which is of no further use."""


class Cancelled(Exception):
    """The marks are no longer wanted."""


def _environment(folder: str) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in INHERITED if name in os.environ},
        **dict.fromkeys(FOLDERS, folder),
        **dict.fromkeys(THREADS, "1"),
        "PYTHONUTF8": "1",
        # With a new home, Python would miss `pip install --user`, and Matplotlib its font list.
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLCONFIGDIR": matplotlib.get_cachedir(),
    }


class LimitedKernel(RunningKernel):
    def __init__(self, cancelled: threading.Event) -> None:
        # RunningKernel's own __init__ would hand over this process's environment and terminal.
        self._cancelled = cancelled
        self._folder = tempfile.TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True)
        self.km, self.kc = start_new_kernel(
            kernel_name=CURRENT_ENV_KERNEL_NAME,
            extra_arguments=["--HistoryManager.enabled=False"],
            cwd=self._folder.name,
            env=_environment(self._folder.name),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._process = psutil.Process(self.km.provisioner.pid)
        self._born = self._process.create_time()

    def run(self, code: str, limits: Limits) -> None:
        _raise_error_in(self._reply(self.execute_cell_input(code, allow_stdin=False), limits))

    def evaluate(self, expression: str, limits: Limits) -> Any:
        """The value comes in the kernel's reply, where nothing printed can be mistaken for it."""
        request = self.kc.execute("", True, user_expressions={"": expression}, allow_stdin=False)
        result = self._reply(request, limits)["user_expressions"][""]
        _raise_error_in(result)
        return ast.literal_eval(result["data"]["text/plain"])

    def _reply(self, request: str, limits: Limits) -> Any:
        """Wait for a request to finish, discarding its output and watching what it uses."""
        started = polled = time.monotonic()
        printed, idle = 0, False
        while not self._cancelled.is_set():
            with contextlib.suppress(Empty):
                receive = self.kc.get_shell_msg if idle else self.kc.get_iopub_msg
                message = receive(timeout=POLL_SECONDS)
                content = message["content"]
                if message["parent_header"].get("msg_id") == request:
                    if idle:
                        return content
                    idle = content.get("execution_state") == "idle"
                    printed += len(content.get("text", ""))
            if printed > limits.characters:
                raise Stopped(f"prints more than {limits.characters:,} characters")
            if time.monotonic() - polled >= POLL_SECONDS:
                polled = time.monotonic()
                if not self.is_alive():
                    raise Stopped("kills the kernel")
                if self._megabytes() > limits.megabytes:
                    raise Stopped(f"uses more than {limits.megabytes:,} MB of memory")
                if polled - started > limits.seconds:
                    raise Stopped(f"runs for more than {limits.seconds:g} seconds")
        raise Cancelled

    def _family(self) -> list[psutil.Process]:
        try:
            return [self._process, *self._process.children(recursive=True)]
        except psutil.Error:
            return []

    def _megabytes(self) -> float:
        used = 0
        for process in self._family():
            with contextlib.suppress(psutil.Error):
                used += process.memory_info().rss
        return used / 1e6

    def _strays(self) -> list[psutil.Process]:
        """Processes that have lost their parent, but are still working in the kernel's folder."""
        folder, strays = Path(self._folder.name).resolve(), []
        for pid in psutil.pids():
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.create_time() >= self._born and Path(process.cwd()).is_relative_to(
                    folder
                ):
                    strays.append(process)
        return strays

    def stop(self) -> None:
        """End the kernel and whatever it started, and delete its folder."""
        for process in self._family() + self._strays():
            with contextlib.suppress(psutil.Error):
                process.kill()
        super().stop()
        self._folder.cleanup()


def _raise_error_in(reply: dict[str, Any]) -> None:
    if reply["status"] == "ok":
        return
    name, detail = reply.get("ename", "an error"), reply.get("evalue", "")
    if name == "StdinNotImplementedError":
        raise Failed("waits for input(), which nobody is there to type")
    if name in ("SyntaxError", "IndentationError", "TabError"):
        detail = re.sub(r"\(\S+, (line \d+)\)$", r"(\1)", detail)  # drops a made-up file name
    raise Failed(f"stops with {name}: {detail[:200]}".rstrip(":. "))
