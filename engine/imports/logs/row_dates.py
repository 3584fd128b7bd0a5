"""Working out, for each row of a log, which game it is about and when that was played.

This comes before the other columns are looked at, so that those are judged by our games' rows only.
"""

import random
import re
from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from itertools import pairwise

from ...errors import BadFile
from ...play.games import GAMES, game_title
from ...sheets import dates
from ...text.catalogue import _, format_date
from .. import limits
from ..entry_values import OtherGame, UnusableEntry, recognise_game, require_our_game
from ..options import ImportOptions
from ..parsed_file import ParsedFile
from . import cell_text
from .log_mapping import LogMapping
from .log_table import LogRow, LogTable, RowFault, format_headings
from .setting_values import (
    DATE_COLUMN_SETTING,
    EMPTY_CELLS_SETTING,
    GAME_AND_DATE_TYPES,
    GAME_SETTING,
    Handling,
    LogColumnType,
    as_options,
)

_DITTO_MARKS = {'"', "''", "〃", "”", "“", "same", "ditto", "-//-", '-"-'}
_FAULT_SAMPLE_SIZE = 1000
# The order of day and month is remembered with a log's answers, as "True" or "False".
_DAY_FIRST = "day_first"


def has_dates(table: LogTable) -> bool:
    """Whether a log has a column of dates, or else a date as the title of each of its sheets."""
    return bool(table.by_type[LogColumnType.DATE]) or all(map(dates.is_date, table.sheet_titles))


def ask_for_missing_date_and_game(table: LogTable, mapping: LogMapping, parsed: ParsedFile) -> None:
    """Ask which column has the date, and which game the log is about, where no column says so.

    Raises BadFile if the dates run across the first row, instead of down a column.
    """
    headings = [column.heading for column in table.columns if column.heading]
    if any(not heading.isdecimal() and dates.is_date(heading) for heading in headings):
        raise BadFile(_("The first row holds a date. Put headings there, and the dates below."))
    listed_headings = format_headings(headings[:12])
    if not has_dates(table):
        options = {column.name: column.name for column in table.columns}
        mapping.propose(DATE_COLUMN_SETTING, _(LogColumnType.DATE.label), options, proposal="")
        question = _("No column seems to have the date. The headings are {headings}.")
        mapping.ask(DATE_COLUMN_SETTING, question.format(headings=listed_headings))
    if not table.find_columns(LogColumnType.GAME, LogColumnType.BGG_ID):
        _propose_game(table, mapping, parsed, listed_headings)


def _propose_game(
    table: LogTable, mapping: LogMapping, parsed: ParsedFile, listed_headings: str
) -> None:
    """Decide which game a log with no column for that is about: by a sheet's title, or by asking.

    `listed_headings` are the log's headings as text, to quote in the question.
    """
    sheet_games = filter(None, map(recognise_game, table.sheet_titles))
    proposal = next(sheet_games, "")
    titles = {game_name: game_title(game_name) for game_name in GAMES}
    game_name = mapping.propose(GAME_SETTING, _("Which game is this log about?"), titles, proposal)
    if game_name:
        warning = _("The log does not say which game was played, so every row counts as {game}.")
        parsed.warn(warning.format(game=titles[game_name]))
    else:
        question = _("No column seems to say which game was played. The headings are {headings}.")
        mapping.ask(GAME_SETTING, question.format(headings=listed_headings))


def fill_down(table: LogTable, mapping: LogMapping) -> None:
    """Copy the date and the game from the row above, into cells with a ditto mark.

    Empty cells may be filled too, since a log with a row for each player often has the date and the
    game only once. The time of day is then copied along with the date.
    """
    indexes = [column.index for column in table.find_columns(*GAME_AND_DATE_TYPES)]
    time_indexes = [column.index for column in table.by_type[LogColumnType.TIME]]
    fills_empty_cells = _propose_filling_empty_cells(table, mapping, indexes)
    placeholders = _DITTO_MARKS | {""} if fills_empty_cells else _DITTO_MARKS
    for above, row in pairwise(table.rows):
        takes_date_from_above = fills_empty_cells and not table.date_text(row)
        indexes_to_fill = indexes + time_indexes if takes_date_from_above else indexes
        for index in indexes_to_fill:
            if row.cells[index] in placeholders:
                row.cells[index] = above.cells[index]


def _propose_filling_empty_cells(table: LogTable, mapping: LogMapping, indexes: list[int]) -> bool:
    """Return whether an empty cell for the date or the game means the same as the cell above.

    `indexes` are those columns. We guess that it does only where each row names a single player,
    and the user can change that in the preview.
    """
    if all(row.cells[index] for row in table.rows[1:] for index in indexes):
        return False
    player_columns = table.by_type[LogColumnType.PLAYERS]
    has_one_name_a_row = len(player_columns) == 1 and player_columns[0].all_cells(
        lambda cell: len(cell_text.split_names(cell)) == 1
    )
    handling = mapping.propose(
        EMPTY_CELLS_SETTING,
        _("What about rows with no date or game?"),
        as_options(Handling.SKIP, Handling.AS_ABOVE),
        Handling.AS_ABOVE if has_one_name_a_row else Handling.SKIP,
    )
    return handling == Handling.AS_ABOVE


