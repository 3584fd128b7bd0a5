"""Parsing our own history.csv or CSV export, also after a spreadsheet has saved it."""

from itertools import groupby

from ..errors import BadFile
from ..record.columns import REQUIRED_COLUMNS, HistoryRow
from ..record.game_fields import game_key_for_row
from ..sheets.dates import AmbiguousDate
from ..storage.spreadsheet import history_file
from ..text.catalogue import _
from . import limits
from .entry_values import require_few_players
from .options import ImportOptions
from .parsed_file import ParsedFile, ParsedGame


def parse(text: str, options: ImportOptions) -> ParsedFile | None:
    """Parse a CSV that Tableside wrote, or return None if the text lacks our columns."""
    try:
        sheet = history_file.parse(text, day_first=options.day_first)
    except BadFile:
        return None
    has_our_columns = all(column in sheet.places for column in REQUIRED_COLUMNS)
    if not has_our_columns:
        return None
    limits.require_at_most(len(sheet.games), limits.MAX_GAMES, limits.TOO_MANY_GAMES)
    parsed = ParsedFile(is_from_tableside=True)
    for numbered_rows in sheet.games.values():
        row_number, first_row = numbered_rows[0]
        where = _("Row {number}", number=row_number)
        date_cell = sheet.map_cells_to_columns(first_row)["played_at"]
        parsed.warn_of_swapped_date(where, date_cell, options.day_first)
        try:
            # One bad row skips its whole game. Half a game would count as known in the next
            # import, and so would stay half.
            _add_games(parsed, where, sheet.parse_game(numbered_rows))
        except AmbiguousDate:
            raise
        except ValueError as fault:
            # The report names the game's first row already.
            parsed.skip_entry(where, ValueError(str(fault).removeprefix(f"{where}: ")))
    return parsed


def _add_games(parsed: ParsedFile, where: str, rows: list[HistoryRow]) -> None:
    """Add the rows that share one id. An id that the user typed is a separate game on each day."""
    rows_by_game = groupby(sorted(rows, key=game_key_for_row), game_key_for_row)
    games = [ParsedGame(where, list(game_rows)) for _key, game_rows in rows_by_game]
    require_few_players(max(len(game.rows) for game in games))
    parsed.games += games
    for game in games:
        parsed.warn_of_impossible_result(game)
