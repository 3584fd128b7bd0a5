"""Reading who sat at one game of a log, with the score, place or mark that stands by each name.

This only follows the log's settings. It is also used to try settings out, before they are proposed.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...play.games import kind_named
from ...players import names
from ...record.columns import mode_for_player_count
from ...record.result_rows import Seat
from ...rules.results import COOPERATIVE
from ...text.catalogue import _
from ..entry_values import UnusableEntry, require_few_players
from . import cell_text, log_author, vocabulary
from .log_mapping import LogMapping
from .log_table import GameRows, LogColumn, LogRow, LogTable
from .setting_values import (
    GROUPING_SETTING,
    NUMBERS_SETTING,
    PER_SEAT_TYPES,
    Grouping,
    LogColumnType,
    NumberMeaning,
    ValueMeaning,
    value_key,
)
from .vocabulary import normalise

# A seat's `won` for each meaning that decides it.
WON_BY_MEANING: dict[str, bool] = {ValueMeaning.WON: True, ValueMeaning.LOST: False}
# A dash under a player's name is normally blank. A log has this setting only if it is a mark.
DASH_SETTING = value_key(LogColumnType.ONE_PLAYER, "-")
# The "2" or "2 guests" in "Ann + 2 guests".
_GUESTS = re.compile(r"(?i)(\d)( guests?| гост[ья]| гостей)?")

# For each column of players, such as "Player 2", that seat's score, result and place columns.
_SeatColumns = dict[LogColumn, dict[LogColumnType, LogColumn]]


@dataclass(eq=False)
class LoggedSeat(Seat):
    """A seat as a log gives it, which may have a finishing place instead of a score."""

    place: int | None = None

    # Seats are compared by identity: two guests with no name and no score are still two players.
    __eq__ = object.__eq__
    __hash__ = object.__hash__


class SeatReader:
    """Reads the seats of a log's games, by the settings that the log has so far."""

    def __init__(self, table: LogTable, mapping: LogMapping) -> None:
        """Prepare to read a log's seats by `mapping`, which says what columns and values mean."""
        self._table = table
        self._mapping = mapping
        self._numbers_are_places = mapping.value(NUMBERS_SETTING) == NumberMeaning.PLACES
        self._numbers_are_marks = mapping.value(NUMBERS_SETTING) == NumberMeaning.MARKS
        self._spaces_split_names = mapping.value(GROUPING_SETTING) == Grouping.SPACES
        self._seat_columns = _find_seat_columns(table, mapping.has_row_per_player)
        self._author = log_author.author_name(mapping)
        # The column types whose cells are about one player here, and not about the whole game.
        self._per_seat_types = {
            column_type for columns in self._seat_columns.values() for column_type in columns
        }

    def seats(self, rows: GameRows) -> list[LoggedSeat]:
        """Return the seats of the game in these rows of a log. Raises UnusableEntry.

        The players are those in the columns that list names, or else those with a filled column of
        their own, or else those in a score such as "Ann 7, Bo 5".

        If the log leaves out whoever writes it, that author gets the first seat.
        """
        seats = [seat for row in rows for seat in self._read_listed_seats(row)]
        for column in self._table.by_type[LogColumnType.ONE_PLAYER]:
            seat = self.parse_player_cell(column.player_name, rows[0].cells[column.index])
            if seat:
                self._fill_in_or_add_seat(seat, seats)
        if not seats:
            score_cell = self._table.text(LogColumnType.SCORE, *rows)
            scored_names = cell_text.split_scored_names(score_cell)
            seats = [LoggedSeat(name, score) for name, score in scored_names]
        if self._author and not self._find_author(seats):
            seats.insert(0, LoggedSeat(self._author))
        require_few_players(len(seats))
        return seats

    def seats_or_empty(self, rows: GameRows) -> list[LoggedSeat]:
        """Return a game's seats, or an empty list if they cannot be read.

        This is for guessing a log's layout. The faulty game is reported later, when it is added.
        """
        try:
            return self.seats(rows)
        except UnusableEntry:
            return []

    def count_players(self, rows: GameRows) -> int:
        """Return how many players a game names, or else the number that the log gives, or 0.

        The number decides whether the game is cooperative or a contest. It may stand under
        "Players", in place of their names.
        """
        seats = self.seats_or_empty(rows)
        if seats:
            return len(seats)
        for column_type in (LogColumnType.HEAD_COUNT, LogColumnType.PLAYERS):
            count = cell_text.parse_score(self._table.text(column_type, rows[0]))
            if count:
                return count
        return 0

    def split_number_and_mark(self, cell: str) -> tuple[int | None, str]:
        """Split a player's cell into a number and a mark, a sign of the result: "7 W" is (7, "w").

        In a log that uses 1, 0 or "-" for won and lost, those are returned as marks too.
        """
        number, mark = cell_text.split_number_and_mark(cell)
        if cell == "-" and self._mapping.value(DASH_SETTING):
            return None, cell
        if self._numbers_are_marks and number is not None:
            return None, str(number)
        return number, mark

    def parse_player_cell(self, name: str, cell: str) -> LoggedSeat | None:
        """Return a player's seat from a cell like "7", "2nd" or "W", or None if they were away."""
        number, mark = self.split_number_and_mark(cell)
        if number is None and not mark:
            return None
        won = None
        if mark:
            meaning = self._mapping.value(value_key(LogColumnType.ONE_PLAYER, mark))
            if meaning == ValueMeaning.ABSENT:
                return None
            won = self._look_up_won(LogColumnType.ONE_PLAYER, mark)
        if self._numbers_are_places:
            return LoggedSeat(name, won=won, place=number)
        return LoggedSeat(name, number, won)

    def _look_up_won(self, column_type: LogColumnType, text: str) -> bool | None:
        """Return True if a text such as "W" means a win in this log, False if a loss, or else None.

        Raises UnusableEntry if it means that the game was not finished.
        """
        # A player's mark is normalised already, and may be a dash that `normalise` would drop.
        value = text if column_type is LogColumnType.ONE_PLAYER else normalise(text)
        meaning = self._mapping.value(value_key(column_type, value))
        if meaning == ValueMeaning.UNFINISHED:
            raise UnusableEntry(_("It is marked as unfinished: “{value}”.", value=text[:40]))
        return WON_BY_MEANING.get(meaning)

    def _find_author(self, seats: list[LoggedSeat]) -> LoggedSeat | None:
        """Return the seat of whoever writes the log, or None.

        Only a log that lists the other players, under "Played with" or the like, has a known
        author.
        """
        if not self._author:
            return None
        seats_by_name = {names.key(seat.name): seat for seat in seats}
        name_keys = self._mapping.match_name(self._author, seats_by_name)
        return seats_by_name[name_keys[0]] if name_keys else None

    def _fill_in_or_add_seat(self, from_column: LoggedSeat, seats: list[LoggedSeat]) -> None:
        """Fill in a player's seat from the column that has their name, or add them to the seats.

        They are not added if another column lists the players, since that list says who played.
        """
        for seat in seats:
            if names.key(seat.name) == names.key(from_column.name):
                if seat.score is None:
                    seat.score = from_column.score
                seat.won = seat.won or from_column.won
                seat.place = seat.place or from_column.place
                return
        if not self._seat_columns:
            seats.append(from_column)

    def _read_listed_seats(self, row: LogRow) -> Iterator[LoggedSeat]:
        """Yield a seat for each name in a row's columns of players, and two for "2 guests"."""
        for column, detail_columns in self._seat_columns.items():
            cell = row.cells[column.index]
            scored_names = cell_text.split_scored_names(cell)
            if scored_names:
                yield from (LoggedSeat(name, score) for name, score in scored_names)
                continue
            details = {
                column_type: row.cells[detail_column.index]
                for column_type, detail_column in detail_columns.items()
            }
            listed_names = cell.split() if self._spaces_split_names else cell_text.split_names(cell)
            if not listed_names and cell_text.parse_score(details.get(LogColumnType.SCORE, "")):
                refusal = _("It has a score, but no name under “{column}”.", column=column.name)
                raise UnusableEntry(refusal)
            if cell.isdecimal():  # The cell only counts the players.
                continue
            for name in listed_names:
                guests = _GUESTS.fullmatch(name)
                if guests:
                    yield from (LoggedSeat("") for _guest in range(int(guests[1])))
                else:
                    yield self._make_seat(name, details, row)

    def _make_seat(self, name: str, details: dict[LogColumnType, str], row: LogRow) -> LoggedSeat:
        """Return a listed player's seat. `details` are the seat's score, result and place cells."""
        if not details:
            return LoggedSeat(name)
        score_cell = details.get(LogColumnType.SCORE, "")
        seat = self.parse_player_cell(name, score_cell) or LoggedSeat(name)
        if not seat.place:
            place_cell = details.get(LogColumnType.PLACE, "")
            seat.place, _mark = cell_text.split_number_and_mark(place_cell)
        # "Winner" may hold a mark such as "yes" beside each player, as "Result" does.
        if details.get(LogColumnType.RESULT):
            column_type = LogColumnType.RESULT
            mark = details[LogColumnType.RESULT]
        else:
            column_type = LogColumnType.WINNER
            mark = self._table.text(LogColumnType.WINNER, row)
        if mark:
            seat.won = self._look_up_won(column_type, mark) if normalise(mark) else None
        return seat


