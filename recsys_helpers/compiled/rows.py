"""Tables that are mostly blank, stored row after row."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from recsys_helpers.compiled.machine_code import compiled
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions

# A job for a thread should have at least this many cells, or handing it over costs too much.
JOB = 8000
MOST_JOBS = 64


class Sparse(NamedTuple):
    """The known cells of a table. Blanks take no room, and 0 is a value.

    Row `r` has the values `values[starts[r]:starts[r + 1]]`, and the same stretch of `columns`
    says where they stand. Both kinds of position are unsigned, so that compiled code need not
    ask whether they count from the end.
    """

    starts: Positions
    columns: Positions
    values: Floats

    @classmethod
    def of(cls, rows: Positions, columns: Positions, values: Floats, height: int) -> Self:
        """Group (row, column, value) triples by row, keeping their order within each row."""
        order, starts = grouped(rows.astype(np.uint32), height)
        return cls(starts, columns.astype(np.uint32)[order], values[order])

    def row(self, r: int) -> tuple[Positions, Floats]:
        """The columns and values of one row."""
        cells = slice(self.starts[r], self.starts[r + 1])
        return self.columns[cells], self.values[cells]

    def jobs(self) -> list[int]:
        """Edges that cut the rows into stretches with about equally many cells."""
        count = min(len(self.values) // JOB + 1, MOST_JOBS)
        inner = self.starts.searchsorted(np.arange(1, count) * len(self.values) // count)
        return [0, *inner.tolist(), len(self.starts) - 1]


@compiled
def grouped(keys: Positions, size: int) -> tuple[Positions, Positions]:
    """An order that puts equal keys together, and where each key starts in it: a counting sort."""
    starts = np.zeros(size + 2, dtype=np.uint32)
    for key in keys:
        starts[key + 2] += 1
    for key in range(2, size + 2):
        starts[key] += starts[key - 1]
    order = np.empty(len(keys), dtype=np.int64)
    for n, key in enumerate(keys):
        order[starts[key + 1]] = n
        starts[key + 1] += 1  # it ends up where the next key starts
    return order, starts[:-1]


def by_user(ratings: Ratings, values: Floats) -> Sparse:
    """These values, one for each rating, grouped by user. The ratings are in that order already."""
    starts = ratings.user_at.searchsorted(np.arange(len(ratings.users) + 1, dtype=np.int32))
    return Sparse(starts.astype(np.uint32), ratings.item_at.astype(np.uint32), values)


def by_item(ratings: Ratings, values: Floats) -> Sparse:
    """These values, one for each rating, grouped by item."""
    return Sparse.of(ratings.item_at, ratings.user_at, values, len(ratings.items))


def off_limits(ratings: Ratings) -> Sparse:
    """By user, the items that no list may offer: those rated, and those withheld."""
    withheld = [(user, item) for user, items in ratings.withheld.items() for item in items]
    if not withheld:
        return by_user(ratings, np.zeros(0))
    users, items = zip(*withheld, strict=True)
    rows = np.append(ratings.user_at, ratings.users.get_indexer(pd.Index(users)))
    columns = np.append(ratings.item_at, ratings.items.get_indexer(pd.Index(items)))
    return Sparse.of(rows, columns, np.zeros(len(rows)), len(ratings.users))
