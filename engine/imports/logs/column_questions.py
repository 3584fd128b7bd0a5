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
_MAX_SUSPECTS = 12
_MAX_COLUMNS_SWITCHED = 3
# Leaving out a real player spoils a game's sum about half of the time. So if this many games add up
# without a column, that is hardly chance.
_CONVINCING_GAME_COUNT = 8
# A heading such as Min may be a player's name, or mean minutes.
_SHORT_NAME_LENGTH = 3


def ask_about_columns(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
    """Ask about each column whose type is doubtful, with the checks that suit the log's layout."""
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
    """Return the players' columns that are headed by a known player, or by a winner in the log."""
    certain_keys = {*known_names, *table.collect_name_keys(LogColumnType.WINNER)}
    player_columns = table.by_type[LogColumnType.ONE_PLAYER]
    return [column for column in player_columns if names.key(column.player_name) in certain_keys]


def _ask_about_second_score_column(table: LogTable, mapping: LogMapping) -> None:
    """Ask about a left-out column that is also headed as a score, as "Points" is beside "Pile"."""
    for column in table.by_type[LogColumnType.LEFT_OUT]:
        is_headed_as_score = column.type_by_heading is LogColumnType.SCORE
        if column.sample and is_headed_as_score and not vocabulary.is_total(column.heading):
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
    """Whether a row's cell in this column names somebody who is among that row's players."""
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
        self._table = table
        self._mapping = mapping
        self._players = set(table.by_type[LogColumnType.ONE_PLAYER])
        certain = find_certain_players(table, mapping.known_names)
        self._suspects = [
            column for column in table.columns if column not in certain and self._is_suspect(column)
        ]
        self._trial_rows = self._read_trial_rows(sample_evenly(rows, _SAMPLE_SIZE))
        self._current_sums = self._check_sums(self._players)

    def _is_suspect(self, column: LogColumn) -> bool:
        """Whether a column might wrongly be a player, or wrongly not be one."""
        if column.setting_key in self._mapping.answers or column.type in GAME_AND_DATE_TYPES:
            return False
        if column in self._players:
            return True
        has_numbers = any(map(cell_text.is_number, column.sample))
        return has_numbers and not column_types.holds_ratios(column)

    def _read_trial_rows(self, rows: list[LogRow]) -> list[_TrialRow]:
        """Read a seat from each player's and each suspect's cell. Unfinished games are dropped."""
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
        """Return the seat that each player's or suspect's column would give in this row."""
        seats = {}
        for column in {*self._players, *self._suspects}:
            seat = reader.parse_player_cell(column.player_name, row.cells[column.index])
            if seat:
                seats[column] = seat
        return seats

    def _check_sums(self, players: set[LogColumn]) -> _SumCheck:
        """Count the sampled games that do and do not add up, with these columns as the players."""
        counts: Counter[bool | None] = Counter()
        for row in self._trial_rows:
            seats = [seat for column, seat in row.seats.items() if column in players]
            counts[scores_add_up(row.game_name, seats, row.winner_keys)] += 1
        return _SumCheck(passed=counts[True], failed=counts[False])

    def _adds_up_as_well(self, players: set[LogColumn]) -> bool:
        """Whether the games add up at least as well with these players as with the present ones."""
        sums = self._check_sums(players)
        return sums.failed <= self._current_sums.failed and sums.passed >= self._current_sums.passed

    def _would_fix_sums(self, *switched: LogColumn) -> bool:
        """Whether most failing games add up once these columns become players, or stop being so."""
        players = self._players ^ set(switched)
        if len(players) < 2:
            return False
        # A column such as "Rounds" is suspected on its own, but never in a combination.
        if len(switched) > 1 and any(column.heading_has("not_a_name") for column in switched):
            return False
        sums = self._check_sums(players)
        fixes_most = sums.failed < self._current_sums.failed / 4
        return fixes_most and sums.passed > self._current_sums.passed

    def _find_columns_that_spoil_sums(self) -> list[LogColumn]:
        """Return each column that alone would fix the sums, or else the fewest that do together."""
        suspects = self._suspects[:_MAX_SUSPECTS]
        single_columns = [column for column in suspects if self._would_fix_sums(column)]
        if single_columns:
            return single_columns
        for size in range(2, _MAX_COLUMNS_SWITCHED + 1):
            for columns in combinations(suspects, size):
                if self._would_fix_sums(*columns):
                    return list(columns)
        return []

    def ask_about_wrong_sums(self) -> None:
        """Ask about the columns that keep the games from adding up.

        Ann, Bo, Cy, Pretzels
        5,   3,  2,  9           these scores are possible only without the pretzels
        """
        if not self._current_sums.failed:
            return
        for column in self._find_columns_that_spoil_sums():
            question = _("The games do not add up. What does “{name}” really hold?")
            self._mapping.ask(column.setting_key, question.format(name=column.name))

    def ask_about_doubtful_headings(self) -> None:
        """Ask whether a column is a player, where the sums do not settle it.

        Ann, Bo, Cups of tea, Min
        6,   4,  2,           8      tea is no name, and Min may be one
        """
        for column in self._suspects:
            if column in self._players:
                is_doubtful = self._may_not_be_a_player(column)
            else:
                is_doubtful = self._may_be_a_player(column)
            if is_doubtful:
                self._mapping.ask(column.setting_key, _("Is “{name}” a player?", name=column.name))

    def _may_not_be_a_player(self, column: LogColumn) -> bool:
        """Whether a player's column is doubtful: headed by a phrase, repeated, or not needed."""
        later_words = column.player_name.split()[1:]
        if any(word.islower() for word in later_words):
            return True
        is_repeated = sum(other.player_name == column.player_name for other in self._players) > 1
        if is_repeated and self._current_sums.failed:
            return True
        return self._is_not_needed_for_sums(column)

    def _is_not_needed_for_sums(self, column: LogColumn) -> bool:
        """Whether the games add up as well without a player's column, and hardly by chance.

        That takes many games, unless the column is the only one not headed by a known player.
        """
        seats = [row.seats[column] for row in self._trial_rows if column in row.seats]
        score_count = sum(seat.score is not None for seat in seats)
        known_names = self._mapping.known_names
        unknown = [
            other for other in self._players if names.key(other.player_name) not in known_names
        ]
        is_only_unknown = score_count > 0 and unknown == [column]
        if score_count < _CONVINCING_GAME_COUNT and not is_only_unknown:
            return False
        return len(self._players) > 3 and self._adds_up_as_well(self._players - {column})

    def _may_be_a_player(self, column: LogColumn) -> bool:
        """Whether another column of numbers may be a player after all.

        Min and Win are names too. So may any unknown heading be, among or beside the players'.
        """
        if column.type is LogColumnType.MINUTES and len(column.heading) <= _SHORT_NAME_LENGTH:
            return self._adds_up_as_well(self._players | {column})
        has_digits_above_one = not set(column.sample).isdisjoint("23456789")
        if column.type is LogColumnType.RESULT and has_digits_above_one:
            return True
        indexes = [player.index for player in self._players]
        is_beside_players = min(indexes) - 1 <= column.index <= max(indexes) + 1
        return is_beside_players and bool(column.heading) and column.has_unknown_heading
