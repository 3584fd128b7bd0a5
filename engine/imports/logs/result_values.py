"""Guessing what the values mean under "Result", "Winner" and "Loser".

A player's name needs no explaining. Every other value becomes a setting:

    Left, Right, Winner
    Ann,  Bo,    us       a win
    Ann,  Bo,    R        whoever is under Right
    Ann,  Bo,    Bob      not understood, so the game is skipped, and Bo is offered
"""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from ...players import names
from ...record.columns import mode_for_player_count
from ...rules.results import COOPERATIVE
from ...sheets.csv_sheet import label
from ...text.catalogue import _
from ..entry_values import UnusableEntry
from . import cell_text, log_author, vocabulary
from .log_mapping import LogMapping, LogSetting
from .log_table import GameRows, LogColumn, LogRow, LogTable
from .result_reader import ResultReader, can_be_competitive
from .seat_reader import SeatReader, have_same_result
from .setting_values import (
    GROUPING_SETTING,
    OTHER_OF_TWO_SETTING,
    RESULT_TYPES,
    SEAT_PREFIX,
    Grouping,
    LogColumnType,
    ValueMeaning,
    as_options,
    value_key,
)
from .vocabulary import is_in_group, normalise

# Only so many different values in a column get a setting.
MAX_DISTINCT_VALUES = 200
_MAX_NAMES_OFFERED = 30
# A column's values are taken for seats only if so many point to a seat for each one that does not.
_SEAT_VALUES_PER_STRAY = 4
_GAME_MEANINGS = (
    ValueMeaning.WON,
    ValueMeaning.LOST,
    ValueMeaning.UNKNOWN,
    ValueMeaning.UNFINISHED,
)


