"""Parsing one log: propose its settings, read its games by them, and check that they make sense."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from ...errors import BadFile
from ...play.games import kind_named
from ...record.hashing import digest
from ...record.result_rows import Seat, UntrackedGame
from ...rules.results import COMPETITIVE
from ...sheets import cells
from ...text.catalogue import _
from .. import game_ids, limits
from ..entry_values import OtherGame, UnusableEntry, parse_mission, parse_quantity
from ..options import ImportOptions
from ..parsed_file import ParsedFile, ParsedGame
from . import (
    after_midnight,
    cell_text,
    column_questions,
    column_types,
    log_author,
    player_cells,
    result_values,
    row_dates,
    row_grouping,
    sanity_check,
    vocabulary,
)
from .log_mapping import LogMapping
from .log_table import GameRows, LogColumn, LogRow, LogTable, RowFault
from .result_reader import LoggedResult, ResultReader
from .seat_reader import could_be_a_game
from .setting_values import COLUMN_PREFIX, DATE_COLUMN_SETTING, NUMBERS_SETTING, LogColumnType

_FIRST_ROWS_SHOWN = 8
# An error in one of these columns cannot give a game wrong players, a wrong time or a wrong result.
_INESSENTIAL_TYPES = (
    LogColumnType.LEFT_OUT,
    LogColumnType.NOTE,
    LogColumnType.MINUTES,
    LogColumnType.COOPERATIVE,
    LogColumnType.BGG_ID,
)

# A row's sheet and number.
_RowAddress = tuple[str, int]


class _TotalRow(UnusableEntry):
    """A row sums up other rows, and so is part of no game."""


class LogParser:
    """Parses one log. `parse` fills `parsed` with the games, and `mapping` with the settings."""

    def __init__(self, table: LogTable, options: ImportOptions) -> None:
        """Find the log's date and game columns, so that `has_dates` is known before `parse`."""
        self.mapping = _start_mapping(table, options)
        self.parsed = ParsedFile(log_mappings=[self.mapping])
        self._table = table
        self._options = options
        self._skipped_rows: list[RowFault] = []
        self._games_to_check: list[sanity_check.CheckedGame] = []
        self._fingerprints = game_ids.Fingerprints()
        # How many games the rows' quantities have added, beyond one for each row.
        self._repeat_count = 0
        column_types.propose_game_and_date_columns(table, self.mapping)
        self.has_dates = row_dates.has_dates(table)

    def parse(self) -> None:
        """Fill `parsed` with the log's games, and `mapping` with the guesses made in reading them.

        Each `propose` call adds guesses that the user can change. Each `ask` call may add a
        question, which holds up the import until it is answered.
        """
        table = self._table
        mapping = self.mapping

        # Which rows are about our games, and when were they played?
        row_dates.ask_for_missing_date_and_game(table, mapping, self.parsed)
        if mapping.has_questions:
            return
        row_dates.fill_down(table, mapping)
        options = replace(self._options, answers=mapping.answers)
        dater = row_dates.RowDater(table, mapping, options, self.parsed)
        rows, self._skipped_rows = dater.date_rows()

        # What do the other columns hold?
        table.sample_cells(rows)
        column_types.propose_other_columns(table, mapping)
        rows = self._skip_total_rows(rows)
        log_author.ask_for_author(table, mapping, options.columns.get(LogColumnType.PLAYERS, ()))
        after_midnight.propose_after_midnight(mapping, rows)

        # Which rows make a game, and what do the values in their cells mean?
        essential_columns = self._find_essential_columns()
        unbroken_rows = [row for row in rows if not row.find_broken_cell(essential_columns)]
        result_values.propose_result_values(table, mapping, unbroken_rows)
        games = row_grouping.group_rows(table, mapping, rows)
        has_games_of_several_rows = len(games) < len(rows)
        unreadable_rows = self._find_unreadable_rows() if has_games_of_several_rows else set()
        games = self._skip_broken_games(games)
        is_answered_in_this_import = NUMBERS_SETTING in self._options.answers
        player_cells.propose_number_meaning(table, mapping, games, is_answered_in_this_import)
        player_cells.propose_mark_meanings(table, mapping, unbroken_rows)
        result_values.propose_blank_winner(table, mapping, games)
        result_values.ask_about_lone_winners(table, mapping, games)

        # Read the games by those settings, and ask if they look wrong.
        self._add_games(games, unreadable_rows)
        column_questions.ask_about_columns(table, mapping, unbroken_rows)
        sanity_check.check_games(table, mapping, self._games_to_check)
        self._report_faults_and_warnings()

    def _skip_total_rows(self, rows: list[LogRow]) -> list[LogRow]:
        """Return the rows without those that say "Total" in place of a player's name."""
        remaining = []
        for row in rows:
            if vocabulary.is_total(self._table.text(LogColumnType.PLAYERS, row)):
                self._skipped_rows.append((row, _TotalRow(_("It is a total of other rows."))))
            else:
                remaining.append(row)
        return remaining

    def _find_essential_columns(self) -> list[LogColumn]:
        """Return the columns in which an error could falsify a game's players, time or result.

        A game with an error such as #REF! in one of these is skipped. Elsewhere it does no harm.
        """
        table = self._table
        inessential_types = set(_INESSENTIAL_TYPES)
        if table.find_columns(LogColumnType.PLAYERS, LogColumnType.ONE_PLAYER):
            inessential_types.add(LogColumnType.HEAD_COUNT)
        if not self.mapping.has_row_per_player:
            inessential_types.add(LogColumnType.PLAY_ID)
        columns = [column for column in table.columns if column.type not in inessential_types]
        if table.by_type[LogColumnType.ONE_PLAYER]:
            # A total only repeats what the players' own columns say.
            return [column for column in columns if not vocabulary.is_total(column.heading)]
        return columns

    def _skip_broken_games(self, games: list[GameRows]) -> list[GameRows]:
        """Drop the games with an error such as #REF!, or a bare formula, in a cell that counts."""
        essential_columns = self._find_essential_columns()
        remaining = []
        for rows in games:
            fault = _find_first_broken_cell(rows, essential_columns)
            if fault:
                self._skipped_rows += [(row, fault) for row in rows]
            else:
                remaining.append(rows)
        return remaining

    def _find_unreadable_rows(self) -> set[_RowAddress]:
        """Return (sheet, row number) for each skipped row that may be a player of one of our games.

        `_add_games` skips an incomplete game beside such a row, rather than store it a player
        short.

        A row of totals is not returned. Nor is another game's row, unless its title occurs only
        once in the log, and so may be a typing mistake.
        """
        title_counts = Counter(
            self._table.text(LogColumnType.GAME, row) for row in self._table.rows
        )
        unreadable_rows = set()
        for row, fault in self._skipped_rows:
            has_lone_title = title_counts[self._table.text(LogColumnType.GAME, row)] == 1
            is_surely_another_game = isinstance(fault, OtherGame) and not has_lone_title
            if not (is_surely_another_game or isinstance(fault, _TotalRow)):
                unreadable_rows.add((row.sheet, row.number))
        return unreadable_rows

    def _add_games(self, games: list[GameRows], unreadable_rows: set[_RowAddress]) -> None:
        """Read each game's result and add it to `parsed`, or else list its rows as skipped.

        In a log with a row for each player, a game next to one of `unreadable_rows` may have lost a
        player. It is added only if it could be a whole game as it stands.
        """
        reader = ResultReader(self._table, self.mapping)
        for rows in games:
            try:
                may_lack_a_player = bool(unreadable_rows) and _is_next_to(rows, unreadable_rows)
                if may_lack_a_player and not could_be_a_game(rows[0].game_name, reader.seats(rows)):
                    raise UnusableEntry(
                        _("A row beside it cannot be read, and may belong to its game.")
                    )
                if vocabulary.is_yes(self._table.text(LogColumnType.UNFINISHED, rows[0])):
                    raise UnusableEntry(_("It is marked as incomplete."))
                self._add_game(rows, reader.result(rows))
            except BadFile:
                raise
            except ValueError as fault:
                self._skipped_rows += [(row, fault.with_traceback(None)) for row in rows]

    def _add_game(self, rows: GameRows, result: LoggedResult) -> None:
        """Add the game in these rows to `parsed`, as many times as the log says it was played."""
        first_row = rows[0]
        where = first_row.where
        quantity = self._read_quantity(first_row)
        game = self._make_game(rows, result, quantity)
        # The id has the date as it is written, so that the setting about midnight changes no id.
        content = game_ids.format_log_game(first_row.played_at, first_row.game_name, result.seats)
        actual_time = after_midnight.actual_time(self.mapping, first_row.played_at)
        for _repeat in range(quantity):
            game.fingerprint = self._fingerprints.make_unique(content)
            parsed_game = self.parsed.add_game(where, game)
            self._finish_game(parsed_game, result, actual_time)
        self._games_to_check.append(sanity_check.CheckedGame(rows, result.seats, parsed_game.rows))

        if actual_time != first_row.played_at:
            warning = _(
                "A game after midnight counts as the end of the evening that it is listed under."
            )
            self.parsed.warn(warning, where)
        if len(game.seats) == 1 and game.seats[0].name:
            self.parsed.warn(_("Only one player is named."), where)
        if quantity > 1:
            warning = _("A row that was played several times counts as that many games.")
            self.parsed.warn(warning, where)

    def _make_game(self, rows: GameRows, result: LoggedResult, quantity: int) -> UntrackedGame:
        """Gather all that a log's rows say of a game. The caller adds the text for its id.

        If the game was played `quantity` times, the log's length of time is divided among those.
        """
        seats: list[Seat] = list(result.seats)
        if result.mode == COMPETITIVE and len(seats) == 2:
            # Two players alone would be stored as partners, so a third must have been there.
            seats.append(Seat(""))
        minutes = self._read_minutes(rows[0])
        mission_text = self._table.text(LogColumnType.MISSION, *rows)
        mission = parse_mission(mission_text) if mission_text else ""
        return UntrackedGame(
            fingerprint="",
            source=game_ids.LOG_SOURCE,
            played_at=rows[0].played_at,
            game=rows[0].game_name,
            seats=seats,
            minutes=minutes // quantity if minutes else None,
            mission=mission,
            note=self._make_note(rows, result, mission),
        )

    def _finish_game(self, game: ParsedGame, result: LoggedResult, actual_time: datetime) -> None:
        """Fill in what a game's id must not depend on, now that the id is made.

        That is which log it came from, its real time if it was played after midnight, and the loss
        of whoever writes the log, if they lost and no winner is named.
        """
        game.headings_hash = self.mapping.headings_hash
        for row in game.rows:
            row["played_at"] = actual_time
            # A contest with no winner gets no results. But without their losses, the author of a
            # log would seem to win every game.
            if result.losing_author and row["player"] == result.losing_author:
                row["won"] = False

    def _read_quantity(self, row: LogRow) -> int:
        """Return how many games a row stands for, by its own column or by "x3" after the title.

        Raises BadFile once the log's quantities have added too many games in all.
        """
        in_column = vocabulary.normalise(self._table.text(LogColumnType.QUANTITY, row))
        title_cell = self._table.text(LogColumnType.GAME, row)
        _title, after_title = cell_text.split_title_and_quantity(title_cell)
        quantity = parse_quantity(in_column or after_title)
        self._repeat_count += quantity - 1
        limits.require_few_repeats(self._repeat_count)
        return quantity

    def _read_minutes(self, row: LogRow) -> int | None:
        """Return how long a row's game took, or None if the log does not say."""
        columns = self._table.by_type[LogColumnType.MINUTES]
        if not columns:
            return None
        is_in_hours = any(column.heading_has("hours") for column in columns)
        return cell_text.parse_minutes(self._table.text(LogColumnType.MINUTES, row), is_in_hours)

    def _make_note(self, rows: GameRows, result: LoggedResult, mission: str) -> str:
        """Return a game's note: the log's own, and any result or mission that is unclear."""
        remarks = [self._table.text(LogColumnType.NOTE, *rows), *result.remarks]
        if mission and not kind_named(rows[0].game_name).results.mission_columns(mission):
            remarks.append(mission)
        remarks = [remark for remark in remarks if remark != cell_text.UNCALCULATED]
        return "; ".join(remark for remark in remarks if not cells.is_blank(remark))

    def _report_faults_and_warnings(self) -> None:
        """List the skipped rows in the file's order, and warn of what is unclear about the log."""
        sheet_order = {title: index for index, title in enumerate(self._table.sheet_titles)}

        def position_in_file(row_fault: RowFault) -> tuple[int, int]:
            """Return a sort key for a skipped row: its sheet's position, and its number."""
            row, _fault = row_fault
            return sheet_order[row.sheet], row.number

        for row, fault in sorted(self._skipped_rows, key=position_in_file):
            self.parsed.skip_entry(row.where, fault)
        author = log_author.author_name(self.mapping)
        if author:
            self.parsed.warn(_("{name} keeps the log, and plays in every game.", name=author))
        for setting in self.mapping.settings.values():
            if setting.is_unresolved and not setting.question:
                self.parsed.warn(setting.warning)


