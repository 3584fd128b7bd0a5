"""Questions about single columns, whose misreading may leave most games looking sound."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from ...players import names
from ...text.catalogue import _
from ..reading import Skip
from . import cell_text, roles, words
from .mapping import LogMapping, Role
from .seats import Player, SeatReader, adds_up, has_row_per_player
from .table import Column, Line, Table, spread

_SAMPLED = 100
_MOST_SUSPECTS = 12
_MOST_CHANGES = 3
# A player's pile is odd about half of the time, so the others' alone seldom add up this often.
_ENOUGH_GAMES = 8
# A heading such as Min may be a player's name, or mean minutes.
_SHORT_NAME = 3


def ask(table: Table, mapping: LogMapping, lines: list[Line]) -> None:
    if table.by_role[Role.ONE_PLAYER] and not table.by_role[Role.PLAYERS]:
        columns = _PlayerColumns(table, mapping, lines)
        columns.ask_about_sums()
        columns.ask_about_headings()
    if has_row_per_player(mapping):
        _ask_about_rival_scores(table, mapping)
    elif table.by_role[Role.PLAYERS]:
        _ask_about_other_seats(table, mapping, lines)
    for column in table.by_role[Role.NOTE]:
        if column.mostly(cell_text.is_verdict):  # A note gives no result, unless the user says so.
            mapping.settings[column.key].warn_of_no_result()


def sure_players(table: Table, known: Collection[str]) -> list[Column]:
    """The players' columns that are headed by a known player, or by one of the log's winners."""
    sure = {*known, *roles.names_in(table, Role.WINNER)}
    return [column for column in table.by_role[Role.ONE_PLAYER] if names.key(column.player) in sure]


def _ask_about_rival_scores(table: Table, mapping: LogMapping) -> None:
    """Ask about a second column of scores.

    Player, Pile, Points
    Ann,    8,    1         either may decide the game
    """
    for column in table.by_role[Role.LEFT_OUT]:
        is_score = words.heading(column.heading).role is Role.SCORE
        if column.sample and is_score and not words.is_total(column.heading):
            mapping.ask(column.key, _("Does “{name}” hold the results?", name=column.name))


def _ask_about_other_seats(table: Table, mapping: LogMapping, lines: list[Line]) -> None:
    """Ask about a column that names the log's players, but never one who is in that row's game.

    Player 1, Player 2, Third chair
    Ann,      Bo,       Cy
    Cy,       Ann,      Bo
    """
    seated = roles.names_in(table, Role.PLAYERS)
    for column in table.by_role[Role.LEFT_OUT]:
        if not column.mostly(lambda cell: names.key(cell) in seated):
            continue
        if not any(_repeats_a_player(table, column, line) for line in spread(lines, _SAMPLED)):
            mapping.ask(column.key, _("Does “{name}” say who played?", name=column.name))


def _repeats_a_player(table: Table, column: Column, line: Line) -> bool:
    players = cell_text.people(table.text(Role.PLAYERS, line))
    return names.key(line.cells[column.place]) in map(names.key, players)


class _SampledRow(NamedTuple):
    game: str
    # The player that each column would be.
    seats: dict[Column, Player]
    winners: set[str]


class _PlayerColumns:
    """Any column of numbers beside the players' may be a player, and any of theirs may be none."""

    def __init__(self, table: Table, mapping: LogMapping, lines: list[Line]) -> None:
        self._table = table
        self._mapping = mapping
        self._players = set(table.by_role[Role.ONE_PLAYER])
        sure = sure_players(table, mapping.known_names)
        self._suspects = [c for c in table.columns if c not in sure and self._is_suspect(c)]
        self._rows = list(self._read(spread(lines, _SAMPLED)))
        self._as_read = self._tally(self._players)

    def _is_suspect(self, column: Column) -> bool:
        if column.key in self._mapping.answers or column.role in roles.WHICH_GAME_AND_WHEN:
            return False
        has_numbers = any(map(cell_text.is_number, column.sample))
        return column in self._players or (has_numbers and not roles.holds_ratios(column))

    def _read(self, lines: list[Line]) -> Iterator[_SampledRow]:
        reader = SeatReader(self._table, self._mapping)
        for line in lines:
            with suppress(Skip):
                seats = {}
                for column in {*self._players, *self._suspects}:
                    if player := reader.player_with(column.player, line.cells[column.place]):
                        seats[column] = player
                winners = cell_text.winners(self._table.text(Role.WINNER, line))
                yield _SampledRow(line.game, seats, set(map(names.key, winners)))

    def _tally(self, players: set[Column]) -> Counter[bool | None]:
        """How many games add up, how many do not, and how many cannot be checked."""
        tally: Counter[bool | None] = Counter()
        for row in self._rows:
            seats = [seat for column, seat in row.seats.items() if column in players]
            tally[adds_up(row.game, seats, row.winners)] += 1
        return tally

    def _is_no_worse(self, players: set[Column]) -> bool:
        tally = self._tally(players)
        return tally[False] <= self._as_read[False] and tally[True] >= self._as_read[True]

    def _mends_the_games(self, changed: tuple[Column, ...]) -> bool:
        """Whether the games add up with these columns taken for players, or no longer so."""
        players = self._players ^ set(changed)
        has_no_name = any(words.has(column.heading, "no_name") for column in changed)
        if len(players) < 2 or (len(changed) > 1 and has_no_name):
            return False
        tally = self._tally(players)
        return 4 * tally[False] < self._as_read[False] and tally[True] > self._as_read[True]

    def ask_about_sums(self) -> None:
        """Ask about the fewest columns that keep the games from adding up.

        Ann, Bo, Cy, Pretzels
        5,   3,  2,  9           the sum is odd, and even without the pretzels
        """
        if not self._as_read[False]:
            return
        for size in range(1, _MOST_CHANGES + 1):
            changes = combinations(self._suspects[:_MOST_SUSPECTS], size)
            mending = filter(self._mends_the_games, changes)
            columns = [column for (column,) in mending] if size == 1 else next(mending, ())
            for column in columns:
                why = _(
                    "The games do not add up. What does “{name}” really hold?", name=column.name
                )
                self._mapping.ask(column.key, why)
            if columns:
                return

    def ask_about_headings(self) -> None:
        """Ask about a column that the sums do not settle.

        Ann, Bo, Cups of tea, Min
        6,   4,  2,           8      tea is no name, and Min may be one
        """
        for column in self._suspects:
            is_doubtful = self._may_be_no_player if column in self._players else self._may_be_player
            if is_doubtful(column):
                why = _("Is “{name}” a player?", name=column.name)
                self._mapping.ask(column.key, why)

    def _may_be_no_player(self, column: Column) -> bool:
        is_phrase = any(word.islower() for word in column.player.split()[1:])
        is_repeated = sum(other.player == column.player for other in self._players) > 1
        return is_phrase or (is_repeated and self._as_read[False] > 0) or self._is_spare(column)

    def _is_spare(self, column: Column) -> bool:
        """Whether the games add up as well without it, too often for chance."""
        seats = [row.seats[column] for row in self._rows if column in row.seats]
        piles = sum(seat.score is not None for seat in seats)
        known = self._mapping.known_names
        strangers = [other for other in self._players if names.key(other.player) not in known]
        is_telling = piles >= _ENOUGH_GAMES or (piles > 0 and strangers == [column])
        return is_telling and len(self._players) > 3 and self._is_no_worse(self._players - {column})

    def _may_be_player(self, column: Column) -> bool:
        if column.role is Role.MINUTES and len(column.heading) <= _SHORT_NAME:
            return self._is_no_worse(self._players | {column})
        if column.role is Role.RESULT and not set(column.sample).isdisjoint("23456789"):
            return True  # A heading such as Win may be a name too.
        places = [player.place for player in self._players]
        is_beside_players = min(places) - 1 <= column.place <= max(places) + 1
        return is_beside_players and bool(column.heading) and column.has_unknown_heading
