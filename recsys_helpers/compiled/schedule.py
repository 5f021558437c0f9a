"""An order for the steps of an epoch, in which several cores can take them without colliding."""

from collections.abc import Callable
from typing import Any

import numpy as np

from recsys_helpers.compiled import threads
from recsys_helpers.compiled.rows import JOB, grouped
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions

# The table is cut into GRID × GRID blocks. The number is fixed, and not the number of cores,
# so that the result is the same on every computer.
GRID = 8


def even_bands(positions: Positions, grid: int = GRID) -> Positions:
    """Each rating's band. Bands hold equally many ratings, so that the cores finish together."""
    counts = np.bincount(positions)
    bands = (np.cumsum(counts) - counts) * grid // len(positions)
    return np.asarray(bands.astype(np.uint8)[positions])


class Schedule:
    """Ratings in blocks, given the band of each one's user and item, shuffled within each block.

    The blocks of one diagonal share no user and no item, and make a round. `order` lists the
    ratings round by round, and `rounds` holds the edges of each round's blocks in that list.
    """

    def __init__(
        self, rows: Positions, columns: Positions, grid: int, random: np.random.Generator
    ) -> None:
        block = (columns + grid - rows) % grid * grid + rows
        shuffled = random.permutation(len(block))
        order, starts = grouped(block[shuffled].astype(np.uint32), grid * grid)
        self.order = shuffled[order]
        self.rounds = [starts[n * grid : (n + 1) * grid + 1].tolist() for n in range(grid)]

    def arrange(self, ratings: Ratings, *others: Floats) -> tuple[Any, ...]:
        """The users, the items and any other numbers of the ratings, in that order."""
        columns = ratings.user_at.view(np.uint32), ratings.item_at.view(np.uint32), *others
        return tuple(column[self.order] for column in columns)

    def run(self, steps: Callable[..., None], *arguments: Any) -> None:
        """One epoch: steps(first, last, *arguments) on every block."""
        count, grid = self.rounds[-1][-1], len(self.rounds)
        jobs = min(threads.CORES, grid, count // (grid * JOB))
        if jobs < 2:  # on a small table one core is quicker, and gives the same result
            steps(0, count, *arguments)
            return
        # A core takes neighboring blocks, and so keeps most of its vectors between rounds.
        for edges in self.rounds:
            shares = [edges[grid * job // jobs] for job in range(jobs + 1)]
            threads.in_parallel(steps, shares, *arguments)