def _start_mapping(table: LogTable, options: ImportOptions) -> LogMapping:
    """Return the object that will collect every decision about how to read a log.

    It starts with only the user's answers. The hash of the headings identifies the log, so that
    answers from an earlier import of it are found again.
    """
    headings_hash = digest(*table.labels)
    header = [column.name for column in table.columns]
    first_rows = [row.cells[: len(header)] for row in table.rows[:_FIRST_ROWS_SHOWN]]
    return LogMapping(
        headings_hash=headings_hash,
        sheet=", ".join(table.sheet_titles),
        first_rows=[header, *first_rows],
        answers=_combine_answers(table, options, headings_hash),
        known_names=options.known_names,
    )


def _combine_answers(table: LogTable, options: ImportOptions, headings_hash: str) -> dict[str, str]:
    """Return all of the user's answers about how to read a log, by the key of each setting.

    This import's answers override those remembered from a log with the same headings. The library's
    `columns` argument overrides both.
    """
    answers = {**options.remembered_answers.get(headings_hash, {}), **options.answers}
    # The library's `columns` lists all the headings of a type, so any other loses that type.
    for column in table.columns:
        if column.type_by_heading in options.columns:
            answers[column.setting_key] = LogColumnType.LEFT_OUT
    for column_type, headings in options.columns.items():
        for heading in headings:
            answers[COLUMN_PREFIX + heading] = column_type
    if DATE_COLUMN_SETTING in answers:
        answers[COLUMN_PREFIX + answers[DATE_COLUMN_SETTING]] = LogColumnType.DATE
    return answers


def _is_next_to(rows: GameRows, unreadable_rows: set[_RowAddress]) -> bool:
    """Whether one of a game's rows is directly above or below one of `unreadable_rows`.

    In a log with a row for each player, that row may have been one of this game's players.
    """
    return any(
        (row.sheet, row.number + step) in unreadable_rows for row in rows for step in (-1, 1)
    )


def _find_first_broken_cell(rows: GameRows, columns: list[LogColumn]) -> UnusableEntry | None:
    """Return the fault of a game's first row with an error or a bare formula in these columns."""
    for row in rows:
        fault = row.find_broken_cell(columns)
        if fault:
            return fault
    return None
