"""One side's turn in alternating least squares: every row has its own problem."""

import numpy as np

from recsys_helpers.compiled.machine_code import admit, compiled
from recsys_helpers.compiled.rows import Sparse
from recsys_helpers.compiled.threads import in_parallel
from recsys_helpers.compiled.vectors import aligned, dot
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.least_squares import choice_step, sweep

admit(sweep)
admit(choice_step, "confidence", "rate", "change")

# One pass over a row's choices is usually enough. With a high confidence the amounts swing widely
# when the other side moves, so passes go on until Σ w·change² is this share of Σ amount².
SETTLED, MOST_PASSES = 0.25, 100


def sweep_all(P: Floats, Q: Floats, cells: Sparse, penalties: Floats, noise: Floats) -> float:
    """Improve every row of P while Q stands still, and return the sum of the squared errors.

    Column 0 of each holds the biases: a factor whose partner is always 1. `penalties` has two
    rows, of what each factor is charged for the vector, and for each of its ratings.
    """
    squares = np.zeros(len(P))
    in_parallel(_sweeps, cells.jobs(), P, Q, cells, penalties.astype(np.float32), noise, squares)
    return float(squares.sum())


@compiled
def _sweeps(
    first: int,
    last: int,
    P: Floats,
    Q: Floats,
    cells: Sparse,
    penalties: Floats,
    noise: Floats,
    squares: Floats,
) -> None:
    starts, items, targets = cells
    for u in range(first, last):
        p, rated = P[u], items[starts[u] : starts[u + 1]]
        errors = targets[starts[u] : starts[u + 1]].copy()
        columns = np.empty((len(p), len(rated)), dtype=np.float32)
        for j in range(len(rated)):
            q = Q[rated[j]]
            for f in range(len(p)):
                columns[f, j] = q[f]
            columns[0, j] = 1
            errors[j] -= p[0] + q[0] + dot(p[1:], q[1:])
        penalty = penalties[0] + np.float32(len(rated)) * penalties[1]
        sweep(p, columns, errors, penalty, noise[u])
        squares[u] = dot(errors, errors)


def choice_turn(P: Floats, Q: Floats, choices: Sparse, amounts: Floats, shared: Floats) -> None:
    """Improve every row of P against Q, where each row's blanks together cost pᵀ(shared)p.

    It works in coordinates in which that cost is plain |p|². With shared = LLᵀ, these are found
    by multiplying each q by L⁻¹.
    """
    change = np.linalg.inv(np.linalg.cholesky(shared)).astype(np.float32)
    changed = np.matmul(Q, change.T, out=aligned(*Q.shape))
    in_parallel(_choice_passes, choices.jobs(), P, changed, choices, amounts)
    P[:] = P @ change


@compiled
def _choice_passes(
    first: int, last: int, P: Floats, Q: Floats, choices: Sparse, amounts: Floats
) -> None:
    """Rebuild each p as Σ amount·q over its chosen items, and then correct each amount."""
    starts, items, w = choices
    for u in range(first, last):
        p = P[u]
        p[:] = 0
        for n in range(starts[u], starts[u + 1]):
            q, amount = Q[items[n]], amounts[n]
            for f in range(len(p)):
                p[f] += amount * q[f]
        for _ in range(MOST_PASSES):
            moved, size = 0.0, 0.0
            for n in range(starts[u], starts[u + 1]):
                amount = choice_step(p, Q[items[n]], amounts[n], w[n])
                moved += w[n] * (amount - amounts[n]) ** 2
                size += amount**2
                amounts[n] = amount
            if moved <= SETTLED * size:
                break
