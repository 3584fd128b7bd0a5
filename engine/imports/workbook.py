"""The sheets of an .xlsx workbook, as rows of text."""

import io
import warnings
from datetime import date, time

from ..errors import BadFile

_MOST_CELLS = 3_000_000
_MOST_COLUMNS = 200


def _spelled(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def sheets(data: bytes) -> dict[str, list[list[str]]]:
    import openpyxl

    found: dict[str, list[list[str]]] = {}
    cells = 0
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # A sheet's stated size is often wrong.
                rows = found[sheet.title] = []
                for row in sheet.iter_rows(values_only=True):
                    rows.append([_spelled(value) for value in row[:_MOST_COLUMNS]])
                    if (cells := cells + len(row) + 1) > _MOST_CELLS:
                        raise BadFile(f"The workbook has over {_MOST_CELLS:,} cells, the limit.")
    except BadFile:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises
        raise BadFile(f"The workbook is damaged ({type(error).__name__}). Save it again.") from None
    return found
