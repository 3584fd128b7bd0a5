"""Who won one game of a log, and with what scores, as the mapping has it.

Named winners count first, then a player's mark, words about the whole game, places, scores, and
last an empty cell.
"""

from dataclasses import dataclass, field

from ...play.games import kind_named
from ...players import names
from ...record.columns import mode_of
from ...rules.results import COMPETITIVE, COOPERATIVE
from ...text.catalogue import _
from ..reading import Skip, is_possible, require_few_players, told_apart
from . import cell_text, words
from .mapping import MEANINGS, SEAT, LogMapping, Meaning, Numbers, Role
from .seats import WON, Player, SeatReader, is_shared
from .table import Play, Table
from .words import folded

# The roles whose cells name players, or give a verdict on the game.
VERDICT_ROLES = (Role.RESULT, Role.WINNER, Role.LOSER)
# Every role that a game's result is read from.
_DECIDING_ROLES = (
    *VERDICT_ROLES,
    Role.PLAYERS,
    Role.ONE_PLAYER,
    Role.HEAD_COUNT,
    Role.SCORE,
    Role.PLACE,
    Role.NOTE,
)


@dataclass
class Result:
    seats: list[Player]
    mode: str = ""
    # Text that says more than was read from it, for the game's note.
    remarks: list[str] = field(default_factory=list)
    # The log's keeper, if they lost a contest whose winner is not given.
    lone_loser: str = ""


@dataclass
class _Verdicts:
    """What a game's cells say under "Winner", "Loser" and "Result"."""

    winners: list[Player] = field(default_factory=list)
    # For each cell that names nobody: a win, a loss, or None for neither.
    of_the_game: set[bool | None] = field(default_factory=set)


def can_be_a_contest(game: str) -> bool:
    return mode_of(game, 3) == COMPETITIVE


