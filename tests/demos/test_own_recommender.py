"""Chapter 16 on the files that people bring."""

import shutil
import subprocess
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from browser import chromium, new_page, open_notebook, run_all, serving, shut_down_kernels
from nbformat.v4 import new_code_cell, new_notebook

import recsys_helpers as rh
from recsys_helpers.demos import ch16, my_ratings, own_file, uploads
from recsys_helpers.demos.toolkit.demo import Figure
from recsys_helpers.tools.book import BOOK, files
from recsys_helpers.tools.rerunning import refresh
from recsys_helpers.tools.saving import keep_stills

SAMPLES = Path(__file__).parents[1] / "files/samples"
NAME = "16_your_own_recommender.ipynb"
CHAPTER = nbformat.read(BOOK / NAME, as_version=4)
ODD_NAMES = ["मीरा", "李明", "=1+1", r"$\nonsense$", "<b>Bo</b>"]
SWEET, SALTY = ["Cake", "Chocolat", "Candy", "Honey"], ["Nuts", "समोसा", "$5 $pizza", "@chips"]
DAMAGED = b"PK\x03\x04 and then the download stopped"
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv(uploads.VARIABLE)


@pytest.fixture(scope="module")
def trained():
    return rh.Recommender().fit(rh.movielens())


@pytest.fixture
def run(trained, capsys):
    """Runs every cell, with a reader's own settings. Gives its variables, and all that it shows."""

    def run_chapter(**settings):
        names = {}
        for cell in CHAPTER.cells:
            if cell.cell_type != "code":
                continue
            if cell.source.startswith("recommender =") and names["library"] is rh.movielens():
                names["recommender"] = trained  # the same every time
                continue
            *lines, last = [
                f"{name} = {settings[name]!r}"
                if (name := line.partition(" =")[0]) in settings
                else line
                for line in cell.source.splitlines()
            ]
            shows = " = " not in last and not last.startswith(("from", "#"))
            exec("\n".join([*lines, f"shown = {last}" if shows else last]), names)
            shown = names.pop("shown", "")
            print(
                *shown.frame.lines
                if hasattr(shown, "frame")
                else [shown.title if isinstance(shown, Figure) else shown]
            )
        return names, capsys.readouterr().out

    return run_chapter


