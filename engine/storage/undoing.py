"""Taking a change back, in any order. The undo is a change too, and can be taken back in turn."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..errors import REFUSALS, BadFile, IllegalMove
from ..play.journal import Entry, Redo, now
from ..sheets import cells
from ..text.catalogue import _
from . import change_file, changes, columns, journal_file, player_edits, renamings, reopening
from .change_file import AFTER, BEFORE, Change, Touched
from .pending_change import PendingChange, digest_of, lines_in
from .renamings import IN_HISTORY, IN_JOURNAL, Renaming
from .shelves import ABANDONED, DELETED, PLAYED, PLAYING
from .stored_rows import StoredRow, meaning
from .transaction import Progress, unwatched


def undo(home: Path, change_id: str, progress: Progress = unwatched) -> None:
    """Raises IllegalMove, with the cause, if that would lose something done since."""
    journals_done: dict[bytes, bytes] = {}
    changes.make(home, lambda draft: _plan(draft, change_id, journals_done), progress)


def can_undo(home: Path, change_id: str) -> bool:
    try:
        _plan(PendingChange(home), change_id, {})
    except REFUSALS:
        return False
    return True


def _plan(draft: PendingChange, change_id: str, journals_done: dict[bytes, bytes]) -> None:
    every = change_file.all_in(draft.home)
    change = next((change for change in every if change.id == change_id), None)
    if change is None:
        raise IllegalMove(_("That change is no longer in the home folder."))
    if change_id in changes.undone(every):
        raise IllegalMove(_("That change has been taken back already."))
    draft.describe(change.action, **change.details)
    draft.undoes = change
    if renamings.is_rename(change):
        back = replace(_renaming_back(change, every), journals_done=journals_done)
        player_edits.plan_renaming(draft, back)
    else:
        _put_back(draft, change, every)


def _renaming_back(change: Change, every: list[Change]) -> Renaming:
    old, new = change.details["old"], change.details["new"]
    if change.backwards:
        return Renaming(old, new)
    taken_back = changes.undone(every)
    for other, again in renamings.since(change, every):
        if again.old == new and not other.backwards and other.id not in taken_back:
            refusal = _("{old} has become {new} since. Undo that first.")
            raise IllegalMove(refusal.format(old=again.old, new=again.new))
    return Renaming(new, old, change_file.renamed_in(change))


def _put_back(draft: PendingChange, change: Change, every: list[Change]) -> None:
    touched = change_file.touched(change)
    before, after = (change_file.rows_at(change, when) for when in (BEFORE, AFTER))
    files, digests = change_file.kept_files(change)
    present = draft.stored_rows(game.game_id for game in touched)
    # Renamings note where they find their name, so what comes back has a set of its own.
    later = renamings.since(change, every)
    returning = [renaming for _other, renaming in later]
    leaving = [renaming for _other, renaming in renamings.since(change, every)]
    # These kept no `after`, or none that the game is expected to have still.
    unchecked = change.is_from_first_release or (
        change.action == change_file.REOPENED and not change.undoes
    )
    is_import = change.action in (change_file.IMPORTED, change_file.RESTORED)
    rows = {}
    for done, game in enumerate(touched):
        draft.progress(done / len(touched))
        game_id = game.game_id
        is_gone = is_import and game_id in after and game_id not in present
        if is_gone and draft.journal(game_id)[0] in ("", DELETED):
            continue  # It was deleted since, and that change keeps it.
        if game_id in before or game_id in after:
            rows[game_id] = renamings.carry_rows(returning, game_id, before.get(game_id, []))
            if not unchecked:
                left = renamings.carry_rows(leaving, game_id, after.get(game_id, []))
                rows[game_id] = _merged(draft, rows[game_id], left, present.get(game_id, []))
            elif not change.is_from_first_release and (
                game_id in present or draft.journal(game_id)[0] == DELETED
            ):
                put_aside = rows[game_id]
                _require_wanted_back(change, every, put_aside, present.get(game_id, put_aside))
        if game.shelf_before or game.shelf_after:
            _journal_back(draft, game, files, returning, present.get(game_id, []))
        elif rows.get(game_id):
            _end_again(draft, game_id)
    follows = {} if unchecked else {game.game_id: game.follows for game in touched}
    draft.set_stored_rows(rows, follows)
    for name, digest in digests.items():
        # A file that was written again since, such as the campaign's, holds more than this change.
        path = draft.home / name
        if digest_of(draft.read(path) if path.exists() else None) == digest:
            draft.set_file(name, files.get(name))
    back = {(IN_JOURNAL, g.game_id) for g in touched if g.lines_after and g.shelf_before}
    _amend(draft, later, back | {(IN_HISTORY, game_id) for game_id in rows if rows[game_id]})


def _require_wanted_back(
    reopened: Change, every: list[Change], put_aside: list[StoredRow], present: list[StoredRow]
) -> None:
    """Rows that were put aside must not undo the fixes and edits that came later."""
    only_remarks = reopened.details.get(reopening.ONLY_REMARKS)
    if only_remarks and reopening.result_in(put_aside) != reopening.result_in(present):
        raise IllegalMove(_("That game has been finished again, and has its note and date back."))
    taken_back = changes.undone(every)
    for later in every[every.index(reopened) + 1 :]:
        stands = not later.backwards and later.id not in taken_back
        if stands and later.details.get("game_id") == reopened.details["game_id"]:
            raise _changed_since(present)


def _amend(
    draft: PendingChange, later: list[tuple[Change, Renaming]], places: set[tuple[str, str]]
) -> None:
    """Tell each later rename where its name now stands, so that its own undo finds it."""
    for other, renaming in later:
        if not other.backwards:
            known = change_file.renamed_in(other)
            if (amended := known - places | renaming.found) != known:
                draft.unlisted[other.path / change_file.RENAMES] = change_file.spell_renamed(
                    amended
                )


def _merged(
    draft: PendingChange, before: list[StoredRow], after: list[StoredRow], present: list[StoredRow]
) -> list[StoredRow]:
    """`before`, with any date, note or own cell that was changed after `after`.

    A game that goes altogether takes those along, and Redo brings them back.
    """
    if present == after:
        return before
    left, found = (
        [meaning(row, draft.day_first) for row in sorted(rows, key=_seat)]
        for rows in (after, present)
    )
    if len(left) != len(found):
        raise _changed_since(present or after)
    merged = {_seat(row): dict(row) for row in before}
    for was, now_is, stored in zip(left, found, sorted(present, key=_seat), strict=True):
        for column in {*was, *now_is}:
            if was.get(column) == now_is.get(column):
                continue
            row = merged.get(_seat(stored))
            stands_alone = column == "played_at" or columns.is_remark(column)
            if stands_alone and not before:
                continue
            if row is None or not stands_alone or meaning(row).get(column) != was.get(column):
                raise _changed_since(present)
            row[column] = stored.get(column, "")
    return list(merged.values()) if len(merged) == len(before) else before


def _seat(row: StoredRow) -> str:
    return cells.text(row.get("player", ""))


def _changed_since(rows: Iterable[StoredRow]) -> IllegalMove:
    rows = list(rows)
    return IllegalMove(
        _(
            "The game of {date} ({players}) has changed since, and that would be lost. "
            "Undo the later change first, or edit the game.",
            date=rows[0].get("played_at", "")[: len("2000-01-01")],
            players=", ".join(filter(None, map(_seat, rows))) or "?",
        )
    )


def _journal_back(
    draft: PendingChange,
    game: Touched,
    files: dict[str, bytes],
    through: list[Renaming],
    present: list[StoredRow],
) -> None:
    shelf, data = draft.journal(game.game_id)
    if not shelf and not (game.lines_after and game.shelf_before):
        return  # Somebody has removed the journal, and its rows can do without it.
    has_grown = shelf and game.lines_after and lines_in(data) != game.lines_after
    if shelf != game.shelf_after or has_grown:
        if present:
            raise _changed_since(present)
        refusal = _("The game {game} has been played on or moved since, and that would be lost.")
        raise IllegalMove(refusal.format(game=game.game_id))
    kept = files.get(f"games/{game.shelf_before}/{game.game_id}.csv")
    if kept is not None:
        kept = renamings.carry_journal(through, game.game_id, kept)
    draft.set_journal(game.game_id, game.shelf_before, kept)


def _end_again(draft: PendingChange, game_id: str) -> None:
    """Rows stay in the history only while their journal, if they have one, says they may."""
    shelf, data = draft.journal(game_id)
    if shelf == DELETED:
        draft.set_journal(game_id, PLAYED)
    elif shelf in (PLAYING, ABANDONED):
        try:
            journal = journal_file.read(game_id, data)
            while not journal.game.over:
                journal = journal.add(Entry(Redo(), now()))
        except BadFile:
            raise
        except IllegalMove:
            refusal = _("That game was reopened, and has gone on differently. Finish it first.")
            raise IllegalMove(refusal) from None
        draft.set_journal(game_id, PLAYED, journal_file.write(journal))
