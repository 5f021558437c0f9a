"""A reader's own copy of the book: making it, updating it, and saving work in it."""

import copy
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from browser import (
    api,
    chromium,
    new_page,
    open_notebook,
    run_all,
    serving,
    shut_down_kernels,
    wait_for,
)
from handed_in import bare_environment
from nbformat.v4 import new_code_cell, new_notebook, new_output

from recsys_helpers.tools.book import files
from recsys_helpers.tools.copying import FIRST_RELEASE, RECORD, Changes, copy_book, fingerprints
from recsys_helpers.tools.saving import WIDGET_TYPE, keep_stills


def write(folder, **texts):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())


def read(folder):
    return {path.name: path.read_text() for path in folder.glob("[a-z]*")}


@pytest.fixture
def book(tmp_path):
    write(tmp_path / "book", a="first\n", b="first\n", c="first\n")
    write(tmp_path / "book/.ipynb_checkpoints", a="stray")
    write(tmp_path / "book", **{"my_ratings.csv": "private", "my_ratings (edited 1).csv": "too"})
    return tmp_path / "book"


@pytest.fixture
def mine(tmp_path, book):
    assert copy_book(tmp_path / "my côpy", book) == Changes(added=["a", "b", "c"])
    return tmp_path / "my côpy"


def test_copying_again_keeps_changes_and_restores_what_was_deleted(book, mine):
    write(mine, a="my work", z="my notes")
    (mine / "b").unlink()
    assert copy_book(mine, book) == Changes(added=["b"])
    assert read(mine) == {"a": "my work", "b": "first\n", "c": "first\n", "z": "my notes"}


def test_upgrades_reach_the_untouched_files_and_go_beside_the_others(book, mine):
    write(mine, a="my work", c="first\r\n", d="my own file")
    for edition in ["second", "third"]:
        write(book, a=edition, b=edition, c=edition, d=edition)
        assert copy_book(mine, book) == Changes(updated=["b", "c"], beside=["a (new)", "d (new)"])
        assert copy_book(mine, book) == Changes()
        assert read(mine) == {
            **dict.fromkeys(["b", "c", "a (new)", "d (new)"], edition),
            **{"a": "my work", "d": "my own file"},
        }


def test_work_in_a_new_version_is_kept_too(book, mine):
    write(mine, a="my work")
    write(book, a="second")
    copy_book(mine, book)
    write(mine, **{"a (new)": "more work"})
    write(book, a="third")
    assert copy_book(mine, book) == Changes(beside=["a (new 2)"])
    assert [read(mine)[name] for name in ["a", "a (new)"]] == ["my work", "more work"]
    (mine / "a (new 2)").unlink()
    assert copy_book(mine, book) == Changes()


@pytest.mark.parametrize("record", ["", "{", "[1]", "null", '{"a": null}', '{"a": [[]]}'])
def test_a_damaged_record_costs_no_work(book, mine, record):
    write(mine, a="my work", **{RECORD: record})
    assert copy_book(mine, book) == Changes(beside=["a (new)"])
    assert read(mine)["a"] == "my work"


def run_and_save(path, edit=lambda cells: None):
    """Change all that Jupyter changes unasked, and whatever `edit` does."""
    notebook = nbformat.read(path, 4)
    edit(notebook.cells)
    notebook.metadata.language_info = {"name": "python", "version": "3.13.1"}
    notebook.cells.append(new_code_cell())
    for cell in notebook.cells:
        cell.metadata.update({"editable": True, "slideshow": {"slide_type": ""}})
        cell.metadata.setdefault("tags", [])
        if cell.cell_type == "code":
            cell.update(execution_count=99, outputs=[new_output("stream", text="mine")])
    path.write_bytes(json.dumps(notebook).encode())
    return path.read_bytes()


def publish(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_code_cell(text), new_code_cell("2 + 2")]), path)


@pytest.mark.parametrize(
    "edit",
    [
        None,
        lambda cells: cells[0].update(source="mine"),
        lambda cells: cells.append(new_code_cell("mine")),
        lambda cells: cells.pop(),
        lambda cells: cells.reverse(),
        lambda cells: cells[0].metadata.update(tags=["for Monday"]),
    ],
    ids=["only run", "retyped", "added to", "cut", "reordered", "tagged"],
)
def test_running_is_not_editing(tmp_path, edit):
    book, mine, names = tmp_path / "book", tmp_path / "mine", ["1.ipynb", "exercises/1.ipynb"]
    for name in names:
        publish(book / name, "first")
    copy_book(mine, book)
    saved = [run_and_save(mine / name, *[edit] * bool(edit)) for name in names]
    assert copy_book(mine, book) == Changes()
    assert [(mine / name).read_bytes() for name in names] == saved
    for name in names:
        publish(book / name, "second")
    newest = [(book / name).read_bytes() for name in names]
    kept = Changes(beside=["1 (new).ipynb"], answered=names[1:])
    assert copy_book(mine, book) == (kept if edit else Changes(updated=names))
    assert [(mine / name).read_bytes() for name in names] == (saved if edit else newest)
    assert len(list(mine.rglob("*.ipynb"))) == 2 + bool(edit)


