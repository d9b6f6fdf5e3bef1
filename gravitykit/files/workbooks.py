"""The sheets of an .xlsx workbook, as rows of text."""

import io
import warnings
import zipfile
from typing import Any

from gravitykit.files.text import ReadError

STARTS = (b"PK\x03\x04", b"\xd0\xcf")  # how .xlsx and .ods files start, and .xls files
MOST_UNZIPPED = 100_000_000  # bytes
MOST_CELLS = 2_000_000


def is_workbook(data: bytes) -> bool:
    return data.startswith(STARTS)


def sheets_in(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """Each sheet that is not hidden, by its title. A formula gives what it last showed."""
    # Most files are CSV, and the library is slow to load.
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    too_big = ReadError(f"{name} is too big: the limit is {MOST_CELLS:,} cells.")
    sheets: dict[str, list[list[str]]] = {}
    count = 0
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNZIPPED:
                raise too_big
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some programs state a wrong size.
                rows = sheets[sheet.title] = []
                for cells in sheet.iter_rows():
                    if (count := count + len(cells) + 1) > MOST_CELLS:
                        raise too_big
                    rows.append([as_text(cell.value, cell.number_format) for cell in cells])
    except ReadError:
        raise
    except Exception:  # The library has a different error for each way of being damaged.
        raise ReadError(
            f"{name} is not CSV text or a whole .xlsx workbook. "
            "In your spreadsheet, save it as CSV UTF-8 or as .xlsx."
        ) from None
    return sheets


def as_text(value: Any, number_format: str | None = None) -> str:
    """A cell as a spreadsheet would save it in a CSV file.

    >>> [as_text(value) for value in [None, 8.0, 0.1 + 0.2, "a_x000D_\\nb"]]
    ['', '8', '0.3', 'a\\nb']
    >>> as_text(0.8, "0%")  # which is not a mark of 0.8
    '80%'
    """
    if isinstance(value, int | float) and (number_format or "").endswith(("0%", "0 %")):
        return f"{100 * value:.12g}%"
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("_x000D_", "")
