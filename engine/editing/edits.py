"""Entering, correcting and deleting a game, and undoing any change. Each writes one change.

A correction takes four steps. The form's version of the game is merged with whatever was stored
while the form was open. That version is laid over the game's rows. The rows are checked. Finally,
only the fields that differ are written.
"""

from dataclasses import replace
from pathlib import Path

from ..errors import IllegalMove, StaleTap
from ..play.games import kind_named
from ..record import best_clues, changes, columns, game_fields, result_check, result_rows
from ..record.changes import CAMPAIGN, IS_DELETED, NO, YES, Change, fields_from_texts
from ..record.columns import HistoryRow
from ..record.hashing import digest
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..record.result_rows import LONGEST_NOTE, UntrackedGame
from ..storage import disk, merge_list, store
from ..storage.journals import get_journals
from ..text.catalogue import _

# The fields of an UntrackedGame, in the groups that a correction replaces whole.
_FIELDS_REPLACED_TOGETHER = (
    ("game", "seats", "mission", "variant"),
    ("founders",),
    ("played_at",),
    ("note",),
)
# No correction changes these.
_COLUMNS_NEVER_CORRECTED = ("game_id", "minutes", "source")


def _require_game(record: Record, game_id: str) -> RecordedGame:
    """Return a game of the history, or raise IllegalMove if it is gone, as after a deletion."""
    if game_id not in record.games:
        raise IllegalMove(_("That game is no longer in the history."))
    return record.games[game_id]


def read_game_rows(home: Path, game_id: str) -> list[HistoryRow]:
    """Return the rows of a game in the history, or raise IllegalMove if it is not there."""
    record = store.read(home)
    return record.game_rows(_require_game(record, game_id))


def read_editable_game(home: Path, game_id: str) -> UntrackedGame:
    """Return a game of the history in the form that the user edits, and that `correct` takes."""
    record = store.read(home)
    return _editable_game(record, _require_game(record, game_id))


def _editable_game(record: Record, game: RecordedGame) -> UntrackedGame:
    """Turn a recorded game into what the form edits: its result and its campaign's founders."""
    editable = result_rows.untracked_game_from_rows(record.game_rows(game))
    return replace(editable, founders=list(record.roster.lineup_names(game.team)))


def enter(home: Path, typed: UntrackedGame) -> str:
    """Add a game that was entered by hand, and return its id.

    The id comes from the game's day and `fingerprint`, so a Save that arrives twice adds one game.
    """
    check_note(typed.note)
    rows = _without_impossible_scores(typed).rows()
    result_check.require_possible(rows)
    game_id: str = rows[0]["game_id"]
    with disk.locked(home):
        lookup = get_journals(home).name_lookup(store.read(home))
        fields = game_fields.for_new_game(rows, lookup.id_for_name)
        if typed.founders:
            fields.values[CAMPAIGN] = tuple(map(lookup.id_for_name, typed.founders))
        store.write(home, [Change(changes.ADDED, adds={game_id: fields}, id=digest(game_id))])
    return game_id


def correct(
    home: Path,
    game_id: str,
    typed: UntrackedGame,
    start: UntrackedGame | None = None,
    insist: bool = False,
) -> bool:
    """Correct a game to what was typed, and return whether anything changed.

    `start` is the game as it stood when the typing began. What another screen has changed since is
    kept. If both changed the same part, StaleTap is raised, unless `insist` is true.
    """
    with disk.locked(home):
        record = store.read(home)
        game = _require_game(record, game_id)
        stored = _editable_game(record, game)
        corrected, has_conflict = _merge_edits(start or stored, typed, stored)
        old_rows = record.game_rows(game)
        new_rows = _correct_rows(old_rows, stored, corrected)
        result_check.require_possible(new_rows, before=old_rows)

        lookup = get_journals(home).name_lookup(record)
        fields = game_fields.fields_to_change(record, game, new_rows, lookup.id_for_name)
        if corrected.founders and corrected.founders != stored.founders:
            fields.values[CAMPAIGN] = tuple(map(lookup.id_for_name, corrected.founders))
        if not fields.values and not fields.seats:
            return False
        if has_conflict and not insist:
            raise StaleTap(
                _(
                    "Someone has just changed this game on another screen, so your version is "
                    "not saved yet. Save again to keep yours instead."
                )
            )
        store.write(home, [Change(changes.CORRECTED, sets={game.key: fields})])
    return True


def _merge_edits(
    start: UntrackedGame, typed: UntrackedGame, stored: UntrackedGame
) -> tuple[UntrackedGame, bool]:
    """Apply what the user changed, from `start` to `typed`, to the game as it is stored by now.

    Also return whether there was a conflict: a part that somebody else has changed differently.
    """
    merged = stored
    has_conflict = False
    for group in _FIELDS_REPLACED_TOGETHER:
        start_values = {name: getattr(start, name) for name in group}
        typed_values = {name: getattr(typed, name) for name in group}
        stored_values = {name: getattr(stored, name) for name in group}
        if typed_values == start_values:
            continue
        merged = replace(merged, **typed_values)
        if stored_values not in (start_values, typed_values):
            has_conflict = True
    return merged, has_conflict


def _correct_rows(
    rows: list[HistoryRow], stored: UntrackedGame, corrected: UntrackedGame
) -> list[HistoryRow]:
    """Return a game's rows with each part replaced in which `corrected` differs from `stored`."""
    shared: HistoryRow = {"played_at": corrected.played_at}
    if (corrected.game, corrected.mission) != (stored.game, stored.mission):
        shared |= _columns_for_new_mission(stored, corrected)
    if (corrected.game, corrected.seats) != (stored.game, stored.seats):
        rows = _replace_result(rows, _without_impossible_scores(corrected))
    if corrected.variant != stored.variant:
        shared["variant"] = corrected.variant
    if corrected.note != stored.note:
        check_note(corrected.note)
        shared["note"] = corrected.tidy_note
    return [row | shared for row in rows]


