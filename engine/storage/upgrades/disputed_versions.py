"""A game of which two copies brought different versions to their upgrade.

Where nothing says which is the later, the first to be migrated counts until somebody chooses.
"""

from ..record import migrated_versions
from ..record.changes import (
    CHOSEN,
    DATE,
    MIGRATED,
    MOVES,
    NOTE,
    VERSIONS,
    Cells,
    Change,
    Field,
    GameFields,
)
from ..record.record import Record, derived
from ..record.recorded_game import Fact, RecordedGame, as_one_change_has_it, outcome_in, seat_ids_in


@derived
def undecided(record: Record) -> dict[str, dict[str, GameFields]]:
    """By game id and then by the id of the change that brought it, each version to choose from.

    A version holds only what is in dispute.
    """
    found = {}
    for game in record.games.values():
        if len(game.additions) > 1 and len(versions := _disputed(record, game)) > 1:
            found[game.id] = versions
    return found


def as_chosen(game: RecordedGame, version: GameFields) -> RecordedGame:
    """A game as it would be with this version."""
    return as_one_change_has_it(game, game.additions[0]._replace(fields=version))


def choosing(game: RecordedGame, version: GameFields) -> Change:
    if version.seats and game.outcome:
        version = GameFields(version.values | {MOVES: ["", game.outcome]}, version.seats)
    return Change(CHOSEN, sets={game.key: version})


def _disputed(record: Record, game: RecordedGame) -> dict[str, GameFields]:
    rivals = [fact for fact in game.additions if _is_migrated_result(fact, game)]
    if all(fact.fields == rivals[0].fields for fact in rivals):
        return {}
    summaries = {fact.change.id: _summary(record, game, fact) for fact in rivals}
    standing = next(iter(summaries.values()))
    in_dispute = {
        aspect
        for aspect in standing.keys() - _changed_since(record, game)
        if any(summary[aspect] != standing[aspect] for summary in summaries.values())
    }
    distinct: dict[tuple[str, ...], Fact] = {}
    for fact in rivals:
        summary = summaries[fact.change.id]
        distinct.setdefault(tuple(summary[aspect] for aspect in sorted(in_dispute)), fact)
    return {
        fact.change.id: _only(_unless_superseded(game, fact), in_dispute)
        for fact in distinct.values()
    }


def _is_migrated_result(fact: Fact, game: RecordedGame) -> bool:
    """One whose moves have been played on since is no rival."""
    is_of_these_moves = outcome_in(fact.fields) in ("", game.outcome)
    return fact.change.action == MIGRATED and bool(fact.fields.seats) and is_of_these_moves


def _unless_superseded(game: RecordedGame, fact: Fact) -> GameFields:
    """A version. If a correction is known to have followed it, only its note is still its own."""
    if VERSIONS in game.values and migrated_versions.is_superseded(
        fact.fields, game.values[VERSIONS]
    ):
        return GameFields(game.values | {NOTE: [fact.fields.value(NOTE)]}, list(game.seats))
    return fact.fields


def _summary(record: Record, game: RecordedGame, fact: Fact) -> dict[str, str]:
    version = _unless_superseded(game, fact)
    summary = migrated_versions.summary(version)
    if VERSIONS in game.values:  # Without a correction, other names come from a rename.
        players = game.players_on(seat_ids_in(version.seats))
        summary["result"] += " ".join(sorted(record.roster.names_at(players)))
    return summary


def _changed_since(record: Record, game: RecordedGame) -> set[str]:
    """The aspects that a change has set, over every version."""
    edits = [f.fields for f in game.facts if not f.is_addition and f.change.id not in record.undone]
    changed = {"result"} if game.correction else set()
    for aspect, name in (("date", DATE), ("note", NOTE)):
        if any(name in fields.values for fields in edits):
            changed.add(aspect)
    return changed


def _only(version: GameFields, aspects: set[str]) -> GameFields:
    values: dict[Field, Cells] = {
        name: [version.value(name)] for name in (DATE, NOTE) if name[0] in aspects
    }
    return GameFields(values, version.seats if "result" in aspects else [])
