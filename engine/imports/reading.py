"""What every reader of a file returns."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from ..duet.missions import MISSIONS
from ..errors import BadFile, IllegalMove
from ..exports import bgstats
from ..play.games import GAMES
from ..players import names
from ..record import result_check
from ..record.columns import COLUMNS, HistoryRow, game_named
from ..record.untracked_games import LONGEST_NOTE, Seat, UntrackedGame
from ..rules.results import COOPERATIVE
from ..sheets import dates
from ..sheets.csv_sheet import label
from ..text import catalogue
from ..text.catalogue import _
from . import limits
from .logs.mapping import LogMapping, Setting

DIGEST_LENGTH = 14
LOG = "log"


@dataclass(frozen=True)
class Choices:
    """What the user says of a file, and what the home knows that bears on it."""

    day_first: bool | None = None
    encoding: str | None = None
    # By the key of a log's setting. "title:…" gives the game that an unknown title stands for.
    answers: Mapping[str, str] = field(default_factory=dict)
    # Earlier answers, by the digest of their log's headings.
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Each name that a known player has or had, with all names of those who had it. All are keys.
    players: Mapping[str, Collection[str]] = field(default_factory=dict)
    # The library's way to give a role: the headings that have it, and no others.
    columns: Mapping[str, Collection[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Skipped:
    where: str
    why: str
    # A play of a game that Tableside does not keep, and so no fault in the file.
    another_game: bool = False

    def __str__(self) -> str:
        return f"{self.where}: {self.why}"


class Skip(ValueError):
    """This play is left out, and the rest of the file goes on."""


class AnotherGame(Skip):
    def __init__(self, title: str) -> None:
        super().__init__(_("“{title}” is another game.", title=title[:60]))
        self.title = title


@dataclass(eq=False)
class FoundGame:
    where: str
    rows: list[HistoryRow]
    # Its uuid in BG Stats.
    play_id: str = ""
    # A digest of its log's headings.
    headings: str = ""

    @property
    def id(self) -> str:
        return str(self.rows[0]["game_id"])

    def with_rows(self, rows: Iterable[HistoryRow]) -> "FoundGame":
        return replace(self, rows=list(rows))

    def under(self, game_id: str) -> "FoundGame":
        return self.with_rows(row | {"game_id": game_id} for row in self.rows)


@dataclass
class Reading:
    games: list[FoundGame] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Each thing that was assumed or is amiss, and the places that it is about.
    assumed: dict[str, list[str]] = field(default_factory=dict)
    logs: list[LogMapping] = field(default_factory=list)
    # A date that could be read the other way round, and whether its day was taken to come first.
    swappable_date: tuple[str, bool] | None = None
    # The encoding of a text that is not known to be Unicode.
    encoding: str | None = None
    other_titles: Counter[str] = field(default_factory=Counter)
    # Tableside wrote the file, so its ids and its spellings of names hold.
    ours: bool = False
    # From a backup: files by their path in the home folder.
    files: dict[str, bytes] = field(default_factory=dict)
    _rows: int = 0
    _faults: int = 0

    @property
    def questions(self) -> dict[str, Setting]:
        return {key: one for log in self.logs for key, one in log.settings.items() if one.question}

    def join(self, other: "Reading") -> None:
        self.games += other.games
        self.skipped += other.skipped
        self.logs += other.logs
        self.other_titles += other.other_titles
        self.swappable_date = self.swappable_date or other.swappable_date
        for sentence, places in other.assumed.items():
            self.assumed.setdefault(sentence, []).extend(places)

    def assume(self, sentence: str, where: str = "") -> None:
        places = self.assumed.setdefault(sentence, [])
        if where and where not in places[-1:]:
            places.append(where)

    def check_order(self, where: str, cell: str, day_first: bool | None) -> None:
        if day_first is not None and dates.order_of([cell]) == (not day_first):
            said = _(
                "A date has its day and month the other way round, so it is read the only "
                "way that makes sense."
            )
            self.assume(said, where)

    def skip(self, where: str, why: ValueError) -> None:
        """Leave a play out, unless its fault is one of the whole file."""
        if isinstance(why, BadFile):
            raise why
        self.skipped.append(Skipped(where, str(why), isinstance(why, AnotherGame)))
        if isinstance(why, AnotherGame):
            self.other_titles[why.title] += 1
        else:
            self._faults += 1
        limits.require_few_faults(self._faults, self.skipped[-1])

    def add(self, where: str, play: UntrackedGame, also_known_as: str = "") -> FoundGame:
        """`also_known_as` is the play's digest in another source, and becomes part of its id."""
        require_few_players(len(play.seats))
        found = FoundGame(where, play.rows())
        for row in found.rows:
            row["game_id"] += also_known_as
        self.report_faults(found)
        self._doubt(where, play, found.rows[0])
        self.games.append(found)
        self._rows += len(found.rows)
        limits.require(len(self.games), limits.MOST_GAMES, limits.TOO_MANY_GAMES)
        limits.require(self._rows, limits.MOST_HISTORY_ROWS, limits.TOO_MANY_ROWS)
        return found

    def tell_of_anonymous(self, where: str, play: UntrackedGame) -> None:
        if len(play.players) < len(play.seats):
            self.assume(_("A player with no name counts in the game, but is not listed."), where)

    def report_faults(self, found: FoundGame) -> None:
        """Another's log is kept as it was written, also where no game could have gone so."""
        for fault in result_check.faults_of(found.rows):
            self.assume(_("{fault} It is kept as written.", fault=fault), found.where)

    def _doubt(self, where: str, play: UntrackedGame, row: HistoryRow) -> None:
        """Tell of what the play's rows do not show as the file had it."""
        if len(play.note) > LONGEST_NOTE:
            self.assume(_("A note is cut at {limit} characters.", limit=LONGEST_NOTE), where)
        if row.get("mode") != COOPERATIVE:
            return
        if len({seat.score for seat in play.seats} - {None}) > 1:
            self.assume(_("Partners have different scores, so the highest counts."), where)
        results = {seat.won for seat in play.seats} - {None}
        if results and any(results) != row["won"]:
            self.assume(_("The result and the score disagree, so the score decides."), where)


