"""Setting work, collecting it from a platform, and giving the marks back."""

import re
import subprocess
import sys
import unicodedata
import zipfile

import nbformat
import openpyxl
import pandas as pd
import pytest
from handed_in import BOOK, NAME, as_bytes, handed_in
from test_grading import SOLVED, folder_of, gradebook, zipped

from recsys_helpers.exercises import checking
from recsys_helpers.tools.cli import main
from recsys_helpers.tools.copying import copy_book
from recsys_helpers.tools.homework.assignment import Assignment, read_assignment
from recsys_helpers.tools.homework.handouts import handout, left_behind
from recsys_helpers.tools.homework.roster import Roster
from recsys_helpers.tools.marking.students import find_students

SECOND = as_bytes(nbformat.read(next(BOOK.glob("solutions/02_*.ipynb")), 4))
TOML = 'title = "Week 2"\nexercises = ["1.1", "3.1", "1.7", "T.1"]\nquestions = "mine.py"\n'
MINE = """
from recsys_helpers.exercises import Worked, calculation

@calculation("Squares", [3], lambda lot: [lot.number(11, 99)])
def square(x):
    return Worked(f"Find ${x}^2$.", x * x, "Multiply it by itself.", ["x·x"], {"Twice.": 2 * x})

QUESTIONS = {"T.1": square}
"""
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (901),Week 21 (902)\r\n"
    "    Points Possible,,,,,12.00,5.00\r\n"
    '"Silva, Ana",11,,asilva,7B,,4.00\r\n"Lee, Ben",12,,blee,7B,,\r\n'
    '"Núñez, Zoë",13,,znunez,7B,7.00,\r\n"Student, Test",99,,,7B,,\r\n'
)


def answered(path, **instead):
    """Works each question from the sheet's own words, as a student would."""
    notebook = nbformat.read(path, 4)
    asked = {c.source[3:6]: c.source for c in notebook.cells if c.source.startswith("## ")}
    numbers = {n: re.findall(r"\d+(?:\.\d)?", text.split("**")[-1]) for n, text in asked.items()}
    a, b = (", ".join(numbers["1.1"][at : at + 3]) for at in (0, 3))
    weights, ratings = (", ".join(numbers["3.1"][at : at + 3]) for at in (0, 3))
    code = {
        "answer_1_1": f"[np.dot([{a}], [{b}]), np.linalg.norm([{a}]), np.linalg.norm([{b}])]",
        "answer_3_1": f"np.average([{ratings}], weights=[{weights}])",
        "answer_T_1": f"{numbers['T.1'][0]} ** 2",
    } | instead
    (cosine,) = [c.source for c in handed_in().cells if c.source.startswith("def my_cosine")]
    for cell in notebook.cells:
        if (name := cell.source.removesuffix(" = ...")) in code:
            cell.source = f"{name} = {code[name]}"
        elif cell.source.startswith("def my_cosine"):
            cell.source = cosine
    return as_bytes(notebook)


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    files = {
        "homework.toml": TOML + 'roster = "class.csv"\n[points]\n1.7 = 3\n',
        "mine.py": MINE,
        "class.csv": CANVAS,
    }
    folder = folder_of(tmp_path_factory.mktemp("week"), {n: t.encode() for n, t in files.items()})
    main(["assign", str(folder / "homework.toml")])
    return folder


def test_each_student_gets_their_own_sheet_with_no_solutions(week):
    sheets = {path.stem: path.read_text(encoding="utf-8") for path in week.glob("homework/*")}
    assert set(sheets) == {f"Week 2 - {name}" for name in ["Ana Silva", "Ben Lee", "Zoë Núñez"]}
    assert len({re.search("Three neighbors.*", text)[0] for text in sheets.values()}) == 3
    for text in sheets.values():
        assert not re.search(r"(?i)solution|\.ipynb|Multiply it", text)
        assert re.findall(r"## (\w\.\d)", text) == ["1.1", "3.1", "1.7", "T.1"]