def _find_seat_columns(table: LogTable, has_row_per_player: bool) -> _SeatColumns:
    """Find, for each column of players, the columns of that seat's score, result and place.

    "Score 2" belongs to "Player 2". Without numbers, the columns are paired from left to right, if
    each row is one player or if there is one such column for each seat.
    """
    player_columns = table.by_type[LogColumnType.PLAYERS]
    seat_columns: _SeatColumns = {column: {} for column in player_columns}
    for column_type in PER_SEAT_TYPES:
        details = table.by_type[column_type]
        by_seat = {vocabulary.parse_heading(column.heading).seat: column for column in details}
        has_one_for_each_seat = len(player_columns) > 1 and len(details) == len(player_columns)
        for position, column in enumerate(player_columns):
            seat = vocabulary.parse_heading(column.heading).seat
            if seat and seat in by_seat:
                seat_columns[column][column_type] = by_seat[seat]
            elif (has_row_per_player or has_one_for_each_seat) and position < len(details):
                seat_columns[column][column_type] = details[position]
    return seat_columns


def have_same_result(seats: list[LoggedSeat]) -> bool:
    """Whether the seats could be partners: no two have different scores, results or places.

    If they differ, the game is a contest, or else the log was misread.
    """
    scores = {seat.score for seat in seats}
    results = {seat.won for seat in seats}
    places = {seat.place for seat in seats}
    return all(len(values - {None}) < 2 for values in (scores, results, places))


def scores_add_up(
    game_name: str, seats: list[LoggedSeat], winner_keys: Collection[str] = ()
) -> bool | None:
    """Whether the seats' scores fit the game's rules, or None if there are too few to check.

    Partners must share their result, and a contest's winners must have the highest score. This is
    for comparing ways to read a log, so it is looser than `result_check`.
    """
    if len(seats) < 2:
        return None
    if mode_for_player_count(game_name, len(seats)) == COOPERATIVE:
        return have_same_result(seats)
    scores = [seat.score for seat in seats if seat.score is not None]
    if len(scores) < len(seats):
        return None
    winning_scores = {
        seat.score for seat in seats if seat.won or names.key(seat.name) in winner_keys
    }
    return kind_named(game_name).results.could_be_scores(scores) and winning_scores <= {max(scores)}


def could_be_a_game(game_name: str, seats: list[LoggedSeat]) -> bool:
    """Whether the seats could be one whole game: two or more, with no scores against the rules.

    In a log with a row for each player, this shows where games end, and if one has lost a row.
    """
    return len(seats) > 1 and scores_add_up(game_name, seats) is not False
