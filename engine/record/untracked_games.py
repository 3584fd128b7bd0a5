"""A game that was played without the app, as rows for the history."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain

from ..play.games import kind_named
from ..players import names
from ..rules.results import COOPERATIVE
from .columns import FORMAT, HistoryRow, mode_of

LONGEST_NOTE = 1000
_ENOUGH_FOR_ANY_MODE = 3


@dataclass
class Seat:
    # Empty for a player whose name is unknown.
    name: str
    score: int | None = None
    won: bool | None = None
    # 1 or 2, in a game that is played in sides.
    side: int | None = None


@dataclass
class UntrackedGame:
    # What tells this play from every other of its source, each time that it is imported.
    fingerprint: str
    source: str
    played_at: datetime
    game: str
    seats: list[Seat] = field(default_factory=list)
    minutes: int | None = None
    mission: str = ""
    note: str = ""
    variant: str = ""
    # The tokens of a Duet that is being entered. A mission's own take their place.
    turns: int | None = None
    mistakes: int | None = None
    # Those who began the campaign that it counts for. With none, it counts for its players' own.
    founders: list[str] = field(default_factory=list)

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.name]

    @property
    def sides(self) -> list[list[str]]:
        """The players by side. Unless each has one of the two, all share one."""
        sides = [[seat.name for seat in self.seats if seat.side == side] for side in (1, 2)]
        is_complete = all(sides) and sorted(chain(*sides)) == sorted(self.players)
        return sides if is_complete else [self.players]

    @property
    def tidy_note(self) -> str:
        return " ".join(self.note.encode(errors="replace").decode().split())[:LONGEST_NOTE]

    def rows(self) -> list[HistoryRow]:
        named = [seat for seat in self.seats if seat.name.strip()]
        players = names.clean_all(seat.name for seat in named)
        digest = hashlib.sha256(f"{self.source}:{self.fingerprint}".encode(errors="replace"))
        mode = mode_of(self.game, len(self.seats))
        shared: HistoryRow = {
            "game_id": f"{self.played_at:%Y-%m-%d}-{digest.hexdigest()[:14]}",
            "played_at": self.played_at,
            "game": self.game,
            "mode": mode,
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
        if mode == COOPERATIVE:
            shared |= self._shared_result()
            rows = [
                shared | {"player": player} | ({"side": seat.side} if seat.side else {})
                for player, seat in zip(players, named, strict=True)
            ]
            return rows or [shared | {"player": ""}]
        # Somebody wins every competitive game, so with no winner the result is unknown.
        decided = any(seat.won for seat in self.seats)
        rows = [
            shared | {"player": player, "score": seat.score, "won": seat.won if decided else None}
            for player, seat in zip(players, named, strict=True)
        ]
        return rows or [shared | {"player": ""}]

    def _shared_result(self) -> HistoryRow:
        score = max((seat.score for seat in self.seats if seat.score is not None), default=None)
        results = [seat.won for seat in self.seats if seat.won is not None]
        row: HistoryRow = {"score": score, "won": any(results) if results else None}
        return row if score is None else row | kind_named(self.game).results.result_of_score(score)


def head_count(rows: Sequence[HistoryRow]) -> int:
    """How many played. The game's mode may show that its rows do not list them all."""
    game = rows[0]["game"]
    mode = rows[0].get("mode") or mode_of(game, len(rows))
    players = len(rows)
    while mode and players < _ENOUGH_FOR_ANY_MODE:
        if players > 1 and mode_of(game, players) == mode:
            break
        players += 1
    return players


def of_rows(rows: list[HistoryRow]) -> UntrackedGame:
    """A game of the history, with an unnamed seat for each player whom its rows do not list."""
    first = rows[0]
    game = first["game"]
    is_shared = (first.get("mode") or mode_of(game, len(rows))) == COOPERATIVE
    seats = [Seat(row["player"], row.get("score"), row.get("won"), row.get("side")) for row in rows]
    for _unlisted in range(head_count(rows) - len(rows)):
        seats.append(Seat("", seats[0].score, seats[0].won) if is_shared else Seat(""))
    return UntrackedGame(
        first["game_id"],
        first["source"],
        first["played_at"],
        game,
        seats,
        first.get("minutes"),
        first.get("mission", ""),
        first.get("note", ""),
        first.get("variant") or "",
    )
