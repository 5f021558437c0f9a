"""Saving a table so that a spreadsheet shows what was saved."""

import csv
import os
from pathlib import Path
from typing import Any

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def save_csv(frame: pd.DataFrame, path: str | os.PathLike[str]) -> Path:
    """Write the table to a CSV file that opens rightly in Excel, and return the file's path."""
    path = Path(path).expanduser()
    path.write_bytes(csv_bytes(frame))
    return path


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """The contents of that file. Row labels are kept unless they are only unnamed row numbers.

    The byte order mark tells Excel that the text is UTF-8. A spreadsheet would run text such as
    "=1+1" as a formula, so such text gets an apostrophe in front. Numbers stay numbers.
    """
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"Only a DataFrame can be saved as CSV, not a {type(frame).__name__}.")
    numbered = frame.index.name is None and pd.api.types.is_integer_dtype(frame.index)
    safe = frame.copy()
    for n, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biufM":
            safe.isetitem(n, frame.iloc[:, n].astype(object).map(_as_text).to_numpy())
    safe.index, safe.columns = _labels_as_text(frame.index), _labels_as_text(frame.columns)
    # Quoting all text keeps "a;=1+1" in one cell where the spreadsheet expects semicolons.
    text = safe.to_csv(index=not numbered, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
    return text.encode("utf-8-sig")


def _as_text(cell: Any) -> Any:
    if isinstance(cell, str) and (cell.startswith(FORMULA_STARTS) or cell.lstrip()[:1] == "="):
        return "'" + cell
    return cell


def _labels_as_text(labels: pd.Index) -> pd.Index:
    names = [_as_text(name) for name in labels.names]
    if isinstance(labels, pd.MultiIndex):
        return pd.MultiIndex.from_tuples([tuple(map(_as_text, row)) for row in labels], names=names)
    return pd.Index([_as_text(label) for label in labels], name=names[0])