def test_setting_it_again_changes_nothing_and_replaces_nothing(week, tmp_path):
    (toml := tmp_path / "w.toml").write_text('title = "W"\nexercises = [3.1, 3.10]')
    for _ in range(2):
        main(["assign", str(toml)])
    (sheet,) = tmp_path.glob("*/*.ipynb")
    assert "similarities 0.9, 0.6 and 0.5" in sheet.read_text() and "## 3.10" in sheet.read_text()
    sheet.write_text("my answers")
    main(["assign", str(toml)])
    assert sheet.read_text() == "my answers" and (tmp_path / "w-2/W.ipynb").exists()


def test_a_sheet_checks_itself_and_pytest_marks_it(week, tmp_path, capsys):
    path = tmp_path / "mine.ipynb"
    path.write_bytes(answered(week / "homework/Week 2 - Ben Lee.ipynb", answer_3_1="3.65"))
    namespace = {}
    try:
        for cell in nbformat.read(path, 4).cells:
            exec(cell.source if cell.cell_type == "code" else "", namespace)
    finally:
        checking._set.clear()
    assert capsys.readouterr().out.endswith("3 of 4 right, 1 not right yet.\n")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", path.name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "T.1 Squares: right" in run.stdout and "1 failed, 3 passed" in run.stdout


