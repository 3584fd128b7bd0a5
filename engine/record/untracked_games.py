"""A game that was played without the app, as rows for the history."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from ..errors import IllegalMove
from ..play.games import kind_named
from ..players import names
from ..rules.results import COOPERATIVE
from ..text.catalogue import _
from .columns import FORMAT, HistoryRow, mode_of

LONGEST_NOTE = 1000
_ENOUGH_FOR_ANY_MODE = 3


@dataclass
class Seat:
    # Empty for a player whose name is unknown.
    name: str
    score: int | None = None
    won: bool | None = None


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

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.name]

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
            **dict.fromkeys(("mission", "turns", "mistakes")),
            **kind_named(self.game).results.mission_columns(self.mission),
            "note": self.tidy_note,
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

    def _shared_result(self) -> HistoryRow:
        score = max((seat.score for seat in self.seats if seat.score is not None), default=None)
        results = [seat.won for seat in self.seats if seat.won is not None]
        row: HistoryRow = {"score": score, "won": any(results) if results else None}
        return row if score is None else row | kind_named(self.game).results.result_of_score(score)


def of_rows(rows: list[HistoryRow]) -> UntrackedGame:
    """A game of the history, with as many unnamed seats as its mode shows that it had."""
    first = rows[0]
    game, mode = first["game"], first.get("mode") or mode_of(first["game"], len(rows))
    seats = [Seat(row["player"], row.get("score"), row.get("won")) for row in rows]
    while mode and len(seats) < _ENOUGH_FOR_ANY_MODE:
        if len(seats) > 1 and mode_of(game, len(seats)) == mode:
            break
        seats.append(Seat("", seats[0].score, seats[0].won) if mode == COOPERATIVE else Seat(""))
    return UntrackedGame(
        first["game_id"],
        first["source"],
        first["played_at"],
        game,
        seats,
        first.get("minutes"),
        first.get("mission", ""),
        first.get("note", ""),
    )


def check(play: UntrackedGame, set_up: HistoryRow, was: UntrackedGame | None = None) -> None:
    """Refuse a result that no game gives. Only what differs from `was` is checked, so that another
    app's odd scores do not stand in the way of mending a name."""
    results = kind_named(play.game).results
    players = [seat.name or f"#{at}" for at, seat in enumerate(play.seats, 1)]
    # People come and go, so a game may have had more players than can sit at once.
    if not was or (play.game, len(play.seats)) != (was.game, len(was.seats)):
        results.check_players(players)
    elif play.players != was.players:
        names.clean_all(players)
    if was and _scoring(play) == _scoring(was):
        return
    scores = [seat.score if results.has_score(seat.won) else None for seat in play.seats]
    for score in scores:
        if score is not None:
            results.check_score(score, len(scores))
    results.check_result(scores, set_up)
    most = max(score or 0 for score in scores)
    for seat in play.seats:
        if seat.won and seat.score is not None and seat.score < most:
            raise IllegalMove(_("{name} cannot have won with a smaller pile.", name=seat.name))


def check_edit(present: list[HistoryRow], edited: list[HistoryRow]) -> None:
    check(of_rows(edited), edited[0], of_rows(present))


def _scoring(play: UntrackedGame) -> object:
    return play.game, play.mission, Counter((seat.score, seat.won) for seat in play.seats)
