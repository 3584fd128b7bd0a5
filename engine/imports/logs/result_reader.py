"""Reading who won one game of a log, and with what scores, by the log's settings.

A log may say this in several ways at once. Named winners count first, then a player's own mark,
words about the whole game, places, scores, and last what an empty cell is set to mean.
"""

from dataclasses import dataclass, field

from ...errors import IllegalMove
from ...play.games import kind_named
from ...players import names
from ...record.columns import mode_for_player_count
from ...rules.results import COMPETITIVE, COOPERATIVE
from ...text.catalogue import _
from ..entry_values import UnusableEntry, make_names_unique, require_few_players
from . import cell_text, vocabulary
from .log_mapping import LogMapping
from .log_table import GameRows, LogTable
from .seat_reader import WON_BY_MEANING, LoggedSeat, SeatReader, have_same_result
from .setting_values import (
    OTHER_OF_TWO_SETTING,
    RESULT_TYPES,
    SEAT_PREFIX,
    LogColumnType,
    ValueMeaning,
    value_key,
)
from .vocabulary import normalise

# Every column type that a game's players or result are read from.
_TYPES_READ = (
    *RESULT_TYPES,
    LogColumnType.PLAYERS,
    LogColumnType.ONE_PLAYER,
    LogColumnType.HEAD_COUNT,
    LogColumnType.SCORE,
    LogColumnType.PLACE,
    LogColumnType.NOTE,
)
# A value's setting is one of these, unless the value stands for a player or a seat.
_VALUE_MEANINGS = frozenset(ValueMeaning)


@dataclass
class LoggedResult:
    """The players of one game of a log, each with a score and a result where those are known."""

    seats: list[LoggedSeat]
    # COMPETITIVE, COOPERATIVE, or "" if too few players are known to tell.
    mode: str = ""
    # Cells that say more than was understood, to be kept in the game's note.
    remarks: list[str] = field(default_factory=list)
    # The name of the log's author, if they lost a contest whose winner is not given.
    losing_author: str = ""


@dataclass
class _ResultCells:
    """What a game's cells say under "Winner", "Loser" and "Result"."""

    named_winners: list[LoggedSeat] = field(default_factory=list)
    # For each filled cell that names nobody: True for a win, False for a loss, None for neither.
    game_results: set[bool | None] = field(default_factory=set)


def can_be_competitive(game_name: str) -> bool:
    """Whether a game is a contest when three play, even if two would play it as partners.

    If so, two players with different results are read as a contest whose other players the log left
    out.
    """
    return mode_for_player_count(game_name, 3) == COMPETITIVE


