"""Similarities and votes, visiting only the ratings that exist.

The words are those of user neighbors. For item neighbors, the tables are turned on their side.
"""

from typing import NamedTuple

import numpy as np

from recsys_helpers.compiled.machine_code import admit, compiled
from recsys_helpers.compiled.rows import Sparse
from recsys_helpers.compiled.threads import CORES, in_parallel
from recsys_helpers.compiled.top_n import top_n
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.prediction import shares
from recsys_helpers.formulas.similarity import centered_dot, cosine_from_dots, shrunk_cosine, tally

for formula in (shares, centered_dot, cosine_from_dots, shrunk_cosine, tally):
    admit(formula)


class Rules(NamedTuple):
    """How neighbors are compared, and how they vote. See `Neighbors`."""

    pearson: bool
    shrinkage: float
    k: int
    opposites: bool
    damping: float


class Crowd(NamedTuple):
    """The people who ask, by row, and those whom they are compared with, by item.

    `itself` says where each one who asks stands among those others, or is -1 for a newcomer.
    """

    asking: Sparse
    raters: Sparse
    itself: Positions
    size: int


def similarities(crowd: Crowd, rules: Rules, row: int) -> Floats:
    """How similar one person is to each of the others."""
    similarity = np.zeros(crowd.size)
    _compare(crowd, rules, row, np.arange(crowd.size), np.zeros((crowd.size, 6)), similarity)
    return similarity


def votes(
    crowd: Crowd, rules: Rules, deviations: Sparse, rows: Positions, items: Positions
) -> Floats:
    """For each (row, item), its nearest raters' weighted deviation, or NaN if nobody can vote."""
    questions = Sparse.of(rows, items, np.arange(len(rows), dtype=float), len(crowd.itself))
    crowd = crowd._replace(raters=_only_voters(crowd, deviations, items))
    edges = np.linspace(0, len(crowd.itself), 8 * CORES + 1).astype(int).tolist()
    answers = np.full(len(rows), np.nan)
    in_parallel(_vote, edges, crowd, rules, deviations, questions, answers)
    return answers


@compiled
def ballot(similarity: Floats, deviations: Floats, rules: Rules) -> tuple[Positions, Floats]:
    """One vote: which k of an item's raters take part, and what each of them adds."""
    standing = similarity.copy()
    for n, s in enumerate(similarity):
        standing[n] = s if s > 0 or (s < 0 and rules.opposites) else -np.inf
    chosen = top_n(standing, rules.k)
    return chosen, shares(similarity[chosen], rules.damping) * deviations[chosen]


def _only_voters(crowd: Crowd, deviations: Sparse, items: Positions) -> Sparse:
    """`crowd.raters` without those who rated none of these items, and so need no comparing."""
    asked = np.zeros(len(deviations.starts) - 1, dtype=bool)
    asked[items] = True
    voter = np.zeros(crowd.size, dtype=bool)
    voter[deviations.columns[asked.repeat(np.diff(deviations.starts))]] = True
    starts, raters, values = crowd.raters
    kept = np.flatnonzero(voter[raters])
    return Sparse(kept.searchsorted(starts).astype(np.uint32), raters[kept], values[kept])


@compiled
def _compare(
    crowd: Crowd, rules: Rules, row: int, others: Positions, totals: Floats, similarity: Floats
) -> None:
    """Fill in `similarity` for these `others`. The other rows of `totals` are only scribbled on."""
    (own_starts, items, own), (starts, raters, theirs) = crowd.asking, crowd.raters
    for v in others:
        totals[v] = 0
    for mine in range(own_starts[row], own_starts[row + 1]):
        a = own[mine]
        for n in range(starts[items[mine]], starts[items[mine] + 1]):
            sums, b = totals[raters[n]], theirs[n]
            tally(sums, a, b)
            if rules.pearson:
                sums[4] += a
                sums[5] += b
    for v in others:
        sums = totals[v]
        if rules.pearson and sums[0] > 0:
            sums[1] = centered_dot(sums[1], sums[4], sums[5], sums[0])
            sums[2] = centered_dot(sums[2], sums[4], sums[4], sums[0])
            sums[3] = centered_dot(sums[3], sums[5], sums[5], sums[0])
        similarity[v] = 0 if v == crowd.itself[row] else shrunk_cosine(sums, rules.shrinkage)


@compiled
def _vote(
    first: int,
    last: int,
    crowd: Crowd,
    rules: Rules,
    deviations: Sparse,
    questions: Sparse,
    answers: Floats,
) -> None:
    (question_starts, items, numbers), (starts, raters, values) = questions, deviations
    totals, similarity = np.zeros((crowd.size, 6)), np.zeros(crowd.size)
    others, listed_for = np.empty(crowd.size + 1, dtype=np.int64), np.full(crowd.size, -1)
    for row in range(first, last):
        asked, count = range(question_starts[row], question_starts[row + 1]), 0
        for n in asked:  # list everyone who could vote, once each
            for v in raters[starts[items[n]] : starts[items[n] + 1]]:
                others[count] = v
                count += listed_for[v] != row
                listed_for[v] = row
        if count:
            _compare(crowd, rules, row, others[:count], totals, similarity)
        for n in asked:
            cells = slice(starts[items[n]], starts[items[n] + 1])
            chosen, amounts = ballot(similarity[raters[cells]], values[cells], rules)
            if len(chosen):
                answers[int(numbers[n])] = amounts.sum()
