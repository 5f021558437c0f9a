"""Saving a table so that a spreadsheet shows what was saved."""

import csv
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")


def save_csv(frame: pd.DataFrame, path: str | os.PathLike[str]) -> Path:
    """Write the table to a CSV file that opens rightly in Excel, and return the file's path.

    A name that ends in .xlsx gets a workbook.
    """
    path = Path(path).expanduser()
    if (ending := path.suffix.lower()) in OTHER_SPREADSHEETS:
        raise ValueError(f"A table cannot be saved as {ending}. End the name in .csv or .xlsx.")
    path.write_bytes(_workbook_bytes(frame) if ending == ".xlsx" else csv_bytes(frame))
    return path


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """The contents of that file. Row labels are kept unless they are only unnamed row numbers.

    The byte order mark tells Excel that the text is UTF-8. A spreadsheet would run text such as
    "=1+1" as a formula, so such text gets an apostrophe in front. Numbers stay numbers.
    """
    safe, labeled = _with_text_changed(frame, _as_text)
    # Quoting all text keeps "a;=1+1" in one cell where the spreadsheet expects semicolons.
    text = safe.to_csv(index=labeled, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
    return text.encode("utf-8-sig")


def _workbook_bytes(frame: pd.DataFrame) -> bytes:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.utils import get_column_letter

    safe, labeled = _with_text_changed(frame, lambda text: ILLEGAL_CHARACTERS_RE.sub(" ", text))
    with pd.ExcelWriter(content := io.BytesIO(), engine="openpyxl") as writer:
        safe.to_excel(writer, index=labeled or safe.columns.nlevels > 1)
        for column in (sheet := writer.book.active).columns:
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # text, even if it looks like a formula
            widest = max(len(str(cell.value)) for cell in column)
            sheet.column_dimensions[get_column_letter(column[0].column)].width = min(widest + 2, 60)
    return content.getvalue()


def _as_text(text: str) -> str:
    return "'" + text if text.startswith(FORMULA_STARTS) or text.lstrip()[:1] == "=" else text


def _with_text_changed(
    frame: pd.DataFrame, change: Callable[[str], str]
) -> tuple[pd.DataFrame, bool]:
    """A copy with all text in cells and labels changed, and whether its row labels matter."""
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"Only a DataFrame can be saved, not a {type(frame).__name__}.")

    def cell(value: Any) -> Any:
        return change(value) if isinstance(value, str) else value

    def labels(old: pd.Index) -> pd.Index:
        names = [cell(name) for name in old.names]
        if isinstance(old, pd.MultiIndex):
            return pd.MultiIndex.from_tuples([tuple(map(cell, row)) for row in old], names=names)
        return pd.Index([cell(label) for label in old], name=names[0])

    safe = frame.copy()
    for n, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biufM":
            safe.isetitem(n, frame.iloc[:, n].astype(object).map(cell).to_numpy())
    safe.index, safe.columns = labels(frame.index), labels(frame.columns)
    return safe, frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index)
