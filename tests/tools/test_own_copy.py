"""A reader's own copy of the book: making it, updating it, and saving work in it."""

import copy
import json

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
from nbformat.v4 import new_code_cell, new_notebook, new_output

from recsys_helpers.tools.copying import RECORD, Changes, copy_book
from recsys_helpers.tools.saving import WIDGET_TYPE, keep_stills


def write(folder, **texts):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())


def read(folder):
    return {path.name: path.read_text() for path in folder.glob("[a-z]")}


@pytest.fixture
def book(tmp_path):
    write(tmp_path / "book", a="first\n", b="first\n", c="first\n")
    write(tmp_path / "book/.ipynb_checkpoints", a="stray")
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


def test_upgrades_reach_only_the_untouched_files(book, mine):
    write(mine, a="my work", c="first\r\n", d="my own file")
    for edition in ["second", "third"]:
        write(book, a=edition, b=edition, c=edition, d=edition)
        assert copy_book(mine, book) == Changes(updated=["b", "c"], outdated=["a", "d"])
        assert read(mine) == {"a": "my work", "b": edition, "c": edition, "d": "my own file"}


@pytest.mark.parametrize("record", ["", "{", "[1]", "null", '{"a": null}'])
def test_a_damaged_record_costs_no_work(book, mine, record):
    write(mine, a="my work", **{RECORD: record})
    assert copy_book(mine, book) == Changes(outdated=["a"])
    assert read(mine)["a"] == "my work"


@pytest.mark.parametrize(
    "name, words", [("a", "is a file"), (".", "original"), ("new", "original")]
)
def test_unsuitable_folders_are_refused(book, name, words):
    with pytest.raises(ValueError, match=words):
        copy_book(book / name, book)


def test_saving_leaves_other_peoples_notebooks_alone():
    output = new_output("display_data", {WIDGET_TYPE: {"model_id": "1"}})
    notebook = new_notebook(cells=[new_code_cell("import ipywidgets", outputs=[output])])
    for model in [{"type": "notebook", "content": notebook}, {"type": "file", "content": "text"}]:
        before = copy.deepcopy(model)
        keep_stills(model)
        assert model == before


def test_a_chapter_that_was_run_saved_and_reopened_shows_its_pictures(tmp_path):
    chromium()
    name = "01_law_of_cosines.ipynb"
    saved = tmp_path / "mine" / name
    with serving(tmp_path, "open", "mine") as address, new_page() as page:
        original = saved.read_bytes()
        open_notebook(page, address, name)
        run_all(page)
        live = page.locator(".recsys-demo img")
        wait_for(lambda: live.count() == original.count(b"_demo("))
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and name in reply.url
        ):
            page.keyboard.press("ControlOrMeta+s")
        assert saved.read_bytes() != original
        alts = live.evaluate_all("images => images.map(image => image.alt)")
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
