"""Sharing jobs among the cores.

These are Python's own threads. Numba's would hang in a forked process, and would spin while
they wait, which makes training ten times slower on a computer that is busy with anything else.
"""

import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numba
from threadpoolctl import ThreadpoolController

CORES: int = numba.config.NUMBA_NUM_THREADS


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """Each process has its own, since threads do not survive a fork."""
    return ThreadPoolExecutor(max(CORES - 1, 1), thread_name_prefix="recsys")


def in_parallel(work: Callable[..., Any], edges: Sequence[int], *arguments: Any) -> None:
    """Call work(first, last, *arguments) for each stretch between neighboring `edges`."""
    jobs = iter(list(zip(edges, edges[1:], strict=False)))

    def take_jobs() -> None:
        for first, last in jobs:
            work(first, last, *arguments)

    helping = [_helpers(os.getpid()).submit(take_jobs) for _ in edges[2 : CORES + 1]]
    try:
        take_jobs()
    finally:
        deque(jobs, maxlen=0)  # after an error or Ctrl+C, nothing more is started
        for helper in helping:
            if not helper.cancel():  # a thread that never got a core is not waited for
                helper.result()


def each_of(work: Callable[[Any], Any], things: Sequence[Any]) -> list[Any]:
    """[work(thing) for thing in things], on all the cores."""
    results = {}
    in_parallel(lambda n, _: results.update({n: work(things[n])}), range(len(things) + 1))
    return [results[n] for n in range(len(things))]


@cache
def _blas() -> Any:
    import scipy.linalg  # noqa: F401  (it has a pool of its own, which must be loaded to be found)

    return ThreadpoolController().select(user_api="blas")


def quiet_blas() -> AbstractContextManager[Any]:
    """Keep matrix products to one thread each. Their own threads spin, and would starve ours."""
    limit: AbstractContextManager[Any] = _blas().limit(limits=1)
    return limit
