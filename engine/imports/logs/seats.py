"""Who sat at one game of a log, with what stands beside each name, as the mapping has it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...play.games import kind_named
from ...players import names
from ...record.columns import mode_of
from ...record.untracked_games import Seat
from ...rules.results import COOPERATIVE
from ...text.catalogue import _
from ..reading import Skip, require_few_players
from . import cell_text, keeper, words
from .mapping import LogMapping, Meaning, Numbers, Parting, Role
from .table import Column, Line, Play, Table
from .words import folded

WON: dict[str, bool] = {Meaning.WON: True, Meaning.LOST: False}
_GUESTS = re.compile(r"(?i)(\d)( guests?| гост[ья]| гостей)?")


@dataclass(eq=False)
class Player(Seat):
    place: int | None = None

    # Two guests with no name and no score are still two players.
    __eq__ = object.__eq__
    __hash__ = object.__hash__


def has_row_per_player(mapping: LogMapping) -> bool:
    return mapping.value("parted_by") not in ("", Parting.ROW, Parting.SPACES)


class SeatReader:
    def __init__(self, table: Table, mapping: LogMapping) -> None:
        self._table = table
        self._mapping = mapping
        self._has_places = mapping.value("numbers") == Numbers.PLACES
        self._has_marks = mapping.value("numbers") == Numbers.MARKS
        self._is_spaced = mapping.value("parted_by") == Parting.SPACES
        self._beside = _columns_beside_seats(table, has_row_per_player(mapping))
        self.keeper = keeper.name_in(mapping)
        # The roles whose cells are about one player, and not about the whole game.
        self.roles_by_player = {role for beside in self._beside.values() for role in beside}

    def seats(self, play: Play) -> list[Player]:
        """The game's players, with whoever keeps the log first. Raises Skip."""
        seats = [player for line in play for player in self._listed_in(line)]
        for column in self._table.by_role[Role.ONE_PLAYER]:
            if player := self.player_with(column.player, play[0].cells[column.place]):
                self._merge(player, seats)
        if not seats:
            scored = cell_text.scored_people(self._table.text(Role.SCORE, *play))
            seats = [Player(name, score) for name, score in scored]
        if self.keeper and not self.keeper_among(seats):
            seats.insert(0, Player(self.keeper))
        require_few_players(len(seats))
        return seats

    def seats_or_none(self, play: Play) -> list[Player]:
        try:
            return self.seats(play)
        except Skip:
            return []

    def keeper_among(self, seats: list[Player]) -> Player | None:
        if not self.keeper:
            return None
        by_key = {names.key(seat.name): seat for seat in seats}
        keys = self._mapping.seats_called(self.keeper, by_key)
        return by_key[keys[0]] if keys else None

    def head_count(self, play: Play) -> int:
        """How many players are named, or else how many the log counts."""
        counts = (self._table.text(role, play[0]) for role in (Role.HEAD_COUNT, Role.PLAYERS))
        named = len(self.seats_or_none(play))
        return named or next(filter(None, map(cell_text.one_score, counts)), 0)

    def number_and_mark(self, cell: str) -> tuple[int | None, str]:
        number, mark = cell_text.score_and_mark(cell)
        if cell == "-" and self._mapping.value("one_player:-"):
            return None, cell
        if self._has_marks and number is not None:
            return None, str(number)
        return number, mark

    def is_win(self, role: Role, value: str) -> bool | None:
        """Whether a mark or a word means a win or a loss. Raises Skip if it means unfinished."""
        key = value if role is Role.ONE_PLAYER else folded(value)
        meaning = self._mapping.value(f"{role}:{key}")
        if meaning == Meaning.UNFINISHED:
            raise Skip(_("It is marked as unfinished: “{value}”.", value=value[:40]))
        return WON.get(meaning)

    def player_with(self, name: str, cell: str) -> Player | None:
        """The player who has this score, place or mark, or None if it says that they were away."""
        number, mark = self.number_and_mark(cell)
        if number is None and not mark:
            return None
        if self._mapping.value(f"one_player:{mark}") == Meaning.ABSENT:
            return None
        won = self.is_win(Role.ONE_PLAYER, mark) if mark else None
        if self._has_places:
            return Player(name, won=won, place=number)
        return Player(name, number, won)

    def _merge(self, player: Player, seats: list[Player]) -> None:
        """Add what a player's column says. Where players are listed, the list says who played."""
        for seat in seats:
            if names.key(seat.name) == names.key(player.name):
                if seat.score is None:
                    seat.score = player.score
                seat.won = seat.won or player.won
                seat.place = seat.place or player.place
                return
        if not self._beside:
            seats.append(player)

    def _listed_in(self, line: Line) -> Iterator[Player]:
        for column, beside in self._beside.items():
            cell = line.cells[column.place]
            if scored := cell_text.scored_people(cell):
                yield from (Player(name, score) for name, score in scored)
                continue
            details = {role: line.cells[other.place] for role, other in beside.items()}
            listed = cell.split() if self._is_spaced else cell_text.people(cell)
            if not listed and cell_text.one_score(details.get(Role.SCORE, "")):
                raise Skip(_("It has a score, but no name under “{column}”.", column=column.name))
            if cell.isdecimal():
                continue
            for name in listed:
                if guests := _GUESTS.fullmatch(name):
                    yield from (Player("") for _guest in range(int(guests[1])))
                else:
                    yield self._with_details(name, details, line)

    def _with_details(self, name: str, details: dict[Role, str], line: Line) -> Player:
        if not details:
            return Player(name)
        player = self.player_with(name, details.get(Role.SCORE, "")) or Player(name)
        player.place = player.place or cell_text.score_and_mark(details.get(Role.PLACE, ""))[0]
        role = Role.RESULT if details.get(Role.RESULT) else Role.WINNER
        if mark := details.get(Role.RESULT) or self._table.text(Role.WINNER, line):
            player.won = self.is_win(role, mark) if folded(mark) else None
        return player