def test_from_a_download_to_returned_marks(week, tmp_path, capsys):
    anas = week / "homework/Week 2 - Ana Silva.ipynb"
    script = "'<script>alert(1)</script> $x$'"
    files = {
        "silvaana_11_500_hw.ipynb": answered(anas),
        "silvaana_LATE_11_507_hw-1.ipynb": answered(anas, answer_T_1=script),
        "silvaana_11_501_photo.png": b"\x89PNG",
        "leeben_12_503_Week 2 - Ana Silva.ipynb": answered(anas),
        "nobodyjo_77_504_hw.ipynb": answered(anas),
    }
    (tmp_path / "7B.zip").write_bytes(zipped(files))
    main(["grade", "--assignment", str(week / "homework.toml"), str(tmp_path / "7B.zip")])
    results = tmp_path / "7B-marks"
    table = gradebook(results)
    assert table["Total"].to_dict() == {"Ana Silva": 5, "Ben Lee": 3, "Zoë Núñez": 0}
    assert table["Out of"].tolist() == [6, 6, 0] and table["Late"].notna().tolist() == [1, 0, 0]
    assert "made for Ana Silva" in table.loc["Ben Lee", "Problems"]
    filled = CANVAS.replace("asilva,7B,,", "asilva,7B,10,").replace("blee,7B,,", "blee,7B,6,")
    assert (results / "class-marked.csv").read_bytes() == filled.encode()
    report = (results / "report.txt").read_text(encoding="utf-8")
    assert "Handed in nothing\nZoë Núñez" in report and "_500_hw.ipynb: A later attempt" in report
    assert "nobodyjo_77_504_hw.ipynb: It fits nobody" in report
    page = (results / "feedback/Ana Silva.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;alert(1)&lt;/script&gt; $x$" in page
    question = re.search("Three neighbors.*predict", anas.read_text(encoding="utf-8"))[0]
    parts = [
        question,
        "cannot be read as numbers",
        "Multiply it by itself",
        "def my_cosine",
        "<math",
    ]
    assert [part for part in parts if part not in page] == []
    assert "Nothing from Zoë Núñez" in capsys.readouterr().out


def test_only_the_set_exercises_of_an_ordinary_sheet_are_marked(tmp_path):
    (tmp_path / "w.toml").write_text('title = "W"\nexercises = ["1.1", "1.5", "1.7"]')
    folder = folder_of(tmp_path / "7B", {"Ana.ipynb": SOLVED})
    main(["grade", str(folder), "--assignment", str(tmp_path / "w.toml")])
    assert gradebook(tmp_path / "7B-marks").loc["Ana", ["Total", "Out of"]].tolist() == [3, 3]


def test_every_exercise_can_be_set(capsys):
    everything = [
        n for c in checking.questions.chapters() for n in checking.questions.of_chapter(c)
    ]
    text = handout(Assignment("All", dict.fromkeys(everything, 1)), "")
    assert "**Solution.**" not in text and not re.search(r"\]\((?!http)", text)
    namespace = {}
    try:
        for cell in nbformat.reads(text, 4).cells:
            exec(cell.source if cell.cell_type == "code" else "", namespace)
    finally:
        checking._set.clear()
    assert capsys.readouterr().out.endswith(f"{len(everything)} not attempted.\n")
    assert left_behind(Assignment("W", {"1.3": 1})) == ["1.3 refers to 1.2, which is not set."]


RECEIPT = "Name: {} ({})\nAssignment: Week_2\n"
DOWNLOADS = {
    "Moodle": {
        "Ana Silva_11_assignsubmission_file/last.ipynb": SOLVED,
        "Ana Silva_11_assignsubmission_onlinetext/onlinetext.html": b"<p>Hello",
        "Ben Lee_12_assignsubmission_file_last.ipynb": SOLVED,
        "Ben Lee_12_assignsubmission_file_photo.jpg": b"\xff",
    },
    "Canvas": {
        "silvaana_11_99_hw.ipynb": SOLVED,
        "silvaana_LATE_11_100_last.ipynb": SOLVED,
        "leeben_12_123450000000000098_last.zip": zipped({"a/last.ipynb": SOLVED}),
        "leeben_12_text.html": b"<p>Hello",
    },
    "Blackboard": {
        "Week_2_a_s_attempt_2027-01-09-10-00-00_hw.ipynb": SOLVED,
        "Week_2_a_s_attempt_2027-01-16-09-00-00_last.ipynb": SOLVED,
        "Week_2_a_s_attempt_2027-01-16-09-00-00.txt": RECEIPT.format("Ana Silva", "a_s").encode(),
        "Week_2_b_s_attempt_2027-01-15-23-00-00_last.ipynb": SOLVED,
        "Week_2_b_s_attempt_2027-01-15-23-00-00.txt": RECEIPT.format("Ben Lee", "b_s").encode(),
    },
    "Teams": {
        "Student Work/Submitted files/Ana Silva/Week 2/Version 9/hw.ipynb": SOLVED,
        "Student Work/Submitted files/Ana Silva/Week 2/Version 10/last.ipynb": SOLVED,
        "Student Work/Working files/Ana Silva/Week 2/hw.ipynb": SOLVED,
        "Student Work/Submitted files/Ben Lee/Week 2/Version 1/last.ipynb": SOLVED,
    },
    "Teams, one assignment": {
        "Week 2/Ana Silva/Version 1/hw.ipynb": SOLVED,
        "Week 2/Ana Silva/Version 2/last.ipynb": SOLVED,
        "Week 2/Ben Lee/Version 1/last.ipynb": SOLVED,
    },
    "Google Classroom": {
        "Week 2/Ana Silva - Week 2 last.ipynb": SOLVED,
        "Week 2/Ben Lee - Week 2 last.ipynb": SOLVED,
        "Week 2/Ben Lee - photo.jpg": b"\xff",
    },
}


def found(tmp_path, files, roster=None):
    (tmp_path / "7B.zip").write_bytes(zipped(files))
    if roster:
        (tmp_path / "class.csv").write_text(roster, encoding="utf-8")
        settings = 'title = "Week 2"\nexercises = [1.1]\nroster = "class.csv"\ndue = 2027-01-15'
        (tmp_path / "w.toml").write_text(settings)
    return find_students(tmp_path / "7B.zip", roster and read_assignment(tmp_path / "w.toml"))


@pytest.mark.parametrize("roster", [None, "Ana Silva\nBen Lee\n"])
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_download_gives_each_student_one_row_and_their_last_attempt(tmp_path, platform, roster):
    students = found(tmp_path, DOWNLOADS[platform], roster).students
    names = (
        ["leeben", "silvaana"] if platform == "Canvas" and not roster else ["Ana Silva", "Ben Lee"]
    )
    assert list(students) == names
    assert all(len(own) == 1 and "last" in own[0].name for own in students.values())
    late = platform == "Canvas" or platform == "Blackboard" and bool(roster)
    assert [name[:3] for name, own in students.items() if own[0].late] in (["Ana"] * late, ["sil"])


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        (["Ana Silva_11_assignsubmission_file_/hw.ipynb"], ["Ana Silva"]),
        (["Jo_1_assignsubmission_file/a", "Jo_2_assignsubmission_file/a"], ["Jo (1)", "Jo (2)"]),
        (["Set A/Ana.ipynb", "Set A/Ben.ipynb", "Cy.ipynb"], ["Cy", "Set A/Ana", "Set A/Ben"]),
        (["A/Ana/1.ipynb", "A/Ben/2.ipynb", "Cy.ipynb"], ["A/Ana", "A/Ben", "Cy"]),
        (["Ana/cosines.ipynb", "Ana/Ana ch2.ipynb", "Cy.ipynb"], ["Ana", "Cy"]),
        (["hw_01_102_Ana.ipynb", "hw_01_102_Ben.ipynb"], ["hw_01_102_Ana", "hw_01_102_Ben"]),
    ],
)
def test_people_are_named_and_never_merged(tmp_path, files, rows):
    assert list(found(tmp_path, dict(zip(files, [SOLVED, SECOND, SOLVED]))).students) == rows  # noqa: B905


