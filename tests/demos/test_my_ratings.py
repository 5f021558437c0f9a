"""The file of the reader's own ratings."""

from pathlib import Path

import pytest

import recsys_helpers as rh
from recsys_helpers.demos import my_ratings
from recsys_helpers.demos.my_ratings import PATH, saved, update

MINE = {2571: 5, 4973: 3.5}
PLAIN = "title,rating\nThe Matrix (1999),5\nAmelie (2001),3.5\n"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names():
    return sorted(path.name for path in Path().iterdir())


def test_ratings_are_added_changed_and_removed():
    assert saved() == {} and names() == []
    update({2571: 1, 1: 4}, PATH)
    assert update(MINE | {1: 0}, PATH) == saved() == MINE
    assert sorted(rh.read_ratings(PATH).values) == [3.5, 5]
    assert update(dict.fromkeys(MINE, 0), PATH) == saved() == {}
    assert names() == [PATH.name]


def test_every_film_comes_back_as_itself_and_none_as_a_formula():
    everything = {item: 1 + item % 5 for item in my_ratings.films().values()}
    update(everything, PATH)
    assert saved() == everything
    assert not [line for line in PATH.read_text("utf-8").splitlines() if line[1] in "=+-@"]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode(),
        PLAIN.replace(",", "\t").encode("utf-16"),
        "title;rating\r\nThe Matrix (1999);5\r\nAmélie (2001);3,5\r\n;\r\n".encode("cp1252"),
        b"Rating,Title,Notes\n5, the matrix ,wow\n\n3.5,amelie,\n,Jaws,not yet\n",
    ],
)
def test_an_edited_file_loads_and_a_copy_outlives_the_next_rating(content):
    PATH.write_bytes(content)
    assert saved() == MINE
    update({1: 4}, PATH)
    assert update({1: 2}, PATH) == MINE | {1: 2}
    assert names() == ["my_ratings (edited 1).csv", PATH.name]
    assert Path(names()[0]).read_bytes() == content


@pytest.mark.parametrize(
    "content, cause",
    [
        (bytes(range(256)), "not a text file"),
        (bytes(40), ""),
        (PLAIN.encode() + b"Jaws,50", "50"),
        (PLAIN.encode() + b"Jaws,great", "great"),
        (PLAIN.encode() + b"Jurasic Park,4", r"Did you mean Jurassic Park \(1993\)"),
        (b"user,title,rating\nAnn,Jaws,4\nBo,Jaws,2", "one person"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(content, cause):
    PATH.write_bytes(content)
    with pytest.raises(rh.UnreadableFile, match=f"my_ratings.csv.*{cause}"):
        update({1: 4}, PATH)
    assert PATH.read_bytes() == content and names() == [PATH.name]


def test_a_write_that_fails_leaves_the_old_file_whole(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    update(MINE, PATH)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        update({1: 4}, PATH)
    assert saved() == MINE and names() == [PATH.name]
