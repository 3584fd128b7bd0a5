"""Games of which two copies migrated different versions.

Before there was a record, a correction overwrote the game. So a home may have upgraded with a game
as "Ann 9, Bo 6", and a pocket with the same game as "Ann 9, Bo 7". Once the two are merged, nothing
may say which is the later. The first to be migrated then counts, and History asks the user.

Versions are compared in three parts: "date", "note" and "result".
"""

from ...record import old_releases
from ...record.changes import (
    CHOSEN,
    DATE,
    MIGRATED,
    MOVES,
    NOTE,
    VERSIONS,
    Cells,
    Change,
    FieldName,
    GameFields,
)
from ...record.record import Record
from ...record.recorded_game import Fact, RecordedGame, read_seat_ids, result_digest

_DATE_AND_NOTE_FIELDS = {"date": DATE, "note": NOTE}


def find_versions_to_choose(record: Record) -> dict[str, dict[str, GameFields]]:
    """Return the games that two copies upgraded in different versions, for the user to choose.

    Releases before the record overwrote a corrected game, so nothing may say which version is the
    later. The result is by game id, then by the id of each version's change. A version holds only
    those of its date, note and result in which the versions differ.
    """
    undecided = {}
    for game in record.games.values():
        if len(game.additions) < 2:
            continue
        versions = _distinct_versions(record, game)
        if len(versions) > 1:
            undecided[game.id] = versions
    return undecided


def make_choice(game: RecordedGame, version: GameFields) -> Change:
    """Return the change that records the user's choice between two copies' versions of a game."""
    if version.seats and game.result_digest:
        # Like any correction of a tracked game, it names the result that it corrects, and so lapses
        # if the moves come to give another. The empty cell is for taps, of which it has none.
        version = GameFields(version.values | {MOVES: ["", game.result_digest]}, version.seats)
    return Change(CHOSEN, sets={game.key: version})


def _distinct_versions(record: Record, game: RecordedGame) -> dict[str, GameFields]:
    """Return the different versions in which copies upgraded one old game, by their change's id.

    They are compared by their parts: "date", "note" and "result". A part that has been edited since
    is ignored, as the edit overrides them all. Each version holds only the parts that differ.
    """
    candidates = [fact for fact in game.additions if _is_candidate_version(fact, game)]
    if all(candidate.fields == candidates[0].fields for candidate in candidates):
        return {}
    summaries = [_summarize_candidate(record, game, candidate) for candidate in candidates]
    unedited_parts = summaries[0].keys() - _find_edited_parts(record, game)
    differing_parts = [
        part for part in unedited_parts if len({summary[part] for summary in summaries}) > 1
    ]

    versions = {}
    seen = set()
    for candidate, summary in zip(candidates, summaries, strict=True):
        differing_values = tuple(summary[part] for part in differing_parts)
        if differing_values not in seen:
            seen.add(differing_values)
            fields = _fields_unless_corrected(candidate, game)
            versions[candidate.change.id] = _keep_only_parts(fields, differing_parts)
    return versions


def _is_candidate_version(addition: Fact, game: RecordedGame) -> bool:
    """Whether this `addition` of a game may be offered when the user chooses between its versions.

    It must be a result that was upgraded from an earlier release. And if it came from a journal,
    the game must not have been played on to another result since.
    """
    fits_the_moves = result_digest(addition.fields) in ("", game.result_digest)
    return addition.change.action == MIGRATED and bool(addition.fields.seats) and fits_the_moves


def _fields_unless_corrected(candidate: Fact, game: RecordedGame) -> GameFields:
    """Return one copy's version of an old game, or the present game if it was since corrected.

    `candidate` is the version that a copy had when it was upgraded. If an earlier release logged a
    correction of just that version, it is outdated. The present game stands in for it, so no
    difference shows, and the user is not asked to choose. Only its note stays, since that log does
    not cover notes.
    """
    version_digests = game.values.get(VERSIONS)
    if version_digests and old_releases.is_superseded(candidate.fields, version_digests):
        note = {NOTE: [candidate.fields.value(NOTE)]}
        return GameFields(game.values | note, list(game.seats))
    return candidate.fields


def _summarize_candidate(record: Record, game: RecordedGame, candidate: Fact) -> dict[str, str]:
    """Return the "date", "note" and "result" of one copy's version of an old game, as texts.

    If two copies' texts differ, the user is asked which is right. The players count as part of the
    result only if the game was ever corrected. Otherwise different names can only have come from a
    rename.
    """
    version = _fields_unless_corrected(candidate, game)
    summary = old_releases.summarize_version(version)
    was_ever_corrected = VERSIONS in game.values
    if was_ever_corrected:
        players = game.players_in_seats(read_seat_ids(version.seats))
        summary["result"] += " ".join(sorted(record.roster.lineup_names(players)))
    return summary


def _find_edited_parts(record: Record, game: RecordedGame) -> set[str]:
    """Return which of a game's "date", "note" and "result" have been edited since it was added.

    An edit overrides every copy's upgraded version, so the user need not be asked about that part.
    """
    edited = {"result"} if game.correction else set()
    for fact in game.facts:
        if fact.is_addition or fact.change.id in record.undone:
            continue
        for part, name in _DATE_AND_NOTE_FIELDS.items():
            if name in fact.fields.values:
                edited.add(part)
    return edited


def _keep_only_parts(version: GameFields, parts: list[str]) -> GameFields:
    """Return a version of a game with only these of its parts: "date", "note" or "result".

    The user chooses between versions that differ in those parts, and the choice must change no
    other.
    """
    values: dict[FieldName, Cells] = {
        name: [version.value(name)] for part, name in _DATE_AND_NOTE_FIELDS.items() if part in parts
    }
    seats = version.seats if "result" in parts else []
    return GameFields(values, seats)
