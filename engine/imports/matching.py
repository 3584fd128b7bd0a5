"""Recognising a file's games in the history by their ids. lookalikes.py handles the rest.

Deleted games are matched too, so that importing a file again does not bring them back.
"""

from typing import NamedTuple

from ..exports import bgstats
from ..record.changes import KNOWN_AS, TYPED_KEY_PREFIX
from ..record.game_fields import game_key_for_row
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from .game_ids import extract_hashes, hash_via_bgstats
from .parsed_file import ParsedGame


class GameMatch(NamedTuple):
    """The history's game that a game of a file is, or seems to be."""

    # Nearly always one. See `old_imports.SplitAndJoinedGames` for the exception.
    games: list[RecordedGame]
    # Whether the games only look alike, with no id to tie them together.
    is_lookalike: bool = False


def match_by_id(
    record: Record, file_games: list[ParsedGame], is_from_tableside: bool
) -> dict[ParsedGame, GameMatch]:
    """Return the stored game for each game of a file whose id the history knows.

    Ids are compared by their hash, without the date, which may have been edited. A log's new row
    may have the id that another row had before the user edited it. So the history's newest games,
    and each game's newest ids, get the first pick.
    """
    by_hash = _index_by_hash(file_games, is_from_tableside)
    is_from_bgstats = bool(file_games) and file_games[0].rows[0].get("source") == bgstats.SOURCE
    matches: dict[ParsedGame, GameMatch] = {}

    def match_first_unmatched(game: RecordedGame, hashes: list[str]) -> None:
        """Match a stored game to the first unmatched game of the file with one of these hashes."""
        for game_hash in hashes:
            file_game = by_hash.get(game_hash)
            if file_game and file_game not in matches:
                matches[file_game] = GameMatch([game])
                return

    stored_games = [game for game in record.all_games.values() if game.is_added]
    for game in sorted(stored_games, key=lambda game: game.position_added, reverse=True):
        match_first_unmatched(game, _known_hashes(game))
        if is_from_bgstats:
            # The file may hold the game once more, as the play that we sent to BG Stats.
            match_first_unmatched(game, [hash_via_bgstats(game.id)])
    return matches


def _index_by_hash(file_games: list[ParsedGame], is_from_tableside: bool) -> dict[str, ParsedGame]:
    """Index a file's games by the hash in each id under which the history may have them."""
    by_hash = {}
    for game in file_games:
        for game_hash in extract_hashes(game_key_for_row(game.rows[0])):
            by_hash[game_hash] = game
    if is_from_tableside:
        # Another copy's game may have reached this one earlier, by way of BG Stats.
        for game in file_games:
            by_hash[hash_via_bgstats(game.id)] = game
    return by_hash


def _known_hashes(game: RecordedGame) -> list[str]:
    """Return the hashes of every id that a file may have for a stored game, the newest first.

    A file's game with one of them is not added again. Besides the game's own id, they come from its
    KNOWN_AS fields: the ids of the rows and plays that earlier imports matched to it.
    """
    ids = [game.key]
    ids += [file_id for (file_id,) in game.fields_of_kind(KNOWN_AS)]
    if game.key.startswith(TYPED_KEY_PREFIX):
        # The key of a typed id holds the game's first date, but an export has its present date.
        ids.append(game_key_for_row({"game_id": game.id, "played_at": game.clock}))
    return [game_hash for game_id in reversed(ids) for game_hash in extract_hashes(game_id)]
