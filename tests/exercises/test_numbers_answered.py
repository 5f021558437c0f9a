"""Answers that are numbers: the rule of rounding, the forms that they take, and the borderlines."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from sheets import ALL, of_kind, status

from recsys_helpers.exercises.kinds import Value
from recsys_helpers.exercises.question import Status

every_value = pytest.mark.parametrize("number", of_kind(Value))
x, y = sp.symbols("x y")


def on_paper(values, places):
    def one(value):
        return float(Decimal(f"{value:.10f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))

    return np.vectorize(one)(values)


@every_value
def test_the_rule_of_rounding(number):
    true, places = ALL[number].right, ALL[number].decimals
    for more in range(3):
        assert ALL[number].judge(on_paper(true, places + more)) == (Status.RIGHT, "")
    given = on_paper(true, places)
    forms = [given.tolist(), str(given.tolist()), sp.Matrix(np.atleast_1d(given))]
    assert {status(number, form) for form in forms} == {Status.RIGHT}
    short = on_paper(true, places - 1)
    if not np.allclose(short, given):
        verdict = ALL[number].judge(short)
        assert verdict.status is Status.WRONG and "give another place" in verdict.message.lower()


@every_value
def test_no_slip_is_within_the_tolerance_even_in_one_number(number):
    question = ALL[number]
    true, places = question.right, question.decimals
    for diagnosis, slip in question.slips.items():
        assert question.judge(on_paper(slip, places)) == (Status.WRONG, diagnosis)
        if np.shape(slip) != true.shape:
            continue
        for accepted in [true, *question.rounded_early]:
            assert np.abs(np.subtract(slip, accepted)).max() > 0.5 * 10**-places
        for place in np.ndindex(true.shape):
            mixed = true.copy()
            mixed[place] = np.asarray(slip)[place]
            assert np.allclose(mixed, true) or status(number, mixed) is Status.WRONG


@pytest.mark.parametrize("number", [n for n in of_kind(Value) if not ALL[n].rounded_early])
def test_one_unit_out_in_the_last_place_is_wrong(number):
    true, unit = ALL[number].right, 10.0 ** -ALL[number].decimals
    for nudge in np.vstack([np.eye(true.size), -np.eye(true.size)]):
        assert status(number, true + unit * nudge.reshape(true.shape)) is Status.WRONG


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        ("3.2", [1, 0.5, 4.87], "half rounds up"),
        ("1.6", 3.83, "rounding early"),
        ("3.5", 3.01, "rounding early"),
        ("4.2", [0, 0.69, 4.6], "rounding early"),
        ("6.5", [[1.01, 2.01, 1.01]] * 2, "rounding early"),
        ("6.5", [[1.01, 2.02, 1.01]] * 2, "rounding early"),
        ("9.2", [3.35, 1.65], "rounding early"),
        ("15.1", 0.45, "rounding early"),
    ],
)
def test_right_with_a_reminder(number, answer, words):
    verdict = ALL[number].judge(answer)
    assert verdict.status is Status.RIGHT and words in verdict.message


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("0.1", "√(5² + 12^2)"),
        ("0.4", "x = 2 or x = 5"),
        ("0.4", sp.solve(x**2 - 7 * x + 10, dict=True)),
        ("0.4", sp.solveset(x**2 - 7 * x + 10)),
        ("0.5", "ln 10"),
        ("1.5", "120°"),
        ("1.5", "120 degrees"),
        ("2.1", "√14"),
        ("2.1", sp.sqrt(14)),
        ("2.3", Fraction(24, 25)),
        ("2.3", "24/25"),
        ("2.3", "96%"),
        ("2.3", sp.Rational(24, 25)),
        ("3.2", (1, "1/2", 4.88)),
        ("3.2", pd.Series([1, 0.5, 4.88])),
        ("3.3", "½"),
        ("5.4", {2, 5}),
        ("5.4", np.array([2 + 0j, 5 + 0j])),
        ("5.4", sp.Matrix([[4, 1], [2, 3]]).eigenvals()),
        ("5.4", sp.Matrix([[4, 1], [2, 3]]).eigenvals().keys()),
        ("5.7", sp.Matrix(np.outer([1, 2, 2], [1, 2, 2])).eigenvals()),
        ("6.3", [-0.71, 0.71]),
        ("6.3", "(1, −1)/√2"),
        ("6.3", [[0.707], [-0.707]]),
        ("7.2", "15,010"),
        ("8.3", [(1, 2), 1.5]),
        ("8.3", "(1, 2), 1.5"),
        ("10.2", "63 000"),
        ("13.10", [[1, 1, 4 / 3], [-2, -2, -2.67]]),
        ("B.12", sp.solve([x + 4 + 2 * y, 2 * x + 2 - 2 * y])),
    ],
)
def test_other_right_forms(number, answer):
    assert ALL[number].judge(answer) == (Status.RIGHT, "")


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (
            "3.1",
            3.6,
            "Give another place: this answer needs 2 decimal places. Remember that a half",
        ),
        ("2.1", 4, "Give more places"),
        ("2.3", 1, "exactly the same direction"),
        ("3.3", 0.49, "rounded too early"),
        ("3.3", 1, "cannot tell"),
        ("15.3", [0.67, 0.81], "raw rate"),
        ("2.3", 96, "percentage"),
        ("2.3", (0, 96), "not a comma"),
        ("10.2", (63, 000), "typed 12000"),
        ("1.6", [3.04, 2.28], "Give its length"),
        ("1.4", True, "not a number"),
        ("1.1", {10, 3, 5}, "square brackets"),
        ("1.1", {"dot": 10, "Meera": 3, "Dev": 5}, "dictionary"),
        ("1.1", [10, 5, 3], "wrong order"),
        ("1.1", [10, 1, 1], "1 of your 3 numbers is right"),
        ("5.2", [0, 1, 1, 0], "list of rows"),
        ("B.13", [[1, 0], [100, 1]], "should be the columns"),
        # On a borderline that the question excludes, whichever side the computer's rounding falls.
        ("3.10", [4.4, 1.3, 3.9], "7 or less"),
        ("5.10", [[0.1, 1], [0, 0.1]], "real root"),
        ("6.10", [[1e-4, 5], [0, -1e-4]], "not both 0"),
        ("7.8", [[5, 5], [4.5, 4.5]], "larger cosine"),
        ("13.10", [[1, 1, 1], [-1.6, -1.6, -1.6]], "half-and-half"),
        ("13.10", [[1, 1, 1], [-3, -3, -2.95]], "No blend"),
    ],
)
def test_what_is_wrong_is_named(number, answer, words):
    verdict = ALL[number].judge(answer)
    assert verdict.status is Status.WRONG and words in verdict.message
