"""Our own history.csv or CSV export, also after a spreadsheet has saved it."""

from ..errors import BadFile, IllegalMove
from ..players import names
from ..sheets import cells
from ..sheets.csv_sheet import Sheet
from ..sheets.dates import AmbiguousDate
from ..storage.columns import COLUMNS, NAME_COLUMNS, REQUIRED, HistoryRow, is_remark
from ..storage.history_file import HistorySheet
from ..storage.recorded_game import subject_of
from ..text.catalogue import _
from . import limits
from .pages import Page
from .reading import Choices, FoundGame, Reading, require_few_players

_LONGEST_HEADING = 100
_MOST_OWN_COLUMNS = 50
_CONTROLS = dict.fromkeys({*range(32), 127} - {ord("\n"), ord("\r"), ord("\t")}, " ")


def is_ours(sheet: Sheet) -> bool:
    return all(sheet.place(column) is not None for column in REQUIRED)


def read(page: Page, choices: Choices) -> Reading:
    reading = Reading(ours=True)
    limits.require(len(page.sheet.rows), limits.MOST_HISTORY_ROWS, limits.TOO_MANY_ROWS)
    header = _sound_headings(page.sheet.header, reading)
    sheet = HistorySheet(header, enumerate(page.sheet.rows), choices.day_first)
    limits.require(len(sheet.games), limits.MOST_GAMES, limits.TOO_MANY_GAMES)
    for numbered in sheet.games.values():
        rows: dict[int, HistoryRow] = {}
        for index, row in numbered:
            reading.check_order(
                page.where(index), sheet.cells_in(row)["played_at"], choices.day_first
            )
            try:
                rows[index] = _checked(sheet.values_in(row))
            except AmbiguousDate:
                raise
            except (BadFile, IllegalMove) as why:
                reading.skip(page.where(index), ValueError(why))
        try:
            if len(rows) < len(numbered):  # Half a game would be known next time, and stay half.
                raise ValueError(_("Another row of its game cannot be read."))
            require_few_players(len(rows))
        except ValueError as why:
            for index in rows:
                reading.skip(page.where(index), why)
        else:
            _add(reading, page, rows)
    return reading


def _add(reading: Reading, page: Page, rows: dict[int, HistoryRow]) -> None:
    games: dict[str, FoundGame] = {}
    for index, row in rows.items():
        game = games.setdefault(subject_of(row), FoundGame(page.where(index), []))
        seated = [own for own in game.rows if names.key(own["player"]) == names.key(row["player"])]
        if not seated:
            game.rows.append(row)
        elif seated != [row]:
            why_not = _("Its game has another, different row for this player.")
            reading.skip(page.where(index), ValueError(why_not))
    reading.games += games.values()


def _checked(row: HistoryRow) -> HistoryRow:
    for column, value in row.items():
        if value and column in NAME_COLUMNS:
            row[column] = names.clean(value)
        elif value and is_remark(column):
            row[column] = value.translate(_CONTROLS).strip()
    return row


def _sound_headings(headings: list[str], reading: Reading) -> list[str]:
    header = []
    for heading in map(cells.text, headings):
        header.append(" ".join(heading.translate(_CONTROLS).split())[:_LONGEST_HEADING].strip())
        if header[-1] != heading:
            reading.assume(_("A heading is tidied to “{heading}”.", heading=header[-1]))
    most = len(COLUMNS) + _MOST_OWN_COLUMNS
    limits.require(sum(map(bool, header)), most, limits.TOO_MANY_COLUMNS)
    return list(map(cells.guard, header))
