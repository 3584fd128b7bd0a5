"""A change to the record. It is never altered, and all else is derived from a set of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from .columns import SEAT_COLUMNS
from .hashing import bracketed, digest, named_cells, random_letters

# What was done. These two follow from a journal or from an earlier release, and are not listed.
PLAYED = "played"
MIGRATED = "migrated"
# What a person did.
ADDED = "added"
CORRECTED = "corrected"
NOTED = "noted"
STARRED = "starred"
DELETED = "deleted"
BROUGHT_BACK = "brought_back"
RENAMED = "renamed"
MERGED = "merged"
RENAMED_IN_GAME = "renamed_in_game"
IMPORTED = "imported"
EDITED = "edited"
MARKED = "marked"
UNMARKED = "unmarked"
CHOSEN = "chosen"
UNDO = "undo"
# Only in a copy's own list of merges.
COPY_TAKEN = "copy_taken"

# A field of a game is named by its kind and, where a game may have several, by which one it is.
Field = tuple[str, ...]
DATE = ("date",)
NOTE = ("note",)
STAR = ("star",)
IS_DELETED = ("deleted",)
MOVES = ("moves",)
SECOND_OF = ("second_of",)
PAPER_WIN = ("paper_win",)
CAMPAIGN = ("campaign",)
VERSIONS = ("versions",)
# A digest of the rows in history.csv from which an edit was taken.
SHEET_ROWS = ("sheet",)
# A cell in a column of the user's own, named by its seat and its column.
OWN = "own"
# The player to whom a seat was given, named by the id that the seat is stored under.
GIVEN_TO = "name"
# A row of an imported file that is this game, named by the row's id.
KNOWN_AS = "known_as"
# How many cells say which one it is.
KEY_CELLS = {OWN: 2, GIVEN_TO: 1, KNOWN_AS: 1}

YES = "yes"
NO = "no"
# A clock that shows a later time counts as showing this one, so there is always time left.
LAST_TIME = datetime(2200, 1, 1, tzinfo=UTC)
TICK = timedelta(microseconds=1)

Cells = Sequence[str]


class GameFields(NamedTuple):
    """What one change says of one game."""

    values: dict[Field, Cells]
    # The result, as cells of `columns.SEAT_COLUMNS`. Empty if the change leaves it alone.
    seats: list[Cells]

    def value(self, name: Field) -> str:
        return self.values.get(name, ("",))[0]


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    action: str
    # Both are by a game's key. That is its id, unless the id was typed: see `game_fields.key_of`.
    adds: Mapping[str, GameFields] = field(default_factory=dict)
    sets: Mapping[str, GameFields] = field(default_factory=dict)
    # A player's id, and their new name.
    namings: Sequence[tuple[str, str]] = ()
    # The ids of two players who are one. The name of the second is theirs from now on.
    merges: Sequence[tuple[str, str]] = ()
    undoes: Sequence[str] = ()
    # For its wording: rows that each begin with what they are, such as ("file", "log.csv").
    about: Sequence[Cells] = ()
    id: str = field(default_factory=lambda: random_letters(16))
    # The time that orders it, in UTC. It is empty until the change joins a record.
    at: str = ""
    # The time on its maker's clock, if that was behind a change that they knew.
    clock: str = ""

    @property
    def made_at(self) -> datetime:
        """When it was made, as a person should be told."""
        return datetime.fromisoformat(self.clock or self.at).astimezone()

    @property
    def game_keys(self) -> set[str]:
        return {*self.adds, *self.sets}

    def details(self, name: str) -> list[Cells]:
        """The rows of `about` that begin with this name, without it."""
        return [row[1:] for row in self.about if row[0] == name]

    def detail(self, name: str) -> str:
        return next((cell for row in self.details(name) for cell in row), "")


def setting(values: Mapping[Field, str]) -> GameFields:
    """Fields of one cell each, which leave the result alone."""
    return GameFields({name: [value] for name, value in values.items()}, [])


def with_id_from_content(change: Change, *circumstances: str) -> Change:
    """Give a change the id that any copy would, if it made the same change."""
    content = bracketed(_content_of(change))
    return replace(change, id=digest(change.action, change.at, content, *circumstances))


def _content_of(change: Change) -> Iterator[Cells]:
    for verb, games in (("add", change.adds), ("set", change.sets)):
        for key, fields in games.items():
            for name, cells in fields.values.items():
                yield verb, key, *name, *cells
            for seat in fields.seats:
                yield verb, key, "seat", named_cells(dict(zip(SEAT_COLUMNS, seat, strict=True)))


def clock() -> datetime:
    return datetime.now(UTC)


def format_time(moment: datetime) -> str:
    """In UTC and of fixed length, so that a later time sorts later."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def timed(changes: Iterable[Change], latest: str) -> list[Change]:
    """Give a time to each change that has none, later than `latest` and than the others."""
    changes = list(changes)
    latest = max([latest, *(change.at for change in changes)])
    now = min(clock(), LAST_TIME)
    moment = now
    clock_if_behind = ""
    if latest > format_time(now):
        moment = datetime.fromisoformat(latest)
        clock_if_behind = format_time(now)
    for place, change in enumerate(changes):
        if not change.at:
            moment += TICK
            changes[place] = replace(change, at=format_time(moment), clock=clock_if_behind)
    return changes


def undone_by(undos: Sequence[Change]) -> set[str]:
    """The ids of the changes that these undos, the oldest first, leave undone.

    Redo is the undo of an undo, so the newest decide.
    """
    undone: set[str] = set()
    for undo in reversed(undos):
        if undo.id not in undone:
            undone.update(undo.undoes)
    return undone
