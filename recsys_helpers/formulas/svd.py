"""The singular value decomposition and what it is used for (chapters 06 to 08)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import floats, whole_number

# Up to this many cells, a sparse table is taken apart in full. Tidy small tables often have equal
# singular values, among which `svds` chooses by a random draw that cannot be seeded.
SMALL = 250_000


def fix_signs(U: Floats, Vt: Floats) -> tuple[Floats, Floats]:
    """Flip pairs (u, v) so that the entry of u that is largest in size is positive."""
    largest = np.abs(U).round(9).argmax(axis=0)  # rounded, so a tie goes to the first
    signs = np.where(U[largest, np.arange(U.shape[1])] < 0, -1, 1)
    return U * signs, Vt * signs[:, np.newaxis]


def svd(matrix: Any, k: int | None = None) -> tuple[Floats, Floats, Floats]:
    """U, σ and Vᵀ for the k largest singular values (all, if k is not given), largest first."""
    is_sparse = hasattr(matrix, "toarray")  # one of SciPy's
    matrix = matrix.tocsr().astype(float) if is_sparse else floats("A table", matrix)
    if matrix.ndim != 2 or 0 in matrix.shape:
        raise ValueError("The SVD needs a table with rows and columns, such as [[1, 2], [3, 4]].")
    if not np.isfinite(matrix.data if is_sparse else matrix).all():
        raise ValueError("The SVD needs a number in every cell, but one is blank or infinite.")
    most = min(matrix.shape)
    k = most if k is None else min(whole_number("k", k), most)
    if not is_sparse or k == most or np.prod(matrix.shape) <= SMALL:
        U, sigma, Vt = np.linalg.svd(matrix.toarray() if is_sparse else matrix, full_matrices=False)
    elif matrix.count_nonzero() == 0:  # svds cannot start on a table of zeros
        U, sigma, Vt = np.eye(matrix.shape[0], k), np.zeros(k), np.eye(k, matrix.shape[1])
    else:
        from scipy.sparse.linalg import svds

        U, sigma, Vt = svds(matrix, k=k, v0=np.random.default_rng(0).standard_normal(most))
    order = np.argsort(-sigma, kind="stable")[:k]  # svds promises no order
    U, Vt = fix_signs(U[:, order], Vt[order])
    return U, sigma[order], Vt


def low_rank(matrix: ArrayLike, k: int) -> Floats:
    """σ₁u₁v₁ᵀ + ... + σₖuₖvₖᵀ: the table of rank k that is nearest to this one."""
    U, sigma, Vt = svd(matrix, k)
    return (U * sigma) @ Vt


def rotation(degrees: float) -> Floats:
    """The 2 × 2 matrix that turns the plane counterclockwise."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[c, -s], [s, c]])