def _columns_for_new_mission(stored: UntrackedGame, corrected: UntrackedGame) -> HistoryRow:
    """Return the cells to set when a correction changes a game's mission.

    The old mission's columns, such as its turns, are cleared, and the new one's are filled in.
    """
    old_columns = kind_named(stored.game).results.mission_columns(stored.mission)
    new_columns = kind_named(corrected.game).results.mission_columns(corrected.mission)
    cleared: HistoryRow = dict.fromkeys(old_columns, None)
    return cleared | {"mission": ""} | new_columns


def _replace_result(old_rows: list[HistoryRow], corrected: UntrackedGame) -> list[HistoryRow]:
    """Return the rows for a game's corrected players or result.

    The set-up and the remarks carry over from the old rows. Figures that came from the moves do
    not, since they may no longer be true.
    """
    lasting_columns = _lasting_columns(old_rows, corrected)
    new_rows = corrected.rows()
    predecessors = _find_predecessor_rows(old_rows, new_rows, corrected.players)
    rows = []
    for row in new_rows:
        carried_over = {
            column: value
            for column, value in predecessors[row["player"]].items()
            if column in lasting_columns or columns.is_remark(column)
        }
        if row.get("side"):  # The correction has given this player a side.
            carried_over.pop("side", None)
        rows.append(row | carried_over)

    if corrected.game != old_rows[0]["game"]:
        return rows
    ending = kind_named(corrected.game).results.ending_after_correction(old_rows[0], rows[0])
    return [row | ending for row in rows]


def _lasting_columns(old_rows: list[HistoryRow], corrected: UntrackedGame) -> list[str]:
    """Return the columns that keep their old values when a game's result is corrected.

    The set-up lasts if it is still the same game. A part of it that differs between players, such
    as Duet's sides, lasts only if the players are the same too.
    """
    if corrected.game != old_rows[0]["game"]:
        return list(_COLUMNS_NEVER_CORRECTED)
    old_players = list(dict.fromkeys(game_fields.known_players(old_rows)))
    has_same_players = old_players == corrected.players
    set_up_columns = [
        column.name
        for column in kind_named(corrected.game).results.columns
        if column.is_set_up and (column.is_shared or has_same_players)
    ]
    return [*_COLUMNS_NEVER_CORRECTED, "variant", *set_up_columns]


def _find_predecessor_rows(
    old_rows: list[HistoryRow], new_rows: list[HistoryRow], players: list[str]
) -> dict[str, HistoryRow]:
    """Map each player of a corrected game to the old row whose note and user columns they keep.

    That is their own row. A newcomer gets the first row's values, except for the starred clue: they
    get that only if they take the place of the player who gave it.
    """
    predecessors = {row["player"]: row for row in old_rows}
    removed_rows = iter([row for row in old_rows if row["player"] not in players])
    star_columns = [column for column in best_clues.COLUMNS if column in old_rows[0]]
    for row in new_rows:
        if row["player"] not in predecessors:
            replaced_row = next(removed_rows, {})
            star = {column: replaced_row.get(column, "") for column in star_columns}
            predecessors[row["player"]] = old_rows[0] | star
    return predecessors


def _without_impossible_scores(typed: UntrackedGame) -> UntrackedGame:
    """Drop the scores that the game's rules do not give. In some games a loss has no score."""
    has_score = kind_named(typed.game).results.has_score
    seats = [seat if has_score(seat.won) else replace(seat, score=None) for seat in typed.seats]
    return replace(typed, seats=seats)


def check_note(note: str) -> None:
    """Raise IllegalMove if a note is too long to be stored whole."""
    length = len(" ".join(note.split()))
    if length > LONGEST_NOTE:
        refusal = _("A note holds {most} characters at most, and this one has {length}.")
        raise IllegalMove(refusal.format(most=LONGEST_NOTE, length=length))


def delete(home: Path, *game_ids: str) -> None:
    """Mark some games as deleted, in one change, so that one undo restores them all."""
    with disk.locked(home):
        record = store.read(home)
        games = [_require_game(record, game_id) for game_id in game_ids]
        sets = {game.key: fields_from_texts({IS_DELETED: YES}) for game in games}
        store.write(home, [Change(changes.DELETED, sets=sets)])


def undelete(home: Path, game_id: str) -> None:
    """Put a deleted game back in the history. Any other game is left alone."""
    with disk.locked(home):
        game = store.read(home).game(game_id)
        if game.is_deleted:
            sets = {game.key: fields_from_texts({IS_DELETED: NO})}
            store.write(home, [Change(changes.UNDELETED, sets=sets)])


def undo(home: Path, change_id: str) -> None:
    """Take back any change, however old. Undoing an undo is Redo.

    A change that is undone already stays so. An id that the record lacks may be that of a merged
    copy, which has a list of its own.
    """
    with disk.locked(home):
        record = store.read(home)
        if change_id not in record.changes:
            merge_list.undo(home, change_id)
        elif change_id not in record.undone:
            target_ids = _ids_to_undo(record, record.changes[change_id])
            store.write(home, [Change(changes.UNDO, undoes=target_ids)])


def _ids_to_undo(record: Record, change: Change) -> list[str]:
    """Return the ids that an undo of this change must name: usually only its own.

    But `change` may itself be an undo, which Redo takes back. If two copies each undid the same
    change and were then merged, both undos must be taken back for it to count again.
    """
    targets = set(change.undoes)
    parallel_undos = [undo for undo in record.undos_in_force if targets.intersection(undo.undoes)]
    return [undo.id for undo in parallel_undos] or [change.id]
