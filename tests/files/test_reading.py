"""read_ratings on the sample files, and on the same tables as people save and type them."""

import io
import shutil
import traceback
import tracemalloc
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import recsys_helpers as rh
from recsys_helpers.files.reading import table

FILES = Path(__file__).parent / "samples"
WESTERN = "Good, the Bad and the Ugly, The"
REFERENCE = {
    ("Asha", "Amélie"): 4.5,
    ("Asha", "Up"): 3,
    ("Asha", "1917"): 5,
    ("Björn", "Amélie"): 2,
    ("Björn", WESTERN): 4,
    ("Chen", "Up"): 5,
    ("Chen", "1917"): 1.5,
    ("Chen", WESTERN): 3,
    ("Dev", "Amélie"): 1,
    ("Dev", "Up"): 4,
}
LONG = "user,item,rating\n"


def cells(ratings):
    return {(row.user, row.title): row.rating for row in ratings.to_frame().itertuples()}


def sample(name):
    return (FILES / name).read_text(encoding="utf-8")


def read(text, **arguments):
    return rh.read_ratings(text.encode(), name="class.csv", **arguments)


def refusal(text, **arguments):
    with pytest.raises(rh.UnreadableFile, match="^class.csv") as caught:
        read(text, **arguments)
    return str(caught.value)


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return stream.getvalue()


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


SAME = ["long.csv", "wide.csv", "wide_films_as_rows.csv", "google_forms_grid.csv"]


@pytest.mark.parametrize("name", [*SAME, "wide_excel_europe.csv"])
def test_a_sample_gives_the_reference(name):
    ratings = rh.read_ratings(FILES / name)
    assert cells(ratings) == REFERENCE
    assert (ratings.shape, ratings.scale) == ((4, 4), (1, 5))
    assert name in repr(ratings) and "Scale: 1 to 5" in repr(ratings)


def parted_by(separator):
    def change(text):
        return pd.read_csv(io.StringIO(text), dtype=str).to_csv(sep=separator, index=False)

    return change


CHANGES = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "bare CR": lambda text: text.replace("\n", "\r"),
    "semicolons": parted_by(";"),
    "tabs": parted_by("\t"),
    "bars": parted_by("|"),
    "decimal commas": lambda text: parted_by(";")(text).replace(".5", ",5").replace(".0", ",0"),
    "stray spaces": lambda text: parted_by(";")(text).replace(";", " ; "),
    "title": lambda text: "Film survey, class 11B\n\n" + text,
    "export details": lambda text: "Exported by,Someone\nRows,10\n\n" + text,
    "separator line": lambda text: "sep=;\n" + parted_by(";")(text),
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n   \n"),
    "empty column": lambda text: text.replace("\n", ",\n"),
    "totals": lambda text: text + "Total,,33\n",
    "loose accents": lambda text: unicodedata.normalize("NFD", text),
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("name", SAME)
def test_the_way_a_table_is_saved_changes_nothing(name, change):
    assert cells(read(CHANGES[change](sample(name)))) == REFERENCE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert cells(rh.read_ratings(sample("wide.csv").encode(encoding))) == REFERENCE


@pytest.mark.parametrize("name", ["आशा", "Зоя", "美咲", "Zoë 👩‍💻", "Łukasz"])
def test_other_scripts(name):
    assert cells(read(f"{LONG}{name},{name},4\n")) == {(name, name): 4}


def test_rows_are_users_unless_something_says_otherwise():
    text = ",Tea,Coffee\nAsha,4,2\n"
    assert cells(read(text)) == {("Asha", "Tea"): 4, ("Asha", "Coffee"): 2}
    assert "Rows are users; rows='items'" in repr(read(text))
    assert cells(read(text, rows="items")) == {("Tea", "Asha"): 4, ("Coffee", "Asha"): 2}


def test_films_as_rows_may_have_years():
    ratings = read("Title,Year,Asha,Dev\nHamlet,1996,4,\nHamlet,1948,2,5\nUp,2009,3,3\n")
    assert ratings.users.tolist() == ["Asha", "Dev"]
    assert ratings.catalog.table["year"].tolist() == [1948, 1996, 2009]


def test_a_form_says_what_it_left_out():
    summary = repr(rh.read_ratings(FILES / "google_forms_grid.csv"))
    assert "Any comments?" in summary and '6 cells ("Haven\'t seen it")' in summary
    assert "@" not in summary


