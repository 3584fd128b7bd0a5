"""Plays for BG Stats: one as a link, or all as a .bgsplay file. The pocket makes the link too."""

import json
import re
import uuid
from collections.abc import Sequence
from datetime import UTC, timedelta
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from ..play.games import GAMES
from ..players import names
from ..record import untracked_games
from ..record.changes import KNOWN_AS
from ..record.record import Record as History
from ..record.untracked_games import Seat, UntrackedGame
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..storage import store

SOURCE = "bgstats"
UUID = re.compile(r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}")
_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
# The ids in people's logs rest on this, so it must never change.
_NAMESPACE = uuid.UUID("6f0c1f0e-5a57-4c0b-9d0e-7ab1e51de000")
_CLOCK = "%Y-%m-%d %H:%M:%S"
_LONGEST_GAME_MINUTES = 24 * 60
_UNKNOWN = " (result unknown)"
_MARK = re.compile(rf"Tableside ({UUID.pattern})({re.escape(_UNKNOWN)})?")

Record = dict[str, Any]


class Mark(NamedTuple):
    """The last line of our plays' comments.

    Only the comments are sure to come back from BG Stats: a play that came by a link has no uuid
    of ours, and no field tells a loss from an unknown result.
    """

    play_id: str
    has_result: bool

    def __str__(self) -> str:
        return f"Tableside {self.play_id}{'' if self.has_result else _UNKNOWN}"


def unmarked(comments: str) -> tuple[str, Mark | None]:
    marks = [Mark(play_id, not unknown) for play_id, unknown in _MARK.findall(comments)]
    return _MARK.sub("", comments).strip(), marks[-1] if marks else None


def play_id_of(game_id: str) -> str:
    return _uuid("play", game_id)


def link(home: Path, game_id: str) -> str:
    """Empty for a game that is not in the history, names nobody, or came from BG Stats."""
    play = next(iter(_plays(store.read_or_empty(home), [game_id])), None)
    if not play or not play.players or play.source == SOURCE:
        return ""
    rules, play_id = GAMES[play.game].results, play_id_of(game_id)
    minutes = min(max(play.minutes or 0, 0), _LONGEST_GAME_MINUTES)
    data = {
        "sourceName": "Tableside",
        "sourcePlayId": play_id,
        "playDate": (play.played_at + timedelta(minutes=minutes)).astimezone(UTC).strftime(_CLOCK),
        "durationMin": minutes,
        "board": play.mission,
        "comments": _comments(play, play_id),
        "game": {
            "name": rules.FULL_TITLE,
            "sourceGameId": play.game,
            **({"bggId": int(rules.BGG_ID)} if rules.BGG_ID else {}),
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": seat.name,
                "sourcePlayerId": _uuid("player", names.key(seat.name)),
                "winner": bool(seat.won),
                "startPlayer": False,
                **({} if seat.score is None else {"score": seat.score}),
            }
            for seat in play.seats
            if seat.name
        ],
    }
    return _LINK + quote(_as_json(data), safe="")


def as_file(home: Path) -> bytes:
    history = store.read(home)
    plays = _plays(history, list(history.games))
    # A play that came from BG Stats goes back under the id that it has there.
    theirs = {
        game.id: said[1]
        for game in history.games.values()
        for said in game.every(KNOWN_AS).values()
        if said[0] == SOURCE and said[1:]
    }
    # So that nothing of ours looks newer than what its owner has made of it in BG Stats.
    since = min((play.played_at.strftime(_CLOCK) for play in plays), default="")
    games: dict[str, Record] = {}
    players: dict[str, Record] = {}
    records = []
    for play in plays:
        if play.game not in games:
            games[play.game] = _game(play.game, len(games) + 1, since)
        refs = []
        for seat in play.seats:
            if (key := names.key(seat.name)) not in players:
                players[key] = _player(seat.name, len(players) + 1, since)
            refs.append(players[key]["id"])
        kept = theirs.get(play.fingerprint) if play.source == SOURCE else None
        play_id = kept or play_id_of(play.fingerprint)
        records.append(_play(play, play_id, games[play.game]["id"], refs))
    return _as_json(
        {
            "about": "Plays from Tableside, for Board Game Stats.",
            "players": list(players.values()),
            "locations": [],
            "games": list(games.values()),
            "plays": records,
            "userInfo": {"meRefId": next((p["id"] for key, p in players.items() if key), 0)},
        }
    )


def _plays(history: History, game_ids: Sequence[str]) -> list[UntrackedGame]:
    """A play's `fingerprint` is its game's id."""
    plays = []
    for rows in history.rows(game_ids).values():
        plays.append(play := untracked_games.of_rows(rows))
        # Somebody wins every contest, though a log may not have named them.
        if rows[0]["mode"] == COMPETITIVE and {row["won"] for row in rows} == {False}:
            play.seats[len(rows) : len(rows) + 1] = [Seat("", won=True)]
    return plays


def _game(name: str, ref: int, since: str) -> Record:
    rules = GAMES[name].results
    return {
        "uuid": _uuid("game", name),
        "id": ref,
        "name": rules.FULL_TITLE,
        "modificationDate": since,
        "cooperative": rules.mode(3) == COOPERATIVE,
        "highestWins": True,
        "noPoints": False,
        "usesTeams": False,
        "bggId": int(rules.BGG_ID or 0),
        "bggName": rules.FULL_TITLE if rules.BGG_ID else "",
        "bggYear": 0,
        "isBaseGame": 1,
        "isExpansion": 0,
    }


def _player(name: str, ref: int, since: str) -> Record:
    return {
        "uuid": _uuid("player", names.key(name)),
        "id": ref,
        "name": name or "Anonymous player",
        "isAnonymous": not name,
        "modificationDate": since,
    }


def _play(play: UntrackedGame, play_id: str, game_ref: int, player_refs: list[int]) -> Record:
    return {
        "uuid": play_id,
        **dict.fromkeys(
            ("modificationDate", "entryDate", "playDate"), play.played_at.strftime(_CLOCK)
        ),
        "usesTeams": False,
        "durationMin": play.minutes or 0,
        "ignored": False,
        # Or the app would give a pair's lost game to the highest score.
        "manualWinner": True,
        "rounds": 0,
        "gameRefId": game_ref,
        "board": play.mission,
        "scoringSetting": 0,
        "expansionPlays": [],
        "comments": _comments(play, play_id),
        "playerScores": [
            {
                "playerRefId": ref,
                "score": None if seat.score is None else str(seat.score),
                "winner": bool(seat.won),
                "newPlayer": False,
                "startPlayer": False,
                "rank": 0,
                "seatOrder": 0,
            }
            for seat, ref in zip(play.seats, player_refs, strict=True)
        ],
    }


def _comments(play: UntrackedGame, play_id: str) -> str:
    mark = Mark(play_id, any(seat.won is not None for seat in play.seats))
    return f"{play.note}\n{mark}".lstrip()


def _uuid(kind: str, name: str) -> str:
    return str(uuid.uuid5(_NAMESPACE, f"{kind}:{name}"))


def _as_json(data: Record) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
