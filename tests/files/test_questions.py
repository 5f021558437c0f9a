"""Where a file could mean two things, the reader asks, and doing what it says works."""

import re

import pytest

import recsys_helpers as rh

LONG = "user,item,rating\n"
JOKES = LONG + "a,x,-9.5\na,y,99\nb,x,8\n"
DATED = "user,item,rating,date\na,x,4,{}\n"
JESTER = "74,-7.5,8,99\n100,4,99,-0.5\n"
CLASS = {"Ann": {"Jaws": 2, "Up": 4}, "Bo": {"Jaws": 3, "Up": 5}}
ONE = {"a": {"x": 4}}


def by_user(ratings):
    return {user: row.dropna().to_dict() for user, row in ratings.to_table().iterrows()}


def with_column(name, ann, bo):
    return f"Name,{name},Up,Jaws\nAnn,{ann},4,2\nBo,{bo},5,3\n"


# A file; for each message in turn, what it names and then the advice in it that is followed, word
# for word; and the ratings that result.
CONVERSATIONS = [
    (JOKES, ["line 3: 99 ", "blank=[99]"], {"a": {"x": -9.5}, "b": {"x": 8}}),
    (LONG + "a,x,4\na,y,-1\n", ["line 3: -1 ", "blank=[-1]"], ONE),
    (LONG + "a,x,4\na,y,skip\n", ["line 3: 'skip'", "blank=['skip']"], ONE),
    (LONG + "a,x,👍\n", ["line 2: '👍'", "words={'👍': 3}"], {"a": {"x": 3}}),
    (LONG + "a,x,4 - Bien\na,y,6 - Pas vu\n", ["line 3", "blank=['6 - Pas vu']"], ONE),
    ("user;item;plays\na;x;1,234\n", ["line 2: '1,234'", "decimal='.'"], {"a": {"x": 1234}}),
    ("user;item;plays\na;x;1.234\n", ["line 2: '1.234'", "decimal=','"], {"a": {"x": 1234}}),
    (DATED.format("03/04/2026"), ["line 2: in '03/04/2026'", "dayfirst=True"], ONE),
    (DATED.format("soon"), ["line 2: 'soon'", "ignore=['date']"], ONE),
    ("user,item,rating,rating\na,x,4,2\n", ["called 'rating'", "ignore=[4]"], ONE),
    (with_column("Seat", 7, "back"), ["line 3: 'back'", "ignore=['Seat']"], CLASS),
    (with_column("Shoe", 9, 10), ["line 2: 9 ", "ignore=['Shoe']"], CLASS),
    (with_column("Height", 160, ""), ["line 2: 160 ", "ignore=['Height']"], CLASS),
    (with_column("Score", 3, 4), ["'Score'", "ignore=['Score']"], CLASS),
    (with_column("club_id", 3, 4), ["'club_id'", "ignore=['club_id']"], CLASS),
    (with_column("", 3, 3), ["column 2", "ignore=[2]"], CLASS),
    (with_column("Why? " * 20, 3, "so"), ["line 3: 'so'", "ignore=[2]"], CLASS),
    (
        "Name,Height,Shoe,Up,Jaws\nAnn,160,6,4,2\nBo,171,9,5,3\n",
        ["'Height'", "ignore=['Height']", "'Shoe'", "ignore=['Height', 'Shoe']"],
        CLASS,
    ),
    (
        "Name,Up,Why Me?\nAnn,4,meh\nBo,5,2\n",
        ["line 2: 'meh' is not a rating", "blank=['meh']"],
        {"Ann": {"Up": 4}, "Bo": {"Up": 5, "Why Me?": 2}},
    ),
    (",Ann,Bo\nUp,4,5\nJaws,2,3\n", ["column 1", "rows='items'"], CLASS),
    ("Pick,Ann,Bo\nUp,4,5\nJaws,2,3\n", ["column 1", "rows='items'"], CLASS),
    ("Name,Ann,Bo\nUp,4,5\nJaws,2,3\n", ["column 1", "rows='items'"], CLASS),
    ("Name,Year,Ann,Bo\nUp,2009,4,5\nJaws,1975,2,3\n", ["column 1", "rows='items'"], CLASS),
    (
        "Name,x,y\nEmma,4,2\nCarrie,5,3\n",
        ["column 1", "rows='users'"],
        {"Emma": {"x": 4, "y": 2}, "Carrie": {"x": 5, "y": 3}},
    ),
    (with_column("Rating 2", 3, 4), ["'Rating 2'", "ignore=['Rating 2']"], CLASS),
    (LONG + "a,x,4\na,y,999\n", ["line 3: 999 ", "blank=[999]"], ONE),
    ("Name,x\na,4\n", ["'Name', 'x'", "rows='users'"], ONE),
    ("Seat,x,y\n7,4,2\n", ["'Seat'", "columns={'user': 'Seat'}"], {7: {"x": 4, "y": 2}}),
    ("x,y\n4,2\n", ["'x'", "columns={'user': None}"], {1: {"x": 4, "y": 2}}),
    (
        "wer,item,rating\na,x,4\nb,x,2\n",
        ["line 3: 'x'", "columns={'user': 'wer'}"],
        {"a": {"x": 4}, "b": {"x": 2}},
    ),
    ("item,rating\nx,4\nx,2\n", ["line 3: 'x'", "columns={'user': None}"], {"you": {"x": 2}}),
    (
        "user,artist,tune,rating\na,Ada,x,4\na,Ada,y,2\n",
        ["line 3: 'Ada'", "columns={'title': 'tune'}"],
        {"a": {"x": 4, "y": 2}},
    ),
    (
        "Who,What,Stars,Spice\na,x,4,1\n",
        ["'Stars'", "columns={'user': 'Who', 'item': 'What', 'rating': 'Stars'}"],
        ONE,
    ),
    (
        "Ann,4,3,1\nBo,2,5,3\n",
        ["'Ann'", "header=False, rows='users'"],
        {"Ann": {1: 4, 2: 3, 3: 1}, "Bo": {1: 2, 2: 5, 3: 3}},
    ),
    (
        "Ann,4,\nBo,2,5\n",
        ["'Ann'", "header=False, rows='users'"],
        {"Ann": {1: 4}, "Bo": {1: 2, 2: 5}},
    ),
    ("Taster,1,2,3\nBo,2,5,3\n", ["'Taster'", "header=True"], {"Bo": {1: 2, 2: 5, 3: 3}}),
    (
        "a,x,4,1365811200\n",
        ["column 1", "columns={'user': 1, 'item': 2, 'rating': 3, 'time': 4}"],
        ONE,
    ),
]