def test_a_roster_never_takes_a_guess(tmp_path):
    names = [
        *["Jo Day_1_assignsubmission_file/a", "Jo Day_2_assignsubmission_file/a"],
        *["Set A/Ana.ipynb", "Set A/Ana Costa.ipynb", "Set B/lee_ben_week2 (1).ipynb", "Untitled"],
    ]
    students, left_out = found(tmp_path, dict.fromkeys(names, SOLVED), "Jo Day\nAna\nBen Lee")
    assert {name: len(own) for name, own in students.items()} == {
        "Jo Day": 0,
        "Ana": 1,
        "Ben Lee": 1,
    }
    assert [line.partition(":")[0] for line in left_out] == [*names[:2], names[3], names[5]]


def test_a_zip_from_macos_keeps_its_accents(tmp_path):
    name = unicodedata.normalize("NFD", "Zoë Núñez.ipynb").encode()
    stand_in = "x" * len(name)  # zipfile would set the flag for the real name
    (tmp_path / "a.zip").write_bytes(zipped({stand_in: SOLVED}).replace(stand_in.encode(), name))
    assert not zipfile.ZipFile(tmp_path / "a.zip").infolist()[0].flag_bits & 0x800
    assert list(find_students(tmp_path / "a.zip").students) == ["Zoë Núñez"]


@pytest.mark.parametrize("solutions", [True, False])
def test_a_whole_book_folder_is_one_student(tmp_path, solutions):
    book = tmp_path / "Ana/recommendation-book"
    copy_book(book, solutions=solutions)
    linked = [path for path in book.rglob("*.ipynb") if b"solutions/" in path.read_bytes()]
    assert (book / "solutions").exists() == bool(linked) == solutions
    nbformat.validate(nbformat.read(book / "exercises" / NAME, 4))
    (book / "exercises" / NAME).write_bytes(SOLVED)
    ((student, [file]),) = find_students(tmp_path).students.items()
    assert (student, file.parts[-1], file.problem) == ("Ana", NAME, "")


# The file, with @ where Ana's mark goes; its encoding; what it is out of.
ROSTERS = [
    (
        'Identifier,"Full name",Status,Grade,"Maximum Grade"\n'
        '"Participant 11","Ana Silva","Submitted - 2 days late",@,100.00\n',
        "utf-8-sig",
        100,
    ),
    (
        '"First name";Surname;"Assignment: Week 2 (Real)";Note\r\nAna;Silva;@;"é;\n=1"',
        "utf-8",
        None,
    ),
    (
        '"Last Name"\t"First Name"\t"Week 2 [Total Pts: 20 Score] |7"\n"Silva"\t"Ana"\t"@"\n',
        "utf-16",
        20,
    ),
    ("Last Name,First Name,Week 2\nDate,,15 Jan\nPoints,,10\nSilva,Ana,@\n\n", "utf-8", 10),
    ("Name,Week 2\nAna Silva,@\nRené Café,\n", "cp1252", None),
]


