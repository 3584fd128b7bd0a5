"""Games of which two copies migrated different versions.

Before there was a record, a correction overwrote the game. So a home may have upgraded with a game
as "Ann 9, Bo 6", and a pocket with the same game as "Ann 9, Bo 7". Once the two are merged, nothing
may say which is the later. The first to be migrated then counts, and History asks the user.

Versions can differ in three *aspects*: "date", "note" and "result".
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

_FIELDS_BY_ASPECT = {"date": DATE, "note": NOTE}


def find_undecided(record: Record) -> dict[str, dict[str, GameFields]]:
    """Return the versions to choose from: by game id, then by the id of each one's change.

    A version holds only the aspects that are in dispute.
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
    """Return the change that makes this version of a game count."""
    if version.seats and game.result_digest:
        # Like any correction of a tracked game, it names the result that it corrects.
        version = GameFields(version.values | {MOVES: ["", game.result_digest]}, version.seats)
    return Change(CHOSEN, sets={game.key: version})


def _distinct_versions(record: Record, game: RecordedGame) -> dict[str, GameFields]:
    """Return a game's migrated versions that differ in an aspect still in dispute, by change id."""
    rivals = [fact for fact in game.additions if _is_rival(fact, game)]
    if all(rival.fields == rivals[0].fields for rival in rivals):
        return {}
    summaries = [_summarize_rival(record, game, rival) for rival in rivals]
    open_aspects = summaries[0].keys() - _settled_aspects(record, game)
    disputed_aspects = [
        aspect for aspect in open_aspects if len({summary[aspect] for summary in summaries}) > 1
    ]

    versions = {}
    seen = set()
    for rival, summary in zip(rivals, summaries, strict=True):
        disputed_values = tuple(summary[aspect] for aspect in disputed_aspects)
        if disputed_values not in seen:
            seen.add(disputed_values)
            versions[rival.change.id] = _only_aspects(_up_to_date(rival, game), disputed_aspects)
    return versions


def _is_rival(addition: Fact, game: RecordedGame) -> bool:
    """Whether an addition is a migrated result that could be the game's true one.

    It cannot be if the game has since been played on to another result.
    """
    fits_the_moves = result_digest(addition.fields) in ("", game.result_digest)
    return addition.change.action == MIGRATED and bool(addition.fields.seats) and fits_the_moves


def _up_to_date(rival: Fact, game: RecordedGame) -> GameFields:
    """Return a rival's fields or, if a correction is known to have followed it, the game's own.

    Even then its note stays, since the log of corrections does not cover notes.
    """
    version_digests = game.values.get(VERSIONS)
    if version_digests and old_releases.is_superseded(rival.fields, version_digests):
        return GameFields(game.values | {NOTE: [rival.fields.value(NOTE)]}, list(game.seats))
    return rival.fields


def _summarize_rival(record: Record, game: RecordedGame, rival: Fact) -> dict[str, str]:
    """Return a text for each aspect of a migrated version, to compare it with the others by.

    The players count as part of the result only if the game was ever corrected. Otherwise different
    names can only have come from a rename.
    """
    version = _up_to_date(rival, game)
    summary = old_releases.summarize_version(version)
    if VERSIONS in game.values:
        players = game.players_in_seats(read_seat_ids(version.seats))
        summary["result"] += " ".join(sorted(record.roster.lineup_names(players)))
    return summary


def _settled_aspects(record: Record, game: RecordedGame) -> set[str]:
    """Return the aspects that an edit has set. An edit overrides every version."""
    settled = {"result"} if game.correction else set()
    for fact in game.facts:
        if fact.is_addition or fact.change.id in record.undone:
            continue
        for aspect, name in _FIELDS_BY_ASPECT.items():
            if name in fact.fields.values:
                settled.add(aspect)
    return settled


def _only_aspects(version: GameFields, aspects: list[str]) -> GameFields:
    """Cut a version down to these aspects, so that choosing it changes nothing else."""
    values: dict[FieldName, Cells] = {
        name: [version.value(name)]
        for aspect, name in _FIELDS_BY_ASPECT.items()
        if aspect in aspects
    }
    seats = version.seats if "result" in aspects else []
    return GameFields(values, seats)
