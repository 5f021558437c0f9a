"""Compiled models and Matplotlib's list of fonts, made once and copied to every kernel.

A kernel never shares a cache: what one student wrote there would be run by the next, or by the
teacher. So the originals are made here, outside the confinement, by the book's code alone.
"""

import contextlib
import functools
import hashlib
import inspect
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

_compiling = threading.Lock()


def copy_caches(folder: Path, code: str) -> dict[str, str]:
    """Put what `code` may need in `folder`. Returns the variables that lead a kernel to it."""
    fonts, compiled = folder / "matplotlib", folder / "numba"
    fonts.mkdir(parents=True)
    for path in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):
        shutil.copy(path, fonts)
    installation = hashlib.sha256(os.fsencode(__file__)).hexdigest()[:8]
    original = Path(os.environ.get("NUMBA_CACHE_DIR") or get_ipython_cache_dir())
    original = original.absolute() / f"recsys-book-{installation}"
    if models := _models_in(code):
        with _compiling:
            for name in models:
                _compile(name, original)
    with contextlib.suppress(OSError):  # whatever is missing, the kernel compiles for itself
        shutil.copytree(original, compiled)
    return {"MPLCONFIGDIR": str(fonts), "NUMBA_CACHE_DIR": str(compiled)}


def _models_in(code: str) -> list[str]:
    named = {name: getattr(rh, name) for name in set(re.findall(r"\b[A-Z]\w+", code)) & {*dir(rh)}}
    return [
        name
        for name, model in named.items()
        if isinstance(model, type) and hasattr(model, "fit") and not inspect.isabstract(model)
    ]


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