class ResultReader(SeatReader):
    """Reads the whole result of a log's games: the seats, and who won."""

    def __init__(self, table: LogTable, mapping: LogMapping) -> None:
        """Prepare to read a log's results by `mapping`, which says what columns and values mean."""
        super().__init__(table, mapping)
        self._whole_game_result_types = [
            column_type
            for column_type in RESULT_TYPES
            if table.by_type[column_type] and column_type not in self._per_seat_types
        ]
        self._indexes_affecting_result = [
            column.index for column in table.find_columns(*_TYPES_READ)
        ]
        # A pair's log repeats a few rows. Measured: its 5,000 games take 400 ms, and 490 without.
        self._results_by_cells: dict[tuple[str, ...], LoggedResult] = {}

    def result(self, rows: GameRows) -> LoggedResult:
        """Return the result of the game in these rows. Raises UnusableEntry.

        Games with the same cells share one object, so the caller must not change it.
        """
        cells = [row.cells[index] for row in rows for index in self._indexes_affecting_result]
        key = (rows[0].game_name, *cells)
        if key not in self._results_by_cells:
            self._results_by_cells[key] = self._read_result(rows)
        return self._results_by_cells[key]

    def read_numbers(self, rows: GameRows) -> dict[str, int]:
        """Return each player's number in one game, as {"ann": 4, "bo": 7}, or {} if there are none.

        The caller uses them to guess whether the log's numbers are scores or finishing places.
        """
        seats = self.seats_or_empty(rows)
        numbers = {names.key(seat.name): seat.score for seat in seats if seat.score is not None}
        if numbers or len(seats) < 3:
            return numbers
        players = [seat.name for seat in seats]
        score_cell = self._whole_game_cell(LogColumnType.SCORE, rows)
        in_one_cell = cell_text.parse_score_list(score_cell, players)
        if not in_one_cell:
            return {}
        return dict(zip(map(names.key, players), in_one_cell, strict=True))

    def find_named_winners(self, rows: GameRows, seats: list[LoggedSeat]) -> list[LoggedSeat]:
        """Return the seats named under "Winner", or else "Result". Raises UnusableEntry.

        This shows if a log names only one of two partners as the winner, which the user is asked
        about.
        """
        winners = self._find_named_seats(LogColumnType.WINNER, rows, seats)
        return winners or self._find_named_seats(LogColumnType.RESULT, rows, seats)

    def _read_result(self, rows: GameRows) -> LoggedResult:
        """Read a game's seats, give them their scores and places, and decide who won."""
        result = self._read_seats_and_mode(rows)
        self._assign_scores(self._whole_game_cell(LogColumnType.SCORE, rows), result)
        self._assign_places(self._whole_game_cell(LogColumnType.PLACE, rows), result)
        result_cells = self._apply_result_cells(rows, result)
        if self._must_be_a_contest(rows[0].game_name, result.seats, result_cells):
            result.mode = COMPETITIVE
        if result.mode == COMPETITIVE:
            self._decide_contest(rows, result, result_cells)
        else:
            won = self._decide_shared_result(rows, result.seats, result_cells)
            for seat in result.seats:
                seat.won = won
        return result

    def _whole_game_cell(self, column_type: LogColumnType, rows: GameRows) -> str:
        """Return a game's text under a column such as "Score", if it is about the whole game.

        If the log has such a cell for each player, the seats have it already, and this returns "".
        """
        if column_type in self._per_seat_types:
            return ""
        return self._table.text(column_type, *rows)

    def _read_seats_and_mode(self, rows: GameRows) -> LoggedResult:
        """Start a game's result with its seats, and whether so many compete or play as partners."""
        seats = self.seats(rows)
        player_count = len(seats)
        if not seats:
            seats, player_count = self._infer_seats(rows)
        has_equal_names = len({names.key(seat.name) for seat in seats}) < len(seats)
        if has_equal_names:
            for seat, renamed in zip(seats, make_names_unique(seats), strict=True):
                seat.name = renamed.name
        mode = mode_for_player_count(rows[0].game_name, player_count)
        if not mode and len(seats) > 1:
            # Several winners with no list of players are a tie.
            mode = COMPETITIVE
        return LoggedResult(seats, mode)

    def _infer_seats(self, rows: GameRows) -> tuple[list[LoggedSeat], int]:
        """Return the seats and the number of players of a game that has no list of players.

        The seats are its named winners and losers, and unnamed ones up to the log's head count. If
        only winners are given, the number of players is unknown, and is returned as 0.
        """
        winners = self._read_names(LogColumnType.WINNER, rows)
        losers = self._read_names(LogColumnType.LOSER, rows)
        player_count = self.count_players(rows)
        require_few_players(player_count)
        seats = [LoggedSeat(name) for name in (*winners, *losers)]
        if player_count or losers:
            player_count = max(player_count, len(seats))
        while len(seats) < max(player_count, 1):
            seats.append(LoggedSeat(""))
        return seats, player_count

    def _assign_scores(self, cell: str, result: LoggedResult) -> None:
        """Give the seats their numbers from a cell like "4-7-3", or else keep it for the note."""
        if not normalise(cell):
            return
        if result.mode == COOPERATIVE:
            self._assign_shared_score(cell, result)
            return
        if any(seat.score is not None for seat in result.seats):
            return  # Beside each player's own score, the cell is their sum.
        numbers = self._split_numbers(cell, result.seats)
        if not numbers:
            result.remarks.append(cell)
        for seat, number in numbers.items():
            if self._numbers_are_places:
                seat.place = number
            else:
                seat.score = number

    def _assign_shared_score(self, cell: str, result: LoggedResult) -> None:
        """Give all partners the score in a cell like "8" or "8-8". "9-6" is kept for the note."""
        score = cell_text.parse_score(cell)
        if score is None:
            scores = set(self._split_numbers(cell, result.seats).values())
            if len(scores) != 1:
                result.remarks.append(cell)
                return
            score = scores.pop()
        for seat in result.seats:
            seat.score = score

    def _assign_places(self, cell: str, result: LoggedResult) -> None:
        """Give the seats their places from one cell: "2;1;3", or names in finishing order."""
        if not cell or result.mode == COOPERATIVE:
            return
        finishing_order = [names.key(name) for name in cell_text.split_names(cell)]
        if sorted(finishing_order) == sorted(names.key(seat.name) for seat in result.seats):
            for seat in result.seats:
                seat.place = finishing_order.index(names.key(seat.name)) + 1
        else:
            for seat, place in self._split_numbers(cell, result.seats).items():
                seat.place = place

    def _split_numbers(self, cell: str, seats: list[LoggedSeat]) -> dict[LoggedSeat, int]:
        """Return each seat's number in "4-7-3" or "Bo 7, Ann 4, Cy 3", or {} if there are none.

        If the log lists only the other players, a number that stands alone is its author's.
        """
        author = self._find_author(seats)
        lone_number, _mark = cell_text.split_number_and_mark(cell)
        if author and lone_number is not None:
            return {author: lone_number}
        numbers = cell_text.parse_score_list(cell, [seat.name for seat in seats])
        if not numbers:
            return {}
        return dict(zip(seats, numbers, strict=True))

    def _apply_result_cells(self, rows: GameRows, result: LoggedResult) -> _ResultCells:
        """Read a game's "Winner", "Loser" and "Result" cells, and set `won` on the seats they name.

        Return the named winners, and what the other cells say of the game. A cell that is a phrase,
        or that is not understood, is also kept for the game's note.
        """
        result_cells = _ResultCells()
        for column_type in self._whole_game_result_types:
            cell = self._whole_game_cell(column_type, rows)
            named_seats = self._find_named_seats(column_type, rows, result.seats)
            if named_seats and column_type is LogColumnType.LOSER:
                for seat in named_seats:
                    seat.won = False
            elif named_seats:
                result_cells.named_winners = named_seats
            elif normalise(cell):
                result_cells.game_results.add(self._look_up_won(column_type, cell))
                is_phrase = " " in cell
                if is_phrase or not vocabulary.parse_result(normalise(cell)):
                    result.remarks.append(cell)
        for seat in result_cells.named_winners:
            seat.won = True
        return result_cells

    def _must_be_a_contest(
        self, game_name: str, seats: list[LoggedSeat], result_cells: _ResultCells
    ) -> bool:
        """Whether the players' results differ, so that the game is read as a contest.

        Two people play Two Words as partners, with one result. So if Ann won and Bo lost, there
        must have been more players, whom the log does not list.
        """
        if len(seats) < 2 or not can_be_competitive(game_name):
            return False
        has_lone_winner = len(result_cells.named_winners) == 1
        # The user has said whether, if a log names one of two as the winner, the other lost.
        other_of_two_lost = self._mapping.value(OTHER_OF_TWO_SETTING) == ValueMeaning.LOST
        if has_lone_winner and other_of_two_lost:
            return True
        return not have_same_result(seats)

    def _decide_contest(
        self, rows: GameRows, result: LoggedResult, result_cells: _ResultCells
    ) -> None:
        """Set who won and who lost a competitive game. With no sign of a winner, nothing is set."""
        seats = result.seats
        winners = result_cells.named_winners
        if not winners:
            winner_cell = normalise(self._whole_game_cell(LogColumnType.WINNER, rows))
            if vocabulary.is_in_group(winner_cell, "everyone"):
                winners = seats
        author = self._find_author(seats)
        # In a log of the author's own games, a plain "Won" or "Lost" is about the author.
        if author and author.won is None:
            authors_results = result_cells.game_results - {None}
            if len(authors_results) == 1:
                author.won = authors_results.pop()
        winners = winners or _infer_winners(seats)
        if winners:
            for seat in seats:
                seat.won = seat in winners
        elif author and _has_lost(author):
            result.losing_author = author.name

    def _decide_shared_result(
        self, rows: GameRows, seats: list[LoggedSeat], result_cells: _ResultCells
    ) -> bool | None:
        """Return whether partners won, or None if the log does not say or contradicts itself."""
        results = {seat.won for seat in seats} - {None}
        if not results:
            # Each filled "Winner", "Loser" or "Result" cell gave True, False, or None if unclear.
            results = set(result_cells.game_results)
        if not results:
            return self._infer_shared_result(rows, seats)
        # An unclear "Winner" or "Loser" gives way to a clear cell, unless "Result" is filled too.
        if len(results) > 1 and not normalise(self._whole_game_cell(LogColumnType.RESULT, rows)):
            results.discard(None)
        return results.pop() if len(results) == 1 else None

    def _infer_shared_result(self, rows: GameRows, seats: list[LoggedSeat]) -> bool | None:
        """Return whether partners won where no result is written: by their score, or by a blank."""
        game_name = rows[0].game_name
        score = max((seat.score for seat in seats if seat.score is not None), default=None)
        if score is not None:
            implied_columns = kind_named(game_name).results.columns_from_score(score)
            if "won" in implied_columns:
                return bool(implied_columns["won"])
            # Otherwise only a win is scored. But people write 0 for a loss, or note that they lost.
            if score > 0 and _is_possible_score(game_name, score, len(seats)):
                note = self._table.text(LogColumnType.NOTE, *rows)
                return None if _casts_doubt_on_a_win(note) else True
        score_cell = normalise(self._whole_game_cell(LogColumnType.SCORE, rows))
        meaning = vocabulary.parse_result_phrase(score_cell)
        if meaning:
            return WON_BY_MEANING.get(meaning)
        return self._look_up_blank_result(rows)

    def _look_up_blank_result(self, rows: GameRows) -> bool | None:
        """Return whether a game with only empty result cells was won, or None if that is unknown.

        In a log that ticks only its wins, for example, an empty cell is set to mean a loss.
        """
        if any(normalise(self._table.text(column_type, *rows)) for column_type in RESULT_TYPES):
            return None
        for column_type in RESULT_TYPES:
            won = self._look_up_won(column_type, "")
            if won is not None:
                return won
        return None

    def _find_named_seats(
        self, column_type: LogColumnType, rows: GameRows, seats: list[LoggedSeat]
    ) -> list[LoggedSeat]:
        """Return the seats that a game's "Winner", "Loser" or "Result" cell names.

        Raises UnusableEntry for a name that is not exactly one of the players. Under "Result",
        which usually holds other words, an unknown name only means that nobody is named.
        """
        listed_names = self._read_names(column_type, rows)
        if not listed_names:
            return []
        player_keys = {names.key(seat.name) for seat in seats}
        named_keys = set()
        for name in listed_names:
            matches = self._mapping.match_name(name, player_keys)
            if len(matches) != 1:
                if column_type is LogColumnType.RESULT:
                    return []
                raise UnusableEntry(_("“{name}” is not among its players.", name=name[:40]))
            has_namesake = f"{matches[0]} (2)" in player_keys
            if has_namesake:
                raise UnusableEntry(_("Two of its players are called “{name}”.", name=name[:40]))
            named_keys.add(matches[0])
        return [seat for seat in seats if names.key(seat.name) in named_keys]

    def _read_names(self, column_type: LogColumnType, rows: GameRows) -> list[str]:
        """Return the names in a game's "Winner", "Loser" or "Result" cell. Raises UnusableEntry.

        "Ann & Bo" gives both, and "H" may give whoever is under "Home". A cell that means a result,
        such as "we won", gives [].
        """
        cell = self._whole_game_cell(column_type, rows)
        if not cell:
            return []
        meaning = self._mapping.value(value_key(column_type, normalise(cell)))
        parts = (cell,) if meaning.startswith(SEAT_PREFIX) else cell_text.split_winners(cell)
        # Resolve even a cell that has a meaning, since an unknown winner must skip the game.
        resolved = [name for part in parts for name in self._resolve_name(column_type, part, rows)]
        return [] if meaning in _VALUE_MEANINGS else resolved

    def _resolve_name(
        self, column_type: LogColumnType, name: str, rows: GameRows
    ) -> tuple[str, ...]:
        """Return the players whom a name under "Winner", "Loser" or "Result" stands for.

        A player's name stands for itself. Any other text has a meaning in the log's settings:
        nobody ("we won"), a corrected spelling (Bo for "Bob"), or whoever is in a column ("H" for
        "Home"). Raises UnusableEntry for an unknown winner or loser whom the user has not yet
        explained.
        """
        setting = self._mapping.settings.get(value_key(column_type, normalise(name)))
        if not setting:
            return (name,)
        if setting.value in _VALUE_MEANINGS:
            if setting.is_unresolved and column_type is not LogColumnType.RESULT:
                raise UnusableEntry(_("“{name}” is not among its players.", name=name[:40]))
            return ()
        for column in self._table.by_type[LogColumnType.PLAYERS]:
            if setting.value == SEAT_PREFIX + column.name:
                seated_names = cell_text.split_names(rows[0].cells[column.index])
                if not seated_names:
                    refusal = _("Its result points to “{column}”, which is empty.")
                    raise UnusableEntry(refusal.format(column=column.name))
                return seated_names
        return (setting.value,)


