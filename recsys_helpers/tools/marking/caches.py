"""Compiled models and Matplotlib's list of fonts, made once and copied to every kernel.

A kernel never shares a cache: what one student wrote there would be run by the next, or by the
teacher. So the originals are made here, outside the confinement, by the book's code alone.
"""

import contextlib
import functools
import hashlib
import importlib
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import matplotlib
import matplotlib.font_manager  # importing it makes the list, which takes starting a program
from IPython.paths import get_ipython_cache_dir

import recsys_helpers as rh

LIBRARIES = ("matplotlib.pyplot", "pandas", "scipy.linalg", "sympy")

_preparing = threading.Lock()


def copy_caches(folder: Path, code: str) -> dict[str, str]:
    """Put what `code` may need in `folder`. Returns the variables that lead a kernel to it."""
    fonts, compiled = folder / "matplotlib", folder / "numba"
    fonts.mkdir(parents=True)
    for path in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):
        shutil.copy(path, fonts)
    installation = hashlib.sha256(os.fsencode(__file__)).hexdigest()[:8]
    original = Path(os.environ.get("NUMBA_CACHE_DIR") or get_ipython_cache_dir())
    original = original.absolute() / f"recsys-book-{installation}"
    with _preparing:
        _prepare(set(re.findall(r"\w+", code)), original)
    with contextlib.suppress(OSError):  # whatever is missing, the kernel compiles for itself
        shutil.copytree(original, compiled)
    return {"MPLCONFIGDIR": str(fonts), "NUMBA_CACHE_DIR": str(compiled)}


def _prepare(words: set[str], cache: Path) -> None:
    """A kernel cannot save the bytecode of what it imports, so the same is imported here first."""
    for library in LIBRARIES:
        if library.partition(".")[0] in words:
            importlib.import_module(library)
    for name in words.intersection(rh.__all__):
        value = getattr(rh, name)
        if isinstance(value, type) and hasattr(value, "fit") and value is not rh.Model:
            _compile(name, cache)


@functools.cache
def _compile(model: str, cache: Path) -> None:
    """In a process of its own, since Numba chooses its cache when it is imported."""
    command = [sys.executable, "-P", "-m", __name__, model]
    subprocess.run(command, env={**os.environ, "NUMBA_CACHE_DIR": str(cache)}, capture_output=True)


def _try_out(name: str) -> None:
    ratings = rh.movielens()
    ratings = ratings.subset(ratings.to_frame()["item"].isin(ratings.most_rated(30)).to_numpy())
    train, test = rh.split_at_random(ratings)
    model = getattr(rh, name)().fit(train)
    model.recommend(train.users[0])
    rh.evaluate(model, test)


if __name__ == "__main__":
    _try_out(sys.argv[1])
