"""Chapter 16 on the files that people bring, and the functions behind it."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx

import recsys_helpers as rh
from recsys_helpers.demos import ch16

HERE = Path(__file__).parents[1]
CHAPTER = nbformat.read(HERE.parent / "notebooks/16_your_own_recommender.ipynb", as_version=4)
ODD_NAMES = ["मीरा", "李明", "=1+1", r"$\nonsense$", "<b>Bo</b>"]


def run_chapter(**settings):
    """Run every cell, with a reader's own settings, and draw whatever it displays."""
    namespace, shown = {}, []
    for cell in CHAPTER.cells:
        if cell.cell_type != "code":
            continue
        lines = [
            f"{name} = {settings[name]!r}"
            if (name := line.partition(" =")[0]) in settings
            else line
            for line in cell.source.splitlines()
        ]
        draws = lines[-1].startswith("ch16.") and "button" not in lines[-1]
        exec("\n".join(lines[:-1] if draws else lines), namespace)
        if draws:
            shown.append(eval(lines[-1], namespace)._repr_mimebundle_()[0]["text/plain"])
    return namespace, "\n".join(shown)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name",
    [
        "long.csv",
        "letterboxd_diary.csv",
        "imdb_ratings.csv",
        "goodreads_export.csv",
        "movielens_1m_layout",
    ],
)
def test_the_chapter_runs_on_a_small_file_and_admits_that_it_is_small(name):
    namespace, _ = run_chapter(FILE=str(HERE / "files/samples" / name))
    assert "too few to compare" in namespace["choice"].verdict
    assert set(namespace["lists"]["user"]) <= set(namespace["people"])
    if namespace["use_movielens"]:
        assert len(namespace["lists"]) == 10 * len(namespace["people"])


@pytest.fixture
def snacks(tmp_path):
    random = np.random.default_rng(0)
    table = np.where(random.random((5, 8)) < 0.7, random.integers(1, 6, (5, 8)), np.nan)
    items = ["समोसा", "$5 $pizza", "@chips", *"VWXYZ"]
    rows = pd.DataFrame(
        table, pd.Index(ODD_NAMES, name="Name"), [f"{item} snack" for item in items]
    )
    rows.to_csv(tmp_path / "snacks.csv")
    return str(tmp_path / "snacks.csv")


@pytest.mark.filterwarnings("error")
def test_names_in_any_script_stay_text(snacks, tmp_path):
    namespace, _ = run_chapter(FILE=snacks, SAVE_AS=str(tmp_path / "out.csv"))
    assert not namespace["use_movielens"]
    saved = set(pd.read_csv(tmp_path / "out.csv")["user"])
    assert {"मीरा", "'=1+1"} <= saved and "=1+1" not in saved
    for person in ODD_NAMES:  # a missing glyph would warn, and bad mathematics would raise
        demo = ch16.class_demo(namespace["crowd"], [person])
        assert person in demo._repr_mimebundle_()[0]["text/plain"]


def test_pseudonyms_keep_names_out_of_everything(snacks):
    namespace, shown = run_chapter(FILE=snacks, PSEUDONYMS=True)
    everything = shown + "".join(repr(namespace[key]) for key in ["survey", "joined", "lists"])
    assert "Viewer" in shown and not any(name in everything for name in ODD_NAMES)


def test_the_upload_button_feeds_the_reader():
    content = (HERE / "files/samples/long.csv").read_bytes()
    button = ch16.upload_button()
    assert ch16.uploaded() is None
    button.set_state(
        {
            "value": [
                {
                    "name": "a.csv",
                    "type": "",
                    "size": len(content),
                    "last_modified": 0,
                    "content": memoryview(content),
                }
            ]
        }
    )
    try:
        assert rh.read_ratings(ch16.uploaded()).values.sum() == 33
    finally:
        button.value = ()


def test_the_blank_survey_reads_back_when_filled_in(tmp_path):
    sheet = ch16.blank_survey()
    sheet.iloc[:2, :3] = [["Asha", "5", "1"], ["Ben", "2", "4"]]
    assert rh.read_ratings(rh.save_csv(sheet, tmp_path / "a.csv")).values.sum() == 12


def test_twins_and_opposites(viewers):
    twins = rh.taste_twins(viewers, ["Ananya"], shrinkage=0)
    assert twins.loc["Ananya"].tolist() == ["Kabir", approx(1), "Zara", approx(-1)]


def test_a_group_is_ranked_by_its_rule(small):
    model, people = rh.SGDFactors().fit(small), [100, 101]
    scores = pd.concat(
        [model.recommend(p, 99).set_index("item")["score"] for p in people], axis=1
    ).dropna()
    for rule, combined in [("mean", scores.mean(axis=1)), ("lowest", scores.min(axis=1))]:
        assert (
            rh.for_group(model, people, 3, rule)["item"].tolist()
            == combined.nlargest(3).index.tolist()
        )


def test_a_shortlist_limits_the_choice():
    ratings = rh.movielens()
    model, popular = rh.Baseline().fit(ratings), rh.Popularity().fit(ratings)
    lists = rh.explained_lists(model, [15], shortlist=popular)
    assert (
        lists["item"].tolist()
        == model.recommend(15, among=popular.recommend(15, 50)["item"])["item"].tolist()
    )


def test_real_taste_is_found_and_noise_is_not(make_frame):
    frame = make_frame(users=60, items=40, filled=0.6)
    assert "beats the baseline" in rh.choose_model(rh.Ratings(frame)).verdict
    noise = frame.assign(rating=np.random.default_rng(0).permutation(frame["rating"]))
    assert "cannot choose" in rh.choose_model(rh.Ratings(noise)).verdict
