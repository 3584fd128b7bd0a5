"""The history, folded from a set of changes. Nothing here reads or writes a file."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, wraps
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, TypeVar

from ..players import names
from ..sheets import cells
from .changes import (
    DATE,
    IS_DELETED,
    MOVES,
    NAME,
    NOTE,
    OWN,
    SECOND_OF,
    Cells,
    Change,
    Parts,
    digest,
    timed,
    undone_among,
)
from .columns import COLUMNS, FORMAT, NAME_COLUMNS, SEAT_COLUMNS, HistoryRow, spell, value_of
from .recorded_game import (
    TYPED,
    RecordedGame,
    Said,
    fold,
    minute_of,
    name_in,
    note_of,
    own_cells,
    seats_of,
)

_Given = ParamSpec("_Given")
_Answer = TypeVar("_Answer")
_NAME_PLACES = [SEAT_COLUMNS.index(column) for column in NAME_COLUMNS]


class Record:
    """Each part is worked out when it is first asked for. None of them may be changed."""

    def __init__(self, changes: Iterable[Change] = ()) -> None:
        # By id, the oldest first. Of two with one id, the earlier counts.
        self.changes: dict[str, Change] = {}
        for change in sorted(changes, key=attrgetter("at", "id")):
            self.changes.setdefault(change.id, change)
        self.undone = undone_among(list(self.changes.values()))
        self.in_force = [change for change in self.changes.values() if change.id not in self.undone]
        self.answers: dict[Hashable, Any] = {}
        # To remember which record something was worked out from, without keeping all of it.
        self.identity = object()

    @property
    def latest(self) -> str:
        return next((change.at for change in reversed(self.changes.values())), "")

    def plus(self, changes: Iterable[Change]) -> "Record":
        known = self.changes
        new = [c for c in changes if c.id not in known or "" < c.at < known[c.id].at]
        return Record([*known.values(), *timed(new, self.latest)]) if new else self

    @cached_property
    def subjects(self) -> dict[str, RecordedGame]:
        """Also the games that are deleted or unfinished, in the order in which they were added."""
        adds, sets = defaultdict[str, list[Said]](list), defaultdict[str, list[Said]](list)
        for change in self.in_force:
            for subject, parts in change.adds.items():
                adds[subject].append((change, parts))
            for subject, parts in change.sets.items():
                sets[subject].append((change, parts))
        found = {s: fold(s, adds.get(s, ()), sets.get(s, ())) for s in {**adds, **sets}}
        for game in [game for game in found.values() if SECOND_OF in game.values]:
            first = game.value(SECOND_OF)
            inherited = [(change, _but_deletion(parts)) for change, parts in sets[first]]
            in_turn = sorted([*inherited, *sets[game.subject]], key=lambda said: said[0].at)
            found[game.subject] = fold(game.subject, adds[game.subject], in_turn)
        _give_typed_ids(game for subject, game in found.items() if subject.startswith(TYPED))
        return found

    @cached_property
    def by_id(self) -> dict[str, RecordedGame]:
        return {game.id: game for game in self.subjects.values()}

    @cached_property
    def games(self) -> dict[str, RecordedGame]:
        """Those that count, by id."""
        return {game.id: game for game in self.subjects.values() if game.counts}

    def game(self, game_id: str) -> RecordedGame:
        """One of which nothing is said has no values."""
        return self.by_id.get(game_id) or RecordedGame(game_id, game_id)

    @cached_property
    def ever_said(self) -> dict[str, list[Said]]:
        """By subject, whether or not it was undone."""
        found = defaultdict[str, list[Said]](list)
        for change in self.changes.values():
            for subject, parts in (*change.adds.items(), *change.sets.items()):
                found[subject].append((change, parts))
        return dict(found)

    def as_said(self, subject: str, parts: Parts) -> RecordedGame:
        """A game with what one change said of it, in force or not, and with today's names."""
        game = self.subjects.get(subject) or RecordedGame(subject, subject)
        said = replace(game, values=game.values | parts.values, seats=parts.seats or game.seats)
        return said.with_names_of(game)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each player by the key of their name, as they first stand in the history."""
        found: dict[str, str] = {}
        for game in self.games.values():
            for name in game.today.values():
                found.setdefault(names.key(name), name)
        return found

    def shown(self, game: RecordedGame, players: Iterable[str] = ()) -> dict[str, str]:
        """Today's name for each stored one. Letter case parts no players."""
        today = game.shown(players) if players else game.today
        return {old: self.spellings.get(names.key(new), new) for old, new in today.items()}

    @cached_property
    def own_columns(self) -> list[str]:
        parts = (said for game in self.games.values() for said in game.values.items())
        return list(dict.fromkeys(part[2] for part, value in parts if part[0] == OWN and value[0]))

    def cells_of(self, game: RecordedGame, own_columns: Sequence[str]) -> list[list[str]]:
        """Its rows as history.csv has them."""
        shown, seats = self.shown(game), game.seats
        if list(shown) != list(shown.values()):
            seats = _renamed(seats, shown)
        note = game.value(NOTE)
        start = spell("game_id", game.id), game.value(DATE)
        note, version = note and cells.guard(note), str(FORMAT)
        rows = [[*start, *seat[:-1], note, seat[-1], version] for seat in seats]
        if own_columns:
            today = {names.key(old): new for old, new in shown.items()}
            own = {
                (names.key(today.get(player) or game.shown_as(player)), column): value[0]
                for (player, column), value in game.every(OWN).items()
            }
            for row, player in zip(rows, game.players, strict=True):
                key = names.key(shown[player])
                row += [spell(column, own.get((key, column))) for column in own_columns]
        return rows

    @cached_property
    def table(self) -> dict[str, list[list[str]]]:
        """Every game's cells, under COLUMNS and then `own_columns`."""
        return {game.id: self.cells_of(game, self.own_columns) for game in self.games.values()}

    def rows_of(self, game: RecordedGame, wanted: Iterable[str] = ()) -> list[HistoryRow]:
        own = list(dict.fromkeys([*self.own_columns, *(key[1] for key in game.every(OWN))]))
        rows = (dict(zip([*COLUMNS, *own], row, strict=True)) for row in self.cells_of(game, own))
        return [{column: value_of(column, row[column]) for column in wanted or row} for row in rows]

    def rows(
        self, game_ids: Iterable[str], wanted: Iterable[str] = ()
    ) -> dict[str, list[HistoryRow]]:
        """Of those that count."""
        return {g: self.rows_of(self.games[g], wanted) for g in game_ids if g in self.games}

    @cached_property
    def clocks(self) -> dict[str, datetime]:
        """When each game began, by the clock at the table."""
        clock = len("2000-01-01T00:00:00")
        return {g.id: datetime.fromisoformat(g.value(DATE)[:clock]) for g in self.games.values()}

    @cached_property
    def by_clock(self) -> list[str]:
        """The games' ids, the earliest first. Those of one moment stay as they were added."""
        return sorted(self.clocks, key=self.clocks.__getitem__)

    def difference(self, game: RecordedGame, rows: Sequence[HistoryRow]) -> Parts:
        """What a change must set, so that the game has these rows."""
        parts, present = Parts({}, []), self.rows_of(game)
        shown = self.shown(game)
        stored = {row["player"]: game.stored_as(row["player"], game.players) for row in rows}
        if set(seats_of(rows)) != set(seats_of(present)):
            parts.seats.extend(_renamed(seats_of(rows), stored))
            parts.values.update({MOVES: ["", game.outcome]} if game.outcome else {})
        for name, as_stored in stored.items():
            if shown.get(as_stored, as_stored) != name:
                parts.values[NAME, names.key(as_stored)] = [name]
        if minute_of(rows[0]["played_at"]) != minute_of(present[0]["played_at"]):
            parts.values[DATE] = [spell("played_at", rows[0]["played_at"])]
        if note_of(rows) != note_of(present):
            parts.values[NOTE] = [note_of(rows)]
        for key, cell in own_cells(row | {"player": stored[row["player"]]} for row in rows).items():
            if cell != game.value((OWN, *key)):
                parts.values[OWN, *key] = [cell]
        return parts


