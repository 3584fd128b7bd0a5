"""Parsing a file of the BG Stats app: a backup (.json) or a shared play (.bgsplay).

The file has lists of "games", "players" and "locations", and a list of "plays" that refer to those
by id. Any value may be missing or of the wrong type, so all are read through the `_get` functions.
"""

import json
import math
import re
from collections import Counter
from datetime import datetime
from typing import Any

from ..errors import BadFile
from ..exports.bgstats import SOURCE, UUID, split_off_mark
from ..play.games import kind_named
from ..record.result_rows import Seat, UntrackedGame
from ..sheets import cells, dates
from ..text.catalogue import _
from . import game_ids, limits
from .entry_values import (
    UnusableEntry,
    drop_results,
    make_names_unique,
    parse_integer,
    parse_mission,
    require_few_players,
    require_our_game,
)
from .options import ImportOptions
from .parsed_file import ParsedFile

# A multiplication such as "2*3" or "2 x 3".
_PRODUCT = re.compile(r"(?<![\d.,])\d{1,6}(?: *[*x×] *\d{1,6})+(?![\d.,])")

_JsonObject = dict[str, Any]


def parse(text: str, options: ImportOptions) -> ParsedFile:
    """Parse a BG Stats file into games. Raises BadFile if the JSON is not from that app."""
    root = _load_json(text)
    if not isinstance(root, dict) or not _has_plays_and_games(root):
        raise BadFile(_("The file is JSON, but not from BG Stats: it has no “plays” and “games”."))
    limits.require_at_most(len(root["plays"]), limits.MAX_GAMES, limits.TOO_MANY_GAMES)
    return _BgStatsParser(root, options).parse()


def _has_plays_and_games(root: _JsonObject) -> bool:
    """Whether a JSON object has the two lists that every BG Stats file has."""
    return isinstance(root.get("plays"), list) and isinstance(root.get("games"), list)


class _BgStatsParser:
    """Parses the plays of one file, with the tables that they refer to."""

    def __init__(self, root: _JsonObject, options: ImportOptions) -> None:
        """Index the lists in the file's JSON, and settle what holds for all of its plays."""
        self._plays = root["plays"]
        self._options = options
        self._games = _index_by_id(root, "games")
        self._players = _index_by_id(root, "players")
        self._locations = _index_by_id(root, "locations")
        plays = _get_objects(root, "plays")
        self._day_first = options.day_first
        if self._day_first is None:
            self._day_first = dates.detect_day_first(_get_text(play, "playDate") for play in plays)
        # The app marks no winner both for a loss and for a result that nobody entered. So a play
        # without a winner is a loss only in a file that marks some.
        self._file_marks_any_win = any(
            _get_flag(score, "winner")
            for play in plays
            for score in _get_objects(play, "playerScores")
        )
        self._parsed = ParsedFile()
        self._fingerprints = game_ids.Fingerprints()
        self._plays_by_bgg_id: Counter[str] = Counter()
        self._has_plays_logged_in_app = False

    def parse(self) -> ParsedFile:
        """Return the file's plays as games, with those that cannot be used listed as skipped."""
        for number, play in enumerate(self._plays, 1):
            where = _describe_position(number, play)
            try:
                if not isinstance(play, dict):
                    raise UnusableEntry(_("This entry is not a logged play."))
                self._add_play(where, play)
            except ValueError as fault:
                self._parsed.skip_entry(where, fault)
        if self._has_plays_logged_in_app and not self._file_marks_any_win:
            self._parsed.warn(
                _("The file never marks a win, in any game, so its results are unknown.")
            )
        return self._parsed

    def _add_play(self, where: str, play: _JsonObject) -> None:
        """Add one of the app's plays to the parsed file. Raises ValueError if it is to be skipped.

        `where` names the play in the report. If Tableside sent the play to the app, its comments
        end in a marker of ours, which gives the play's id and says whether its result is known.
        """
        comments, our_marker = split_off_mark(_get_text(play, "comments"))
        uuid = our_marker.play_id if our_marker else _get_text(play, "uuid")
        game = self._parse_play(play, uuid, comments.strip())
        self._parsed.warn_of_swapped_date(where, _get_text(play, "playDate"), self._day_first)

        # The app marks no winner both for a loss and for a result that nobody entered.
        has_winner = any(seat.won for seat in game.seats)
        no_winner_means_loss = our_marker.has_result if our_marker else self._file_marks_any_win
        if not (has_winner or no_winner_means_loss):
            game.seats = drop_results(game.seats)
        game.seats = make_names_unique(game.seats)

        parsed_game = self._parsed.add_game(where, game, id_suffix=self._next_bgg_hash(play))
        if UUID.fullmatch(uuid):
            parsed_game.bgstats_uuid = uuid
        if not our_marker:
            self._has_plays_logged_in_app = True
            self._parsed.warn_of_unnamed_players(where, game)

    def _parse_play(self, play: _JsonObject, uuid: str, comments: str) -> UntrackedGame:
        """Turn a play into a game. What has no column in the history goes into the game's note."""
        game_object = self._games.get(_get_text(play, "gameRefId"), {})
        title = _get_text(game_object, "name")
        game_name = require_our_game(title, _get_text(game_object, "bggId"), self._options)
        if _get_flag(play, "ignored"):
            raise UnusableEntry(_("It is marked as ignored in BG Stats."))
        played_at = dates.parse_play_date(_get_text(play, "playDate"), self._day_first)
        player_scores = _get_objects(play, "playerScores")
        require_few_players(len(player_scores))
        seats = [self._parse_seat(player_score) for player_score in player_scores]
        mission = parse_mission(_get_text(play, "board"))

        remarks = [comments]
        for seat, player_score in zip(seats, player_scores, strict=True):
            if seat.score is None and _get_text(player_score, "score"):
                remarks.append(f"{seat.name}: {_get_text(player_score, 'score')}")
        location = self._locations.get(_get_text(play, "locationRefId"), {})
        remarks.append(_get_text(location, "name"))
        if mission and not kind_named(game_name).results.mission_columns(mission):
            remarks.append(mission)

        return UntrackedGame(
            fingerprint=uuid.lower() or self._fingerprint_by_content(played_at, game_name, seats),
            source=SOURCE,
            played_at=played_at,
            game=game_name,
            seats=seats,
            minutes=parse_integer(_get_text(play, "durationMin")),
            mission=mission,
            note="; ".join(remark for remark in remarks if remark),
        )

    def _fingerprint_by_content(
        self, played_at: datetime, game_name: str, seats: list[Seat]
    ) -> str:
        """Return the text to hash into the id of a play that has no uuid: its time, game and seats.

        A count is appended, so that two identical plays stay two games.
        """
        return self._fingerprints.make_unique(game_ids.format_app_play(played_at, game_name, seats))

    def _parse_seat(self, player_score: _JsonObject) -> Seat:
        """Turn one of a play's "playerScores" into a seat. An anonymous player gets no name."""
        player = self._players.get(_get_text(player_score, "playerRefId"), {})
        name = "" if _get_flag(player, "isAnonymous") else _get_text(player, "name")
        score = _evaluate_score(_get_text(player_score, "score"))
        return Seat(name, score, _get_flag(player_score, "winner"))

    def _next_bgg_hash(self, play: _JsonObject) -> str:
        """Return the hash in the id that this play would get from BoardGameGeek's file, or "".

        BG Stats can post plays to that site. With both hashes in its id, the game is not imported a
        second time from there. Plays that share a "bggId" are one play with a quantity there, so
        each call counts off the next of them.
        """
        bgg_id = _get_text(play, "bggId")
        is_on_bgg = bgg_id.isdecimal() and bgg_id.strip("0")
        if not is_on_bgg:
            return ""
        fingerprint = game_ids.bgg_fingerprint(bgg_id, repeat=self._plays_by_bgg_id[bgg_id])
        self._plays_by_bgg_id[bgg_id] += 1
        return game_ids.hash_fingerprint(game_ids.BGG_SOURCE, fingerprint)