@pytest.mark.parametrize("ending", ["", "Total,7.5,12,6.5,7\n"])
def test_an_anonymous_form_numbers_its_rows(ending):
    numbers = {"Asha": 1, "Björn": 2, "Chen": 3, "Dev": 4}
    expected = {(numbers[user], film): rating for (user, film), rating in REFERENCE.items()}
    assert cells(read(sample("google_forms_anonymous.csv") + ending)) == expected


@pytest.mark.parametrize("form", ["folder", "zip", "file"])
@pytest.mark.parametrize("edition", ["movielens_100k_layout", "movielens_1m_layout"])
def test_movielens_without_a_header(edition, form, tmp_path):
    path = FILES / edition
    if form == "zip":
        path = shutil.make_archive(tmp_path / "ml", "zip", FILES, edition)
    elif form == "file":
        path /= "u.data" if "100k" in edition else "ratings.dat"
    ratings = rh.read_ratings(path)
    assert (len(ratings), ratings.values.sum(), ratings.shape) == (10, 32, (4, 4))
    assert ratings.catalog.table.loc[1].tolist() == ["Amélie", 2001, "Comedy|Romance"]
    assert ratings.catalog.table.loc[4].tolist() == [WESTERN, 1966, "Western"]
    assert ratings.times[0] == pd.Timestamp(978300000, unit="s")


def test_movielens_with_a_header():
    members = {
        "ml/ratings.csv": "userId,movieId,rating,timestamp\n1,1,0.5,964982703\n1,7,4,964982704\n",
        "ml/movies.csv": 'movieId,title,genres\n1,"Matrix, The (1999)",A|B|C|D\n2,Up (2009),A\n',
        "ml/tags.csv": "userId,movieId,tag,timestamp\n",
        "__MACOSX/ml/._ratings.csv": "",
    }
    ratings = rh.read_ratings(zipped(members))
    assert cells(ratings) == {(1, "Matrix, The"): 0.5, (1, "7"): 4}
    assert ratings.items.tolist() == [1, 2, 7]
    assert "No title for 1 item: 7" in repr(ratings) and "tags.csv" in repr(ratings)


def test_a_letterboxd_diary():
    ratings = rh.read_ratings(FILES / "letterboxd_diary.csv")
    expected = {"The Matrix": 5, "Amélie": 4.5, "Hamlet": 3, "1917": 3.5}
    assert cells(ratings) == {("you", film): rating for film, rating in expected.items()}
    assert "no rating: 'Toy Story' (line 5)" in repr(ratings)
    assert "1 repeated rating, such as 'The Matrix'" in repr(ratings)


def test_a_letterboxd_zip():
    header = "Date,Name,Year,Letterboxd URI,Rating\n"
    members = {
        "ratings.csv": header + "2026-01-03,Hamlet,1996,a,3\n2026-01-04,Hamlet,1948,b,4\n",
        "deleted/ratings.csv": header + "2026-01-03,Up,2009,c,1\n",
        "diary.csv": sample("letterboxd_diary.csv"),
    }
    assert rh.read_ratings(zipped(members)).items.tolist() == ["Hamlet (1948)", "Hamlet (1996)"]
    assert len(rh.read_ratings(zipped(members), part="diary.csv")) == 4


def test_an_imdb_export():
    ratings = rh.read_ratings(FILES / "imdb_ratings.csv")
    assert cells(ratings) == {("you", "The Matrix"): 10, ("you", "Toy Story"): 6}
    assert ratings.scale == (1, 10)
    assert "TV Episode: 'Some Series: Up' (line 4)" in repr(ratings)


def test_a_goodreads_export():
    ratings = rh.read_ratings(FILES / "goodreads_export.csv")
    assert cells(ratings) == {("you", "Emma"): 4}
    assert "no rating: 'Dracula'" in repr(ratings)


