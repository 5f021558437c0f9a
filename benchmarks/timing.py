"""Timing that is fair on a machine whose speed drifts."""

import ctypes
import gc
import math
import platform
import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Timing(NamedTuple):
    """The median time of a contender's runs, their scores, and the memory that one run adds."""

    seconds: float
    scores: list[float]
    megabytes: float


def added_megabytes(run: Callable[[], object]) -> float:
    """How far the process's memory rises during `run`. NaN except on Linux with glibc."""

    def peak() -> float:
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024

    gc.collect()
    if platform.libc_ver()[0] != "glibc":
        run()
        return math.nan
    ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed earlier is reused unseen
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = peak()
    run()
    return peak() - before


def seconds_for(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def compare(
    contenders: Mapping[str, Callable[[int], Result]],
    score: Callable[[Result], float],
    seeds: Sequence[int],
) -> dict[str, Timing]:
    """Run every contender once for each seed. `score` judges each result, off the clock.

    An untimed run comes first, to fill caches and measure memory. The contenders then take turns,
    so that a slow spell falls on all of them alike.
    """
    memory = {name: added_megabytes(partial(run, seeds[0])) for name, run in contenders.items()}
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    scores: dict[str, list[float]] = {name: [] for name in contenders}
    for seed in seeds:
        for name, run in contenders.items():
            gc.collect()
            start = time.perf_counter()
            result = run(seed)
            seconds[name].append(time.perf_counter() - start)
            scores[name].append(score(result))
    return {
        name: Timing(statistics.median(seconds[name]), scores[name], memory[name])
        for name in contenders
    }


def once(run: Callable[[int], Result], score: Callable[[Result], float]) -> Timing:
    """Time and memory from a single run, for work that takes minutes."""
    results, seconds = [], []
    megabytes = added_megabytes(lambda: seconds.append(seconds_for(lambda: results.append(run(0)))))
    return Timing(seconds[0], [score(results[0])], megabytes)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def verdict(claim: str, met: bool) -> str:
    return f"- {claim}: {'met' if met else 'MISSED'}"
