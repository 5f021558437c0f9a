"""Finding out whether a student's function leaves its work to a ready-made routine."""

import dis
import sys
from collections.abc import Callable, Collection
from types import CodeType, FrameType
from typing import Any

BOOK = "recsys_helpers"
LIBRARIES = {"numpy", "scipy", "sympy", "pandas", "sklearn", "mpmath"}
# Importing is no calculation, and np.poly gives a characteristic polynomial by way of eigvals.
NOT_LOOKED_INTO = {("importlib", "_find_and_load"), ("numpy", "poly")}

SVD = {"svd", "svds", "svdvals", "singular_values", "singular_value_decomposition"}
EIGENVALUES = {"eig", "eigh", "eigs", "eigsh", "eigvals", "eigvalsh", "eigenvals", "roots"}


def borrowed(function: Callable[..., Any], run: Callable[[], Any], banned: Collection[str]) -> str:
    """What the function calls during `run()`, of the book's code or of `banned`, if anything.

    `banned` holds names of the libraries' routines, or "@".
    """
    found: list[str] = []
    own: set[CodeType] = set()
    skipping: list[FrameType] = []

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and skipping and frame is skipping[0]:
            skipping.clear()
        if event != "call" or skipping:
            return
        module, name = str(frame.f_globals.get("__name__")), frame.f_code.co_name
        package = module.partition(".")[0]
        if (package, name) in NOT_LOOKED_INTO:
            skipping.append(frame)
        elif package == BOOK and not module.startswith(f"{BOOK}.exercises"):
            found.append(f"the book's own {name.removeprefix('checked_')}")
        elif package in LIBRARIES and name in banned:
            found.append(f"the ready-made {name}")
        elif package not in {BOOK, *LIBRARIES}:
            own.add(frame.f_code)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        run()
    finally:
        sys.setprofile(before)
    # An operator makes no call that could be watched, so it is looked for in the code that ran.
    words = {getattr(function, "__name__", "")}
    if "@" in banned:
        words.update(*(code.co_names for code in own))
        steps = (step for code in own for step in dis.get_instructions(code))
        words.update(step.argrepr for step in steps if step.opname == "BINARY_OP")
        if words & {"@", "@=", "matmul", "__matmul__"}:
            found.append("@ (or matmul, its other name)")
    return found[0] if found else ""
