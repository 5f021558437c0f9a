"""From the bytes of a text file or a workbook to UTF-8 with plain line ends."""

import csv
import io
import warnings

from recsys_helpers.files.reading.job import Job, shown
from recsys_helpers.files.reading.sources import BROKEN_ZIP, File, is_zip, open_zip
from recsys_helpers.files.reported import some

OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")


def utf8_of(file: File, job: Job) -> tuple[bytes, bool]:
    """The file as UTF-8, and whether it was a workbook, whose cells are now parted by tabs."""
    from charset_normalizer import from_bytes

    job.file = file.name
    raw = file.read()
    if is_zip(raw):
        return _sheet(raw, job).encode(), True
    match = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or raw.startswith(OTHER_FORMATS):
        raise job.error("this is not a text file or an .xlsx workbook. Save it as 'CSV UTF-8'.")
    text = str(match)
    del raw, match  # a large file is held twice at most
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").encode(), False


def _sheet(raw: bytes, job: Job) -> str:
    """The sheet named by `part`, or the first that holds a table. Row n is line n."""
    sheets = _sheets(raw, job)
    tables = [name for name, text in sheets.items() if text.count("\t") > 1]
    name = job.part or next(iter(tables or sheets), "")
    if name not in sheets:
        raise job.error(
            f"it has no sheet {name!r}. For part=, it has {some([*map(shown, sheets)])}."
        )
    others = [shown(other) for other, text in sheets.items() if other != name and text.strip()]
    if others:
        job.file += f", sheet {shown(name)}"
        job.note(f"Other sheets, not read: {some(others)}. To read one, name it with part=.")
    return sheets[name]


def _sheets(raw: bytes, job: Job) -> dict[str, str]:
    import openpyxl  # type: ignore[import-untyped, unused-ignore]

    open_zip(raw, job).close()
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            for sheet in openpyxl.load_workbook(io.BytesIO(raw), True, data_only=True).worksheets:
                sheet.reset_dimensions()  # the stated size is often wrong
                text = io.StringIO()
                writer = csv.writer(text, delimiter="\t", lineterminator="\n")
                for row in sheet.iter_rows(values_only=True):
                    cells = ["" if cell is None else " ".join(str(cell).split()) for cell in row]
                    writer.writerow("\t".join(cells).rstrip("\t").split("\t") if any(cells) else [])
                sheets[sheet.title] = text.getvalue()
    except (*BROKEN_ZIP, KeyError, SyntaxError, ValueError):
        raise job.error("the workbook is damaged. Save it again, as .xlsx or CSV.") from None
    return sheets