def test_a_typo_is_named():
    with pytest.raises(rh.UnreadableFile, match=r"bad_typo\.csv, line 4: '4\.\.5'"):
        rh.read_ratings(FILES / "bad_typo.csv")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 10 4\n2  10   3.5\n", {(1, "10"): 4, (2, "10"): 3.5}),
        ("user item rating\nAsha Up 4\n", {("Asha", "Up"): 4}),
        ("Asha,Up,4\nDev,Jaws,3\n", {("Asha", "Up"): 4, ("Dev", "Jaws"): 3}),
        (LONG + "007,0114709,4\n7,114709,2\n", {("007", "0114709"): 4, ("7", "114709"): 2}),
        (LONG + "NA,None,4\nnull,NA,0\n", {("NA", "None"): 4, ("null", "NA"): 0}),
        ("Name,NA,None\nAsha,4,2\n", {("Asha", "NA"): 4, ("Asha", "None"): 2}),
        ("Name,Up,1917\nAsha,4,2\n", {("Asha", "Up"): 4, ("Asha", "1917"): 2}),
        ("user,10,20\n1,4,2\n", {(1, "10"): 4, (1, "20"): 2}),
        ("S.No,Name,Up,No\n1,Asha,4,2.5\n", {("Asha", "Up"): 4, ("Asha", "No"): 2.5}),
        ("Name,Up,Time,Age\nAsha,4,2,16\n", {("Asha", "Up"): 4, ("Asha", "Time"): 2}),
        ("Name,Up,Jaws\nAsha,★★★½,5 - Loved it\n", {("Asha", "Up"): 3.5, ("Asha", "Jaws"): 5}),
        ("Film,Rating\nUp,4\n", {("you", "Up"): 4}),
        ("user_id,place_id,rating,food\n1,501,4,3\n2,502,5,4\n", {(1, "501"): 4, (2, "502"): 5}),
        ("user_id,anime_id,rating\n1,20,8\n", {(1, "20"): 8}),
        ("reviewerID,asin,overall,unixReviewTime\nA1,B2,5,1400000000\n", {("A1", "B2"): 5}),
        ("user,item,Rating (1-5)\na,x,3\n", {("a", "x"): 3}),
        ("Asha,Jaws,4,2024-01-31\n", {("Asha", "Jaws"): 4}),
        ("Asha::Up: Again::4\nDev::Up::3\n", {("Asha", "Up: Again"): 4, ("Dev", "Up"): 3}),
        ('"user"|"item"|"rating"\n"a"|"x"|"4"\n', {("a", "x"): 4}),
        (",Ludo,Game\nAsha,4,2\n", {("Asha", "Ludo"): 4, ("Asha", "Game"): 2}),
        ("Taster,101,102\nAsha,4,2\n", {("Asha", "101"): 4, ("Asha", "102"): 2}),
        ("Team,user_id,Up,Jaws\nred,77,4,2\n", {(77, "Up"): 4, (77, "Jaws"): 2}),
        ("Movie name,Asha,Dev\nUp,4,2\n", {("Asha", "Up"): 4, ("Dev", "Up"): 2}),
        ("Date,Film,Asha,Dev\n2024-01-31,Up,4,2\n", {("Asha", "Up"): 4, ("Dev", "Up"): 2}),
        ("Rank,Film,Asha,Dev\n1,Up,4,2\n", {("Asha", "Up"): 4, ("Dev", "Up"): 2}),
        ("Your name,Film,Rating\nAsha,Up,4\n", {("Asha", "Up"): 4}),
        ("Name,Tea,Cola\nEmma,4,\nBo,,2\n", {("Emma", "Tea"): 4, ("Bo", "Cola"): 2}),
        (
            "Name,Up,Jaws\nAsha,4,\n,,2.5\nBo,,1",
            {("Asha", "Up"): 4, ("Line 3", "Jaws"): 2.5, ("Bo", "Jaws"): 1},
        ),
        ("Taster,Up,9\nAsha,4,2\n", {("Asha", "Up"): 4, ("Asha", "9"): 2}),
        ("My films, 2026\nFilm,Rating\nUp,4\n", {("you", "Up"): 4}),
        (LONG + "aB3,Up,4\nAb3,Up,2\n", {("aB3", "Up"): 4, ("Ab3", "Up"): 2}),
    ],
)
def test_small_tables(text, expected):
    assert cells(read(text)) == expected


@pytest.mark.parametrize("column", ["plays", "rating"])
def test_play_counts(column):
    ratings = read(f"user,artist,{column}\na,x,1\na,y,3\nb,x,7\nb,y,352698\n")
    assert ratings.scale == (1, 352698)


