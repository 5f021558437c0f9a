"""Imports run one way, and the mathematics never needs plotting or widgets."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import recsys_helpers as rh

PACKAGE = Path(rh.__file__).parent
DRAWING = {"matplotlib", "plotly", "ipywidgets", "anywidget", "IPython", "PIL"}
# A folder may import itself and the rows above it.
LAYERS = [
    {"formulas"},
    {"data"},
    {"compiled"},
    {"models"},
    {"files", "evaluation"},
    {"demos", "exercises"},
    {"tools"},
]
MAY_IMPORT = {part: {part}.union(*LAYERS[:n]) for n, row in enumerate(LAYERS) for part in row}
MATHEMATICS = set().union(*LAYERS[:5])


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path.name} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", sorted(MAY_IMPORT))
def test_a_layer_imports_only_those_below_it(layer):
    paths = list(PACKAGE.glob(f"{layer}/**/*.py"))
    assert paths
    for path in paths:
        for name in imported_by(path):
            library, part, *_ = [*name.split("."), None]
            assert layer not in MATHEMATICS or library not in DRAWING, f"{path.name} imports {name}"
            # `import recsys_helpers as rh` has no part, and reaches all of the mathematics.
            allowed = part in MAY_IMPORT[layer] if part else layer not in MATHEMATICS
            assert library != rh.__name__ or allowed, f"{path.name} imports {name}"


def test_nothing_lies_loose_beside_the_layers():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert found == {*MAY_IMPORT, "__init__.py", "__main__.py"}


def loaded_by(script):
    """The libraries that a script loads, beyond Python's own."""
    script = f"import sys; before = set(sys.modules)\n{script}\nprint(*set(sys.modules) - before)"
    names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    libraries = {name.partition(".")[0] for name in names} - set(sys.stdlib_module_names)
    return {name for name in libraries if "cython" not in name and not name.startswith("_")}


def test_importing_the_package_loads_nothing_heavy():
    assert loaded_by("import recsys_helpers") == {"recsys_helpers", "lazy_loader"}


def test_the_formulas_need_numpy_alone():
    names = ", ".join(path.stem for path in PACKAGE.glob("formulas/[a-z]*.py"))
    script = f"from recsys_helpers.formulas import {names}; svd.low_rank([[1, 2]], 1)"
    assert loaded_by(script) == {"recsys_helpers", "lazy_loader", "numpy"}


def test_a_model_loads_no_plotting():
    assert not DRAWING & loaded_by("from recsys_helpers import *")
