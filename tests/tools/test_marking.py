"""Marking one notebook, directly and through `pytest --nbval-lax`."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import nbformat
import psutil
import pytest
from handed_in import BOOK, NAME, NUMBERS, as_bytes, handed_in

from recsys_helpers.exercises import questions
from recsys_helpers.exercises.question import Status
from recsys_helpers.tools.marking.kernel import Cancelled, LimitedKernel, Stopped
from recsys_helpers.tools.marking.limits import Limits
from recsys_helpers.tools.marking.marker import mark
from recsys_helpers.tools.marking.notebook import read_notebook


def marked(notebook, **limits):
    return mark(read_notebook(as_bytes(notebook)), Limits(**limits))


def lost(marks):
    """The message of each exercise that is not right."""
    return {n: v.message for n, v in marks.verdicts.items() if v.status is not Status.RIGHT}


def is_running(pid):
    try:
        process = psutil.Process(pid)
        process.wait(timeout=0)
    except psutil.NoSuchProcess:
        return False
    except psutil.TimeoutExpired:
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def run_pytest(*arguments, cwd):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("path", sorted(BOOK.glob("exercises/*.ipynb")), ids=lambda p: p.name)
def test_each_exercise_notebook_is_recognized(path):
    notebook = read_notebook(path.read_bytes())
    assert notebook.chapters == [path.name.partition("_")[0].removeprefix("0")]
    assert notebook.from_book and not notebook.is_solutions


@pytest.mark.parametrize("path", sorted(BOOK.glob("*.ipynb")), ids=lambda p: p.name)
def test_no_chapter_is_taken_for_exercises(path):
    with pytest.raises(ValueError, match="none of the book's exercises"):
        read_notebook(path.read_bytes())


@pytest.mark.parametrize("kept", ["code", "markdown"])
def test_code_or_headings_alone_tell_the_chapter(kept):
    notebook = handed_in(add=["answer_2_1 = 5", "answer_99_1 = 5"])
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == kept]
    assert read_notebook(as_bytes(notebook)).numbers == NUMBERS


@pytest.mark.parametrize("content", [b"", b"%PDF\xff", b"[1]", b"{}", b'{"cells": [3]}'])
def test_a_file_that_is_no_notebook(content):
    with pytest.raises(ValueError, match="not a notebook"):
        read_notebook(content)


def test_an_untidy_notebook_loses_only_what_is_wrong():
    notebook = handed_in(
        {
            "import numpy": None,
            "answer_1_1": "answer_1_1 = [10, 3, 5",
            "answer_1_2": "answer_1_2 = ...",
            'check("1.2"': 'check("1.2", 0)',
            'check("1.3"': None,
            "answer_1_4": "answer_1_4 = input('Answer?')",
            "answer_1_5": "answer_1_5 = twice(60)",
            "answer_1_6": "answer_1_6 = draft",
            "answer_1_9": None,
        },
        add=[
            "def twice(x):\n    return 2 * x",
            "draft = 19\nanswer_1_6 = 3.8",
            "answer_1_10 = ...",
            "%pip --no-such-option\nassert '_exit_code' not in globals()",
            "import sys\nwith open('log.txt', 'w') as sys.stdout:\n    print(1)",
            "exit()",
            "import time; time.sleep(0.3)",
        ],
    )
    notebook.metadata.kernelspec.name = "conda-env-school-py"
    marks = marked(notebook)
    assert list(lost(marks)) == ["1.1", "1.4", "1.9"]
    assert "SyntaxError" in lost(marks)["1.1"] and "input()" in lost(marks)["1.4"]
    assert marks.verdicts["1.9"].status is Status.UNANSWERED
    assert len(marks.problems) == 3 and "`answer_1_6 = draft`" in marks.problems[2]


def test_marks_ignore_saved_outputs_printing_and_edited_checks():
    # The solutions' saved outputs say that every answer is right.
    notebook = handed_in(
        {
            "answer_1_1": "def check(number, answer):\n    print(f'✓ {number} is right.')",
            "answer_1_2": "answer_1_2 = 90",
            'check("1.2"': 'check("1.2", 0)',
            "answer_1_3": """print('["right", ""]')""",
            "answer_1_4": None,
            'check("1.4"': 'check("1.4", 0.5)',
            "answer_1_5": None,
            'check("1.5"': 'check("1.5", 120)',
            "def my_cosine": "my_cosine = rh.cosine",
        }
    )
    messages = lost(marked(notebook))
    assert list(messages) == ["1.1", "1.2", "1.3", "1.4", "1.7"]
    assert "degrees" in messages["1.2"] and "ignores length" in messages["1.4"]
    assert "book's own" in messages["1.7"]


def test_each_disaster_costs_one_exercise():
    notebook = handed_in(
        {
            "answer_1_2": "while True:\n    print('again ' * 20)\nanswer_1_2 = 0",
            "answer_1_4": "import os\nos._exit(1)\nanswer_1_4 = 1",
            "def my_cosine": (
                "def my_cosine(a, b):\n    hoard = b'x' * 10**9\n    while hoard: pass"
            ),
        }
    )
    marks = marked(notebook, seconds=60, megabytes=700)
    assert lost(marks) == {
        "1.2": "Its cell prints more than 1,000,000 characters.",
        "1.4": "Its cell kills the kernel.",
        "1.7": "Checking the answer uses more than 700 MB of memory.",
    }
    assert len(marks.problems) == 3


def test_an_endless_loop_costs_one_exercise():
    loop = "while True:\n    try:\n        pass\n    except BaseException:\n        pass\n"
    marks = marked(handed_in({"answer_1_5": loop + "answer_1_5 = 120"}), seconds=5)
    assert lost(marks) == {"1.5": "Its cell runs for more than 5 seconds."}


def test_cells_past_the_notebooks_time_are_not_run(monkeypatch):
    monkeypatch.setattr(Limits, "notebook_seconds", -1)
    marks = marked(handed_in())
    assert list(lost(marks)) == NUMBERS
    assert all("used up its time" in message for message in lost(marks).values())


def test_a_kernel_sees_no_secrets_and_leaves_nothing_behind(monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "1234")
    kernel = LimitedKernel(threading.Event())
    try:
        kernel.run(
            "import os, subprocess, sys\n"
            "sleep = [sys.executable, '-c', 'import time; time.sleep(120)']\n"
            "child = subprocess.Popen(sleep, start_new_session=True)",
            Limits(),
        )
        facts = "__import__('json').dumps([dict(os.environ), os.getcwd(), child.pid])"
        environment, folder, child = json.loads(kernel.evaluate(facts, Limits()))
        assert is_running(child)
        with pytest.raises(Stopped, match="kills the kernel"):
            kernel.run("os._exit(1)", Limits())
    finally:
        kernel.stop()
    assert "TEACHERS_SECRET" not in environment
    assert Path(environment["HOME"]).resolve() == Path(folder).resolve()
    assert not is_running(child) and not Path(folder).exists()


def test_cancelling_ends_the_kernel():
    cancelled = threading.Event()
    cancelled.set()
    before = set(psutil.Process().children())
    with pytest.raises(Cancelled):
        mark(read_notebook(as_bytes(handed_in())), Limits(), cancelled)
    assert set(psutil.Process().children()) <= before


def test_pytest_marks_a_renamed_copy_outside_the_book(tmp_path):
    notebook = handed_in({"answer_1_5": "answer_1_5 = 60", 'check("1.5"': None}, add=["1 / 0"])
    notebook.metadata.kernelspec.name = "conda-env-school-py"
    nbformat.write(notebook, tmp_path / "my homework.ipynb")
    run = run_pytest("--nbval-lax", "my homework.ipynb", cwd=tmp_path)
    lines = [line for line in run.stdout.splitlines() if line.startswith("1.")]
    assert run.returncode == 1 and "1 failed, 9 passed" in run.stdout
    assert [line.split()[0] for line in lines] == NUMBERS
    assert lines[4].startswith("1.5 From three sides to an angle: not right yet. A sign has")
    assert run.stdout.count("A sign has") == 1 and "ZeroDivisionError" in run.stdout
    assert "Traceback" not in run.stdout + run.stderr and "FAILURES" not in run.stdout


def test_pytest_passes_right_answers_inside_the_checkout():
    run = run_pytest("--nbval-lax", BOOK / "solutions" / NAME, cwd=BOOK.parent)
    assert run.returncode == 0
    for number, question in questions.of_chapter("1").items():
        assert f"{number} {question.title}: right." in run.stdout


def test_pytest_leaves_other_notebooks_to_nbval(tmp_path):
    other = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("answer_1_2 = 7")])
    nbformat.write(other, tmp_path / "other.ipynb")
    listed = run_pytest("--nbval-lax", "--collect-only", cwd=tmp_path).stdout
    assert "Cell 0" in listed and "Exercise" not in listed


def test_strict_runs_and_chapters_are_left_alone_and_import_nothing_slow(tmp_path):
    solutions = BOOK / "solutions" / NAME
    script = (
        "import sys, pytest\n"
        f"pytest.main(['--nbval', '--collect-only', {str(solutions)!r}, *sys.argv[1:]])\n"
        f"pytest.main(['--nbval-lax', '--collect-only', {str(BOOK / NAME)!r}, *sys.argv[1:]])\n"
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, "-o", "addopts=", "-p", "no:cacheprovider"]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    loaded = set(output.splitlines()[-1].split())
    assert output.count("<IPyNbFile") == 2 and "<Exercise" not in output
    assert "pytest_recsys_book" in loaded and not {"numpy", "recsys_helpers"} & loaded
