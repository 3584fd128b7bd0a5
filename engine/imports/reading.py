"""What every reader of a file returns, and the limits that they share."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .. import names
from ..errors import BadFile
from ..storage.columns import HistoryRow, game_named
from ..storage.paper_games import PaperGame, Seat

MOST_BYTES = 50 * 2**20
MOST_UNPACKED_BYTES = 200 * 2**20
MOST_GAMES = 100_000
MOST_QUANTITY = 100
MOST_DEPTH = 50
DUET_ON_BGG = "224037"


@dataclass(frozen=True)
class Choices:
    """Answers to what a file leaves open."""

    day_first: bool | None = None
    # Our name for a column: its heading in the file, or None to go without it.
    columns: Mapping[str, str | None] = field(default_factory=dict)
    game: str | None = None


@dataclass(frozen=True)
class Skipped:
    where: str
    why: str

    def __str__(self) -> str:
        return f"{self.where}: {self.why}"


class Skip(Exception):
    """This play is left out, and the rest of the file goes on."""


@dataclass
class Reading:
    games: list[list[HistoryRow]] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Whether names take the spelling that the history already has.
    foreign: bool = True
    # From a backup: files by their path in the home folder.
    files: dict[str, bytes] = field(default_factory=dict)

    def take(self, where: str, plays: Callable[[], list[PaperGame]]) -> None:
        try:
            self.games += [play.rows() for play in plays()]
        except BadFile:
            raise
        except (Skip, ValueError) as why:
            self.skipped.append(Skipped(where, str(why)))
        require_game_count(len(self.games))


def require_game_count(games: int) -> None:
    if games > MOST_GAMES:
        raise BadFile(f"The file holds more than {MOST_GAMES:,} games, which is the limit.")


def our_game(title: str, bgg_id: str = "") -> str:
    if game := "duet" if bgg_id.strip() == DUET_ON_BGG else game_named(title):
        return game
    raise Skip(f"“{title.strip()[:60]}” is another game." if title.strip() else "It names no game.")


def score_of(spelled: str) -> int | None:
    """A whole number, or a sum such as 4+3."""
    spelled = re.sub(r"[.,]0{1,2}(?!\d)", "", re.sub(r"\s*([+-])\s*", r"\1", spelled.strip()))
    if not re.fullmatch(r"[+-]?\d{1,6}([+-]\d{1,6}){0,50}", spelled):
        return None
    return sum(map(int, re.findall(r"[+-]?\d+", spelled)))


def told_apart(seats: list[Seat]) -> list[Seat]:
    """Other apps allow two players of one name. The second becomes "Ann (2)"."""
    seen: dict[str, int] = {}
    for seat in seats:
        seat.name = " ".join(seat.name.split())
        times = seen[names.key(seat.name)] = seen.get(names.key(seat.name), 0) + 1
        if seat.name and times > 1:
            seat.name = f"{seat.name} ({times})"
    return seats


def open_zip(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadFile("The file is a damaged zip archive or workbook.") from None
    members = archive.infolist()
    if len(members) > 2 * MOST_GAMES or sum(m.file_size for m in members) > MOST_UNPACKED_BYTES:
        raise BadFile(f"The file unpacks to more than {MOST_UNPACKED_BYTES >> 20} MB, the limit.")
    return archive
