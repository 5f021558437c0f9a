"""Carrying what someone has rated to every other item."""

import copy
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.models.portable.cells import Cells


class Link:
    """A table of items by items, kept as a chain of smaller matrices whose product it is."""

    def __init__(self, *chain: Any) -> None:
        self.chain = [matrix.astype(np.float32) for matrix in chain]

    def spread(self, histories: Any, full_product: Callable[[Any, Any], Floats]) -> Floats:
        """What each person's weighted history says for every item."""
        table = histories
        for matrix in self.chain[:-1]:
            table = table @ matrix
            if hasattr(table, "nnz") and table.nnz > 0.02 * np.prod(table.shape):
                table = table.toarray()
        return full_product(table, self.chain[-1])

    def into(self, item: int) -> Floats:
        """What every item says for this one."""
        column = np.arange(self.chain[-1].shape[1]) == item
        for matrix in reversed(self.chain):
            column = matrix @ column
        return column

    def portable(self) -> Self:
        plain = copy.copy(self)
        plain.chain = [Cells.of(matrix) for matrix in self.chain]
        return plain