def snacks(people):
    """Even rows like what is sweet, and odd rows what is salty. Each has not tried one of each."""
    rows = np.arange(len(people))
    table = np.where(np.add.outer(rows, np.arange(8) // 4) % 2, 1.0, 5.0)
    table[rows, rows // 2 % 4] = table[rows, 4 + rows // 8 % 4] = np.nan
    return pd.DataFrame(table, pd.Index(people, name="Name"), SWEET + SALTY).to_csv().encode()


def upload(name, content, kind):
    """Send a file as the browser does, to a new set of buttons."""
    chooser = ch16.upload_button()
    file = {"name": name, "type": "", "size": len(content), "last_modified": 0}
    chooser.buttons[kind].set_state({"value": [file | {"content": memoryview(content)}]})
    return chooser


def test_the_example_was_made_as_the_chapter_says():
    random, kind = np.random.default_rng(0), np.repeat(range(4), [9, 5, 4, 6])
    stars = 3.4 + random.normal(0, 1, (25, 4))[:, kind] + random.normal(0, 0.5, (25, 24))
    stars = np.where(random.random(stars.shape) < 0.3, np.nan, stars.round().clip(1, 5))
    table = pd.read_csv(ch16.EXAMPLE, na_values="Haven't seen it").iloc[:, 2:]
    np.testing.assert_array_equal(table, stars)


def test_all_of_75_people_get_snacks_that_suit_them_in_a_workbook(run):
    people = ODD_NAMES + [f"Pupil {n}" for n in range(70)]
    upload("snacks.csv", snacks(people), "other")
    names, shown = run(SAVE_AS="out.xlsx", CHOICES={"The Jungle Book": 2078})
    assert "Read snacks.csv" in shown and "Our lists beat" in shown and "Saved 75 lists" in shown
    first = pd.read_excel("out.xlsx").query("rank == 1").set_index("user").loc[people]
    assert first["title"].isin(SWEET).tolist() == [n % 2 == 0 for n in range(75)]
    assert first["reason"].str.startswith("You gave 5 to").all()
    for person in ODD_NAMES[::3]:  # a missing glyph would warn, and bad mathematics would raise
        demo = ch16.class_demo(names["crowd"], [person])
        assert person in demo._repr_mimebundle_()[0]["text/plain"]


def test_one_persons_export_gives_a_top_ten_from_the_few_films_that_match(run):
    known = ["10,The Shining,1980", "9,Alien,1979", "10,The Thing,1982", "3,Notting Hill,1999"]
    rows = known + [f"7,Xqzzy {n},2024" for n in range(34)]
    text = "Const,Your Rating,Title,Year\n" + "\n".join(f"tt{n},{r}" for n, r in enumerate(rows))
    upload("imdb.csv", text.encode(), "films")
    names, shown = run(CHOICES={"The Jungle Book": 2078})
    lists = names["lists"]
    catalog = rh.movielens().catalog
    horror = catalog.captions[catalog.genres["Horror"] == 1]
    assert lists["title"].isin(horror).sum() >= 6 and len(lists) == 10
    assert lists["reason"].str.match("You gave (10 to The|9 to Alien)").all()
    assert "You agree most with MovieLens user" in shown and "A choice is not used" in shown
    assert not any(slip in shown for slip in ["NaN", "1 people", "1 users", "1 lists"])


def test_the_ratings_from_chapter_0_are_offered_but_not_used_unasked(run):
    assert len(ch16.upload_button().menu.options) == 1
    my_ratings.update({1: 5, 2571: 0.5, 4973: 4.5}, my_ratings.PATH)
    chooser = ch16.upload_button()
    assert ch16.chosen().file == ch16.EXAMPLE
    chooser.menu.label = "My ratings from chapter 0"
    names, _ = run()
    theirs = names["everything"].of_user("you")
    assert dict(zip(theirs["item"], theirs["rating"], strict=True)) == my_ratings.saved()
    assert len(names["lists"]) == 10 and "You rated 3 films" in chooser.line.value


def test_pseudonyms_keep_names_out_of_everything(run):
    upload("snacks.csv", snacks(ODD_NAMES), "other")
    _, shown = run(PSEUDONYMS=True, SAVE_AS="out.csv")
    shown += Path("out.csv").read_text(encoding="utf-8")
    assert "Viewer" in shown and "Scale: 1 to 5" in shown
    assert not any(name in shown for name in ODD_NAMES)


def test_when_everyone_has_rated_everything_no_empty_file_is_saved(run):
    upload("full.csv", b"Name,Tea,Jam\nAl,5,1\nBo,2,4", "other")
    _, shown = run(SAVE_AS="out.csv")
    assert "no lists to save" in shown and not Path("out.csv").exists()
    assert "Little is new to Al, Bo" in shown


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"FILE": "nowhere.csv", "FILMS": True}, "There is no file"),
        ({"FILE": "ten.csv"}, "Does your file rate films?"),
        ({"FILE": "ten.csv", "FILMS": "no"}, "Does your file rate films?"),
        ({"FILE": "ten.csv", "FILMS": True}, "scale=(1, 10)"),
        ({"FILE": "odd.csv", "FILMS": True}, "None of these titles"),
        ({"FILE": str(SAMPLES / "goodreads_export.csv"), "FILMS": False}, "One person's ratings"),
        ({"CHOICES": {"The Jungle Book": "Xqzzy"}}, "Xqzzy"),
    ],
)
def test_what_stops_the_chapter_is_said_in_one_line(run, settings, words, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    Path("ten.csv").write_text("Name,Jaws,Up\nAl,10,7\nBo,2,8")
    Path("odd.csv").write_text("Name,Xqzzy,Zzyqx\nAl,1,4\nBo,2,5")
    with pytest.raises(own_file.Stop) as stop:
        run(**settings)
    (line,) = stop.value._render_traceback_()
    assert words in line


def test_saving_never_writes_over_a_file():
    Path("class.csv").write_text("precious")
    ch16.save(pd.DataFrame({"user": ["Al"]}), "class.csv")
    assert Path("class.csv").read_text() == "precious"
    assert pd.read_csv("class (2).csv")["user"].tolist() == ["Al"]


def test_a_damaged_upload_is_named_and_loses_nothing():
    upload("<b>.csv", snacks(ODD_NAMES), "other")
    good = ch16.chosen().file
    chooser = upload("<b>.csv", DAMAGED, "other")
    assert "&lt;b&gt; (new).csv: it is damaged" in chooser.line.value
    assert good.read_bytes() == snacks(ODD_NAMES)
    chooser.delete.click()
    assert ch16.chosen().file == ch16.EXAMPLE and not list(Path().rglob("*.csv"))


def test_an_upload_stays_out_of_git_copies_and_saved_outputs(tmp_path):
    upload("snacks.csv", snacks(ODD_NAMES), "other")
    assert ch16.chosen() == (Path(".my_uploads/other/snacks.csv"), False)
    assert files(tmp_path) == []  # what `open` and the site copy
    subprocess.run(["git", "init", "-q"], check=True)
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b""
    cell = new_code_cell("from recsys_helpers.demos import ch16\nprint(ch16.chosen().file.name)")
    nbformat.write(new_notebook(cells=[cell]), path := tmp_path / "a.ipynb")
    refresh(path)
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "example_survey.csv\n"


def test_the_blank_survey_reads_back_when_filled_in(tmp_path):
    sheet = ch16.blank_survey()
    sheet.iloc[:2, :3] = [["Asha", "5", "1"], ["Ben", "2", "4"]]
    assert rh.read_ratings(rh.save_csv(sheet, tmp_path / "a.csv")).values.sum() == 12


@pytest.mark.browser
def test_a_file_that_is_uploaded_with_the_button_is_used_by_a_new_kernel(tmp_path):
    chromium()
    with serving(tmp_path, "open", "book") as address, new_page() as page:
        opening = [cell for cell in CHAPTER.cells[:5] if cell.cell_type == "code"]
        notebook = new_notebook(cells=opening, metadata=CHAPTER.metadata)
        nbformat.write(notebook, tmp_path / "book/opening.ipynb")
        open_notebook(page, address, "opening.ipynb")
        run_all(page)
        for name, content, words in [
            ("broken.xlsx", DAMAGED, "broken.xlsx: it is damaged"),
            ("snacks.csv", snacks(ODD_NAMES), "snacks.csv has 30 ratings"),
        ]:
            with page.expect_file_chooser() as dialog:
                page.get_by_role("button", name="Upload other ratings").click()
            dialog.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
            page.get_by_role("status").filter(has_text=words).wait_for()
        shut_down_kernels(page)
        shutil.copy(tmp_path / "book/opening.ipynb", tmp_path / "book/again.ipynb")
        open_notebook(page, address, "again.ipynb")
        run_all(page)
        page.get_by_text("Read snacks.csv as").wait_for()
        assert page.outside == []


def test_the_upload_buttons_are_not_saved_as_a_dead_widget():
    data, metadata = ch16.upload_button()._repr_mimebundle_()
    outputs = [{"data": data, "metadata": metadata}]
    keep_stills({"type": "notebook", "content": {"cells": [{"outputs": outputs}]}})
    assert set(data) == {"text/plain"}
