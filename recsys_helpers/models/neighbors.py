"""What user neighbors and item neighbors have in common (chapter 03)."""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import ALL_CORES, Floats, Positions, Sparse
from recsys_helpers.formulas.checks import not_negative, one_of, whole_number
from recsys_helpers.formulas.prediction import nearest, neighbor_votes, shares
from recsys_helpers.formulas.similarity import similarity_table
from recsys_helpers.models.base import Model
from recsys_helpers.models.explanation import Part

# Similarities are worked out this many at a time, so the whole square table is never held.
BATCH = 1_000_000


class Cells(NamedTuple):
    """Ratings as (row, column, value). The rows are what is compared: users, or items."""

    rows: Positions
    columns: Positions
    values: Floats
    shape: tuple[int, int]

    def by_row(self) -> Sparse:
        return Sparse.of(self.rows, self.columns, self.values, self.shape[0])

    def by_column(self, rows: Positions) -> Sparse:
        """Only these rows, renumbered from 0, and grouped by column."""
        number = np.full(self.shape[0], -1, dtype=np.int32)
        number[rows] = np.arange(len(rows))
        keep = number[self.rows] >= 0
        return Sparse.of(
            self.columns[keep], number[self.rows[keep]], self.values[keep], self.shape[1]
        )


class Neighbors(Model):
    """r̂ = center + Σ s·(r - center) / (Σ|s| + damping), over the k most similar.

    similarity: "cosine" of the ratings, "pearson", or the cosine of the "deviations".
    center: what a deviation is measured from: the "baseline", the "mean", or "none".
    shrinkage: a similarity from n shared ratings is multiplied by (n - 1) / (n - 1 + shrinkage).
    damping: pulls the estimate toward the center when all the neighbors are weak.
    opposites: whether negative similarities vote too.
    """

    def __init__(
        self,
        k: int = 40,
        similarity: str = "deviations",
        center: str = "baseline",
        shrinkage: float = 100,
        damping: float = 0.2,
        opposites: bool = False,
    ) -> None:
        self.k = whole_number("k", k)
        self.similarity = one_of("similarity", similarity, ["cosine", "pearson", "deviations"])
        self.center = one_of("center", center, ["none", "mean", "baseline"])
        self.shrinkage = not_negative("shrinkage", shrinkage)
        self.damping = not_negative("damping", damping)
        self.opposites = bool(opposites)

    @abstractmethod
    def _cells(self, people: Ratings, values: Floats) -> Cells:
        """The ratings of `people` with these values, turned so that rows are compared."""

    @abstractmethod
    def _means(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        """The mean rating of each user, or of each item."""

    def _learn(self, ratings: Ratings) -> None:
        self._mean = float(ratings.values.mean())
        self._compared = self._cells(ratings, self._to_compare(ratings))
        self._rows = self._compared.by_row()
        self._votes = self._cells(ratings, self._deviations(ratings))

    def _centers(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        if self.center == "baseline":
            return self.biases.estimate(people, users, items)
        return self._means(people, users, items) if self.center == "mean" else np.zeros(len(users))

    def _deviations(self, people: Ratings) -> Floats:
        deviations = people.values - self._centers(people, people.user_at, people.item_at)
        # A cosine would blow the rounding error of a true 0 up into a similarity of ±1.
        return np.where(np.abs(deviations) > 1e-12 * np.abs(people.scale).max(), deviations, 0)

    def _to_compare(self, people: Ratings) -> Floats:
        if self.similarity == "deviations":
            return self._deviations(people)
        # Pearson ignores a shift, and small numbers lose less to rounding.
        return people.values - (self._mean if self.similarity == "pearson" else 0)

    def _vote_damping(self) -> float:
        # Without centering there is no center to pull toward: 0 would be a rating.
        return 0.0 if self.center == "none" else self.damping

    def _similarities(
        self, asking: Sparse, rows: Positions, others: Positions, columns: Sparse
    ) -> Floats:
        """Each of `rows` against each of `others`, whose ratings are in `columns`."""
        with ALL_CORES:
            table = similarity_table(
                rows, asking, columns, len(others), self.similarity == "pearson", self.shrinkage
            )
        if asking is self._rows:  # nobody is their own neighbor
            _, row, own = np.intersect1d(rows, others, assume_unique=True, return_indices=True)
            table[row, own] = 0
        return np.asarray(table)

    def _against(self, asking: Sparse, row: int, others: Positions) -> Floats:
        columns = self._compared.by_column(others)
        return np.asarray(self._similarities(asking, np.array([row]), others, columns)[0])

    def _vote(self, asking: Sparse, votes: Cells, rows: Positions, columns: Positions) -> Floats:
        """The neighbors' weighted deviation for each (row, column)."""
        others = np.unique(votes.rows[np.isin(votes.columns, columns)])  # nobody else can vote
        compared, deviations = self._compared.by_column(others), votes.by_column(others)
        distinct, row_number = np.unique(rows, return_inverse=True)
        order = np.argsort(row_number, kind="stable")
        size = max(16, BATCH // max(len(others), 1))
        firsts = np.arange(0, len(distinct), size)
        batches = np.split(order, np.searchsorted(row_number[order], firsts[1:]))
        result = np.empty(len(rows))
        for first, asked in zip(firsts, batches, strict=True):
            batch = distinct[first : first + size].astype(int)
            table = self._similarities(asking, batch, others, compared)
            questions = row_number[asked] - first, columns[asked].astype(int)
            with ALL_CORES:
                result[asked] = neighbor_votes(
                    table, *questions, deviations, self.k, self.opposites, self._vote_damping()
                )
        return result

    def _ballot(
        self, asking: Sparse, votes: Cells, row: int, column: int
    ) -> tuple[Positions, Floats, Floats]:
        """One vote in full: who could take part, their similarities, and what each added."""
        cells = votes.columns == column
        similarity = self._against(asking, row, votes.rows[cells])
        chosen = nearest(similarity, self.k, self.opposites)
        amounts = np.zeros(len(similarity))
        amounts[chosen] = shares(similarity[chosen], self._vote_damping())
        return votes.rows[cells], similarity, amounts * votes.values[cells]

    def _center_parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        if self.center == "baseline":
            return self.biases.parts(people, user, item)
        mean = self._centers(people, np.array([user]), np.array([item]))[0]
        return [Part("Mean rating to start from", mean)] if self.center == "mean" else []
