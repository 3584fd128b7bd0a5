"""Asking about single columns that may have the wrong type, although most games look sound.

sanity_check.py catches a reading that breaks most games. The mistakes here are quieter: an extra
player, a missing one, or scores taken from the wrong column.
"""

from collections import Counter
from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from ...players import names
from ...text.catalogue import _
from ..entry_values import UnusableEntry
from . import cell_text, column_types, vocabulary
from .log_mapping import LogMapping
from .log_table import LogColumn, LogRow, LogTable, sample_evenly
from .seat_reader import LoggedSeat, SeatReader, scores_add_up
from .setting_values import GAME_AND_DATE_TYPES, LogColumnType

_SAMPLE_SIZE = 100
# Combinations of columns are tried, so these two keep their number small.
_MAX_DOUBTFUL_COLUMNS = 12
_MAX_COLUMNS_SWITCHED = 3
# Leaving out a real player spoils a game's sum about half of the time. So if this many games add up
# without a column, that is hardly chance.
_CONVINCING_GAME_COUNT = 8
# A heading such as Min may be a player's name, or mean minutes.
_SHORT_NAME_LENGTH = 3


def ask_about_columns(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
    """Add a question for the user about each column of a log that we may have misunderstood.

    Which checks apply depends on the layout: a column for each player, a row for each, or a list.
    """
    has_player_list = bool(table.by_type[LogColumnType.PLAYERS])
    if table.by_type[LogColumnType.ONE_PLAYER] and not has_player_list:
        checker = _PlayerColumnChecker(table, mapping, rows)
        checker.ask_about_wrong_sums()
        checker.ask_about_doubtful_headings()
    if mapping.has_row_per_player:
        _ask_about_second_score_column(table, mapping)
    elif has_player_list:
        _ask_about_overlooked_seats(table, mapping, rows)
    # Results are not read from a note, unless the user gives the column another type.
    for column in table.by_type[LogColumnType.NOTE]:
        if column.most_cells(cell_text.is_result_phrase):
            mapping.settings[column.setting_key].warn_of_no_result()


def find_certain_players(table: LogTable, known_names: Collection[str]) -> list[LogColumn]:
    """Return the columns that are surely one player's each, in a log like `Date, Ann, Bo, Tea`.

    Their heading is one of the history's `known_names`, or is named as a winner in the log.

    The user is never asked whether these are players.
    """
    certain_keys = {*known_names, *table.collect_name_keys(LogColumnType.WINNER)}
    player_columns = table.by_type[LogColumnType.ONE_PLAYER]
    return [column for column in player_columns if names.key(column.player_name) in certain_keys]


def _ask_about_second_score_column(table: LogTable, mapping: LogMapping) -> None:
    """Ask about an unused column that is also headed as a score, as "Points" is beside "Pile".

    Only one column gives the scores, and we may have picked the wrong one.
    """
    for column in table.by_type[LogColumnType.LEFT_OUT]:
        is_headed_as_score = column.type_by_heading is LogColumnType.SCORE
        if column.sampled_cells and is_headed_as_score and not vocabulary.is_total(column.heading):
            mapping.ask(column.setting_key, _("Does “{name}” hold the results?", name=column.name))


def _ask_about_overlooked_seats(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
    """Ask about a left-out column that names the log's players, but never one of that row's game.

        Player 1, Player 2, Third chair
        Ann,      Bo,       Cy
        Cy,       Ann,      Bo

    A column such as "Host" is not asked about, since it soon repeats a player of its row.
    """
    player_keys = table.collect_name_keys(LogColumnType.PLAYERS)
    sampled_rows = sample_evenly(rows, _SAMPLE_SIZE)
    for column in table.by_type[LogColumnType.LEFT_OUT]:
        if not column.most_cells(lambda cell: names.key(cell) in player_keys):
            continue
        if not any(_repeats_a_player(table, column, row) for row in sampled_rows):
            mapping.ask(column.setting_key, _("Does “{name}” say who played?", name=column.name))


def _repeats_a_player(table: LogTable, column: LogColumn, row: LogRow) -> bool:
    """Whether a row's cell in this column names somebody who is among that row's players.

    If so, the column is something like "Host", and the user is not asked if it holds another
    player.
    """
    players = cell_text.split_names(table.text(LogColumnType.PLAYERS, row))
    return names.key(row.cells[column.index]) in map(names.key, players)


class _TrialRow(NamedTuple):
    """A sampled row, read as if every doubtful column were a player."""

    game_name: str
    seats: dict[LogColumn, LoggedSeat]
    winner_keys: set[str]


class _SumCheck(NamedTuple):
    """How many sampled games add up and how many do not. The rest cannot be checked."""

    passed: int
    failed: int


class _PlayerColumnChecker:
    """Checks which columns are players, in a log like `Date, Ann, Bo, Cy, Pretzels`.

    Any column of numbers may be a player, and any that was taken for one may not be. The checker
    tries other sets of columns as the players, and counts the games whose scores then add up.
    """

    def __init__(self, table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
        """Find the columns that may or may not be players, and check the scores as read so far.

        Only a sample of `rows` is read, once, since many sets of columns are then tried on it.
        """
        self._table = table
        self._mapping = mapping
        self._player_columns = set(table.by_type[LogColumnType.ONE_PLAYER])
        certain = find_certain_players(table, mapping.known_names)
        self._doubtful_columns = [
            column
            for column in table.columns
            if column not in certain and self._is_doubtful(column)
        ]
        self._trial_rows = self._read_trial_rows(sample_evenly(rows, _SAMPLE_SIZE))
        self._current_check = self._check_sums(self._player_columns)

    def _is_doubtful(self, column: LogColumn) -> bool:
        """Whether to check if a column is one player's scores, and perhaps ask the user about it.

        That goes for a column that we took for a player's, as we might "Tea", and for any other
        column of numbers, unless the user has said what it holds.
        """
        if column.setting_key in self._mapping.answers or column.type in GAME_AND_DATE_TYPES:
            return False
        if column in self._player_columns:
            return True
        has_numbers = any(map(cell_text.is_number, column.sampled_cells))
        return has_numbers and not column_types.holds_ratios(column)

    def _read_trial_rows(self, rows: list[LogRow]) -> list[_TrialRow]:
        """Read rows as if each doubtful column were a player. Unfinished games are dropped.

        `_check_sums` can then try any set of columns as the players, without reading the rows
        again.
        """
        reader = SeatReader(self._table, self._mapping)
        trial_rows = []
        for row in rows:
            try:
                seats = self._read_trial_seats(reader, row)
            except UnusableEntry:
                continue
            winners = cell_text.split_winners(self._table.text(LogColumnType.WINNER, row))
            trial_rows.append(_TrialRow(row.game_name, seats, set(map(names.key, winners))))
        return trial_rows

    def _read_trial_seats(self, reader: SeatReader, row: LogRow) -> dict[LogColumn, LoggedSeat]:
        """Return a row's seat for each column that is, or may be, one player's scores."""
        seats = {}
        for column in {*self._player_columns, *self._doubtful_columns}:
            seat = reader.parse_player_cell(column.player_name, row.cells[column.index])
            if seat:
                seats[column] = seat
        return seats

    def _check_sums(self, player_columns: set[LogColumn]) -> _SumCheck:
        """Count the sampled games whose scores fit the rules, and those whose scores do not.

        Only these columns count as the players. The right set of columns makes the most games add
        up.
        """
        counts: Counter[bool | None] = Counter()
        for row in self._trial_rows:
            seats = [seat for column, seat in row.seats.items() if column in player_columns]
            counts[scores_add_up(row.game_name, seats, row.winner_keys)] += 1
        return _SumCheck(passed=counts[True], failed=counts[False])

    def _adds_up_as_well(self, player_columns: set[LogColumn]) -> bool:
        """Whether the scores fit the rules at least as often with these columns as the players.

        That is compared with the columns that we now take for the players. If so, the scores cannot
        show which set is right, and the user is asked.
        """
        check = self._check_sums(player_columns)
        current = self._current_check
        return check.failed <= current.failed and check.passed >= current.passed

    def _would_fix_sums(self, *switched: LogColumn) -> bool:
        """Whether most games with impossible scores become possible if these columns are switched.

        To switch a column is to count it as a player if it is not one now, and the other way round.
        """
        player_columns = self._player_columns ^ set(switched)
        if len(player_columns) < 2:
            return False
        # A column such as "Rounds" is suspected on its own, but never in a combination.
        if len(switched) > 1 and any(column.heading_has("not_a_name") for column in switched):
            return False
        check = self._check_sums(player_columns)
        fixes_most = check.failed < self._current_check.failed / 4
        return fixes_most and check.passed > self._current_check.passed

    def _find_columns_that_spoil_sums(self) -> list[LogColumn]:
        """Return the columns that seem wrongly counted as players, or wrongly left out.

        Those are each column whose switch alone makes most impossible scores possible, or else the
        fewest that do so together.
        """
        doubtful_columns = self._doubtful_columns[:_MAX_DOUBTFUL_COLUMNS]
        single_columns = [column for column in doubtful_columns if self._would_fix_sums(column)]
        if single_columns:
            return single_columns
        for size in range(2, _MAX_COLUMNS_SWITCHED + 1):
            for columns in combinations(doubtful_columns, size):
                if self._would_fix_sums(*columns):
                    return list(columns)
        return []

    def ask_about_wrong_sums(self) -> None:
        """Ask the user about the columns that make the games' scores impossible by the rules.

        Ann, Bo, Cy, Pretzels
        5,   3,  2,  9           these scores are possible only without the pretzels
        """
        if not self._current_check.failed:
            return
        for column in self._find_columns_that_spoil_sums():
            question = _("The games do not add up. What does “{name}” really hold?")
            self._mapping.ask(column.setting_key, question.format(name=column.name))

    def ask_about_doubtful_headings(self) -> None:
        """Ask the user whether a column is a player, where the rules for scores do not settle it.

        Ann, Bo, Cups of tea, Min
        6,   4,  2,           8      tea is no name, and Min may be one
        """
        for column in self._doubtful_columns:
            if column in self._player_columns:
                is_doubtful = self._may_not_be_a_player(column)
            else:
                is_doubtful = self._may_be_a_player(column)
            if is_doubtful:
                self._mapping.ask(column.setting_key, _("Is “{name}” a player?", name=column.name))

    def _may_not_be_a_player(self, column: LogColumn) -> bool:
        """Whether a column that we took for a player's scores may be something else.

        It may if its heading is a phrase such as "Cups of tea", if it is there twice while some
        scores are impossible, or if the scores fit the rules without it.
        """
        later_words = column.player_name.split()[1:]
        if any(word.islower() for word in later_words):
            return True
        player_names = [other.player_name for other in self._player_columns]
        is_repeated = player_names.count(column.player_name) > 1
        if is_repeated and self._current_check.failed:
            return True
        return self._is_not_needed_for_sums(column)

    def _is_not_needed_for_sums(self, column: LogColumn) -> bool:
        """Whether the scores fit the rules as well without a column, so that it may be no player's.

        If so, the user is asked about it. A few games could fit by chance, so the column must have
        many scores, unless it is the only one whose heading is no known player's name.
        """
        seats = [row.seats[column] for row in self._trial_rows if column in row.seats]
        score_count = sum(seat.score is not None for seat in seats)
        known_names = self._mapping.known_names
        unknown_columns = [
            other
            for other in self._player_columns
            if names.key(other.player_name) not in known_names
        ]
        is_only_unknown = score_count > 0 and unknown_columns == [column]
        if score_count < _CONVINCING_GAME_COUNT and not is_only_unknown:
            return False
        other_players = self._player_columns - {column}
        return len(self._player_columns) > 3 and self._adds_up_as_well(other_players)

    def _may_be_a_player(self, column: LogColumn) -> bool:
        """Whether a column of numbers that we did not take for a player's may be one after all.

        If so, the user is asked. "Min" may be a name rather than minutes, and "Win" a name rather
        than a result. A heading that we do not know may be a name if it is among or beside the
        players'.
        """
        if column.type is LogColumnType.MINUTES and len(column.heading) <= _SHORT_NAME_LENGTH:
            return self._adds_up_as_well(self._player_columns | {column})
        has_digits_above_one = not set(column.sampled_cells).isdisjoint("23456789")
        if column.type is LogColumnType.RESULT and has_digits_above_one:
            return True
        indexes = [player.index for player in self._player_columns]
        is_beside_players = min(indexes) - 1 <= column.index <= max(indexes) + 1
        return is_beside_players and bool(column.heading) and column.has_unknown_heading
