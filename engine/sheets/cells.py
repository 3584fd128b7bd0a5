"""Texts, whole numbers and yes or no, to and from the cells of a CSV file.

A parser's ValueError names what it expected, such as "a whole number", for use in a sentence.
"""

import re

from ..text.catalogue import _
from .csv_sheet import label

_MONTHS = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|"
    "янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
)
# Text that a spreadsheet would not leave as text.
_NEEDS_GUARD = re.compile(
    rf"""'*(?:                                    # after any apostrophes of its own:
        \s*[=+\-@\#＝＋－＠]                      # a formula, or an error value
      | [(.,$€£]*\d(?!.*[^\W\d_]{{3}})            # a number, or a date in digits
      | \d.*(?:{_MONTHS})                         # 3 March
      | (?:{_MONTHS})\w*[\s\-/.]*\d               # March 3
      | (?:true|false|истина|ложь|wahr|falsch)$   # a truth value
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_SCIENTIFIC_NUMBER = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?e[+-]?0?\d", re.IGNORECASE)
# Zeros may follow a decimal mark, but not exactly three, since "1,000" could be a thousand.
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,](?!000$)0*)?")

YES = {"true", "yes", "y", "t", "1", "x", "on", "won", "win", "w", "да", "истина", "победа"}
YES |= {"wahr", "ja", "vrai", "oui", "verdadero", "sí", "si"}
NO = {"false", "no", "n", "f", "0", "off", "lost", "loss", "lose", "l", "нет", "ложь", "поражение"}
NO |= {"falsch", "nein", "faux", "non", "falso"}
_BLANK = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "\\n"}


def guard(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run or convert, like =1+1 or 007."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def parse_text(cell: str) -> str:
    """Return a cell's text, without spaces around it or a guard against spreadsheets.

    A *guard* keeps a spreadsheet from converting a text. Ours is an apostrophe, as in '007. Other
    programs write ="007".
    """
    cell = cell.strip()
    if cell.startswith("'") and _NEEDS_GUARD.match(cell):
        return cell[1:]
    if cell.startswith('="') and cell.endswith('"') and '"' not in cell[2:-1]:
        return cell[2:-1]
    return cell


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or holds a usual sign for no value, such as "-" or "n/a"."""
    return cell.strip().casefold() in _BLANK


def parse_whole_number(cell: str) -> int | None:
    """Parse a cell such as "12", "12.0" or "1.2E+01". Returns None for a blank cell."""
    if is_blank(cell):
        return None
    number = parse_text(cell).replace("−", "-")
    if _SCIENTIFIC_NUMBER.fullmatch(number):
        number = f"{float(number.replace(',', '.')):.9f}"
    match = _WHOLE_NUMBER.fullmatch(number)
    if not match:
        raise ValueError(_("a whole number"))
    return int(match[1])


def parse_yes_or_no(cell: str) -> bool | None:
    """Parse a cell such as "TRUE", "won", "нет" or "1.0". Returns None for a blank cell."""
    if is_blank(cell):
        return None
    without_decimals = re.sub(r"[.,]0+$", "", cell.strip())
    word = label(without_decimals)
    if word in YES:
        return True
    if word in NO:
        return False
    raise ValueError(_("yes or no"))