def test_plays_of_one_pair_add_up():
    ratings = read("user,song,plays,date\na,x,3,2024-02-01\na,y,1,2024-01-01\na,X,4,2024-01-01\n")
    assert cells(ratings) == {("a", "x"): 7, ("a", "y"): 1} and "added up" in repr(ratings)
    assert ratings.times[0] == pd.Timestamp("2024-02-01")


@pytest.mark.parametrize("columns", ["artist,track", "artist_id,song", "artist,album"])
def test_the_finest_column_is_the_item(columns):
    ratings = read(f"user,{columns},rating\na,Ada,Hello,4\na,Ada,Sky,2\na,Leo,Hello,5\n")
    assert ratings.to_table().loc["a"].to_dict() == {"Hello (Ada)": 4, "Hello (Leo)": 5, "Sky": 2}


@pytest.mark.parametrize(
    "name",
    [
        *["Year", "Year group", "Age", "Your age", "How old are you?", "Total points", "Average"],
        *["Points - Up", "Unnamed: 0", "Student ID", "Any comments?"],
        *["Number of pets", "Hours of TV", "Films seen", "Period", "My average", "Up [Score]"],
    ],
)
def test_a_column_about_the_person_is_no_film(name):
    ratings = read(f"Name,{name},Up,Jaws\nAnn,3,4,2\nBo,4,5,3\n")
    assert ratings.items.tolist() == ["Jaws", "Up"] and f"1 column ({name!r})" in repr(ratings)


@pytest.mark.parametrize("name", ["Class average", "Average rating:", "Count", "No. of ratings"])
def test_a_row_that_sums_up_is_no_person(name):
    ratings = read(f"Name,Up,Jaws\nAnn,4,2\nBo,5,3\n{name},2,2\n")
    assert ratings.users.tolist() == ["Ann", "Bo"] and "of totals (line 4)" in repr(ratings)


@pytest.mark.parametrize("question", ["How often do you watch [{}]", "How many stars for {}?"])
def test_a_question_about_an_item_stays(question):
    assert len(read(f"Name,{question.format('Up')},{question.format('Jaws')}\nAnn,4,2\n")) == 2


def test_films_with_such_words_in_their_titles_stay():
    films = [
        "Ice Age",
        "Mean Girls",
        "Notes on a Scandal",
        "Point Break",
        "Total Recall",
        "Year One",
    ]
    assert read(f"Name,{','.join(films)}\nAnn,1,2,3,4,5,4\n").items.tolist() == films


@pytest.mark.parametrize(
    "answer",
    ["6 - Haven't seen it", "0 (not seen)", "6 = N/A", "Didn’t watch (6)", "Never heard of it"],
)
def test_not_seen_is_a_blank_whatever_its_number(answer):
    ratings = read(f"Name,Up,Jaws\nAnn,1 - Never watch it,{answer}\nBo,5 - Never seen better,3\n")
    assert cells(ratings) == {("Ann", "Up"): 1, ("Bo", "Up"): 5, ("Bo", "Jaws"): 3}


def test_the_day_that_a_book_was_added_stands_in_for_the_day_read():
    header = "Book Id,Title,My Rating,Date Read,Date Added\n"
    ratings = read(header + "1,Emma,4,,2026/01/03\n2,Dune,5,2025/05/06,2026/01/03\n")
    assert ratings.times.astype("datetime64[D]").astype(str).tolist() == [
        "2026-01-03",
        "2025-05-06",
    ]


def test_spellings_are_merged_and_reported():
    ratings = read(LONG + "Asha,Amélie,4\nAsha,Up,2\n ASHA ,Jaws,3\nDev,amelie,1\n")
    assert ratings.shape == (2, 3)
    assert "'ASHA' into 'Asha'" in repr(ratings) and "'amelie' into 'Amélie'" in repr(ratings)


@pytest.mark.parametrize(
    "text", ["Name,Up,Jaws\nAsha,4,1\nAsha,2,5\n", "Film,Asha,Asha\nUp,4,2\nJaws,1,5\n"]
)
def test_the_same_name_twice_is_two_people(text):
    ratings = read(text)
    assert ratings.to_table(["Up"])["Up"].to_dict() == {"Asha": 4, "Asha (2)": 2}
    assert "two people" in repr(ratings)