def _renamed(seats: list[Cells], new_names: dict[str, str]) -> list[Cells]:
    spelled = {names.key(old): spell("player", new) for old, new in new_names.items()}
    renamed = [list(seat) for seat in seats]
    for seat in renamed:
        for place in _NAME_PLACES:
            if cell := seat[place]:
                seat[place] = spelled.get(names.key(name_in(cell)), cell)
    return list(map(tuple, renamed))


def _but_deletion(parts: Parts) -> Parts:
    return parts._replace(values={p: value for p, value in parts.values.items() if p != IS_DELETED})


def _give_typed_ids(games: Iterable[RecordedGame]) -> None:
    """The first that counts keeps the id that was typed, and any other gets one like ours."""
    taken = set()
    for game in sorted(games, key=lambda game: not game.counts):
        day, _space, typed = game.subject.removeprefix(TYPED).partition(" ")
        game.id = f"{day}-{digest(game.subject, length=14)}" if typed in taken else typed
        taken.add(typed)


def derived(
    work: Callable[Concatenate[Record, _Given], _Answer],
) -> Callable[Concatenate[Record, _Given], _Answer]:
    """For a pure function of a record, whose answers are then kept on it."""

    @wraps(work)
    def once(record: Record, /, *given: _Given.args, **named: _Given.kwargs) -> _Answer:
        question = (work, *given, *named.items())
        if question not in record.answers:
            record.answers[question] = work(record, *given, **named)
        answer: _Answer = record.answers[question]
        return answer

    return once
