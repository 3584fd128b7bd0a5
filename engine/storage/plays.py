"""A game that was played without the app, as rows for the history."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime

from .. import names, two_words
from ..duet.missions import MISSIONS
from .columns import COOPERATIVE, FORMAT, Row, mode_of


@dataclass
class Seat:
    # Empty for a player whose name is unknown.
    name: str
    score: int | None = None
    won: bool | None = None


@dataclass
class Play:
    # What tells this play from every other of its source, each time that it is imported.
    fingerprint: str
    source: str
    played_at: datetime
    game: str
    seats: list[Seat] = field(default_factory=list)
    minutes: int | None = None
    mission: str = ""
    note: str = ""

    def rows(self) -> list[Row]:
        named = [seat for seat in self.seats if seat.name.strip()]
        players = names.clean_all(seat.name for seat in named)
        digest = hashlib.sha256(f"{self.source}:{self.fingerprint}".encode(errors="replace"))
        mode = mode_of(self.game, len(self.seats))
        mission = MISSIONS.get(self.mission) if self.game == "duet" else None
        shared: Row = {
            "game_id": f"{self.played_at:%Y-%m-%d}-{digest.hexdigest()[:14]}",
            "played_at": self.played_at,
            "game": self.game,
            "mode": mode,
            "minutes": self.minutes or None,
            "mission": mission and mission.city,
            "turns": mission and mission.turns,
            "mistakes": mission and mission.mistakes,
            "note": " ".join(self.note.encode(errors="replace").decode().split())[:1000],
            "source": self.source,
            "format": FORMAT,
        }
        if mode == COOPERATIVE:
            result = self._shared_result()
            return [shared | result | {"player": player} for player in players or [""]]
        # Somebody wins every competitive game, so with no winner the result is unknown.
        decided = any(seat.won for seat in self.seats)
        rows = [
            shared | {"player": player, "score": seat.score, "won": seat.won if decided else None}
            for player, seat in zip(players, named, strict=True)
        ]
        return rows or [shared | {"player": ""}]

    def _shared_result(self) -> Row:
        score = max((seat.score for seat in self.seats if seat.score is not None), default=None)
        results = [seat.won for seat in self.seats if seat.won is not None]
        row: Row = {"score": score, "won": any(results) if results else None}
        if self.game == "two_words" and score is not None and 0 <= score <= two_words.FULL_PILE:
            row |= {"tier": two_words.tier_for(score).title, "won": two_words.pair_wins(score)}
        return row
