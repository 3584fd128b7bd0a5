"""What a pocket remembers of home, and of what it has sent. docs/editing.md lists the columns."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..errors import BadFile
from ..sheets.csv_sheet import cell_at
from ..text.catalogue import _
from . import change_file

# A backup that holds the first was sent from a pocket.
NAME, SENT = "pocket.csv", "sent.csv"
_FORMAT = "1"


def state_of(journal: bytes) -> str:
    """Differs after every tap, and is the same after a rename. It takes no replay."""
    lines = filter(None, journal.splitlines()[1:])
    taps = (b",".join([line.partition(b",")[0], *line.rsplit(b",", 2)[1:]]) for line in lines)
    return f"taps-{hashlib.sha256(b' '.join(taps)).hexdigest()[:12]}" if journal else "result"


@dataclass
class Notes:
    # The id of the latest change at home that the pocket has read of.
    seen: str = ""
    # By game: its state when home was last known to have the same,
    from_home: dict[str, str] = field(default_factory=dict)
    # the game of which it is a second version,
    version_of: dict[str, str] = field(default_factory=dict)
    # and the change as of which it has home's names, where that is not `seen`.
    names_as_of: dict[str, str] = field(default_factory=dict)

    def as_of(self, game_id: str) -> str:
        return self.names_as_of.get(game_id, self.seen)

    def spelled(self) -> bytes:
        rows = [("format", "", _FORMAT), ("seen", "", self.seen)]
        for note, games in self._by_game().items():
            rows += [(note, game_id, value) for game_id, value in sorted(games.items())]
        return change_file.spell(("note", "game_id", "value"), rows)

    def _by_game(self) -> dict[str, dict[str, str]]:
        return {
            "from_home": self.from_home,
            "version_of": self.version_of,
            "names_as_of": self.names_as_of,
        }


def read(data: bytes) -> Notes:
    notes = Notes()
    by_game = notes._by_game()
    for row in change_file.unspell(data):
        note, game_id, value = (cell_at(row, place) for place in range(3))
        if note == "format" and value != _FORMAT:
            raise BadFile(_("A newer Tableside wrote it, so upgrade to open it."))
        if note == "seen":
            notes.seen = value
        elif note in by_game:
            by_game[note][game_id] = value
    return notes


def read_sent(data: bytes) -> set[tuple[str, str]]:
    """Each game's id, with every state in which it was sent."""
    return {(row[0], cell_at(row, 1)) for row in change_file.unspell(data)}


def spell_sent(sent: Iterable[tuple[str, str]]) -> bytes:
    return change_file.spell(("game_id", "state"), sorted(sent))
