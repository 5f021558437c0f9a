"""A progress bar for fits that take a while."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

Step = TypeVar("Step")

# Visiting more ratings than this takes seconds. The rule is by size, and not by the clock, so
# that a notebook's output is the same on every computer.
LONG_FIT = 100_000_000


def with_progress(epochs: Sequence[Step], visits_each: int) -> Iterable[Step]:
    if len(epochs) * visits_each < LONG_FIT:
        return epochs
    return tqdm(epochs, "Training", unit="epoch")
