"""Every check fails unanswered, passes the solution, and names each slip."""

import re
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
import sympy as sp

import recsys_helpers as rh
from recsys_helpers.exercises import check, checking, hint, progress, questions
from recsys_helpers.exercises.copies import CHECK, student_copy
from recsys_helpers.exercises.functions import Function
from recsys_helpers.exercises.kinds import Choice, Value
from recsys_helpers.exercises.question import Status

BOOK = Path(__file__).parents[2] / "notebooks"
SOLUTIONS = sorted((BOOK / "solutions").glob("*.ipynb"))
ALL = {n: q for chapter in questions.chapters() for n, q in questions.of_chapter(chapter).items()}
every_notebook = pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)


def of_kind(kind):
    return [number for number, question in ALL.items() if isinstance(question, kind)]


def numbers_in(path):
    cells = nbformat.read(path, as_version=4).cells
    return [n for cell in cells if cell.cell_type == "code" for n in CHECK.findall(cell.source)]


def run(path, capsys):
    """Run All, without a kernel."""
    namespace = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    return namespace, capsys.readouterr().out


def status(number, answer):
    return ALL[number].judge(answer).status


def test_numbers_and_names_are_stable():
    # Students' saved notebooks depend on these. Add to the list; never change a line of it.
    recorded = (Path(__file__).parent / "exercise_names.txt").read_text(encoding="utf-8")
    now = [f"{n} {questions.answer_name(n)} {question.title}" for n, question in ALL.items()]
    assert now == recorded.splitlines()


def test_every_question_is_in_a_notebook():
    assert [number for path in SOLUTIONS for number in numbers_in(path)] == list(ALL)


@every_notebook
def test_the_exercise_copy_is_fresh_and_linked(path):
    expected = student_copy(nbformat.read(path, as_version=4))
    exercises = (BOOK / "exercises" / path.name).read_text(encoding="utf-8")
    assert exercises == expected, f"Run: recsys-book refresh notebooks/solutions/{path.name}"
    assert "**Solution.**" not in exercises
    assert f"(exercises/{path.name})" in (BOOK / path.name).read_text(encoding="utf-8")
    assert 8 <= len(numbers_in(path)) <= (20 if path.name[0] == "B" else 12)


@every_notebook
def test_the_solutions_are_right(path, capsys):
    namespace, printed = run(path, capsys)
    numbers = numbers_in(path)
    assert {checking.judge_in(namespace, number).status for number in numbers} == {Status.RIGHT}
    assert printed.endswith(f"{len(numbers)} of {len(numbers)} right.\n")


@every_notebook
def test_an_untouched_notebook_runs_to_the_end_with_nothing_right(path, capsys):
    namespace, printed = run(BOOK / "exercises" / path.name, capsys)
    numbers = numbers_in(path)
    assert {checking.judge_in(namespace, n).status for n in numbers} == {Status.UNANSWERED}
    assert printed.endswith(f"0 of {len(numbers)} right, {len(numbers)} not attempted.\n")


@pytest.mark.parametrize("number", ALL)
def test_each_diagnosis_fires_on_its_slip(number):
    question = ALL[number]
    assert question.slips and question.hints
    for diagnosis, slip in question.slips.items():
        verdict = question.judge(slip)
        assert verdict.status is Status.WRONG
        assert verdict.message.startswith(diagnosis)


@pytest.mark.parametrize("number", ALL)
def test_nonsense_is_wrong_and_never_raises(number):
    nonsense = [
        "??",
        {"a": 1},
        [[1], [2, 3]],
        np.nan,
        np.inf,
        object(),
        [...],
        1j,
        "9**9**9",
        print,
    ]
    assert {status(number, answer) for answer in nonsense} == {Status.WRONG}


@pytest.mark.parametrize("number", of_kind(Value))
def test_rounded_answers_pass_in_any_container(number):
    question = ALL[number]
    rounded = question.right.round(question.decimals)
    forms = [rounded, rounded.tolist(), str(rounded.tolist()), sp.Matrix(np.atleast_1d(rounded))]
    assert {status(number, form) for form in forms} == {Status.RIGHT}
    assert status(number, rounded + 0.3) is Status.WRONG


@pytest.mark.parametrize("number", of_kind(Choice))
def test_letters_in_any_dress(number):
    letter = ALL[number].right
    forms = [letter, letter.lower(), f"({letter})", f" {letter}. ", f"option {letter}", [letter]]
    assert {status(number, form) for form in forms} == {Status.RIGHT}
    assert status(number, "ABCD") is Status.WRONG


@pytest.mark.parametrize("number", of_kind(Function))
def test_a_constant_fails_and_a_failing_case_is_shown(number):
    question = ALL[number]
    first = question.reference(*question.cases()[0])
    verdict = question.judge(lambda *_: first)
    assert verdict.status is Status.WRONG
    assert re.search(rf"{question.function_name}\(.+\) should give .+, but yours", verdict.message)


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("2.3", Fraction(24, 25)),
        ("2.3", "24/25"),
        ("2.3", "96%"),
        ("2.3", sp.Rational(24, 25)),
        ("2.1", "√14"),
        ("2.1", sp.sqrt(14)),
        ("2.1", 3.7),
        ("1.5", "120°"),
        ("3.2", (1, "1/2", 4.88)),
        ("3.2", pd.Series([1, 0.5, 4.87])),
        ("5.4", {2, 5}),
        ("5.4", np.array([2 + 0j, 5 + 0j])),
        ("6.3", [-0.71, 0.71]),
        ("6.3", "(1, −1)/√2"),
        ("6.3", [[0.707], [-0.707]]),
    ],
)
def test_other_right_forms(number, answer):
    assert status(number, answer) is Status.RIGHT


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [("2.1", 4, "rounded too far"), ("2.3", 96, "percentage"), ("2.3", (0, 96), "not a comma")],
)
def test_general_diagnoses(number, answer, words):
    assert words in ALL[number].judge(answer).message


def test_the_books_own_function_is_refused_however_it_is_handed_in():
    for answer in [rh.cosine, lambda a, b: rh.cosine(a, b)]:
        assert ALL["1.7"].judge(answer) == (
            Status.WRONG,
            "That uses the book's own cosine. Write yours.",
        )

    def borrowed(r, p, q, alpha, penalty):
        rh.sgd_step(r, p, q, alpha, penalty)
        return p, q

    assert "own sgd_step" in ALL["9.7"].judge(borrowed).message


def test_a_function_that_prints_or_fails_is_told_so():
    assert "return line" in ALL["0.8"].judge(lambda x: print(sum(x) / len(x))).message
    assert "IndexError" in ALL["0.8"].judge(lambda x: x[99]).message


def test_hints_come_one_at_a_time(capsys):
    checking._hints_given.clear()
    for shown in (1, 2, 2):
        hint("3.2")
        assert capsys.readouterr().out.count("Hint ") == shown


def test_progress_counts_the_latest_answers(capsys):
    checking._latest.clear()
    for number, answer in [("0.1", 17), ("0.1", 13), ("0.3", "A")]:
        check(number, answer)
    progress(0)
    assert capsys.readouterr().out.endswith("1 of 8 right, 1 not right yet, 6 not attempted.\n")


@pytest.mark.parametrize(("number", "words"), [(3.1, "quotes"), ("3.99", "3.10"), ("99.1", "Try")])
def test_a_wrong_number_is_explained(number, words):
    with pytest.raises((TypeError, ValueError), match=words):
        check(number, 0)