class GameReader(SeatReader):
    def __init__(self, table: Table, mapping: LogMapping) -> None:
        super().__init__(table, mapping)
        self._verdict_roles = [
            role
            for role in VERDICT_ROLES
            if table.by_role[role] and role not in self.roles_by_player
        ]
        self._deciding_places = [column.place for column in table.having(*_DECIDING_ROLES)]
        self._results: dict[tuple[str, ...], Result] = {}

    def result(self, play: Play) -> Result:
        """The game's players, each with a score and a result where known. Raises Skip.

        Like games share one Result, since a pair's long log repeats a few rows again and again.
        """
        cells = [line.cells[place] for line in play for place in self._deciding_places]
        key = (play[0].game, *cells)
        if key not in self._results:
            self._results[key] = self._read_result(play)
        return self._results[key]

    def _read_result(self, play: Play) -> Result:
        result = self._seated(play)
        seats = result.seats
        self._give_scores(self._cell(Role.SCORE, play), result)
        self._give_places(self._cell(Role.PLACE, play), result)
        verdicts = self._read_verdicts(play, result)
        if self._is_part_of_a_contest(play[0].game, result, verdicts):
            result.mode = COMPETITIVE
        if result.mode == COMPETITIVE:
            self._decide_contest(play, result, verdicts)
        else:
            won = self._shared_result(play, seats, verdicts)
            for seat in seats:
                seat.won = won
        return result

    def numbers(self, play: Play) -> dict[str, int]:
        """Each player's number, by the key of the name, before it is a score or a place."""
        seats = self.seats_or_none(play)
        numbers = {names.key(seat.name): seat.score for seat in seats if seat.score is not None}
        if numbers or len(seats) < 3:
            return numbers
        players = [seat.name for seat in seats]
        in_one_cell = cell_text.scores_in_order(self._cell(Role.SCORE, play), players)
        return dict(zip(map(names.key, players), in_one_cell or (), strict=False))

    def named_winners(self, play: Play, seats: list[Player]) -> list[Player]:
        """The players whom "Winner" names, or else "Result". Raises Skip."""
        winners = self._players_named(Role.WINNER, play, seats)
        return winners or self._players_named(Role.RESULT, play, seats)

    def _cell(self, role: Role, play: Play) -> str:
        """What a role's columns say of the whole game."""
        return "" if role in self.roles_by_player else self._table.text(role, *play)

    def _seated(self, play: Play) -> Result:
        seats = self.seats(play)
        count = len(seats)
        if not seats:
            seats, count = self._unlisted_seats(play)
        if len({names.key(seat.name) for seat in seats}) < len(seats):
            for seat, apart in zip(seats, told_apart(seats), strict=True):
                seat.name = apart.name
        mode = mode_of(play[0].game, count)
        if not mode and len(seats) > 1:
            mode = COMPETITIVE
        return Result(seats, mode)

    def _unlisted_seats(self, play: Play) -> tuple[list[Player], int]:
        """The seats of a log that only counts its players, or names only who won and who lost.

        With them comes the number of players, which is 0 if it is unknown.
        """
        winners = self._names_under(Role.WINNER, play)
        losers = self._names_under(Role.LOSER, play)
        count = self.head_count(play)
        require_few_players(count)
        seats = [Player(name) for name in (*winners, *losers)]
        if count or losers:
            count = max(count, len(seats))
        seats += [Player("") for _seat in range(max(count, 1) - len(seats))]
        return seats, count

    def _give_scores(self, cell: str, result: Result) -> None:
        """Share out one cell's scores. What cannot be read becomes a remark."""
        seats = result.seats
        if not folded(cell):
            return
        if result.mode == COOPERATIVE:
            self._give_shared_score(cell, result)
        elif any(seat.score is not None for seat in seats):
            return  # Beside each player's score, it is their sum.
        elif not (numbers := self._numbers_by_seat(cell, seats)):
            result.remarks.append(cell)
        else:
            for seat, number in numbers.items():
                if self._mapping.value("numbers") == Numbers.PLACES:
                    seat.place = number
                else:
                    seat.score = number

    def _give_shared_score(self, cell: str, result: Result) -> None:
        score = cell_text.one_score(cell)
        if score is None:
            scores = set(self._numbers_by_seat(cell, result.seats).values())
            if len(scores) != 1:  # For partners, "9-6" is no score.
                result.remarks.append(cell)
                return
            score = scores.pop()
        for seat in result.seats:
            seat.score = score

    def _numbers_by_seat(self, cell: str, seats: list[Player]) -> dict[Player, int]:
        """Read "4-7-3" or "Bo 7, Ann 4, Cy 3". A number alone is that of the log's keeper."""
        keeper = self.keeper_among(seats)
        number = cell_text.score_and_mark(cell)[0]
        if keeper and number is not None:
            return {keeper: number}
        numbers = cell_text.scores_in_order(cell, [seat.name for seat in seats])
        return dict(zip(seats, numbers or (), strict=False))

    def _give_places(self, cell: str, result: Result) -> None:
        """Share out one cell's places: "2;1;3", or the names in the order that they finished."""
        if not cell or result.mode == COOPERATIVE:
            return
        places = self._numbers_by_seat(cell, result.seats)
        order = [names.key(name) for name in cell_text.people(cell)]
        if sorted(order) == sorted(names.key(seat.name) for seat in result.seats):
            places = {seat: order.index(names.key(seat.name)) + 1 for seat in result.seats}
        for seat, place in places.items():
            seat.place = place

    def _read_verdicts(self, play: Play, result: Result) -> _Verdicts:
        """Mark the players who are named as winners or losers, and gather the other verdicts."""
        verdicts = _Verdicts()
        for role in self._verdict_roles:
            cell = self._cell(role, play)
            named = self._players_named(role, play, result.seats)
            if named and role is Role.LOSER:
                for seat in named:
                    seat.won = False
            elif named:
                verdicts.winners = named
            elif folded(cell):
                verdicts.of_the_game.add(self.is_win(role, cell))
                if " " in cell or not words.meaning(folded(cell)):
                    result.remarks.append(cell)
        for seat in verdicts.winners:
            seat.won = True
        return verdicts

    def _is_part_of_a_contest(self, game: str, result: Result, verdicts: _Verdicts) -> bool:
        """Two who do not share their result had others beside them."""
        if len(result.seats) < 2 or not can_be_a_contest(game):
            return False
        other_lost = self._mapping.value("other_of_two") == Meaning.LOST
        return (other_lost and len(verdicts.winners) == 1) or not is_shared(result.seats)

    def _decide_contest(self, play: Play, result: Result, verdicts: _Verdicts) -> None:
        seats = result.seats
        winners = verdicts.winners
        if not winners and words.is_in(folded(self._cell(Role.WINNER, play)), "everyone"):
            winners = seats
        if keeper := self.keeper_among(seats):
            keepers_results = verdicts.of_the_game - {None}
            if len(keepers_results) == 1 and keeper.won is None:
                keeper.won = keepers_results.pop()
        winners = winners or _winners_among(seats)
        if winners:
            for seat in seats:
                seat.won = seat in winners
        elif keeper and _has_lost(keeper):
            result.lone_loser = keeper.name

    def _shared_result(self, play: Play, seats: list[Player], verdicts: _Verdicts) -> bool | None:
        results = {seat.won for seat in seats} - {None} or set(verdicts.of_the_game)
        if not results:
            return self._unspoken_result(play, seats)
        if len(results) > 1 and not folded(self._cell(Role.RESULT, play)):
            results.discard(None)
        return results.pop() if len(results) == 1 else None

    def _unspoken_result(self, play: Play, seats: list[Player]) -> bool | None:
        """The result of partners that no word gives: by their score, or by an empty cell."""
        game = play[0].game
        score = max((seat.score for seat in seats if seat.score is not None), default=None)
        if score is not None:
            by_the_rules = kind_named(game).results.result_of_score(score)
            if "won" in by_the_rules:
                return bool(by_the_rules["won"])
            # Only a win is scored, but people write 0 for a loss, or tell of it in a note.
            if score > 0 and is_possible(game, score, len(seats)):
                return None if _speaks_against_a_win(self._table.text(Role.NOTE, *play)) else True
        if verdict := words.verdict(folded(self._cell(Role.SCORE, play))):
            return WON.get(verdict)
        return self._result_of_blank(play)

    def _result_of_blank(self, play: Play) -> bool | None:
        if any(folded(self._table.text(role, *play)) for role in VERDICT_ROLES):
            return None
        meanings = (self.is_win(role, "") for role in VERDICT_ROLES)
        return next((won for won in meanings if won is not None), None)

    def _names_under(self, role: Role, play: Play) -> list[str]:
        """The names in a cell, which may hold a verdict or a seat instead. Raises Skip."""
        cell = self._cell(role, play)
        if not cell:
            return []
        meaning = self._mapping.value(f"{role}:{folded(cell)}")
        listed = (cell,) if meaning.startswith(SEAT) else cell_text.winners(cell)
        found = [meant for name in listed for meant in self._meant_by(role, name, play)]
        return [] if meaning in MEANINGS else found

    def _meant_by(self, role: Role, name: str, play: Play) -> tuple[str, ...]:
        """The name as the mapping has it: itself, a mended spelling, or those in a seat."""
        setting = self._mapping.settings.get(f"{role}:{folded(name)}")
        if not setting:
            return (name,)
        if setting.value in MEANINGS:
            if setting.is_open and role is not Role.RESULT:
                raise Skip(_("“{name}” is not among its players.", name=name[:40]))
            return ()
        for column in self._table.by_role[Role.PLAYERS]:
            if setting.value == SEAT + column.name:
                return _names_in_seat(play[0].cells[column.place], column.name)
        return (setting.value,)

    def _players_named(self, role: Role, play: Play, seats: list[Player]) -> list[Player]:
        """The players whom a cell names. Under "Result", other words name nobody."""
        listed = self._names_under(role, play)
        if not listed:
            return []
        seated = {names.key(seat.name) for seat in seats}
        named = set()
        for name in listed:
            meant = self._mapping.seats_called(name, seated)
            if len(meant) != 1:
                if role is Role.RESULT:
                    return []
                raise Skip(_("“{name}” is not among its players.", name=name[:40]))
            if f"{meant[0]} (2)" in seated:
                raise Skip(_("Two of its players are called “{name}”.", name=name[:40]))
            named.add(meant[0])
        return [seat for seat in seats if names.key(seat.name) in named]


def _has_lost(player: Player) -> bool:
    return player.won is False or (player.place or 0) > 1


def _names_in_seat(cell: str, column: str) -> tuple[str, ...]:
    people = cell_text.people(cell)
    if not people:
        raise Skip(_("Its result points to “{column}”, which is empty.", column=column))
    return people


def _speaks_against_a_win(note: str) -> bool:
    verdict = words.verdict(folded(note))
    if verdict:
        return verdict is not Meaning.WON
    return not words.IN_RESULTS["lost"].isdisjoint(words.of(folded(note)))


def _winners_among(seats: list[Player]) -> list[Player]:
    """Those marked as winners, else those placed first, else the biggest piles, else the one
    player who has not lost."""
    if marked := [seat for seat in seats if seat.won]:
        return marked
    if placed_first := [seat for seat in seats if seat.place == 1]:
        return placed_first
    scores = [seat.score for seat in seats if seat.score is not None]
    if len(scores) == len(seats):
        return [seat for seat in seats if seat.score == max(scores)]
    undefeated = [seat for seat in seats if seat.won is not False]
    return undefeated if len(undefeated) == 1 else []
