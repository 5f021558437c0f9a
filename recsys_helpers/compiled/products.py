"""Multiplying two sparse matrices, when the answer is wanted in full."""

from typing import Any

import numpy as np
from scipy import sparse

from recsys_helpers.compiled.machine_code import compiled
from recsys_helpers.compiled.rows import Sparse
from recsys_helpers.formulas.arrays import Floats


def full_product(left: Any, right: Any) -> Floats:
    """left @ right, as an array. SciPy would spend most of its time listing the filled cells."""
    if not (sparse.issparse(left) and sparse.issparse(right)):
        return np.asarray(left @ right)
    table = np.zeros((left.shape[0], right.shape[1]), np.result_type(left.dtype, right.dtype))
    _add_rows(_rows(left.tocsr()), _rows(right.tocsr()), table)
    return table


def _rows(matrix: Any) -> Sparse:
    unsigned = f"u{matrix.indices.itemsize}"
    return Sparse(matrix.indptr.view(unsigned), matrix.indices.view(unsigned), matrix.data)


@compiled
def _add_rows(left: Sparse, right: Sparse, table: Floats) -> None:
    """Each row of the product is a weighted sum of rows of the right matrix."""
    (own_starts, middles, weights), (starts, columns, values) = left, right
    for row, sums in enumerate(table):
        for own in range(own_starts[row], own_starts[row + 1]):
            weight, first, last = weights[own], starts[middles[own]], starts[middles[own] + 1]
            if weight != 0:
                for n in range(first, last):
                    sums[columns[n]] += weight * values[n]