def propose_result_values(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
    """Guess what each value under "Result", "Winner" and "Loser" means, unless it names players.

    For example, "us" is a win. Each guess goes into `mapping`, where the user can change it.
    """
    if not table.find_columns(*RESULT_TYPES):
        return
    players = _collect_players(table, mapping, rows)
    for column_type in RESULT_TYPES:
        if table.by_type[column_type]:
            _ValueProposer(table, mapping, column_type, players).propose_values(rows)


def _collect_players(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> dict[str, str]:
    """Return everyone who plays in these rows of a log, by normalised name: {"ann": "Ann"}."""
    reader = SeatReader(table, mapping)
    columns = table.find_columns(
        LogColumnType.PLAYERS, LogColumnType.ONE_PLAYER, LogColumnType.SCORE
    )
    distinct_rows = {tuple(row.cells[column.index] for column in columns): row for row in rows}
    players = {seat.name for row in distinct_rows.values() for seat in reader.seats_or_empty([row])}
    # The grouping is not a setting yet, so the reader has not split names at spaces.
    if mapping.answers.get(GROUPING_SETTING) == Grouping.SPACES:
        players = {word for name in players for word in name.split()}
    return {names.key(name): name for name in sorted(players)}


class _ValueProposer:
    """Proposes a meaning for each value in the columns of one type, such as "Winner"."""

    def __init__(
        self,
        table: LogTable,
        mapping: LogMapping,
        column_type: LogColumnType,
        players: dict[str, str],
    ) -> None:
        """Collect the values in the columns of `column_type`, such as "Winner".

        `players` are all the log's players, as {"ann": "Ann"}. The guesses go into `mapping`.
        """
        self._mapping = mapping
        self._column_type = column_type
        self._players = players
        self._columns = table.by_type[column_type]
        # Other games' rows count here too, since they show how the author uses a sign.
        texts = {row.cells[column.index] for column in self._columns for row in table.rows}
        self._all_values = set(map(normalise, texts))
        # The columns of players that a value such as "H" may point to.
        self._seat_columns = []
        if len(table.by_type[LogColumnType.PLAYERS]) > 1 and len(self._columns) == 1:
            self._seat_columns = table.by_type[LogColumnType.PLAYERS]

    def propose_values(self, rows: list[LogRow]) -> None:
        """Guess a meaning for each common value, such as "us" or "H", that names no player."""
        counts = Counter(row.cells[column.index] for column in self._columns for row in rows)
        unexplained = {
            cell: count
            for cell, count in counts.most_common(MAX_DISTINCT_VALUES)
            if not self._names_only_players(cell)
        }
        seat_columns = self._match_values_to_seats(unexplained)
        for cell in unexplained:
            if cell in seat_columns:
                self._add_setting(cell, SEAT_PREFIX + seat_columns[cell].name)
            else:
                self._propose_value(cell)

    def _find_unknown_names(self, cell: str) -> list[str]:
        """Return the names in a cell that are not those of the log's players."""
        listed_names = cell_text.split_winners(cell)
        return [name for name in listed_names if not self._mapping.match_name(name, self._players)]

    def _names_only_players(self, cell: str) -> bool:
        """Whether a cell names at least one of the log's players, and nobody else.

        Such a cell under "Winner" is read as it stands. Any other needs a guess at what it means.
        """
        return bool(cell_text.split_winners(cell)) and not self._find_unknown_names(cell)

    def _match_values_to_seats(self, counts: dict[str, int]) -> dict[str, LogColumn]:
        """Return the column of players that each winner's value points to, as "H" points to "Home".

        Whoever is in that column is then guessed to be meant. `counts` says how often each value
        occurs. Returns {} unless nearly all point to a column, or if they read as results: with
        players under "Left" and "Right", an L is still a loss if the only other value is W, or
        there is none.
        """
        matches = {}
        stray_count = 0
        for cell, count in counts.items():
            value = normalise(cell)
            if not value or is_in_group(value, "unknown", "tie"):
                continue
            columns = [
                column
                for position, column in enumerate(self._seat_columns, 1)
                if _points_to_seat(cell, column, position)
            ]
            if len(columns) == 1:
                matches[cell] = columns[0]
            elif vocabulary.parse_result(value):
                return {}
            else:
                stray_count += count
        are_all_results = all(vocabulary.parse_result(normalise(cell)) for cell in matches)
        match_count = sum(counts[cell] for cell in matches)
        if are_all_results or match_count < _SEAT_VALUES_PER_STRAY * stray_count:
            return {}
        return matches

    def _propose_value(self, cell: str) -> None:
        """Guess what one value in a result column means: a result, the log's author, or nothing."""
        value = normalise(cell)
        meaning = guess_meaning(value, self._all_values)
        # Under "Loser", a tick or "us" means a loss. A word such as "lost" means what it says.
        is_reversed = self._column_type is LogColumnType.LOSER
        if meaning and is_reversed and not vocabulary.parse_result_phrase(value):
            meaning = vocabulary.OPPOSITE[meaning]
        if meaning:
            self._add_setting(cell, meaning)
        elif not value or is_in_group(value, "unknown", "tie", "ambiguous_crosses"):
            self._add_setting(cell, ValueMeaning.UNKNOWN)
        elif self._means_author(cell):
            self._propose_name(cell)
        elif self._column_type is LogColumnType.RESULT:
            self._add_setting(cell, ValueMeaning.UNKNOWN).warn_of_no_result()
        elif self._players:  # With no list of players, any word may be a winner's name.
            for name in self._find_unknown_names(cell):
                self._propose_name(name)

    def _means_author(self, text: str) -> bool:
        """Whether a text is a word such as "me", in a log whose author has been named.

        If so, the text is guessed to stand for that author, as under "Winner".
        """
        return bool(log_author.author_name(self._mapping)) and is_in_group(normalise(text), "me")

    def _propose_name(self, name: str) -> None:
        """Offer a list from which to choose who is meant by a winner or loser that is no player.

        The winner "Bob" may be the player Bo, so the most similar names are offered first. "Me" is
        guessed to be the log's author. The games of any other name are skipped until the user
        chooses.
        """
        nearest_keys = get_close_matches(
            names.key(name), self._players, n=_MAX_NAMES_OFFERED, cutoff=0
        )
        nearest_players = [self._players[name_key] for name_key in nearest_keys]
        if self._means_author(name):
            author = log_author.author_name(self._mapping)
            self._add_setting(name, author, offered_players=[author, *nearest_players])
            return
        setting = self._add_setting(name, ValueMeaning.UNKNOWN, offered_players=nearest_players)
        warning = _("{value} is not one of the players, so those games are skipped.")
        setting.warning = warning.format(value=setting.label)

    def _add_setting(
        self, text: str, proposal: str, offered_players: Sequence[str] = ()
    ) -> LogSetting:
        """Add and return the drop-down list for the user to say what a result's text means.

        It offers `offered_players`, whoever is in a column such as "Home", and results such as a
        win. `proposal` is our guess.
        """
        column_name = self._columns[0].name
        options = {name: name for name in offered_players}
        if normalise(text):
            setting_label = _("“{value}” under “{column}”", value=text[:60], column=column_name)
            for seat_column in self._seat_columns:
                seat_label = _("Whoever is under “{column}”", column=seat_column.name)
                options[SEAT_PREFIX + seat_column.name] = seat_label
        else:
            setting_label = _("Nothing under “{column}”", column=column_name)
        options |= as_options(*_GAME_MEANINGS)
        key = value_key(self._column_type, normalise(text))
        self._mapping.propose(key, setting_label, options, proposal)
        return self._mapping.settings[key]


def _points_to_seat(cell: str, seat_column: LogColumn, position: int) -> bool:
    """Whether a winner's cell points to a column of players, by its heading, initial or number.

    "Home" and "H" point to "Home". "2" and "P2" point to "Player 2". `position` counts the columns
    of players from 1, and is the number of one whose heading has none.
    """
    heading = label(seat_column.heading)
    initial = heading[:1]
    seat_number = vocabulary.parse_heading(seat_column.heading).seat or str(position)
    number = cell_text.parse_score(cell)
    value = label(cell) if number is None else str(number)
    return bool(value) and value in (heading, initial, seat_number, initial + seat_number)


def guess_meaning(value: str, all_values: set[str]) -> ValueMeaning | None:
    """Return what a normalised value says of a result, or None.

    A blank and an X have no meaning by themselves, so the column's other values decide.
    """
    if not value:
        return _guess_meaning_of_blank(all_values - {value})
    if is_in_group(value, "ambiguous_crosses"):
        return _guess_meaning_of_cross(all_values - {value})
    return vocabulary.parse_result(value)


def _guess_meaning_of_blank(other_values: set[str]) -> ValueMeaning | None:
    """Take an empty cell for a loss, if the column otherwise holds only ticks or only X's."""
    has_only_ticks = all(is_in_group(value, "ticks") for value in other_values)
    has_only_crosses = all(is_in_group(value, "ambiguous_crosses") for value in other_values)
    if other_values and (has_only_ticks or has_only_crosses):
        return ValueMeaning.LOST
    return None


def _guess_meaning_of_cross(other_values: set[str]) -> ValueMeaning | None:
    """Take an X for a loss beside signs of a win, and for a win beside losses or empty cells."""
    other_meanings = set(map(vocabulary.parse_result, other_values))
    if ValueMeaning.WON in other_meanings:
        return ValueMeaning.LOST
    if "" in other_values or ValueMeaning.LOST in other_meanings:
        return ValueMeaning.WON
    return None


def propose_blank_winner(table: LogTable, mapping: LogMapping, games: list[GameRows]) -> None:
    """Take an empty "Winner", or an X there, for a loss if other cooperative games name winners.

    Many logs never fill in a cooperative game's winner, and there a blank says nothing.
    """
    blanks = ("", *vocabulary.RESULT_WORDS["ambiguous_crosses"])
    blank_keys = [value_key(LogColumnType.WINNER, blank) for blank in blanks]
    settings = [mapping.settings[key] for key in blank_keys if key in mapping.settings]
    if settings and _names_cooperative_winners(table, mapping, games):
        for setting in settings:
            if not setting.is_answered:
                setting.value = ValueMeaning.LOST


def _names_cooperative_winners(table: LogTable, mapping: LogMapping, games: list[GameRows]) -> bool:
    """Whether the log gives a winner for any cooperative game, be it one of ours or another.

    If it does, an empty "Winner" in another such game means a loss.
    """
    reader = SeatReader(table, mapping)
    for rows in games:
        if not any(_has_winner(table, row) for row in rows):
            continue
        if mode_for_player_count(rows[0].game_name, reader.count_players(rows)) == COOPERATIVE:
            return True
    return any(_has_winner(table, row) and _seems_cooperative(table, row) for row in table.rows)


def _has_winner(table: LogTable, row: LogRow) -> bool:
    """Whether a row's "Winner" holds a name or a word for a win, rather than a blank or a loss.

    A log that fills in the winner of some cooperative games is taken to mean a loss by a blank.
    """
    value = normalise(table.text(LogColumnType.WINNER, row))
    if row.broken_cells or not value or is_in_group(value, "unknown", "ambiguous_crosses", "tie"):
        return False
    # A name is no word for a result, and gives None.
    return vocabulary.parse_result(value) in (None, ValueMeaning.WON)


def _seems_cooperative(table: LogTable, row: LogRow) -> bool:
    """Whether a row, even one of another game than ours, seems to be of a cooperative game.

    The signs are a column such as "Co-op", a title such as Pandemic, or the winner "us". If such
    rows name winners, the log is taken to mean a loss by an empty "Winner".
    """
    flag = table.text(LogColumnType.COOPERATIVE, row)
    if flag:
        return vocabulary.is_yes(flag)
    if vocabulary.is_cooperative_title(table.text(LogColumnType.GAME, row)):
        return True
    is_other_game = not row.game_name
    winner = normalise(table.text(LogColumnType.WINNER, row))
    return is_other_game and is_in_group(winner, "everyone")


def ask_about_lone_winners(table: LogTable, mapping: LogMapping, games: list[GameRows]) -> None:
    """Ask what became of the other player, where only one of two is named as the winner.

        Player 1, Player 2, Winner
        Ann,      Bo,       Bo

    In a game that two play as partners, either Ann won too, or the log leaves out other players.
    """
    has_winners = table.find_columns(LogColumnType.WINNER, LogColumnType.RESULT)
    if not has_winners or log_author.is_waiting_for_author(mapping):
        return
    reader = ResultReader(table, mapping)
    for rows in games:
        game_name = rows[0].game_name
        are_two_partners = mode_for_player_count(game_name, 2) == COOPERATIVE
        if are_two_partners and can_be_competitive(game_name) and _has_lone_winner(reader, rows):
            mapping.propose(
                OTHER_OF_TWO_SETTING,
                _("If only one of two is named as the winner, what did the other get?"),
                as_options(ValueMeaning.WON, ValueMeaning.LOST),
                proposal=ValueMeaning.WON,
            )
            question = _("{where}: two players win together, but only one is named.")
            mapping.ask(OTHER_OF_TWO_SETTING, question.format(where=rows[0].where))
            return


def _has_lone_winner(reader: ResultReader, rows: GameRows) -> bool:
    """Whether a game has two players with no differing scores or results, but names one winner.

    Two partners win together, so the user is then asked whether the other won too.
    """
    try:
        seats = reader.seats(rows)
        if len(seats) != 2 or not have_same_result(seats):
            return False
        return len(reader.find_named_winners(rows, seats)) == 1
    except UnusableEntry:
        return False
