"""BG Stats: a backup (.json) or a shared play (.bgsplay)."""

import json
import math
import re
from collections import Counter
from typing import Any

from ..errors import BadFile
from ..exports.bgstats import SOURCE, UUID, unmarked
from ..play.games import kind_named
from ..record.untracked_games import Seat, UntrackedGame
from ..sheets import cells, dates
from ..text.catalogue import _
from . import bgg, limits
from .reading import (
    Choices,
    Reading,
    Skip,
    likeness,
    mission_in,
    numbered,
    our_game,
    require_few_players,
    score_of,
    told_apart,
)

_PRODUCT = re.compile(r"(?<![\d.,])\d{1,6}(?: *[*x×] *\d{1,6})+(?![\d.,])")

Record = dict[str, Any]


def read(text: str, choices: Choices) -> Reading:
    root = _parse(text)
    if not isinstance(root, dict) or not all(
        isinstance(root.get(part), list) for part in ("plays", "games")
    ):
        raise BadFile(_("The file is JSON, but not from BG Stats: it has no “plays” and “games”."))
    limits.require(len(root["plays"]), limits.MOST_GAMES, limits.TOO_MANY_GAMES)
    games, players, locations = (
        {_text(record, "id"): record for record in _records(root, part)}
        for part in ("games", "players", "locations")
    )
    day_first = choices.day_first
    if day_first is None:
        day_first = dates.order_of(_text(play, "playDate") for play in _records(root, "plays"))

    # The app writes no winner both for a loss and for a result that nobody entered. Only our
    # own plays say which it is.
    has_results = any(
        _flag(score, "winner")
        for play in _records(root, "plays")
        for score in _records(play, "playerScores")
    )

    reading = Reading()
    alike: Counter[str] = Counter()
    on_bgg: Counter[str] = Counter()
    has_others = False
    for number, record in enumerate(root["plays"], 1):
        where = _("Play {number}", number=number)
        try:
            if not isinstance(record, dict):
                raise Skip(_("This entry is not a logged play."))
            # The app shows no numbers, so its user finds a play by the day.
            if day := _text(record, "playDate")[:10]:
                where = _("Play {number} ({day})", number=number, day=day)
            game = games.get(_text(record, "gameRefId"), {})
            kind = our_game(_text(game, "name"), _text(game, "bggId"), choices)
            place = _text(locations.get(_text(record, "locationRefId"), {}), "name")
            comments, mark = unmarked(_text(record, "comments"))
            record["comments"] = comments
            if mark:
                record["uuid"] = mark.play_id
            play = _play(record, kind, place, players, day_first)
            reading.check_order(where, _text(record, "playDate"), day_first)
            play.fingerprint = play.fingerprint or numbered(
                likeness(play.played_at, play.game, play.seats), alike
            )
            is_known = any(s.won for s in play.seats) or (mark.has_result if mark else has_results)
            play.seats = told_apart(
                play.seats if is_known else (Seat(s.name, s.score) for s in play.seats)
            )
            found = reading.add(where, play, _digest_on_bgg(record, on_bgg))
            found.play_id = uuid if UUID.fullmatch(uuid := _text(record, "uuid")) else ""
            has_others |= not mark
            if not mark:
                reading.tell_of_anonymous(where, play)
        except ValueError as why:
            reading.skip(where, why)
    if has_others and not has_results:
        reading.assume(_("The file never marks a win, in any game, so its results are unknown."))
    return reading


def _play(
    record: Record, kind: str, place: str, players: dict[str, Record], day_first: bool | None
) -> UntrackedGame:
    if _flag(record, "ignored"):
        raise Skip(_("It is marked as ignored in BG Stats."))
    played_at = dates.require(_text(record, "playDate"), day_first)
    scores = _records(record, "playerScores")
    require_few_players(len(scores))
    seats = [_seat(score, players) for score in scores]
    board = mission_in(_text(record, "board"))
    remarks = [
        _text(record, "comments"),
        *(
            f"{seat.name}: {_text(score, 'score')}"
            for seat, score in zip(seats, scores, strict=True)
            if seat.score is None and _text(score, "score")
        ),
        place,
    ]
    if board and not kind_named(kind).results.mission_columns(board):
        remarks.append(board)
    return UntrackedGame(
        _text(record, "uuid").lower(),
        SOURCE,
        played_at,
        kind,
        seats,
        score_of(_text(record, "durationMin")),
        board,
        "; ".join(filter(None, remarks)),
    )


def _digest_on_bgg(play: Record, seen: Counter[str]) -> str:
    """Several plays share an id if they were one play with a quantity on BoardGameGeek."""
    play_id = _text(play, "bggId")
    if not play_id.isdecimal() or not play_id.strip("0"):
        return ""
    seen[play_id] += 1
    return bgg.digest_of_play(play_id, seen[play_id] - 1)


def _parse(text: str) -> object:
    records = text.count("{") + text.count("[")
    limits.require(records, limits.MOST_JSON_RECORDS, limits.TOO_MANY_ENTRIES)
    limits.require(text.count(","), limits.MOST_JSON_VALUES, limits.TOO_MANY_ENTRIES)
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        refusal = _("The file's JSON is damaged or cut short: {error}.", error=error)
        raise BadFile(refusal) from None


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
    return Seat(name, _score(_text(score, "score")), _flag(score, "winner"))


def _score(spelled: str) -> int | None:
    """The app keeps a score as it was typed on its calculator."""
    return score_of(
        _PRODUCT.sub(
            lambda product: str(math.prod(map(int, re.findall(r"\d+", product[0])))), spelled[:500]
        )
    )
