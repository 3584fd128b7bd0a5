"""BG Stats: a backup (.json) or a shared play (.bgsplay)."""

import json
from collections import Counter
from functools import partial
from typing import Any

from ..errors import BadFile
from ..sheets import cells, dates
from ..storage.paper_games import PaperGame, Seat
from .reading import MOST_DEPTH, Choices, Reading, Skip, our_game, score_of, told_apart

Record = dict[str, Any]


def read(text: str, choices: Choices) -> Reading:
    root = _parse(text)
    if not isinstance(root, dict) or not all(
        isinstance(root.get(part), list) for part in ("plays", "games")
    ):
        raise BadFile("The file is JSON, but not from BG Stats: it has no “plays” and “games”.")
    games, players = (
        {_text(record, "id"): record for record in _records(root, part)}
        for part in ("games", "players")
    )
    day_first = choices.day_first
    if day_first is None:
        day_first = dates.order_of(_text(play, "playDate") for play in _records(root, "plays"))
    alike: Counter[str] = Counter()

    def plays_of(play: object) -> list[PaperGame]:
        if not isinstance(play, dict):
            raise Skip("It is not a play.")
        game = games.get(_text(play, "gameRefId"), {})
        kind = our_game(_text(game, "name"), _text(game, "bggId"))
        if _flag(play, "ignored"):
            raise Skip("It is marked as ignored in BG Stats.")
        played_at = dates.require(_text(play, "playDate"), day_first)
        seats = [_seat(score, players) for score in _records(play, "playerScores")]
        fingerprint = _text(play, "uuid").lower()
        if not fingerprint:
            alike[likeness := f"{played_at} {kind} {seats}"] += 1
            fingerprint = f"{likeness} {alike[likeness]}"
        minutes, note = score_of(_text(play, "durationMin")), _text(play, "comments")
        return [
            PaperGame(
                fingerprint, "bgstats", played_at, kind, told_apart(seats), minutes, note=note
            )
        ]

    reading = Reading()
    for number, play in enumerate(root["plays"], 1):
        reading.take(f"Play {number}", partial(plays_of, play))
    return reading


def _parse(text: str) -> object:
    too_deep = BadFile(f"The file's JSON is nested more than {MOST_DEPTH} deep, the limit.")
    try:
        root = json.loads(text, strict=False)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadFile(f"The file's JSON is damaged or cut short: {error}.") from None
    level = [root]
    for _ in range(MOST_DEPTH):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
    if level:
        raise too_deep
    return root


def _records(parent: Record, name: str) -> list[Record]:
    found = parent.get(name)
    return (
        [record for record in found if isinstance(record, dict)] if isinstance(found, list) else []
    )


def _text(record: Record, name: str) -> str:
    value = record.get(name)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or isinstance(value, dict | list) else str(value).strip()


def _flag(record: Record, name: str) -> bool:
    return _text(record, name).lower() in cells.YES


def _seat(score: Record, players: dict[str, Record]) -> Seat:
    player = players.get(_text(score, "playerRefId"), {})
    name = "" if _flag(player, "isAnonymous") else _text(player, "name")
    return Seat(name, score_of(_text(score, "score")), _flag(score, "winner"))
