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


@pytest.mark.parametrize("layer", MAY_IMPORT)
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


def test_importing_the_package_loads_no_plotting():
    script = "import sys, recsys_helpers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not DRAWING.intersection(loaded)