def digest(source: str, fingerprint: str) -> str:
    """The end of the id that `UntrackedGame` gives to such a play."""
    hashed = hashlib.sha256(f"{source}:{fingerprint}".encode(errors="replace"))
    return hashed.hexdigest()[:DIGEST_LENGTH]


def sent_as(game_id: str) -> str:
    """The digest that a game of ours has when it comes back from BG Stats."""
    return digest(bgstats.SOURCE, bgstats.play_id_of(game_id))


def likeness(played_at: datetime, game: str, seats: list[Seat]) -> str:
    """What tells an app's play from others if it has no id. Stored ids rest on this spelling."""
    spelled = (f"Seat(name={s.name!r}, score={s.score}, won={s.won})" for s in seats)
    return f"{played_at} {game} [{', '.join(spelled)}]"


def numbered(alike: str, seen: Counter[str]) -> str:
    """Two like games on one day differ only in being the first and the second."""
    seen[alike] += 1
    return f"{alike} {seen[alike]}"


@lru_cache(maxsize=1024)
def is_possible(game: str, score: int, players: int) -> bool:
    try:
        GAMES[game].results.check_score(score, players)
    except IllegalMove:
        return False
    return True


def require_few_players(players: int) -> None:
    if players > limits.MOST_PLAYERS:
        raise Skip(_("It has more than {limit} players.", limit=limits.MOST_PLAYERS))


def repeats_in(spelled: str) -> int:
    """How many games a play stands for."""
    times = score_of(spelled) if spelled.strip() else 1
    if (times or 0) > limits.MOST_REPEATS or (times is None and spelled.strip().isdecimal()):
        refusal = _("It says it was played {quantity} times, and the limit is {limit}.")
        raise Skip(refusal.format(quantity=spelled[:20], limit=limits.MOST_REPEATS))
    if times is None or times < 1:
        raise Skip(_("It says it was played “{quantity}” times.", quantity=spelled[:20]))
    return times


@lru_cache(maxsize=4096)
def game_of(title: str, bgg_id: str = "") -> str | None:
    by_id = (name for name, kind in GAMES.items() if bgg_id and bgg_id == kind.results.BGG_ID)
    # An edition or a language may follow in brackets.
    return next(by_id, None) or game_named(re.sub(r"\s[(\[].*", "", title)) or game_named(title)


def our_game(title: str, bgg_id: str, choices: Choices) -> str:
    title = title.strip()[:100]
    if game := game_of(choices.answers.get(f"title:{title}", "")) or game_of(
        title, bgg_id.strip()[:20]
    ):
        return game
    if title:
        raise AnotherGame(title)
    raise Skip(_("It does not say which game was played."))


@lru_cache(maxsize=1024)
def mission_in(cell: str) -> str:
    """Our spelling of a city, given in one of our languages or by its turns and mistakes."""
    numbers = tuple(map(int, re.split("[-–]", cell))) if re.fullmatch(r"\d\d?[-–]\d", cell) else ()
    cell = next((m.city for m in MISSIONS.values() if (m.turns, m.mistakes) == numbers), cell)
    for code in catalogue.languages():
        with catalogue.speaking(code):
            cell = next((city for city in MISSIONS if label(_(city)) == label(cell)), cell)
    return str(COLUMNS["mission"][1](cell))


def score_of(spelled: str) -> int | None:
    """A whole number, or a sum such as 4+3."""
    if len(spelled) < 7 and spelled.isdecimal():
        return int(spelled)
    if not 0 < len(spelled) < 500:
        return None
    spelled = re.sub(r"[.,]0{1,2}(?!\d)", "", re.sub(r"\s*([+-])\s*", r"\1", spelled.strip()))
    if not re.fullmatch(r"[+-]?\d{1,6}([+-]\d{1,6}){0,50}", spelled):
        return None
    return sum(map(int, re.findall(r"[+-]?\d+", spelled)))


def told_apart(seats: Iterable[Seat]) -> list[Seat]:
    """Other apps allow two players of one name. The second becomes "Ann (2)"."""
    seen: Counter[str] = Counter()
    apart = []
    for seat in seats:
        name = " ".join(seat.name.split())
        seen[names.key(name)] += 1
        times = seen[names.key(name)]
        apart.append(
            Seat(f"{name} ({times})" if name and times > 1 else name, seat.score, seat.won)
        )
    return apart
