"""A game's result as rows for the history, from either of its two sources.

A *tracked* game was played in the app, and its rows follow from its journal. An *untracked* game
was entered by hand or imported from a log, and only its result is known.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, pairwise

from ..play.games import kind_named, kind_of
from ..play.journal import Journal
from ..players import names
from ..rules.results import COOPERATIVE
from .columns import FORMAT, HistoryRow, mode_for_player_count

LONGEST_NOTE = 1000
# A longer wait between moves is a break, not play.
_LONGEST_PAUSE_SECONDS = 20 * 60
# No mode needs more players than this.
_PLAYERS_ENOUGH_FOR_ANY_MODE = 3


def rows_from_journal(journal: Journal) -> list[HistoryRow]:
    """Return the history's rows for a tracked game that is over, one for each player."""
    game = journal.game
    kind = kind_of(game)
    shared = {
        "game_id": journal.id,
        "played_at": journal.started_at,
        "game": kind.name,
        "mode": kind.results.mode(len(game.players)),
        "variant": kind.tracking.variant(game),
        "minutes": _minutes_played(journal),
        "mission": journal.mission,
        "source": "tableside",
        "format": FORMAT,
    }
    return [shared | {"player": name} | kind.tracking.result(game, name) for name in game.players]


def _minutes_played(journal: Journal) -> int:
    """Return how long a game took. A break counts as 20 minutes, and a clock set back as none."""
    times = [journal.started_at, *(step.at for step in journal.steps)]
    seconds = 0.0
    for earlier, later in pairwise(times):
        pause = (later - earlier).total_seconds()
        if pause > 0:
            seconds += min(pause, _LONGEST_PAUSE_SECONDS)
    return round(seconds / 60)


def rows_agree_with_journal(rows: Sequence[HistoryRow], journal: Journal) -> bool:
    """Whether a game's rows still show the players and the result that its moves give.

    If not, the screens that show the moves say that the result was corrected. An empty cell
    contradicts nothing.
    """
    game = journal.game
    if not game.over:
        return False
    kind = kind_of(game)
    results = {names.key(name): kind.tracking.result(game, name) for name in game.players}
    if set(results) != {names.key(row["player"]) for row in rows}:
        return False
    for row in rows:
        for column, value in results[names.key(row["player"])].items():
            if row.get(column) not in (None, "", value):
                return False
    return True


@dataclass
class Seat:
    """One player's part in an untracked game. Whatever is unknown is None."""

    # Empty for a player whose name is unknown.
    name: str
    score: int | None = None
    won: bool | None = None
    # 1 or 2, in a game that is played in sides.
    side: int | None = None


