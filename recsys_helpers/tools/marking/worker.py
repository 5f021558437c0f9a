"""The process that runs a student's code. It confines itself before it loads anything else.

Requests arrive and messages leave as lines of JSON, on pipes, so it needs no socket.
"""

import json
import multiprocessing
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import Any

from recsys_helpers.tools.marking.confinement import Protection


def main() -> None:
    requests, messages, pid = os.fdopen(os.dup(0), "rb"), os.dup(1), os.getpid()
    # From here on the usual streams are the notebook's: nothing to read, and one place to print.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(*message: Any) -> None:
        os.write(messages, json.dumps(message).encode() + b"\n")

    def report(attempt: str) -> None:
        send("blocked", attempt[:300])

    Protection(*json.loads(sys.argv[1])).enter(Path.cwd(), report)
    if sys.platform != "win32":
        multiprocessing.set_start_method("fork")  # the other methods start a program
        threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()

    from recsys_helpers.tools.marking.inside import Session

    session = Session(send, report)
    for line in requests:
        action, *arguments = json.loads(line)
        fault = getattr(session, action)(*arguments)
        if os.getpid() != pid:  # a cell forked, and this is the copy
            os._exit(0)
        send("done", fault)


def _end_with(parent: int) -> None:
    """If the marker is killed, an endless loop must not run on without it."""
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