def _infer_winners(seats: list[LoggedSeat]) -> list[LoggedSeat]:
    """Return the winners of a contest that names none, or [] if nothing shows who they are.

    They are those marked as winners, else those placed first, else those with the highest score,
    else the only player who has not lost.
    """
    marked = [seat for seat in seats if seat.won]
    if marked:
        return marked
    placed_first = [seat for seat in seats if seat.place == 1]
    if placed_first:
        return placed_first
    scores = [seat.score for seat in seats if seat.score is not None]
    if len(scores) == len(seats):
        return [seat for seat in seats if seat.score == max(scores)]
    undefeated = [seat for seat in seats if seat.won is not False]
    return undefeated if len(undefeated) == 1 else []


def _has_lost(seat: LoggedSeat) -> bool:
    """Whether a seat is marked as a loss, or has a place below the first.

    If that seat is the log's author's, their loss is stored although the winner is unknown.
    """
    return seat.won is False or (seat.place or 0) > 1


def _is_possible_score(game_name: str, score: int, player_count: int) -> bool:
    """Whether a game's rules allow this score with so many players.

    Where a log gives a score but no result, only a possible score is taken to imply a win.
    """
    try:
        kind_named(game_name).results.check_score(score, player_count)
    except IllegalMove:
        return False
    return True


def _casts_doubt_on_a_win(note: str) -> bool:
    """Whether a game's note states another result than a win, or has a word such as "lost".

    In Duet only a win is scored, so a log's score with no result is read as a win. With such a
    note, the result is left unknown instead.
    """
    text = normalise(note)
    meaning = vocabulary.parse_result_phrase(text)
    if meaning:
        return meaning is not ValueMeaning.WON
    return not vocabulary.RESULT_WORDS["lost"].isdisjoint(vocabulary.split_words(text))
