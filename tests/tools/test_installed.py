"""The book installed in a clean environment: first from a wheel, then upgraded from a git URL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from browser import api, new_page, serving, unavailable, wait_for
from nbformat.v4 import new_code_cell, new_notebook, new_output

from recsys_helpers.tools.book import files
from recsys_helpers.tools.marking.confinement import available
from recsys_helpers.tools.saving import WIDGET_TYPE

ROOT = Path(__file__).parents[2]
CHAPTER, OTHER = "03_mean_centering.ipynb", "02_euclidean_vs_cosine.ipynb"
EXERCISES = "01_law_of_cosines.ipynb"
pytestmark = pytest.mark.install


def tool(name, *arguments, cwd=ROOT):
    """Run an installer, which may be absent or have no network."""
    program = shutil.which(os.environ.get(name.upper(), name))
    if program is None:
        unavailable(f"Installing the book needs {name}, which is not on PATH.")
    done = subprocess.run([program, *arguments], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        unavailable(f"Could not install the book: {done.stderr}")


class Installation:
    """An environment of its own, and a reader who has nothing else on their PATH."""

    def __init__(self, folder):
        self.prefix, self.home = folder / "env", folder / "the reader"
        self.scripts = self.prefix / ("Scripts" if os.name == "nt" else "bin")
        self.home.mkdir()
        self.env = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        self.env |= {name: str(self.home) for name in ["HOME", "USERPROFILE", "LOCALAPPDATA"]}
        self.env |= {"PATH": str(self.scripts), "PYTHONUTF8": "1"}
        tool("uv", "venv", "--python", sys.executable, self.prefix)

    def install(self, *what):
        tool("uv", "pip", "install", "--python", self.prefix, *what)
        (self.package,) = self.prefix.glob("**/site-packages/recsys_helpers")
        # Permissions do not bind the root user, but nobody can make a folder where a file is.
        for module in list(self.package.rglob("__init__.py")):
            (module.parent / "__pycache__").touch()
        self.contents = set(self.package.rglob("*"))

    def run(self, name, *arguments, status=0):
        done = subprocess.run(
            [self.scripts / name, *arguments],
            cwd=self.home,
            env=self.env,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def serving(self, *arguments):
        return serving(self.home, *arguments, program=[self.scripts / "recsys-book"], env=self.env)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the project, which the tests can revise."""
    copy = tmp_path_factory.mktemp("project") / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    (copy / "notebooks/my_ratings.csv").write_text("title,rating\nJaws,4")
    return copy


@pytest.fixture(scope="module")
def installed(tmp_path_factory, source):
    folder = tmp_path_factory.mktemp("installed")
    tool("uv", "build", "--wheel", "--out-dir", folder, source)
    installation = Installation(folder)
    installation.install(*folder.glob("*.whl"))
    installation.run("recsys-book", "open", "my book", "--copy-only")
    return installation


@pytest.fixture
def reader(installed):
    yield installed
    assert set(installed.package.rglob("*")) == installed.contents


def test_a_reader_gets_no_tool_that_only_the_tests_need(reader):
    names = {path.name for path in reader.package.parent.iterdir()}
    assert "jupyterlab" in names and not {"playwright", "xdist"} & names


def test_the_plain_command_opens_a_copy_at_home_and_saves_stills(reader, source):
    data = {WIDGET_TYPE: {"model_id": "1"}, "text/plain": "still"}
    output = new_output("display_data", data, metadata={"recsys_demo": True})
    notebook = new_notebook(cells=[new_code_cell("import recsys_helpers", outputs=[output])])
    folder = reader.home / "recommendation-book"
    with reader.serving() as address:
        assert files(folder) == files(source / "notebooks")
        assert not [*folder.glob("my_ratings*"), *reader.package.rglob("my_ratings*.csv")]
        api(address, "contents/mine.ipynb", {"type": "notebook", "content": notebook})
    saved = (folder / "mine.ipynb").read_text()
    assert "still" in saved and WIDGET_TYPE not in saved


def test_a_chapter_runs_and_numba_keeps_its_cache_at_home(reader):
    report = reader.run("pytest", "--nbval", "--nbval-current-env", f"my book/{CHAPTER}")
    assert " passed" in report
    assert list(reader.home.rglob("*.nbi"))


def test_exercises_are_checked_and_graded(reader):
    report = reader.run("pytest", "--nbval-lax", f"my book/exercises/{EXERCISES}", status=1)
    assert "not attempted" in report
    (reader.home / "class").mkdir()
    shutil.copy(reader.home / "my book/solutions" / EXERCISES, reader.home / "class/Asha.ipynb")
    solutions = reader.package / "notebooks/solutions" / EXERCISES
    read = f"import ctypes\nassert ctypes.CDLL(None).open({bytes(solutions)}, 0) < 0"
    cells = [f'%run "{solutions}"', "answer_1_2 = 0", *[read] * bool(available().landlock)]
    nbformat.write(new_notebook(cells=[*map(new_code_cell, cells)]), reader.home / "class/Bo.ipynb")
    assert "Marked 2 of 2" in reader.run("recsys-book", "grade", "class", "--seconds", "300")
    feedback = (reader.home / "class-marks/feedback/Bo.txt").read_text(encoding="utf-8")
    assert "1 of 10 right" in feedback and "stopped from trying to read" in feedback
    assert feedback.count("Code cell") == 1


@pytest.mark.browser
def test_the_slides_show_a_live_demo(reader):
    with new_page(1280, 720) as page, reader.serving("present", "1") as address:
        page.goto(address)
        page.keyboard.press("ArrowRight")
        demo = page.locator(".slide").first
        readout = demo.locator(".recsys-readout")
        before = wait_for(readout.inner_text)
        demo.locator(".noUi-handle").first.press("ArrowLeft")
        wait_for(lambda: readout.inner_text() != before)
        assert page.outside == []


def test_an_upgrade_from_git_updates_only_the_untouched_notebooks(installed, source):
    mine = installed.home / "my book"
    for name in (CHAPTER, OTHER):
        notebook = nbformat.read(source / "notebooks" / name, 4)
        notebook.cells[0].source += " Revised."
        nbformat.write(notebook, source / "notebooks" / name)
    author = ["-c", "user.name=Author", "-c", "user.email=author@example.org"]
    for command in [["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Revise"]]:
        tool("git", *command, cwd=source)
    my_work = (mine / OTHER).read_bytes().replace(b"Kabir", b"Myself")
    (mine / OTHER).write_bytes(my_work)

    from_the_wheel = installed.contents
    for blocker in installed.package.rglob("__pycache__"):
        blocker.unlink()
    installed.install(f"git+{source.as_uri()}")
    report = installed.run("recsys-book", "open", "my book", "--copy-only")

    assert "0 added, 1 updated" in report and OTHER.replace(".", " (new).") in report
    assert (mine / OTHER).read_bytes() == my_work
    assert (mine / CHAPTER).read_bytes() == (source / "notebooks" / CHAPTER).read_bytes()
    assert set(installed.package.rglob("*")) == from_the_wheel
