"""Finding the games that a merge of two copies would count twice.

Say that a pocket tracked a game, and the home imported the same game from a log. Each copy has it
under a different id, so after a merge there would be two. One of them is deleted. Every copy picks
the same one, so that two copies never delete one each.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..copies.merge import Merge
from ..players import names
from ..record import game_wording
from ..record.changes import (
    CAMPAIGN,
    DELETED,
    IS_DELETED,
    KNOWN_AS,
    NOTE,
    USER_CELL,
    YES,
    Cells,
    Change,
    FieldName,
    GameFields,
    fields_from_texts,
)
from ..record.columns import COLUMNS, SEAT_COLUMNS, id_without_date
from ..record.hashing import digest
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from . import game_ids, lookalikes
from .parsed_file import ParsedGame
from .report import Comparison, MatchAnswer

_SOURCE_INDEX = SEAT_COLUMNS.index("source")
# A tracked game holds the most detail, then one entered by hand, and then any imported one.
_SOURCES_BY_DETAIL = ("tableside", "entered")


class Duplicates(NamedTuple):
    """The changes that delete a merge's duplicates, and the pairs that the user may overrule."""

    deletions: list[Change]
    comparisons: list[Comparison]


def find_duplicates(merge: Merge, answers: Mapping[str, MatchAnswer]) -> Duplicates:
    """Find the games that a merge would count twice, and make the changes that delete them.

    `answers` may say, by an arriving game's id, that it is a different game after all.
    """
    record = merge.after
    deletions = []
    comparisons = []

    # These pairs are tied by an id, so the user is not asked about them.
    round_trips = dict(_find_bgstats_round_trips(record))
    for duplicate, original in round_trips.items():
        deletions.append(_delete_duplicate(record, duplicate, original))

    already_paired = {*round_trips, *round_trips.values()}
    for arriving, local in _find_lookalike_pairs(merge, already_paired):
        survivor, duplicate = sorted((arriving, local), key=_survival_rank)
        if not duplicate.counts:  # It is deleted already.
            continue
        if answers.get(arriving.id) is MatchAnswer.ADD:
            comparisons.append(_compare(record, arriving, local, MatchAnswer.ADD))
        else:
            comparisons.append(_compare(record, arriving, local, MatchAnswer.KEEP))
            deletions.append(_delete_duplicate(record, duplicate, survivor))
    return Duplicates(deletions, comparisons)


def _find_bgstats_round_trips(record: Record) -> Iterator[tuple[RecordedGame, RecordedGame]]:
    """Yield (duplicate, original) for each game sent to BG Stats and imported from there.

    A copy that lacked the original took the play for a new game. Merging the two copies would count
    the game twice, so the caller deletes the duplicate.
    """
    # A game has a KNOWN_AS field if an imported file held it.
    imported_by_hash = {
        id_without_date(game.id)[: game_ids.HASH_LENGTH]: game
        for game in record.games.values()
        if game.fields_of_kind(KNOWN_AS)
    }
    if not imported_by_hash:
        return
    for original in record.games.values():
        duplicate = imported_by_hash.get(game_ids.hash_via_bgstats(original.id))
        if duplicate:
            yield duplicate, original


def _find_lookalike_pairs(
    merge: Merge, already_paired: set[RecordedGame]
) -> Iterator[tuple[RecordedGame, RecordedGame]]:
    """Yield (arriving, local) for each two games that seem to be one, under different ids.

    Only the other copy has the first, only we have the second, and they agree in day, players and
    result. Games in `already_paired` are left out.
    """
    record = merge.after
    local_keys = {game.key for game in merge.before.all_games.values() if game.is_added}
    only_local_keys = local_keys - merge.other.added_keys - {game.key for game in already_paired}
    if not only_local_keys:
        return
    arriving = {
        ParsedGame(where="", rows=record.game_rows(game)): game
        for game in record.games.values()
        if game.key not in local_keys and game not in already_paired
    }
    excluded_keys = record.all_games.keys() - only_local_keys
    matches = lookalikes.find_lookalikes(record, list(arriving), excluded_keys).matches
    for parsed_game, match in matches.items():
        yield arriving[parsed_game], match.games[0]


def _survival_rank(game: RecordedGame) -> tuple[int, str]:
    """Return a sort key that puts first the duplicate to keep: the one with more detail.

    The game's key breaks a tie, so that every copy keeps the same one.
    """
    source = game.seats[0][_SOURCE_INDEX]
    if source in _SOURCES_BY_DETAIL:
        return _SOURCES_BY_DETAIL.index(source), game.key
    return len(_SOURCES_BY_DETAIL), game.key


def _delete_duplicate(record: Record, duplicate: RecordedGame, survivor: RecordedGame) -> Change:
    """Return the change that deletes a duplicate, and passes what it alone has on to the survivor.

    The survivor inherits the duplicate's ids in imported files, so that importing those again adds
    nothing. It also inherits the note, the campaign and each cell in the user's own columns, unless
    it has one of its own.
    """
    inherited = GameFields({}, [])
    for (id_in_file,), source_of_file in duplicate.fields_of_kind(KNOWN_AS).items():
        inherited.values[KNOWN_AS, id_in_file] = source_of_file
    if duplicate.value(NOTE) and not survivor.value(NOTE):
        inherited.values[NOTE] = duplicate.values[NOTE]
    if duplicate.founders() and not survivor.founders():
        inherited.values[CAMPAIGN] = duplicate.founders()
    inherited.values.update(_user_cells_to_inherit(record, duplicate, survivor))
    edits = {duplicate.key: fields_from_texts({IS_DELETED: YES})}
    if inherited.values:
        edits[survivor.key] = inherited
    # Every copy must give this change the same id, so the arbitrary word "echo" can never change.
    return Change(DELETED, sets=edits, id=digest("echo", duplicate.key))


def _user_cells_to_inherit(
    record: Record, duplicate: RecordedGame, survivor: RecordedGame
) -> dict[FieldName, Cells]:
    """Return the fields that fill the survivor's empty cells in columns that the user added.

    Each cell comes from the same player's row in the duplicate. Players are matched by today's
    name, since two copies give one player different ids, and may seat them in another order.
    """
    duplicate_rows = {names.key(row["player"]): row for row in record.game_rows(duplicate)}
    fields: dict[FieldName, Cells] = {}
    for seat_id, survivor_row in zip(survivor.seat_ids, record.game_rows(survivor), strict=True):
        duplicate_row = duplicate_rows.get(names.key(survivor_row["player"]), {})
        for column, text in duplicate_row.items():
            is_user_column = column not in COLUMNS
            if is_user_column and text and not survivor_row.get(column):
                fields[USER_CELL, names.key(seat_id), column] = [text]
    return fields


def _compare(
    record: Record, arriving: RecordedGame, local: RecordedGame, answer: MatchAnswer
) -> Comparison:
    """Describe two games that seem to be one, for the preview, where the user may keep both."""
    arriving_rows = record.game_rows(arriving)
    return Comparison(
        id=arriving.id,
        title=game_wording.describe_heading(arriving_rows[0]),
        here=game_wording.describe_game(record.game_rows(local)),
        in_file=game_wording.describe_players_and_result(arriving_rows),
        options=(MatchAnswer.KEEP, MatchAnswer.ADD),
        answer=answer,
    )