def test_the_later_answer_from_an_address_counts():
    ratings = read(
        "Timestamp,Email Address,Name,Up,Jaws\n"
        "9/15/2026 9:00:00,a@example.org,Asha,5,\n9/14/2026 9:00:00,A@example.org,Asha,1,1\n"
    )
    assert cells(ratings) == {("Asha", "Up"): 5}
    assert "later answer from the same e-mail address (line 3)" in repr(ratings)


@pytest.mark.parametrize(
    "text",
    [
        "email,item,rating\npupil@example.org,Up,4\nPUPIL@example.org,Up,5\n",
        "Name,Up,Jaws\npupil@example.org,4,2\nDev,1,3\nChen,2,2\n",
        "Film,pupil@example.org,Dev\nUp,4,2\n",
        "Timestamp,Username,Up,Jaws\n9/14/2026,pupil@example.org,4,2\n",
        "Name,Up,Jaws,Write to pupil@example.org\nAsha,4,2,ok\n",
        "Name,Up,Jaws\nAsha,4,pupil@example.org\nDev,1,2\n",
        LONG + "Asha,Up," + "x " * 26 + "pupil@example.org\n",
        "pupil@example.org,what\na,b\n",
    ],
)
def test_no_address_reaches_any_output(text):
    try:
        ratings = rh.read_ratings(text.encode(), name="pupil@example.org.csv")
        output = repr(ratings) + ratings.to_frame().to_csv()
    except rh.UnreadableFile as error:
        output = "".join(traceback.format_exception(error.with_traceback(None)))
    assert "pupil" not in output.lower()


DATED = "user,item,rating,date\na,x,4,{}\n"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        (LONG, "no ratings"),
        (LONG + "a,x,4\n,y,3\n", "line 3: this rating has no 'user'"),
        (LONG + "a,x,4\na,y,4,5\n", "line 3: this row has more cells"),
        (LONG + "a,x,4\n" * 70 + "a,y,4,5,6,7\n", "line 72: this row has more cells"),
        (LONG + 'a,x,4\na,"y,4\nb,x,1\n', "line 3: a quotation mark"),
        (LONG + 'a,x,4\na,"y,4\nb,x",1\n', "line 3: a quotation mark"),
        ('Title\r\rName,Up,Jaws,Notes\rA,1,2,"two\rlines"\r\rB,x4,1,\r', "line 7: 'x4'"),
        ("Name,Up,Jaws\nAsha,4,5,3,0\nDev,3,2\n", "line 2: this row has more cells"),
        ("Name,Up,Jaws\n" + "".join(f"P{n},4,3\n" for n in range(10)) + "Q,7,1", "line 12: 7 is"),
        (LONG + "a,x,inf\n", "line 2: 'inf'"),
        ("user,item,rating,rating\na,x,4,2\n", "two columns"),
        ("4,3,2.5,1,5\n1,2,3,4,5\n", "no header"),
    ],
)
def test_what_is_wrong_is_named(text, says):
    assert says in refusal(text)


def test_a_rating_off_the_stated_scale():
    assert "line 3: 6 is off the scale" in refusal(LONG + "a,x,4\na,y,6\n", scale=(1, 5))


def test_a_column_may_spell_its_dates_in_several_ways():
    dates = ["20240131", "1706659200", "31 Jan 2024", "", "n/a"]
    times = read(DATED.format(dates[0]) + "".join(f"b{d},x,4,{d}\n" for d in dates[1:])).times
    assert sorted(times.astype("datetime64[D]").astype(str)) == ["2024-01-31"] * 3 + ["NaT"] * 2


def test_a_workbook():
    rows = [["Survey"], [], ["Name", "Up", 1917], ["Asha", 4.5, None], ["Dev", "3,5", 2]]
    raw = workbook(Cover=[["Class 11B"]], Answers=rows, Old=[*rows, ["Chen", "4..5", 1]])
    ratings = rh.read_ratings(raw)
    assert cells(ratings) == {("Asha", "Up"): 4.5, ("Dev", "Up"): 3.5, ("Dev", "1917"): 2}
    assert "Other sheets, not read: 'Cover', 'Old'" in repr(ratings)
    with pytest.raises(rh.UnreadableFile, match="sheet 'Old', line 6"):
        rh.read_ratings(raw, part="Old")