@dataclass
class UntrackedGame:
    """A game that was played without the app, as the entry form or an import describes it."""

    # Tells this play from every other of its source, and is the same each time that it is imported.
    fingerprint: str
    source: str
    played_at: datetime
    # The game's stored name.
    game: str
    seats: list[Seat] = field(default_factory=list)
    minutes: int | None = None
    mission: str = ""
    note: str = ""
    variant: str = ""
    # The limits that the game was set up with, if it has any. A mission's own take their place.
    turns: int | None = None
    mistakes: int | None = None
    # The founders of the campaign that it counts for. With none, it counts for its players' own.
    founders: list[str] = field(default_factory=list)

    def clear_mission_and_variant(self) -> None:
        """Forget the mission and the variant, which mean nothing if it becomes another game."""
        self.mission = ""
        self.variant = ""

    @property
    def players(self) -> list[str]:
        """The names of the players who are known."""
        return [seat.name for seat in self.seats if seat.name]

    @property
    def sides(self) -> list[list[str]]:
        """The names on each of Duet's sides, for the entry form: [[Ann, Bo], [Cy]].

        If a side is empty, or some player has no side, there is one list of all the players.
        """
        sides = [[seat.name for seat in self.seats if seat.side == side] for side in (1, 2)]
        is_complete = all(sides) and sorted(chain(*sides)) == sorted(self.players)
        return sides if is_complete else [self.players]

    @property
    def tidy_note(self) -> str:
        """The note as it is stored: valid Unicode, on one line, and not too long."""
        valid_text = self.note.encode(errors="replace").decode()
        return " ".join(valid_text.split())[:LONGEST_NOTE]

    def rows(self) -> list[HistoryRow]:
        """Return the history's rows: one for each named player, or else a single nameless one."""
        named_seats = [seat for seat in self.seats if seat.name.strip()]
        player_names = names.clean_all(seat.name for seat in named_seats)
        shared = self._shared_columns()
        is_cooperative = shared["mode"] == COOPERATIVE
        if is_cooperative:
            shared |= self._team_result()
        # Somebody wins every competitive game, so with no winner the result is unknown.
        has_winner = any(seat.won for seat in self.seats)

        rows = []
        for name, seat in zip(player_names, named_seats, strict=True):
            row = shared | {"player": name}
            if not is_cooperative:
                row["score"] = seat.score
                row["won"] = seat.won if has_winner else None
            elif seat.side:
                row["side"] = seat.side
            rows.append(row)
        return rows or [shared | {"player": ""}]

    def _shared_columns(self) -> HistoryRow:
        """Return the columns that are the same in every player's row, apart from the result."""
        shared: HistoryRow = {
            "game_id": self._game_id(),
            "played_at": self.played_at,
            "game": self.game,
            "mode": mode_for_player_count(self.game, len(self.seats)),
            "minutes": self.minutes or None,
            "mission": None,
            "turns": self.turns,
            "mistakes": self.mistakes,
            **kind_named(self.game).results.mission_columns(self.mission),
            "note": self.tidy_note,
            "source": self.source,
            "format": FORMAT,
        }
        if self.variant:
            shared["variant"] = self.variant
        return shared

    def _game_id(self) -> str:
        """Make an id from the day and the fingerprint, so that a second import repeats it."""
        digest = hashlib.sha256(f"{self.source}:{self.fingerprint}".encode(errors="replace"))
        return f"{self.played_at:%Y-%m-%d}-{digest.hexdigest()[:14]}"

    def _team_result(self) -> HistoryRow:
        """Return the one result of a cooperative game, which a log may give for only one seat."""
        scores = [seat.score for seat in self.seats if seat.score is not None]
        wins = [seat.won for seat in self.seats if seat.won is not None]
        result: HistoryRow = {"score": max(scores, default=None), "won": max(wins, default=None)}
        if scores:
            result |= kind_named(self.game).results.columns_from_score(max(scores))
        return result


def _game_mode(rows: Sequence[HistoryRow]) -> str:
    """Return COMPETITIVE, COOPERATIVE or "", by a game's `mode` cell or else its number of rows."""
    return rows[0].get("mode") or mode_for_player_count(rows[0]["game"], len(rows))


def head_count(rows: Sequence[HistoryRow]) -> int:
    """Return how many played a game, which may be more than its rows list.

    A log may name only the winner. So take the fewest players who fit both the rows and the mode: a
    competitive Two Words with one row had three. The entry form and the check of scores then allow
    for the players who are not listed.
    """
    mode = _game_mode(rows)
    if not mode:
        return len(rows)
    for player_count in range(max(len(rows), 2), _PLAYERS_ENOUGH_FOR_ANY_MODE):
        if mode_for_player_count(rows[0]["game"], player_count) == mode:
            return player_count
    return max(len(rows), _PLAYERS_ENOUGH_FOR_ANY_MODE)


def untracked_game_from_rows(rows: list[HistoryRow]) -> UntrackedGame:
    """Turn any game's rows into an UntrackedGame, for the entry form or an export.

    Each player whom the rows do not list gets a nameless seat.
    """
    seats = [Seat(row["player"], row.get("score"), row.get("won"), row.get("side")) for row in rows]
    is_cooperative = _game_mode(rows) == COOPERATIVE
    for _unlisted in range(head_count(rows) - len(rows)):
        if is_cooperative:
            seats.append(Seat("", seats[0].score, seats[0].won))
        else:
            seats.append(Seat(""))
    first = rows[0]
    return UntrackedGame(
        fingerprint=first["game_id"],
        source=first["source"],
        played_at=first["played_at"],
        game=first["game"],
        seats=seats,
        minutes=first.get("minutes"),
        mission=first.get("mission", ""),
        note=first.get("note", ""),
        variant=first.get("variant") or "",
    )