@pytest.mark.parametrize(("text", "encoding", "most"), ROSTERS)
def test_marks_go_into_a_gradebook_and_nothing_else_changes(tmp_path, text, encoding, most):
    (tmp_path / "a.csv").write_bytes(text.replace("@", "").encode(encoding))
    roster = Roster(tmp_path / "a.csv")
    column = roster.column_for("Week 2")
    assert roster.students[0].label == "Ana Silva" and roster.maximum(column) == most
    assert roster.students[0].late == ("late" in text)
    assert roster.with_marks({"Ana Silva": 7}, column, "") == text.replace("@", "7").encode(
        encoding
    )


def test_a_column_of_names_gains_a_column_after_a_comma(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"Name\nSilva, Ana\nCy\n")
    roster = Roster(tmp_path / "a.csv")
    filled = roster.with_marks({"Ana Silva": 2.5}, roster.column_for("W"), "W")
    assert filled == b'Name,W\n"Silva, Ana",2.5\nCy,\n'


def test_a_workbook_gains_a_column(tmp_path):
    pd.DataFrame({"Name": ["Jo", "Jo"], "ID": [1, 2]}).to_excel(tmp_path / "a.xlsx", index=False)
    roster = Roster(tmp_path / "a.xlsx")
    (tmp_path / "b.xlsx").write_bytes(
        roster.with_marks({"Jo (2)": 3}, roster.column_for("=W"), "=W")
    )
    sheet = openpyxl.load_workbook(tmp_path / "b.xlsx").active
    assert list(sheet.values) == [("Name", "ID", "=W"), ("Jo", 1, None), ("Jo", 2, 3)]
    assert sheet["C1"].data_type == "s"


@pytest.mark.parametrize(
    "text",
    ["Ana Silva\r\nBen Lee", "\ufeffName\n Ana  Silva\n\nBen Lee\n", "Silva, Ana\nLee, Ben\n"]
    + ['Student\n"Silva, Ana"\nLee, Ben\n', "Class 7B\nFirst name;Last name\nAna;Silva\nBen;Lee"],
)
def test_a_list_of_names_as_people_type_it(tmp_path, text):
    (tmp_path / "a.csv").write_bytes(text.encode())
    assert [s.label for s in Roster(tmp_path / "a.csv").students] == ["Ana Silva", "Ben Lee"]


@pytest.mark.parametrize(
    ("settings", "other", "says"),
    [
        ("exercises = [1.1]", "", 'title = "Week 2"'),
        ("title = “W”", "", "straight quotes"),
        ('title = "W"\nexercise = [1.1]', "", "no setting 'exercise'"),
        ('title = "W"\nexercises = [1.99]', "", "no exercise 1.99"),
        ('title = "W"\nexercises = [1.1, "1.1"]', "", "listed twice"),
        ("{}points = {{1.2 = 3}}", "", "not among the exercises"),
        ("{}points = {{1.1 = -3}}", "", "above 0"),
        ('{}roster = "none.csv"', "", "none.csv"),
        ('{}roster = "other"', "Jo\nAl\njo", "has Jo twice"),
        ('{}roster = "other"', "7,Jo,jo@example.org", "which column has the names"),
        ('{}questions = "other"', "x = 1\n1 / 0", "other, line 2: ZeroDivisionError"),
        ('{}questions = "other"', MINE.replace("T.1", "1.1"), "a letter from C to Z"),
        ('{}questions = "other"', MINE, "add some of your own questions"),
    ],
)
def test_a_mistake_in_the_assignment_is_named(tmp_path, settings, other, says):
    text = settings.format('title = "W"\nexercises = [1.1]\n')
    folder_of(tmp_path, {"w.toml": text.encode(), "other": other.encode()})
    with pytest.raises(SystemExit, match=says):
        main(["assign", str(tmp_path / "w.toml")])
    assert not list(tmp_path.rglob("*.ipynb"))
