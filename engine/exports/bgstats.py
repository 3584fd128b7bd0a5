"""Plays for the app BG Stats: one as a link, or all as a .bgsplay file.

BG Stats calls a finished game a *play*, and what we call a kind of game a *game*. In its file, a
play refers to its game and its players by a number, their *ref*. The pocket makes the link too.
"""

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
from ..record import result_rows
from ..record.changes import KNOWN_AS
from ..record.record import Record
from ..record.result_rows import Seat, UntrackedGame
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..storage import store

SOURCE = "bgstats"
UUID = re.compile(r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}")
_LINK_START = "https://app.bgstatsapp.com/createPlay.html?data="
# The ids in people's logs rest on this, so it must never change.
_UUID_NAMESPACE = uuid.UUID("6f0c1f0e-5a57-4c0b-9d0e-7ab1e51de000")
_TIME_FORMAT = "%Y-%m-%d %H:%M:%S"
_LONGEST_GAME_MINUTES = 24 * 60
# BG Stats has one mode for a game, and ours may depend on the table's size. We go by this size.
_USUAL_PLAYER_COUNT = 3
_RESULT_UNKNOWN = " (result unknown)"
_MARK = re.compile(rf"Tableside ({UUID.pattern})({re.escape(_RESULT_UNKNOWN)})?")

JsonObject = dict[str, Any]


class Mark(NamedTuple):
    """The last line of our plays' comments, by which an import knows such a play again.

    Only the comments are sure to come back from BG Stats: a play that came by a link has no uuid
    of ours, and no field tells a loss from an unknown result.
    """

    play_id: str
    has_result: bool

    def __str__(self) -> str:
        """Return the line that ends the comments of a play that we export: "Tableside UUID"."""
        ending = "" if self.has_result else _RESULT_UNKNOWN
        return f"Tableside {self.play_id}{ending}"


def split_off_mark(comments: str) -> tuple[str, Mark | None]:
    """Split a BG Stats play's comments into the user's text and the line that our export added.

    That line, "Tableside UUID", lets an import recognise our own game. If there are several, the
    last is returned, and if there is none, None.
    """
    marks = [Mark(play_id, has_result=not unknown) for play_id, unknown in _MARK.findall(comments)]
    note = _MARK.sub("", comments).strip()
    return note, marks[-1] if marks else None


def play_uuid(game_id: str) -> str:
    """Return the uuid that one of our games has in BG Stats. Every export gives the same one."""
    return _stable_uuid("play", game_id)


def link(home: Path, game_id: str) -> str:
    """Return a link that opens BG Stats with one game filled in as a new play.

    Returns "" for a game that is not in the history, names nobody, or came from BG Stats.
    """
    plays = _list_plays(store.read_or_empty(home), [game_id])
    if not plays:
        return ""
    play = plays[0]
    if not play.players or play.source == SOURCE:
        return ""
    play_id = play_uuid(game_id)
    minutes = min(max(play.minutes or 0, 0), _LONGEST_GAME_MINUTES)
    ended_at = play.played_at + timedelta(minutes=minutes)
    data = {
        "sourceName": "Tableside",
        "sourcePlayId": play_id,
        "playDate": ended_at.astimezone(UTC).strftime(_TIME_FORMAT),
        "durationMin": minutes,
        "board": play.mission,
        "comments": _marked_comments(play, play_id),
        "game": _game_for_link(play.game),
        "players": [_player_for_link(seat) for seat in play.seats if seat.name],
    }
    return _LINK_START + quote(_encode_json(data), safe="")


def _game_for_link(game_name: str) -> JsonObject:
    """Describe a kind of game as a link to BG Stats wants it."""
    rules = GAMES[game_name].results
    game: JsonObject = {"name": rules.full_title, "sourceGameId": game_name}
    if rules.bgg_id:
        game["bggId"] = int(rules.bgg_id)
    return game | {"highestWins": True, "noPoints": False}


def _player_for_link(seat: Seat) -> JsonObject:
    """Describe a player and their result as a link to BG Stats wants it."""
    player: JsonObject = {
        "name": seat.name,
        "sourcePlayerId": _stable_uuid("player", names.key(seat.name)),
        "winner": bool(seat.won),
        "startPlayer": False,
    }
    if seat.score is not None:
        player["score"] = seat.score
    return player


