"""Turning the formulas, and the loops around them, into machine code with Numba."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Lets the processor add several products at once, in any order, and spares it a test for
# dividing by zero. `nogil` lets several Python threads run compiled code at the same time.
OPTIONS = {"fastmath": {"reassoc", "contract"}, "error_model": "numpy", "nogil": True}

_PACKAGE = Path(__file__).parent.parent
_SOURCES = sorted([*_PACKAGE.glob("formulas/*.py"), *_PACKAGE.glob("compiled/*.py")])
VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:10]


def compiled(loop: Function) -> Function:
    """Compile a loop when it is first called, and keep the result on disk."""
    # Numba looks for changes only in the loop's own file. It names what it keeps after the loop,
    # so a name that depends on every source file means that nothing stale is ever found.
    loop.__qualname__ += f"_{VERSION}"
    return cast(Function, numba.njit(cache=True, **OPTIONS)(loop))


def admit(formula: Callable[..., Any], *short: str) -> None:
    """Let compiled loops call a plain formula, which itself stays as it is.

    The variables named in `short` are held in 32 bits, like the models' vectors. Left to itself,
    Numba would make 2 * x a 64-bit number, and all that is worked out from it twice as slow.
    """
    types = dict.fromkeys(short, numba.float32)
    register_jitable(forceinline=True, locals=types, **OPTIONS)(formula)
