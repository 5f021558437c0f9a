"""Every check fails unanswered, passes the solution, and names each slip."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from sheets import ALL, BOOK, SOLUTIONS, of_kind, status

from recsys_helpers.exercises import check, checking, hint, progress, questions
from recsys_helpers.exercises.copies import CHECK, student_copy
from recsys_helpers.exercises.kinds import Choice
from recsys_helpers.exercises.question import Status

every_notebook = pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)


def numbers_in(path):
    cells = nbformat.read(path, as_version=4).cells
    return [n for cell in cells if cell.cell_type == "code" for n in CHECK.findall(cell.source)]


def run(path, capsys):
    """Run All, without a kernel."""
    namespace = {}
    checking._latest.clear()
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    return namespace, capsys.readouterr().out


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
    assert 8 <= len(numbers_in(path)) <= (20 if path.name[0] == "B" else 14)


@every_notebook
def test_the_opening_words_start_with_the_imports_and_state_the_rounding(path):
    opening, imports, *_ = nbformat.read(path.parents[1] / "exercises" / path.name, 4).cells
    assert "First run the cell of imports below" in opening.source
    assert re.search("import check, (compete, )?hint, progress", imports.source)
    assert "at least two decimal places" in opening.source and "A half rounds up" in opening.source


@every_notebook
def test_the_solutions_are_right(path, capsys):
    namespace, printed = run(path, capsys)
    numbers = numbers_in(path)
    assert {status(n, namespace[questions.answer_name(n)]) for n in numbers} == {Status.RIGHT}
    assert printed.endswith(f"{len(numbers)} of {len(numbers)} right.\n")
    chapter = numbers[0].partition(".")[0]
    if len(numbers) > questions.FIRST_SHEETS.get(chapter, len(numbers)):
        assert (
            f'progress("{chapter}", last="{numbers[-1]}")'
            in nbformat.read(path, 4).cells[-1].source
        )


@every_notebook
def test_an_untouched_notebook_runs_to_the_end_with_nothing_right(path, capsys):
    namespace, printed = run(BOOK / "exercises" / path.name, capsys)
    numbers = numbers_in(path)
    assert {status(n, namespace[questions.answer_name(n)]) for n in numbers} == {Status.UNANSWERED}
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


@pytest.mark.parametrize("number", of_kind(Choice))
def test_letters_in_any_dress(number):
    letter = ALL[number].right
    forms = [letter, letter.lower(), f"({letter})", f" {letter}. ", f"option {letter}", [letter]]
    assert {status(number, form) for form in forms} == {Status.RIGHT}
    assert status(number, "ABCD") is Status.WRONG


def test_hints_come_one_at_a_time(capsys):
    checking._hints_given.clear()
    for shown in (1, 2, 2):
        hint("3.2")
        assert capsys.readouterr().out.count("Hint ") == shown


def test_progress_after_a_restart_claims_nothing_about_checks_that_have_not_run(capsys):
    checking._latest.clear()
    progress("0")
    said = capsys.readouterr().out
    assert said.startswith("8 of the 8 checks have not been run") and "Run All" in said
    for number, answer in [("0.1", 17), ("0.1", 13), ("0.3", "A"), ("0.4", ...)]:
        check(number, answer)
    capsys.readouterr()
    progress("00")
    signs, tally, _ = capsys.readouterr().out.splitlines()
    assert signs.startswith("✓ 0.1  ? 0.2  ✗ 0.3  ○ 0.4  ? 0.5")
    assert tally.startswith("So far: 1 right, 1 not right yet, 1 not attempted. 5 of the 8 checks")


@pytest.mark.parametrize(
    ("typed", "number"), [(3.2, "3.2"), (2.2, "2.2"), (" 03_2", "3.2"), ("b.1", "B.1")]
)
def test_an_exercise_number_is_read_where_it_can_mean_only_one(typed, number, capsys):
    check(typed, ...)
    assert capsys.readouterr().out == f"○ {number} is not attempted.\n"


@pytest.mark.parametrize(
    ("number", "words"), [(3.10, '"3.1" or "3.10"'), ("3.99", "3.10"), ("99.1", "Try")]
)
def test_a_wrong_number_is_explained(number, words):
    with pytest.raises((TypeError, ValueError), match=words):
        hint(number)


@pytest.mark.parametrize(
    ("history", "named"),
    [
        (["answer_0_7 = [2, 4^2]", "x = 1", "check('0.7', answer_0_7)"], True),
        (['check("0.7", [2, 4^2])'], True),
        (
            ["answer_0_7 = [2, 4^2]", "answer_0_7 = [2, 6]  # 4^2", "check('0.7', answer_0_7)"],
            False,
        ),
        (["answer_0_1 = 5^2", "answer_0_7 = [2, 6]", "not Python ^"], False),
    ],
)
def test_a_caret_for_a_power_is_named(history, named, monkeypatch, capsys):
    monkeypatch.setattr(sys.modules["__main__"], "In", history, raising=False)
    check("0.7", [2, 4 ^ 2])
    assert ("^ does not mean a power" in capsys.readouterr().out) is named


def test_a_changed_function_with_the_same_bug_is_not_called_untried(capsys):
    check("13.9", lambda ps, qs: np.mean(ps @ qs.T))
    assert capsys.readouterr().out.startswith("○ 13.9 is not mended yet. The bug is still there")


def test_checking_loads_no_library_but_numpy():
    script = "import sys, recsys_helpers.exercises as e; e.check('0.1', 13); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pandas", "scipy", "numba", "sympy", "IPython"}.intersection(loaded)