def export_file(home: Path) -> bytes:
    """Return a .bgsplay file, for the app BG Stats, with every game of the history.

    BG Stats calls a finished game a *play*, and a kind of game a *game*. A play refers to its game
    and its players by number, their *ref*.
    """
    record = store.read(home)
    plays = _list_plays(record, list(record.games))
    imported_uuids = _find_imported_uuids(record)
    # An early date, so that no game or player of ours looks newer than the user's in BG Stats.
    modified_at = min((play.played_at.strftime(_TIME_FORMAT) for play in plays), default="")
    games: dict[str, JsonObject] = {}
    players: dict[str, JsonObject] = {}
    play_objects = []
    for play in plays:
        if play.game not in games:
            games[play.game] = _game_for_file(play.game, len(games) + 1, modified_at)
        player_refs = []
        for seat in play.seats:
            key = names.key(seat.name)
            if key not in players:
                players[key] = _player_for_file(seat.name, len(players) + 1, modified_at)
            player_refs.append(players[key]["id"])
        game_id = play.fingerprint
        imported_uuid = imported_uuids.get(game_id) if play.source == SOURCE else None
        play_id = imported_uuid or play_uuid(game_id)
        play_objects.append(_play_for_file(play, play_id, games[play.game]["id"], player_refs))
    first_named_ref = next((player["id"] for key, player in players.items() if key), 0)
    return _encode_json(
        {
            "about": "Plays from Tableside, for Board Game Stats.",
            "players": list(players.values()),
            "locations": [],
            "games": list(games.values()),
            "plays": play_objects,
            "userInfo": {"meRefId": first_named_ref},
        }
    )


def _find_imported_uuids(record: Record) -> dict[str, str]:
    """Map the id of each game that was imported from BG Stats to the uuid that it has there.

    An export uses that uuid again, so that BG Stats knows the game as its own.
    """
    uuids = {}
    for game in record.games.values():
        for source, *details in game.fields_of_kind(KNOWN_AS).values():
            if source == SOURCE and details:
                uuids[game.id] = details[0]
    return uuids


def _list_plays(record: Record, game_ids: Sequence[str]) -> list[UntrackedGame]:
    """Return these games' results, for export to BG Stats. One not in the history is left out.

    Each result's `fingerprint` is its game's id. A contest with no recorded winner gets an
    anonymous one.
    """
    plays = []
    for rows in record.rows(game_ids).values():
        play = result_rows.untracked_game_from_rows(rows)
        # Somebody wins every contest, though a log may not have named them.
        has_only_losers = {row["won"] for row in rows} == {False}
        if rows[0]["mode"] == COMPETITIVE and has_only_losers:
            # Nameless seats follow those of the rows. The first of them becomes the winner's, and
            # if there is none, assigning to the slice adds one.
            first_unnamed = len(rows)
            play.seats[first_unnamed : first_unnamed + 1] = [Seat("", won=True)]
        plays.append(play)
    return plays


def _game_for_file(game_name: str, ref: int, modified_at: str) -> JsonObject:
    """Describe a kind of game for a .bgsplay file. `ref` is the number by which plays name it."""
    rules = GAMES[game_name].results
    return {
        "uuid": _stable_uuid("game", game_name),
        "id": ref,
        "name": rules.full_title,
        "modificationDate": modified_at,
        "cooperative": rules.mode(_USUAL_PLAYER_COUNT) == COOPERATIVE,
        "highestWins": True,
        "noPoints": False,
        "usesTeams": False,
        "bggId": int(rules.bgg_id or 0),
        "bggName": rules.full_title if rules.bgg_id else "",
        "bggYear": 0,
        "isBaseGame": 1,
        "isExpansion": 0,
    }


def _player_for_file(name: str, ref: int, modified_at: str) -> JsonObject:
    """Describe a player for a .bgsplay file. `ref` is the number by which plays name them."""
    return {
        "uuid": _stable_uuid("player", names.key(name)),
        "id": ref,
        "name": name or "Anonymous player",
        "isAnonymous": not name,
        "modificationDate": modified_at,
    }


def _play_for_file(
    play: UntrackedGame, play_id: str, game_ref: int, player_refs: list[int]
) -> JsonObject:
    """Describe one finished game, which BG Stats calls a "play", for a .bgsplay file.

    `game_ref` and `player_refs` are the numbers that the file gives its kind of game and each
    seat's player.
    """
    played_at = play.played_at.strftime(_TIME_FORMAT)
    return {
        "uuid": play_id,
        "modificationDate": played_at,
        "entryDate": played_at,
        "playDate": played_at,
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
        "comments": _marked_comments(play, play_id),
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


def _marked_comments(play: UntrackedGame, play_id: str) -> str:
    """Return a game's comments for BG Stats: its note, and then the line "Tableside UUID".

    Only the comments are sure to come back from BG Stats, so an import knows our games by that
    line.
    """
    mark = Mark(play_id, has_result=any(seat.won is not None for seat in play.seats))
    return f"{play.note}\n{mark}".lstrip()


def _stable_uuid(category: str, name: str) -> str:
    """Return a uuid that follows from a name, so that BG Stats knows it again in a later export."""
    return str(uuid.uuid5(_UUID_NAMESPACE, f"{category}:{name}"))


def _encode_json(data: JsonObject) -> bytes:
    """Return compact JSON in UTF-8."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