def test_a_folder_from_the_first_release_is_upgraded(tmp_path):
    """The zip has that release's record, and four of its notebooks without their outputs."""
    book, mine = tmp_path / "book", tmp_path / "mine"
    shutil.unpack_archive(Path(__file__).with_name("first_release_folder.zip"), mine)
    assert json.loads((mine / RECORD).read_bytes()).keys() == (
        json.loads(FIRST_RELEASE.read_bytes()).keys()
    )
    names = edited, run, blank, answered = [path.as_posix() for path in files(mine)]
    for name in names:
        publish(book / name, "second")
        run_and_save(mine / name)
    work = {
        name: run_and_save(mine / name, lambda cells: cells[3].update(source="answer = 5"))
        for name in (edited, answered)
    }
    spare = "00_start_here (new).ipynb"
    expected = Changes(updated=[run, blank], beside=[spare], answered=[answered])
    assert copy_book(mine, book) == expected
    assert copy_book(mine, book) == Changes()
    assert {path.as_posix(): (mine / path).read_bytes() for path in files(mine)} == {
        **{name: (book / name).read_bytes() for name in (run, blank)},
        spare: (book / edited).read_bytes(),
        **work,
    }


@pytest.mark.parametrize(
    "name, words", [("a", "is a file"), (".", "original"), ("new", "original")]
)
def test_unsuitable_folders_are_refused(book, name, words):
    with pytest.raises(ValueError, match=words):
        copy_book(book / name, book)


def test_saving_drops_only_the_live_part_of_a_demo():
    data = {WIDGET_TYPE: {"model_id": "1"}, "image/png": "", "text/plain": "still"}
    theirs = new_output("display_data", data)
    demo = new_output("display_data", data, metadata={"recsys_demo": True})
    cell = new_code_cell("import recsys_helpers", outputs=[theirs, demo])
    notebook = new_notebook(cells=[cell], metadata={"widgets": {"state": {"1": {}}}})
    expected = copy.deepcopy(notebook)
    del expected.cells[0].outputs[1].data[WIDGET_TYPE]
    keep_stills({"type": "notebook", "content": notebook})
    assert notebook == expected
    for kind, content in [("file", "text"), ("notebook", None), ("notebook", {"worksheets": []})]:
        model = {"type": kind, "content": copy.deepcopy(content)}
        keep_stills(model)
        assert model == {"type": kind, "content": content}


def test_the_save_hook_costs_a_server_no_import_and_no_variable():
    script = (
        "import os, sys, jupyter_server.serverapp\n"
        "modules, variables = set(sys.modules), dict(os.environ)\n"
        "import recsys_helpers.tools.saving\n"
        "assert variables == dict(os.environ)\n"
        "print(*set(sys.modules) - modules)"
    )
    command = [sys.executable, "-c", script]
    loaded = subprocess.check_output(command, text=True, env=bare_environment()).split()
    libraries = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert libraries == {"recsys_helpers", "lazy_loader"}


@pytest.mark.browser
def test_a_chapter_that_was_run_saved_and_reopened_shows_its_pictures(tmp_path):
    chromium()
    name = "01_law_of_cosines.ipynb"
    saved = tmp_path / "mine" / name
    with serving(tmp_path, "open", "mine") as address, new_page() as page:
        original = saved.read_bytes()
        open_notebook(page, address, name)
        run_all(page)
        live = page.locator(".recsys-demo .recsys-panels")
        wait_for(lambda: live.count() == original.count(b"_demo("))
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and name in reply.url
        ):
            page.keyboard.press("ControlOrMeta+s")
        assert saved.read_bytes() != original
        assert fingerprints(saved.read_bytes()).cells == fingerprints(original).cells
        alts = live.evaluate_all("images => images.map(image => image.ariaLabel)")
        assert alts, "saving must not stop the live demos"
        shut_down_kernels(page)

        open_notebook(page, address, name)
        # Only a trusted notebook tries to show its widgets.
        cells = api(address, f"contents/{name}")["content"]["cells"]
        assert all(cell["metadata"]["trusted"] for cell in cells if cell["cell_type"] == "code")
        demos = page.locator(".jp-CodeCell", has_text="_demo(")
        wait_for(lambda: demos.locator(".jp-RenderedImage img").count() == len(alts))
        assert "Error displaying widget" not in page.inner_text("body")
        assert "widgets" not in json.loads(saved.read_bytes())["metadata"]
