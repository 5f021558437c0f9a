"""A saved CSV file shows in a spreadsheet what was saved."""

import codecs
import csv

import openpyxl
import pandas as pd
import pytest

import recsys_helpers as rh


def saved(frame, folder):
    with rh.save_csv(frame, folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_any_script_is_marked_as_utf8(tmp_path):
    frame = pd.DataFrame({"name": ["आशा"], "score": [-1.5]})
    assert saved(frame, tmp_path) == [["name", "score"], ["आशा", "-1.5"]]
    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8)


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r"])
@pytest.mark.parametrize("kind", [object, str, "category"])
def test_text_never_becomes_a_formula(start, kind, tmp_path):
    text = start + "1+1"
    frame = pd.DataFrame({text: [text]}, pd.Index([text], name=text), dtype=kind)
    assert saved(frame, tmp_path) == [["'" + text] * 2] * 2
    assert frame.iloc[0, 0] == text


def test_labels_of_several_levels(tmp_path):
    index = pd.MultiIndex.from_tuples([("=a", -1)], names=["user", "rank"])
    assert saved(pd.DataFrame({"n": [2]}, index), tmp_path)[1] == ["'=a", "-1", "2"]


@pytest.mark.parametrize("name", ["out.xlsx", "OUT.XLSX"])
def test_a_workbook_is_a_workbook_and_its_text_stays_text(name, tmp_path):
    frame = pd.DataFrame({"=name": ["=1+1", "#N/A", "आशा\a"], "score": [-1.5, 2, 3]})
    rows = list(openpyxl.load_workbook(rh.save_csv(frame, tmp_path / name)).active.rows)
    assert [[cell.value for cell in row] for row in rows] == [
        ["=name", "score"],
        ["=1+1", -1.5],
        ["#N/A", 2],
        ["आशा ", 3],
    ]
    assert {row[0].data_type for row in rows} == {"s"}


@pytest.mark.parametrize("ending", [".xls", ".ods", ".numbers"])
def test_csv_is_never_written_under_another_formats_name(ending, tmp_path):
    with pytest.raises(ValueError, match="End the name in .csv or .xlsx"):
        rh.save_csv(pd.DataFrame({"n": [1]}), tmp_path / f"out{ending}")
    assert list(tmp_path.iterdir()) == []