def test_uploads():
    raw = (FILES / "wide.csv").read_bytes()
    upload = io.BytesIO(raw)
    upload.name = "mine.csv"
    for source in [raw, memoryview(raw), upload, upload]:
        assert cells(rh.read_ratings(source)) == REFERENCE
    assert "mine.csv" in repr(rh.read_ratings(upload))


@pytest.mark.parametrize(
    ("raw", "says"),
    [
        (zipped({"a.csv": LONG})[:-30], "damaged"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (zipped({"a.csv": LONG, "b.csv": LONG}), "part='a.csv'"),
        (zipped({"photo.jpg": ""}), "no table"),
        (b"\xd0\xcf\x11\xe0" + bytes(range(256)), "Save it as"),
    ],
    ids=["cut zip", "broken workbook", "two tables", "no table", "old Excel"],
)
def test_files_that_cannot_be_read(raw, says):
    with pytest.raises(rh.UnreadableFile, match=says):
        rh.read_ratings(raw)


def test_a_file_past_two_gigabytes_is_refused_unread(tmp_path):
    path = tmp_path / "ratings.csv"
    with path.open("wb") as file:
        file.truncate(2_000_000_001)  # a hole, which takes no room on the disk
    with path.open("rb") as upload:
        for source in [tmp_path, path, upload]:
            tracemalloc.start()
            with pytest.raises(rh.UnreadableFile, match="2,000,000,001 bytes.* limit is 2 GB"):
                rh.read_ratings(source)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert peak < 50e6


@pytest.mark.parametrize(
    "packed", [zipped({"ratings.csv": LONG}), workbook(A=[["a", "x", 4]])], ids=["zip", "workbook"]
)
def test_a_zip_is_judged_by_the_size_that_it_unpacks_to(packed):
    size_at = packed.index(b"PK\x01\x02") + 24  # in the first entry of the list of contents
    claim = packed[:size_at] + (2_000_000_001).to_bytes(4, "little") + packed[size_at + 4 :]
    with pytest.raises(rh.UnreadableFile, match="unpacks to 2,000,0.* limit is 2 GB"):
        rh.read_ratings(claim)


def test_a_table_past_the_limit_of_cells_is_refused():
    header = ",".join(["Name", *(f"Film {n}" for n in range(999))])
    assert "250,001 lines of 1,000 cells" in refusal(header + "\nAsha,4,2" * 250_000)


def test_a_file_read_in_pieces(monkeypatch, capsys):
    monkeypatch.setattr(table, "CELLS_AT_ONCE", 1)
    monkeypatch.setattr(table, "LONG_READ", 1)
    text = "user,item,rating,time\n" + "".join(f"{n},{n % 7},4,{10**9 + n}\n" for n in range(2500))
    ratings = read(text + "\n")
    assert ratings.shape == (2500, 7) and ratings.times[-1] == pd.Timestamp(10**9 + 2499, unit="s")
    assert "Reading: 100%" in capsys.readouterr().err
    assert "line 2502: 'x'" in refusal(text + "1,1,x,5\n")


@pytest.mark.parametrize("seed", range(12))
def test_any_table_reads_back_in_each_layout(seed):
    random = np.random.default_rng(seed)
    films = random.permutation([WESTERN, "1917", "Up", "NA", "Why Me?", 'The "It" Girl', "Game"])
    people = random.permutation(["Asha", "Björn", "O'Neil, Jo", "美咲", "007", "None"])
    top = random.choice([5, 10])
    values = random.integers(1, top + 1, (len(people), len(films))).astype(float)
    values[:, 1:][random.random((len(people), len(films) - 1)) < 0.3] = np.nan
    wide = pd.DataFrame(values, pd.Index(people, name="Name"), pd.Index(films, name="Film"))
    long = wide.stack().dropna().rename("Rating")
    shuffled = (
        long.reset_index()
        .sample(frac=1, random_state=seed)
        .sample(frac=1, axis=1, random_state=seed)
    )
    options = {"sep": random.choice(list(",;\t")), "quoting": int(random.integers(2))}
    for text in [t.to_csv(**options) for t in (wide, wide.T, shuffled)]:
        assert cells(read(text)) == long.to_dict()


def test_a_split_does_not_repeat_the_notes_of_the_whole():
    train, _ = rh.split_at_random(rh.read_ratings(FILES / "long.csv"), test=0.2)
    assert repr(train) == rh.Ratings.__repr__(train)
