"""Checks for the exercises of chapter 13."""

import math

import numpy as np

import recsys_helpers as rh
from recsys_helpers.exercises.cases import Case, Random, sizes, tenths
from recsys_helpers.exercises.functions import Function
from recsys_helpers.exercises.kinds import Choice, Example, Need, Value, on_scale
from recsys_helpers.exercises.rounding import exceeds
from recsys_helpers.formulas.arrays import Floats


def _two_errors(random: Random) -> Case | None:
    a, b = tenths(random, 2, int(random.integers(2, 6)), largest=2)
    return (a, b) if (a != b).any() else None


def _weight(a: Floats, b: Floats) -> float:
    return float(np.linalg.lstsq((a - b)[:, np.newaxis], -b)[0][0])


def _can_cancel(errors: Floats) -> bool:
    """Whether some blend has no error, to two decimal places."""
    a, b = errors
    return bool(a @ b < 0 and np.abs(b + _weight(a, b) * (a - b)).max() < 0.005)


def _samples(random: Random) -> Case:
    return tuple(tenths(random, 2, *sizes(random, 2), largest=2))


QUESTIONS = {
    "13.1": Value(
        "Residuals",
        3.85,
        ["Each residual is a rating minus that film's own baseline."],
        {
            "You forgot to add the baseline back.": 0.65,
            "You left out the damping.": 3.2 + 0.65 / 0.8,
            "Measure each rating from its own baseline, not from the new film's.": 3.64,
        },
    ),
    "13.2": Value(
        "The penalty is a prior",
        9,
        ["λ is a ratio of variances."],
        {
            "Use the variances, which are the squares of the standard deviations.": 3,
            "The ratio is upside down.": 1 / 9,
        },
    ),
    "13.3": Value(
        "Give or take",
        [0.75, 0.4],
        ["The stiffness is Σq² + λ."],
        {
            "Divide s by the square root of the stiffness.": [0.75, 0.2],
            "You left out the penalty.": [1, 0.8 / math.sqrt(3)],
            "That is the variance. Take its root.": [0.75, 0.16],
        },
    ),
    "13.4": Value(
        "Two kinds of doubt",
        1,
        ["For independent errors, it is the variances that add."],
        {
            "Standard deviations do not add. Their squares do.": 1.4,
            "The rating's own noise comes on top of the model's doubt.": 0.6,
        },
    ),
    "13.5": Value(
        "The gain from a blend",
        0.81,
        ["Use the law of cosines on the two error vectors, each halved."],
        {
            "Take the square root of (1 + cos θ)/2.": 0.729,
            "That would be right for perpendicular errors, with a cosine of 0.": 0.9 / math.sqrt(2),
        },
    ),
    "13.6": Choice(
        "The best partner",
        "C",
        ["Work out the best weight for each, using a·b = |a||b| cos θ."],
        {
            "A": "Identical errors cannot cancel.",
            "B": "It is a good model, but it makes the same mistakes as yours.",
            "D": "A worse model can still help, if its errors point another way.",
        },
    ),
    "13.7": Choice(
        "Where to fit the weights",
        "B",
        ["What were the two training errors in chapter 10?"],
        {
            "A": "There is plenty of it, but both models have already seen the answers.",
            "C": "Least squares cares about error, not simplicity, and the training error "
            "favors the memorizer.",
            "D": "Their training errors are very far from equal.",
        },
    ),
    "13.8": Function(
        "Write the best weight",
        "blend_weight",
        _weight,
        _two_errors,
        [
            "Write the blend's errors as b + w(a - b), and set the slope of their squared "
            "length to 0."
        ],
        {
            "That is the weight on the second model.": lambda a, b: _weight(b, a),
            "Divide by the squared length of a - b.": lambda a, b: (
                _weight(a, b) * rh.euclidean(a, b)
            ),
        },
        edges=[(np.array([1.0, 2]), np.array([2.0, 4])), (np.array([2.0, 1]), np.array([1.0, 1]))],
    ),
    "13.9": Function(
        "Find the bug",
        "averaged",
        lambda ps, qs: np.vecdot(ps, qs).mean(),
        _samples,
        ["Try the two samples p = q = 2 and p = q = -2."],
        {
            "That is the sum over the samples. Take their mean.": lambda ps, qs: np.sum(ps * qs),
            "Add over the factors, and average only over the samples.": lambda ps, qs: np.mean(
                ps * qs
            ),
        },
        planted=lambda ps, qs: ps.mean(axis=0) @ qs.mean(axis=0),
    ),
    "13.10": Example(
        "Two wrongs",
        ["Draw the two errors as arrows. Where are all their blends?"],
        [
            on_scale(-3, 3, (2, 3)),
            Need(
                lambda t: not exceeds(1, min(rh.rmse(row, 0) for row in t)),
                "Each model must have an RMSE of at least 1.",
                [[0, 0, 1], [0, 0, -2]],
            ),
            Need(
                _can_cancel,
                "No blend of those is perfect. Their errors must be exactly opposite in direction.",
                [[2, 2, 2], [-2, -2, 2]],
            ),
            Need(
                lambda t: exceeds(rh.rmse(t.mean(axis=0), 0), 0.3),
                "The half-and-half blend must not be that good. Make one model's errors larger.",
                [[1, 1, 1], [-1, -1, -1]],
            ),
        ],
    ),
}
