"""Who sat at one game of a log, with what score, and who won, as the mapping has it.

Named winners count first, then a player's own mark, words about the whole game, places, scores,
and last an empty cell.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...play.games import kind_named
from ...players import names
from ...record.columns import mode_of
from ...record.untracked_games import Seat
from ...rules.results import COMPETITIVE, COOPERATIVE
from ...text.catalogue import _
from ..reading import Skip, is_possible, require_few_players, told_apart
from . import cell_text, words
from .mapping import LogMapping, Meaning, Numbers, Parting, Role
from .table import Column, Line, Table
from .words import folded

_WON: dict[str, bool] = {Meaning.WON: True, Meaning.LOST: False}
_GUESTS = re.compile(r"(?i)(\d)( guests?| гост[ья]| гостей)?")
_OF_THE_GAME = (Role.RESULT, Role.WINNER, Role.LOSER)


@dataclass(eq=False)
class Player(Seat):
    place: int | None = None


@dataclass
class Result:
    seats: list[Player]
    mode: str = ""
    # Text that says more than was read from it, for the game's note.
    remarks: list[str] = field(default_factory=list)


class GameReader:
    def __init__(self, table: Table, mapping: LogMapping) -> None:
        self._table, self._mapping = table, mapping
        self._numbers, self._parting = mapping.value("numbers"), mapping.value("parted_by")
        by_rows = self._parting not in ("", Parting.ROW, Parting.SPACES)
        seats = table.by_role[Role.PLAYERS]
        # For each column of players, its own score, result and place.
        self._beside: dict[Column, dict[Role, Column]] = {seat: {} for seat in seats}
        for role in words.OF_A_SEAT:
            columns = table.by_role[role]
            numbered = {words.heading(column.heading).seat: column for column in columns}
            for at, seat in enumerate(seats):
                number = words.heading(seat.heading).seat
                if number and number in numbered:
                    self._beside[seat][role] = numbered[number]
                elif (by_rows or len(columns) == len(seats) > 1) and columns[at:]:
                    self._beside[seat][role] = columns[at]
        self._by_player = {role for beside in self._beside.values() for role in beside}

    def split(self, cell: str) -> tuple[int | None, str]:
        number, mark = cell_text.score_and_mark(cell)
        mark = cell if cell == "-" and self._mapping.value("one_player:-") else mark
        is_mark = self._numbers == Numbers.MARKS and number is not None
        return (None, str(number)) if is_mark else (number, mark)

    def _says(self, role: Role, cell: str) -> bool | None:
        meaning = self._mapping.value(f"{role}:{cell if role is Role.ONE_PLAYER else folded(cell)}")
        if meaning == Meaning.UNFINISHED:
            raise Skip(_("It is marked as unfinished: “{value}”.", value=cell[:40]))
        return _WON.get(meaning)

    def under(self, name: str, cell: str) -> Player | None:
        """The player of a cell under their name, if they played."""
        number, mark = self.split(cell)
        if (number is None and not mark) or self._mapping.value(f"one_player:{mark}") == "absent":
            return None
        won = self._says(Role.ONE_PLAYER, mark) if mark else None
        is_place = self._numbers == Numbers.PLACES
        return Player(name, None, won, number) if is_place else Player(name, number, won)

    def _seats(self, line: Line) -> Iterator[Player]:
        for column, beside in self._beside.items():
            cell = line.cells[column.place]
            own = {role: line.cells[other.place] for role, other in beside.items()}
            listed = cell.split() if self._parting == Parting.SPACES else cell_text.people(cell)
            if scored := cell_text.scored_people(cell):
                yield from (Player(name, score) for name, score in scored)
                continue
            if not listed and cell_text.one_score(own.get(Role.SCORE, "")):
                raise Skip(_("It has a score, but no name under “{column}”.", column=column.name))
            for name in () if cell.isdecimal() else listed:
                if guests := _GUESTS.fullmatch(name):
                    yield from (Player("") for _guest in range(int(guests[1])))
                    continue
                player = self.under(name, own.get(Role.SCORE, "")) or Player(name)
                player.place = player.place or cell_text.score_and_mark(own.get(Role.PLACE, ""))[0]
                if mark := own.get(Role.RESULT) or (own and self._table.text(Role.WINNER, line)):
                    role = Role.RESULT if own.get(Role.RESULT) else Role.WINNER
                    player.won = self._says(role, mark) if folded(mark) else None
                yield player

    def seats(self, play: list[Line]) -> list[Player]:
        seats = [player for line in play for player in self._seats(line)]
        for column in self._table.by_role[Role.ONE_PLAYER]:
            if player := self.under(column.player, play[0].cells[column.place]):
                for seat in (s for s in seats if names.key(s.name) == names.key(player.name)):
                    seat.score = player.score if seat.score is None else seat.score
                    seat.won, seat.place = seat.won or player.won, seat.place or player.place
                    break
                else:
                    seats += [] if self._beside else [player]
        require_few_players(len(seats))
        scored = () if seats else cell_text.scored_people(self._table.text(Role.SCORE, *play))
        return seats or [Player(name, score) for name, score in scored]

    def seats_or_none(self, play: list[Line]) -> list[Player]:
        try:
            return self.seats(play)
        except Skip:
            return []

    def players(self, play: list[Line]) -> list[str]:
        return [seat.name for seat in self.seats_or_none(play)]

    def numbers(self, play: list[Line]) -> dict[str, int]:
        seats = self.seats_or_none(play)
        return {names.key(seat.name): seat.score for seat in seats if seat.score is not None}

    def head_count(self, play: list[Line]) -> int:
        counted = (self._table.text(role, play[0]) for role in (Role.HEAD_COUNT, Role.PLAYERS))
        return len(self.players(play)) or next(filter(None, map(cell_text.one_score, counted)), 0)

    def result(self, play: list[Line]) -> Result:
        said = {
            role: "" if role in self._by_player else self._table.text(role, *play)
            for role in (*_OF_THE_GAME, Role.SCORE)
        }
        game, seats = play[0].game, self.seats(play)
        count = len(seats)
        if not seats:  # A log may only count its players, or name only who won and who lost.
            winners, losers = (self._names(role, said[role]) for role in (Role.WINNER, Role.LOSER))
            require_few_players(count := self.head_count(play))
            seats = [Player(name) for name in (*winners, *losers)]
            count = max(count, len(seats)) if count or losers else 0
            seats += [Player("") for _seat in range(max(count, 1) - len(seats))]
        for seat, apart in zip(seats, told_apart(seats), strict=True):
            seat.name = apart.name
        result = Result(seats, mode_of(game, count) or (COMPETITIVE if len(seats) > 1 else ""))
        self._give_scores(said[Role.SCORE], result)
        named = {role: self._named(role, said[role], seats) for role in _OF_THE_GAME}
        winners_named = named[Role.WINNER] or named[Role.RESULT]
        for seat in named[Role.LOSER]:
            seat.won = False
        for seat in winners_named:
            seat.won = True
        unread = [said[role] for role in _OF_THE_GAME if not named[role] and folded(said[role])]
        result.remarks += [
            cell for cell in unread if " " in cell or not words.meaning(folded(cell))
        ]
        verdicts = {
            self._says(r, said[r]) for r in _OF_THE_GAME if folded(said[r]) and not named[r]
        }
        is_alone = len(winners_named) == 1 and self._mapping.value("other_of_two") == Meaning.LOST
        if (
            (is_alone or not is_shared(seats))
            and len(seats) > 1
            and mode_of(game, 3) == COMPETITIVE
        ):
            result.mode = COMPETITIVE  # Two who do not share their result had others beside them.
        if result.mode == COMPETITIVE:
            is_everyone = words.is_in(folded(said[Role.WINNER]), "everyone")
            _crown(seats, winners_named or (seats if is_everyone else []))
        else:
            marks = {seat.won for seat in seats} - {None} or verdicts
            if len(marks) > 1 and None in marks and not folded(said[Role.RESULT]):
                marks.remove(None)
            won = marks or {self._unspoken(play, seats, said[Role.SCORE])}
            for seat in seats:
                seat.won = next(iter(won)) if len(won) == 1 else None
        return result

    def _names(self, role: Role, cell: str) -> list[str]:
        """The names in a cell, which may hold a verdict instead. The user may have mended one."""
        found = []
        for name in cell_text.winners(cell):
            setting = self._mapping.settings.get(f"{role}:{folded(name)}")
            if not setting or setting.value not in list(Meaning):
                found.append(setting.value if setting else name)
            elif role is not Role.RESULT and setting.is_open:
                raise Skip(_("“{name}” is not among its players.", name=name[:40]))
        return [] if self._mapping.value(f"{role}:{folded(cell)}") in list(Meaning) else found

    def _named(self, role: Role, cell: str, seats: list[Player]) -> list[Player]:
        """The players whom a cell names. Under "Result", other words name nobody."""
        seated = {names.key(seat.name) for seat in seats}
        named = set()
        for name in self._names(role, cell) if cell else ():
            meant = self._mapping.seats_called(name, seated)
            if len(meant) != 1:
                if role is Role.RESULT:
                    return []
                raise Skip(_("“{name}” is not among its players.", name=name[:40]))
            named.add(meant[0])
        if any(names.key(f"{name} (2)") in seated for name in named):
            raise Skip(_("Two of its players are called “{name}”.", name=cell[:40]))
        return [seat for seat in seats if names.key(seat.name) in named]

    def _give_scores(self, cell: str, result: Result) -> None:
        seats, together = result.seats, result.mode == COOPERATIVE
        if not folded(cell) or (not together and any(seat.score is not None for seat in seats)):
            return  # Beside the players' own scores, it is their sum.
        one = cell_text.one_score(cell) if together else None
        in_order = cell_text.scores_in_order(cell, [seat.name for seat in seats])
        scores = in_order if one is None else [one] * len(seats)
        if scores is None or (
            together and len(set(scores)) > 1
        ):  # For partners, "9-6" is no score.
            result.remarks.append(cell)
        else:
            for seat, score in zip(seats, scores, strict=True):
                seat.score = score

    def _unspoken(self, play: list[Line], seats: list[Player], score_cell: str) -> bool | None:
        """The result of partners that no word gives."""
        game, scores = play[0].game, [seat.score for seat in seats if seat.score is not None]
        if scores and "won" in (by_rules := kind_named(game).results.result_of_score(max(scores))):
            return bool(by_rules["won"])
        # Only a win is scored, but people write 0 for a loss, or tell of it in a note.
        if scores and max(scores) > 0 and is_possible(game, max(scores), len(seats)):
            note = folded(self._table.text(Role.NOTE, *play))
            speaks_against = words.verdict(note) or words.IN_RESULTS["lost"] & {*words.of(note)}
            return None if speaks_against and words.verdict(note) is not Meaning.WON else True
        if verdict := words.verdict(folded(score_cell)):
            return _WON.get(verdict)
        blanks = (self._says(role, "") for role in _OF_THE_GAME)
        is_blank = not any(folded(self._table.text(role, *play)) for role in _OF_THE_GAME)
        return next((won for won in blanks if won is not None and is_blank), None)


def is_shared(seats: list[Player]) -> bool:
    """Whether nothing tells one player's result from another's."""
    results = zip(*((seat.score, seat.won, seat.place) for seat in seats), strict=True)
    return all(len(set(values) - {None}) < 2 for values in results)


def _crown(seats: list[Player], winners: list[Player]) -> None:
    scores = [seat.score for seat in seats if seat.score is not None]
    undefeated = [seat for seat in seats if seat.won is not False]
    winners = (
        winners
        or [seat for seat in seats if seat.won]
        or [seat for seat in seats if seat.place == 1]
        or [seat for seat in seats if len(scores) == len(seats) and seat.score == max(scores)]
        or (undefeated if len(undefeated) == 1 else [])
    )
    for seat in seats if winners else ():
        seat.won = any(seat is winner for winner in winners)