class RowDater:
    """Fills in the `game_name` and `played_at` of a log's rows."""

    def __init__(
        self, table: LogTable, mapping: LogMapping, options: ImportOptions, parsed: ParsedFile
    ) -> None:
        """Read each row's date as text, and settle whether the day or the month comes first.

        `mapping` and `options` hold the user's answers. Warnings about dates are added to `parsed`.
        """
        self._table = table
        self._mapping = mapping
        self._options = options
        self._parsed = parsed
        self._date_texts = [table.date_text(row) for row in table.rows]
        # Measured: 5,000 games with a row a player take 690 ms with this cache, and 820 without.
        self._parse_date = cache(partial(dates.parse_play_date, day_first=self._decide_day_first()))

    def _decide_day_first(self) -> bool | None:
        """Return whether the day comes before the month, or None if nothing says so.

        The user's choice counts first, and is remembered. Then come the file's own dates, and last
        the choice in an earlier import.
        """
        answers = self._mapping.answers
        if self._options.day_first is not None:
            answers[_DAY_FIRST] = str(self._options.day_first)
            return self._options.day_first
        shown_by_dates = dates.detect_day_first(set(self._date_texts))
        if shown_by_dates is None and _DAY_FIRST in answers:
            return answers[_DAY_FIRST] == "True"
        return shown_by_dates

    def date_rows(self) -> tuple[list[LogRow], list[RowFault]]:
        """Give each row its game and time. Return our games' rows, and the skipped with why."""
        self._refuse_early_if_too_faulty()
        our_rows = []
        faults = []
        unreadable_count = 0
        for row, date_text in zip(self._table.rows, self._date_texts, strict=True):
            fault = self._date_row(row, date_text)
            if fault:
                faults.append((row, fault))
                if not isinstance(fault, OtherGame):
                    unreadable_count += 1
                    limits.require_few_faults(unreadable_count, example=fault)
            else:
                our_rows.append(row)
                self._warn_of_date_order(row, date_text)
        return our_rows, faults

    def _refuse_early_if_too_faulty(self) -> None:
        """Raise BadFile if a sample of a huge log shows far more unreadable rows than the limit.

        Measured: 99,000 bad dates are refused in 0.8 s with this shortcut, and in 1.6 s without.
        """
        rows = self._table.rows
        if len(rows) <= limits.MAX_FAULTS:
            return
        sample = random.Random(0).sample(rows, _FAULT_SAMPLE_SIZE)
        faults = []
        for row in sample:
            fault = self._date_row(row, self._table.date_text(row))
            if fault and not isinstance(fault, OtherGame):
                faults.append(fault)
        if faults:
            # Four fifths of the estimate, which leaves room for the sample's error.
            low_estimate = 4 * len(rows) * len(faults) // (5 * len(sample))
            limits.require_few_faults(low_estimate, example=faults[0])

    def _date_row(self, row: LogRow, date_text: str) -> ValueError | None:
        """Give a row its game and its time. Returns the fault if the row is to be skipped."""
        table = self._table
        if any(row.cells[len(table.columns) :]):
            return UnusableEntry(
                _(
                    "It has more cells than there are headings. Put quotes round any text "
                    "with a comma in it."
                )
            )
        try:
            if row.broken_cells:
                self._require_unbroken(row, LogColumnType.GAME)
            bgg_id = table.text(LogColumnType.BGG_ID, row)
            row.game_name = require_our_game(self._find_title(row) or bgg_id, bgg_id, self._options)
            if row.broken_cells:
                self._require_unbroken(row, LogColumnType.DATE)
            day = self._parse_date(date_text)
            row.played_at = _add_time_of_day(day, table.text(LogColumnType.TIME, row))
        except BadFile:
            raise
        except ValueError as fault:
            # A log may have thousands of faults, and each traceback would keep its frames alive.
            return fault.with_traceback(None)
        return None

    def _require_unbroken(self, row: LogRow, column_type: LogColumnType) -> None:
        """Raise UnusableEntry if a row has an error or a bare formula in a column of this type."""
        fault = row.find_broken_cell(self._table.by_type[column_type])
        if fault:
            raise fault

    def _find_title(self, row: LogRow) -> str:
        """Return the title of a row's game: from its cell, its sheet, or the log as a whole."""
        game_of_log = self._mapping.value(GAME_SETTING)
        if not game_of_log:
            cell = self._table.text(LogColumnType.GAME, row)
            title, _quantity = cell_text.split_title_and_quantity(cell)
            return title
        if len(self._table.sheet_titles) > 1:
            return recognise_game(row.sheet) or game_of_log
        return game_of_log

    def _warn_of_date_order(self, row: LogRow, date_text: str) -> None:
        """Warn if a row's date contradicts the order of day and month that the user chose.

        Also note the log's first date that could be read both ways, such as 01/02/2024. The preview
        shows how it was read, and lets the user swap the order.
        """
        if self._options.day_first is not None:
            self._parsed.warn_of_swapped_date(row.where, date_text, self._options.day_first)
        if not self._parsed.ambiguous_date and dates.could_be_swapped(date_text):
            is_day_first = dates.parse(date_text, day_first=True) == self._parse_date(date_text)
            self._parsed.ambiguous_date = (date_text, is_day_first)
            warning = _("Dates such as “{cell}” are read as {date}.")
            date = format_date(row.played_at, "d MMMM y")
            self._parsed.warn(warning.format(cell=date_text, date=date))


def _add_time_of_day(day: datetime, time_text: str) -> datetime:
    """Return the day at a time such as "21:05" or "9pm". Any other text leaves the day as it is."""
    if not time_text or not re.search(r"(?i):|\d ?[ap]\.?m", time_text):
        return day
    with_minutes = re.sub(r"^(\d\d?)(?= ?[apAP])", r"\1:00", time_text)
    with suppress(ValueError):
        return dates.parse(f"{day:%F} {with_minutes}")
    return day
