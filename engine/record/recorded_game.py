"""One game, folded from what the changes say of it.

Its earliest addition gives its first values. Over those, the latest change to each field counts.

All that is stored of a seat stays under the id that the seat began with, its *seat id*. Renaming
in one game gives the seat to another player, and so can be undone in any order. Release 0.4.0
made every rename in that way, one game at a time.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from ..players import names
from ..sheets import cells
from . import migrated_versions
from .changes import (
    CAMPAIGN,
    DATE,
    GIVEN_TO,
    IS_DELETED,
    MIGRATED,
    MOVES,
    OWN,
    PAPER_WIN,
    SECOND_OF,
    VERSIONS,
    YES,
    Cells,
    Change,
    Field,
    GameFields,
)
from .columns import SEAT_COLUMNS
from .player_ids import first_name, has_tag, new_id
from .roster import Table

# The outcome of moves that do not end the game.
OPEN = "open"
_PLAYER = SEAT_COLUMNS.index("player")
_CLOCK_LENGTH = len("2000-01-01T00:00:00")
text_in = lru_cache(maxsize=4096)(cells.text)


class Fact(NamedTuple):
    """What one change says of one game."""

    change: Change
    fields: GameFields
    is_addition: bool
    # Among all the facts of the record.
    place: int


@dataclass(slots=True, eq=False)
class RecordedGame:
    key: str
    id: str
    # The oldest first, whether or not they are undone.
    facts: Sequence[Fact] = ()
    # Those in force that add it. The first gave it its values.
    additions: Sequence[Fact] = ()
    # Games stand in the history in the order of this.
    place: int = -1
    values: dict[Field, Cells] = field(default_factory=dict)
    seats: Sequence[Cells] = ()
    # Of a tracked game: the taps that count, and the digest of the result that they give.
    taps: str = ""
    outcome: str = ""
    # The change that gave it its result, if that was a correction.
    correction: Change | None = None
    # When it began, by the clock at the table.
    clock: datetime = datetime.min
    # By the key of a seat id and by column, the latest last.
    own_cells: dict[Field, str] = field(default_factory=dict)
    # Those in which it has a filled cell.
    own_columns: Sequence[str] = ()
    seat_ids: Table = ()
    # Who has each seat today.
    players: Table = ()
    # Those who began its campaign, or for whom it marks a city on paper.
    team: Table = ()
    # Its players and its team, and the players of its undone results.
    everyone: Table = ()
    # If copies added it with other ids for its players: the first table, beside each of the others.
    added_twice: Sequence[tuple[Table, Table]] = ()
    # Whether it is in the history.
    counts: bool = False

    def value(self, name: Field) -> str:
        return self.values.get(name, ("",))[0]

    def every(self, kind: str) -> dict[Field, Cells]:
        """The fields of one kind, by which one each is."""
        return {name[1:]: value for name, value in self.values.items() if name[0] == kind}

    @property
    def is_added(self) -> bool:
        return bool(self.additions)

    @property
    def is_deleted(self) -> bool:
        return self.value(IS_DELETED) == YES

    @property
    def is_in_doubt(self) -> bool:
        """It is the second way that a game went, and nobody has said whether it counts."""
        return SECOND_OF in self.values and IS_DELETED not in self.values

    def player_on(self, seat_id: str) -> str:
        """The id of the player who has this seat today."""
        return self.value((GIVEN_TO, names.key(seat_id))) or seat_id

    def players_on(self, seat_ids: Sequence[str]) -> Table:
        """Who has each of these seats. A seat is not given to a player who has another."""
        players = list(map(self.player_on, seat_ids))
        while len(set(map(names.key, players))) < len(players):
            seats_held = Counter(map(names.key, players))
            given_twice = [
                place
                for place, player in enumerate(players)
                if player != seat_ids[place] and seats_held[names.key(player)] > 1
            ]
            if not given_twice:
                break
            for place in given_twice:
                players[place] = seat_ids[place]
        return tuple(players)

    def founders(self, in_journal: Sequence[str] = ()) -> Table:
        """The ids of those who began its campaign. Giving a seat away leaves them as they are.

        Release 0.4.0 renamed a founder by giving away a seat called "campaign:NAME".
        """
        stored = in_journal or self.values.get(CAMPAIGN, ())
        return tuple(self.value((GIVEN_TO, names.key(f"campaign:{id}"))) or id for id in stored)

    def new_seat_for(self, player_id: str) -> tuple[str, dict[Field, Cells]]:
        """The seat id for a player who joins this game, and the fields that must be set for it.

        That is their own id, unless a seat which began under it was given to somebody else.
        """
        seat_id = player_id
        while names.key(self.player_on(seat_id)) != names.key(player_id):
            seat_id = new_id(first_name(player_id), seed=seat_id)
            if (GIVEN_TO, names.key(seat_id)) not in self.values:
                return seat_id, {(GIVEN_TO, names.key(seat_id)): [player_id]}
        return seat_id, {}


def in_order_of_play(taps: str) -> str:
    """The lowest counts: taps that continue others, or whose first differing one sorts lower."""
    return f"{taps}~"


def seat_ids_in(seats: Iterable[Cells]) -> Table:
    return tuple([text_in(seat[_PLAYER]) for seat in seats])


def outcome_in(fields: GameFields) -> str:
    """The digest of the result that some moves gave, or that a correction corrected."""
    return fields.values.get(MOVES, ("",))[-1]


def fold(key: str, facts: Sequence[Fact], undone: Collection[str] = ()) -> RecordedGame:
    """Work out a game from the facts about it, the oldest first."""
    game = RecordedGame(key, key, facts)
    additions: list[Fact] = []
    edits: list[Fact] = []
    for fact in facts:
        if fact.change.id not in undone:
            (additions if fact.is_addition else edits).append(fact)
    moves_since = ""
    if additions:
        game.place = additions[0].place
        game.additions = _superseded_last(additions, edits)
        moves_since = _start_from_additions(game)
    for edit in edits:
        _apply_edit(game, edit, moves_since)
    _seat_players(game)
    if game.own_cells:
        filled = (name[1] for name, value in game.every(OWN).items() if value[0])
        game.own_columns = tuple(dict.fromkeys(filled))
    if game.seats:
        game.clock = datetime.fromisoformat(game.values[DATE][0][:_CLOCK_LENGTH])
        game.counts = not (game.is_deleted or game.is_in_doubt)
    return game


def as_one_change_has_it(game: RecordedGame, fact: Fact) -> RecordedGame:
    """A game with what one change said of it, in force or not. Seats keep their players."""
    version = replace(game, values=dict(game.values), own_cells=dict(game.own_cells))
    values = {name: value for name, value in fact.fields.values.items() if name[0] != GIVEN_TO}
    _set_values(version, GameFields(values, []))
    version.seats = fact.fields.seats or game.seats
    version.seat_ids = seat_ids_in(version.seats)
    version.players = game.players_on(version.seat_ids)
    return version


def _superseded_last(additions: list[Fact], edits: list[Fact]) -> list[Fact]:
    """Put last any migrated version that another copy had corrected before its upgrade."""
    if len(additions) == 1:
        return additions
    listed = [edit.fields.values[VERSIONS] for edit in edits if VERSIONS in edit.fields.values]
    if not listed:
        return additions

    def is_superseded(fact: Fact) -> bool:
        is_migrated = fact.change.action == MIGRATED
        return is_migrated and migrated_versions.is_superseded(fact.fields, listed[-1])

    return sorted(additions, key=is_superseded)


def _start_from_additions(game: RecordedGame) -> str:
    """Give a game its first values. Returns the time of the moves that count, if it has any."""
    first = game.additions[0].fields
    _set_values(game, first)
    game.seats = first.seats
    tracked = [fact for fact in game.additions if MOVES in fact.fields.values]
    if not tracked:
        return ""
    furthest = min(tracked, key=_order_of_play)
    game.taps = furthest.fields.value(MOVES)
    game.outcome = outcome_in(furthest.fields)
    for fact in tracked:  # The earliest, since a migrated one may hold a correction.
        if outcome_in(fact.fields) == game.outcome:
            game.seats = fact.fields.seats
            break
    return furthest.change.at


def _order_of_play(fact: Fact) -> str:
    return in_order_of_play(fact.fields.values[MOVES][0])


def _set_values(game: RecordedGame, fields: GameFields) -> None:
    game.values.update(fields.values)
    for name, value in fields.values.items():
        if name[0] == OWN:
            game.own_cells.pop(name[1:], None)
            game.own_cells[name[1:]] = value[0]


def _apply_edit(game: RecordedGame, edit: Fact, moves_since: str) -> None:
    """A correction holds for as long as the moves give the result that it corrected."""
    _set_values(game, edit.fields)
    if not (edit.fields.seats and game.additions) or game.outcome == OPEN:
        return
    corrected_outcome = outcome_in(edit.fields)
    is_later_than_the_moves = not corrected_outcome and edit.change.at > moves_since
    if corrected_outcome == game.outcome or is_later_than_the_moves:
        game.seats = edit.fields.seats
        game.correction = edit.change


def _seat_players(game: RecordedGame) -> None:
    game.seat_ids = game.players = game.everyone = seat_ids_in(game.seats)
    is_only_a_result = len(game.facts) == 1 and game.seats and CAMPAIGN not in game.values
    if is_only_a_result:  # as most games are
        return
    game.players = game.players_on(game.seat_ids)
    game.team = game.founders() or game.players_on(game.values.get(PAPER_WIN, ())[2:])
    everyone = [*game.players, *game.team]
    for fact in game.facts:
        seat_ids = seat_ids_in(fact.fields.seats) or fact.fields.values.get(PAPER_WIN, ())[2:]
        everyone += map(game.player_on, seat_ids)
    game.everyone = tuple(dict.fromkeys(everyone))
    if len(game.additions) > 1:
        game.added_twice = _differing_tables(game)


def _differing_tables(game: RecordedGame) -> list[tuple[Table, Table]]:
    """The tables with which copies added the game. One journal's own results are one table."""
    tables = []
    has_tracked_table = False
    for fact in game.additions:
        is_tracked = MOVES in fact.fields.values and fact.change.action != MIGRATED
        if fact.fields.seats and not (is_tracked and has_tracked_table):
            seat_ids = seat_ids_in(fact.fields.seats)
            tables.append(tuple(_unless_renamed(game, seat_id) for seat_id in seat_ids))
            has_tracked_table |= is_tracked
    distinct = list(dict.fromkeys(tables))
    return [(distinct[0], other) for other in distinct[1:]]


def _unless_renamed(game: RecordedGame, seat_id: str) -> str:
    """Nothing for an untagged seat that was given away, since its name may be another's by now."""
    return "" if not has_tag(seat_id) and game.player_on(seat_id) != seat_id else seat_id