def _columns_beside_seats(table: Table, by_rows: bool) -> dict[Column, dict[Role, Column]]:
    """For each column of players, such as "Player 2", the columns of its score, result, place."""
    seats = table.by_role[Role.PLAYERS]
    beside: dict[Column, dict[Role, Column]] = {seat: {} for seat in seats}
    for role in words.OF_A_SEAT:
        columns = table.by_role[role]
        by_number = {words.heading(column.heading).seat: column for column in columns}
        are_in_step = by_rows or len(columns) == len(seats) > 1
        for at, seat in enumerate(seats):
            number = words.heading(seat.heading).seat
            if number and number in by_number:
                beside[seat][role] = by_number[number]
            elif are_in_step and at < len(columns):
                beside[seat][role] = columns[at]
    return beside


def is_shared(seats: list[Player]) -> bool:
    """Whether nothing tells one player's result from another's."""
    scores = {seat.score for seat in seats}
    marks = {seat.won for seat in seats}
    places = {seat.place for seat in seats}
    return all(len(values - {None}) < 2 for values in (scores, marks, places))


def adds_up(game: str, seats: list[Player], winners: Collection[str] = ()) -> bool | None:
    """Whether these seats could be one game's, or None if they cannot be checked.

    This compares ways to read a log, so it is looser than `result_check`.
    """
    if len(seats) < 2:
        return None
    if mode_of(game, len(seats)) == COOPERATIVE:
        return is_shared(seats)
    piles = [seat.score for seat in seats if seat.score is not None]
    if len(piles) < len(seats):
        return None
    winning = {seat.score for seat in seats if seat.won or names.key(seat.name) in winners}
    return kind_named(game).results.adds_up(piles) and winning <= {max(piles)}


def could_be_a_game(game: str, seats: list[Player]) -> bool:
    return len(seats) > 1 and adds_up(game, seats) is not False
