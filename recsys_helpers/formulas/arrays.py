"""The array types that the whole package shares."""

import os
import threading
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Positions = NDArray[np.integer[Any]]

# Hold this while running a parallel Numba loop. JupyterLab runs sliders and cells on different
# threads, and on some systems Numba ends the process if two parallel loops start at once.
ALL_CORES = threading.Lock()

# A thread that finishes its share early should sleep. By default it spins, and on a computer that
# is busy with anything else it starves the thread it is waiting for: training gets 10× slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


class Sparse(NamedTuple):
    """The known cells of a table, row after row. Blanks take no room, and 0 is a value.

    Row `r` has the values `values[starts[r]:starts[r + 1]]`, and the same stretch of `columns`
    says where they stand.
    """

    starts: Positions
    columns: Positions
    values: Floats

    @classmethod
    def of(cls, rows: Positions, columns: Positions, values: Floats, height: int) -> Self:
        """Group (row, column, value) triples by row, keeping their order within each row."""
        order = np.argsort(rows, kind="stable")
        starts = np.concatenate([[0], np.cumsum(np.bincount(rows, minlength=height))])
        return cls(starts, columns[order].astype(np.int32, copy=False), values[order])

    def row(self, r: int) -> tuple[Positions, Floats]:
        """The columns and values of one row."""
        cells = slice(self.starts[r], self.starts[r + 1])
        return self.columns[cells], self.values[cells]
