"""What a student's code may use."""

from typing import NamedTuple


class Limits(NamedTuple):
    """Time and output are for each cell, and for judging each answer. Memory is for the kernel."""

    seconds: float = 30
    megabytes: int = 2000
    characters: int = 1_000_000

    @property
    def notebook_seconds(self) -> float:
        """After this long, a notebook's remaining cells are not run."""
        return 10 * self.seconds