def _describe_position(number: int, play: object) -> str:
    """Name a play for the report, as "Play 7 (2025-03-01)". `number` is its place in the file.

    The app shows no such numbers, so its user needs the day to find the play.
    """
    day = _get_text(play, "playDate")[:10] if isinstance(play, dict) else ""
    if day:
        return _("Play {number} ({day})", number=number, day=day)
    return _("Play {number}", number=number)


def _load_json(text: str) -> object:
    """Parse JSON. Raises BadFile if it is damaged, or too large to parse safely."""
    container_count = text.count("{") + text.count("[")
    limits.require_at_most(container_count, limits.MAX_JSON_RECORDS, limits.TOO_MANY_ENTRIES)
    limits.require_at_most(text.count(","), limits.MAX_JSON_VALUES, limits.TOO_MANY_ENTRIES)
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        refusal = _("The file's JSON is damaged or cut short: {error}.", error=error)
        raise BadFile(refusal) from None


def _index_by_id(root: _JsonObject, key: str) -> dict[str, _JsonObject]:
    """Return the objects of one of the file's lists, such as "players", by their id."""
    return {_get_text(item, "id"): item for item in _get_objects(root, key)}


def _get_objects(parent: _JsonObject, key: str) -> list[_JsonObject]:
    """Return the objects in the list under a key. Anything of another type is ignored."""
    items = parent.get(key)
    if not isinstance(items, list):
        return []
    return [item for item in items if isinstance(item, dict)]


def _get_text(parent: _JsonObject, key: str) -> str:
    """Return the string or number under a key as text, with 7.0 as "7". Anything else gives ""."""
    value = parent.get(key)
    if value is None or isinstance(value, dict | list):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip()


def _get_flag(parent: _JsonObject, key: str) -> bool:
    """Return whether the value under a key says yes, as true and 1 do."""
    return _get_text(parent, key).lower() in cells.YES


def _evaluate_score(text: str) -> int | None:
    """Work out a score such as "2*3+1". The app stores what was typed on its calculator."""
    return parse_integer(_PRODUCT.sub(_multiply, text[:500]))


def _multiply(product: re.Match[str]) -> str:
    """Return the value of a matched multiplication as text: "6" for "2*3"."""
    factors = re.findall(r"\d+", product[0])
    return str(math.prod(map(int, factors)))
