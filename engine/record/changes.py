"""A change: one thing that was done to the history, such as adding a game or renaming a player.

A change is never altered or removed. Games and names are derived from the set of all changes. This
one writes a note on a game:

    Change(NOTED, sets={"2025-01-02-bcdfghjkmn": GameFields({NOTE: ["at the lake"]}, seats=[])})

Changes refer to a game by its *key*. That is the game's id, unless the id was typed into a
spreadsheet: see `TYPED_KEY_PREFIX`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from .columns import SEAT_COLUMNS
from .hashing import digest, format_for_hashing, format_named_cells, random_letters

# Actions: what a change did. These two follow from a journal or from an earlier release's files,
# so the list of recent changes leaves them out.
PLAYED = "played"
MIGRATED = "migrated"
# The actions of a person.
ADDED = "added"
CORRECTED = "corrected"
NOTED = "noted"
STARRED = "starred"
DELETED = "deleted"
UNDELETED = "brought_back"
RENAMED = "renamed"
MERGED = "merged"
RENAMED_IN_GAME = "renamed_in_game"
IMPORTED = "imported"
EDITED = "edited"  # in a spreadsheet
MARKED = "marked"  # a city, as won on paper
UNMARKED = "unmarked"
CHOSEN = "chosen"  # which of two versions of a game counts
UNDO = "undo"
# This action appears only in a copy's list of the copies that it has merged, never in the record.
COPY_TAKEN = "copy_taken"

# A field's value, or one row of a file.
Cells = Sequence[str]
# The name of one of a game's fields. It begins with the kind of field. If a game can have several
# of that kind, the rest says which: ("note",), but ("own", "ann", "Snacks").
FieldName = tuple[str, ...]

DATE = ("date",)
NOTE = ("note",)
# The starred clue: its text and its number.
STAR = ("star",)
# YES or NO.
IS_DELETED = ("deleted",)
# Of a tracked game: a few letters for each tap, and the digest of the result that the taps give.
MOVES = ("moves",)
# Of a game that was played on in two places: the key of the game from which this one branched.
BRANCH_OF = ("second_of",)
# A city, YES or NO, and the ids of the team: see `paper_wins.py`.
PAPER_WIN = ("paper_win",)
# The ids of the players who founded the campaign that the game counts for.
CAMPAIGN = ("campaign",)
# The digests of the versions that an earlier release's corrections went through.
VERSIONS = ("versions",)
# A digest of the rows in history.csv from which an edit was taken.
SHEET_ROWS = ("sheet",)

# The kinds of which a game can have several.
# (kind, seat id, column): a cell in a column that the user added.
USER_CELL = "own"
# (kind, seat id): the id of the player to whom that seat was given.
GIVEN_TO = "name"
# (kind, row id): a row of an imported file that is this game.
KNOWN_AS = "known_as"
# How many cells follow the kind in such a field's name.
NAME_CELLS_BY_KIND = {USER_CELL: 2, GIVEN_TO: 1, KNOWN_AS: 1}

YES = "yes"
NO = "no"

# A game whose id was typed has the key "typed DAY ID". So two games that were both typed as "1", on
# different days, stay two games.
TYPED_KEY_PREFIX = "typed "

# A clock that shows a later time counts as showing this one, so that there is always time left.
LAST_TIME = datetime(2200, 1, 1, tzinfo=UTC)
# The least difference between the times of two changes.
TICK = timedelta(microseconds=1)


class GameFields(NamedTuple):
    """What one change says about one game."""

    values: dict[FieldName, Cells]
    # The result: for each seat, its cells under SEAT_COLUMNS. Empty if the change leaves it alone.
    seats: list[Cells]

    def value(self, name: FieldName) -> str:
        """Return the first cell of a field, or "" if the change does not set that field."""
        return self.values.get(name, ("",))[0]


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """One thing that was done to the history. Most changes fill only one of their collections."""

    action: str
    # By game key, the first values of each game that the change adds.
    adds: Mapping[str, GameFields] = field(default_factory=dict)
    # By game key, the values that the change overwrites.
    sets: Mapping[str, GameFields] = field(default_factory=dict)
    # Pairs of a player's id and their new name.
    new_names: Sequence[tuple[str, str]] = ()
    # Pairs of ids that are one player, who goes by the second one's name from now on.
    merges: Sequence[tuple[str, str]] = ()
    # The ids of the changes that this one takes back.
    undoes: Sequence[str] = ()
    # Details for describing the change. Each row begins with its kind: ("file", "log.csv").
    detail_rows: Sequence[Cells] = ()
    id: str = field(default_factory=lambda: random_letters(16))
    # The time that orders the change, in UTC. It is empty until the change joins a record.
    at: str = ""
    # The time on its maker's clock, if that clock was behind the latest change that they knew.
    clock: str = ""

    @property
    def made_at(self) -> datetime:
        """The local time to show a person: what the maker's clock said, even if it was behind."""
        return datetime.fromisoformat(self.clock or self.at).astimezone()

    @property
    def game_keys(self) -> set[str]:
        """The keys of the games that the change adds or alters."""
        return {*self.adds, *self.sets}

    def details(self, kind: str) -> list[Cells]:
        """Return the details of one kind: `details("renamed")` may be [("Sam", "Samuel")].

        Details are what the list of recent changes needs in order to describe the change.
        """
        return [row[1:] for row in self.detail_rows if row[0] == kind]

    def first_detail(self, kind: str) -> str:
        """Return the first cell among the details of one kind, such as a file's name, or ""."""
        for cells in self.details(kind):
            if cells:
                return cells[0]
        return ""


