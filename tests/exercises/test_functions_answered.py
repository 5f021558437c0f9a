"""Answers that are functions: right ones pass however they are written, and wrong ones hear why."""

import math

import numpy as np
import pytest
import sympy as sp
from numpy.linalg import eigvalsh as renamed
from right_functions import RIGHT
from scipy import linalg
from sheets import ALL, of_kind

import recsys_helpers as rh
from recsys_helpers.exercises.functions import Function
from recsys_helpers.exercises.question import Status

every_function = pytest.mark.parametrize("number", of_kind(Function))


@every_function
def test_right_functions_pass_however_they_are_written(number):
    for function in RIGHT[number]:
        assert ALL[number].judge(function) == (Status.RIGHT, "")


@every_function
def test_the_failing_case_can_be_pasted_and_gives_what_is_claimed(number):
    question = ALL[number]
    verdict = question.judge(lambda *_: 1234.5)
    call, _, claimed = verdict.message.removesuffix(", but yours gives 1234.5.").partition(
        " should give "
    )
    result = eval(call, {"np": np, question.function_name: RIGHT[number][0]})
    options = [eval(option) for option in claimed.split(" or ")]
    assert any(np.allclose(np.ravel(result), np.ravel(x), atol=1e-3) for x in options)


def step_by_the_book(r, p, q, alpha, penalty):
    rh.sgd_step(r, p, q, alpha, penalty)
    return p, q


def product(A, B):
    return A @ B


@pytest.mark.parametrize(
    ("number", "answer", "used"),
    [
        ("1.7", rh.cosine, "the book's own cosine"),
        ("1.7", lambda a, b: rh.cosine(a, b), "the book's own cosine"),
        ("9.7", step_by_the_book, "the book's own sgd_step"),
        ("5.8", lambda A: renamed(A)[::-1], "the ready-made eigvalsh"),
        ("5.8", lambda A: np.sort(linalg.eig(A)[0].real)[::-1], "the ready-made eig"),
        ("5.8", lambda A: np.sort(np.roots(np.poly(A)).real)[::-1], "the ready-made roots"),
        ("5.9", product, "@"),
        ("5.9", lambda A, B: product(A, B), "@"),
        ("5.9", lambda A, B: [[row @ column for column in B.T] for row in A], "@"),
        ("5.9", np.matmul, "@"),
        ("5.9", lambda A, B: np.matmul(A, B), "@"),
        ("6.8", linalg.svdvals, "the ready-made svd"),
        ("6.8", lambda A: np.linalg.svd(A)[1], "the ready-made svd"),
        ("6.8", lambda A: [np.linalg.norm(A, n) for n in (2, -2)], "the ready-made svd"),
        ("6.8", lambda A: sp.Matrix(A.T).singular_values(), "the ready-made singular_values"),
    ],
)
def test_what_a_question_rules_out_is_refused_by_name(number, answer, used):
    verdict = ALL[number].judge(answer)
    assert verdict.status is Status.WRONG and f"your function uses {used}" in verdict.message


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        ("0.8", lambda x: print(sum(x) / len(x)), "return line"),
        ("0.8", lambda x: x[99], "IndexError"),
        ("0.8", lambda x: round(sum(x) / len(x), 2), "You rounded too early"),
        ("0.8", lambda: 3, "def line"),
        ("0.8", 3.0, "function itself"),
        ("1.7", lambda a, b: a @ b, "np.array"),
        ("1.7", lambda a, b: a[0] ^ 2, "5**2"),
        ("3.9", lambda a, p: (a - p) ^ 2, "5**2"),
        ("4.6", lambda g: math.log(len(g) / g.sum(axis=0)), "one number at a time"),
        ("3.8", lambda o, s, r, m: o if s == 0 else 1, ".all()"),
        ("8.7", lambda A: (A - A.mean(0) - A.mean(1)[:, None] + A.mean()).ravel(), "should give"),
        ("7.7", lambda Q, i: np.argsort(Q @ Q[i])[-2], "should give"),
        ("2.8", lambda me, others: np.abs(np.subtract(others, me)).sum(1).argmin(), "should give"),
        ("6.9", lambda A, u: A.T @ u / linalg.svdvals(A)[0], "should give"),
    ],
)
def test_a_wrong_function_is_told_why(number, answer, words):
    verdict = ALL[number].judge(answer)
    assert verdict.status is Status.WRONG and words in verdict.message