@pytest.mark.parametrize(("text", "steps", "expected"), CONVERSATIONS)
def test_following_the_advice_works(text, steps, expected):
    arguments = {}
    for names, advice in zip(steps[::2], steps[1::2], strict=True):
        with pytest.raises(rh.UnreadableFile, match=f"{re.escape(names)}") as caught:
            rh.read_ratings(text.encode(), **arguments)
        assert advice in str(caught.value)
        arguments |= eval(f"dict({advice})")
    assert by_user(rh.read_ratings(text.encode(), **arguments)) == expected


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        (JOKES, {"scale": (-10, 100)}, {"a": {"x": -9.5, "y": 99}, "b": {"x": 8}}),
        ("Name,x,y,z\na,9,4,2\n", {"scale": (1, 10)}, {"a": {"x": 9, "y": 4, "z": 2}}),
        ("user~item~rating\na~x~4\n", {"separator": "~"}, ONE),
        ("Name,x,y\na,Good,Bad\n", {"words": {"good": 4, "bad": 1}}, {"a": {"x": 4, "y": 1}}),
        ("wer,was,note\na,x,4\n", {"columns": {"user": 1, "item": "was", "rating": 3}}, ONE),
        ("x,a,4,1365811200\n", {"columns": {"user": 2, "item": 1, "rating": 3, "time": 4}}, ONE),
        ("Jaws,a,4\n", {"columns": {"user": 2, "item": 1}}, {"a": {"Jaws": 4}}),
        ("Jaws,1975,4\n", {"columns": {"title": 1, "rating": 3}}, {"you": {"Jaws": 4}}),
        ("4,a,x\n", {"columns": {"user": 2, "item": 3, "rating": 1}}, ONE),
        (
            JESTER,
            {"header": False, "columns": {"user": None}, "ignore": 1, "blank": 99},
            {1: {1: -7.5, 2: 8}, 2: {1: 4, 3: -0.5}},
        ),
    ],
)
def test_advice_that_the_reader_has_to_adapt(text, arguments, expected):
    with pytest.raises(rh.UnreadableFile, match=f"line .*{next(iter(arguments))}="):
        rh.read_ratings(text.encode())
    assert by_user(rh.read_ratings(text.encode(), **arguments)) == expected


@pytest.mark.parametrize("given", [{}, {"ignore": 1}, {"blank": 99}])
def test_jesters_count_and_its_99s_never_pass_as_ratings(given):
    with pytest.raises(rh.UnreadableFile, match="is far from"):
        rh.read_ratings(JESTER.encode(), header=False, columns={"user": None}, **given)


def test_a_number_is_a_name_before_it_is_a_position():
    text = b"user,3,10,20\na,1,4,2\n"
    assert rh.read_ratings(text, ignore=3).items.tolist() == [10, 20]
    assert rh.read_ratings(text, ignore=4).items.tolist() == [3, 10]
    with pytest.raises(rh.UnreadableFile, match="no column 0.*count from 1"):
        rh.read_ratings(text, ignore=0)


@pytest.mark.parametrize(
    ("text", "arguments", "says"),
    [
        (DATED.format(20240131), {"columns": {"time": 3, "rating": 3}}, "a column of its own"),
        ("Up,2,4\nBo,2,1\nBo,4,5,4", {}, "no header"),
        ("4.5,n/a", {}, "no header"),
        ("Name,Up,Jaws\nAnn,4,2\nBo,5,4\n,4.5,3", {}, "line 4: this row has no name"),
        ("Name,Up,Jaws\n,2009,1975\nAnn,4,2", {}, "line 2: this row has no name"),
        ("Film,Ann,Bo\nUp,4,2\n,5,3", {}, "line 3: this row has no title"),
        ("Name,x,y\n" + "Ann,1,4\n" * 4, {}, "many names that repeat"),
        (LONG + "a,x,4\na,y,2\na,z,44", {}, "line 4: 44 is far"),
    ],
)
def test_a_muddle_gets_a_message(text, arguments, says):
    with pytest.raises(rh.UnreadableFile, match=says):
        rh.read_ratings(text.encode(), **arguments)