def fields_from_texts(texts: Mapping[FieldName, str]) -> GameFields:
    """Return what a change must hold to set these fields of a game, as in {NOTE: "close"}.

    The game's players and scores are left alone.
    """
    values: dict[FieldName, Cells] = {name: [text] for name, text in texts.items()}
    return GameFields(values, seats=[])


def with_id_from_content(change: Change, *circumstances: str) -> Change:
    """Return the change with an id that is a hash of its content and of any `circumstances`.

    Two copies that make the same change then give it the same id, so it counts only once.
    """
    content = format_for_hashing(_rows_to_hash(change))
    return replace(change, id=digest(change.action, change.at, content, *circumstances))


def _rows_to_hash(change: Change) -> Iterator[Cells]:
    """Yield a change's content as rows of text, to be hashed into an id that all copies agree on.

    Stored ids depend on this exact form.
    """
    for verb, games in (("add", change.adds), ("set", change.sets)):
        for key, fields in games.items():
            for name, cells in fields.values.items():
                yield verb, key, *name, *cells
            for seat in fields.seats:
                cells_by_column = dict(zip(SEAT_COLUMNS, seat, strict=True))
                yield verb, key, "seat", format_named_cells(cells_by_column)


def read_clock() -> datetime:
    """Return the time by this device's clock. Tests replace this function, to set a wrong clock."""
    return datetime.now(UTC)


def format_time(moment: datetime) -> str:
    """Format a time in UTC and at a fixed length, so that a later time sorts later as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def assign_times(changes: Iterable[Change], latest: str) -> list[Change]:
    """Give a time to each change that has none, later than `latest` and than the other changes.

    A new change must sort after all that its maker knew, even on a device whose clock is behind. If
    the clock says 10:00 and the latest change is from 11:00, the new one is ordered a tick after
    11:00, and keeps 10:00 to show to people.
    """
    changes = list(changes)
    latest = max([latest, *(change.at for change in changes)])
    now = min(read_clock(), LAST_TIME)
    if latest > format_time(now):
        moment = datetime.fromisoformat(latest)
        clock_if_behind = format_time(now)
    else:
        moment = now
        clock_if_behind = ""

    for index, change in enumerate(changes):
        if not change.at:
            moment += TICK
            changes[index] = replace(change, at=format_time(moment), clock=clock_if_behind)
    return changes


def find_undone_ids(undos: Sequence[Change]) -> set[str]:
    """Return the ids of the changes that stay undone after these undos, given oldest first.

    Redo is the undo of an undo. If B undoes A and C undoes B, only B is undone, and A counts again.
    """
    undone: set[str] = set()
    for undo in reversed(undos):
        if undo.id not in undone:
            undone.update(undo.undoes)
    return undone
