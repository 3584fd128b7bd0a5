"""This device: saving its games as a backup or as CSV, and reading a backup after a preview."""

from pathlib import Path

from engine.copies import unsaved
from engine.editing import edits
from engine.editing.change_list import Listed
from engine.errors import BadFile, IllegalMove
from engine.imports import backups, limits
from engine.imports.backups import CopyImport
from engine.imports.report import REMARKS_AT_FIRST
from engine.record import game_wording
from engine.storage import merge_list, store
from engine.text.catalogue import _

from ...table.asking import Answer, Host, Request, not_understood
from ...table.templates import render
from . import chosen_backup, exports
from .chosen_backup import ChosenBackup

_GAMES_AT_FIRST = 6


def answer(request: Request, host: Host) -> Answer:
    home = host.home
    if "file" in request.query and not request.whole:
        return exports.answer(request, home)
    try:
        sentences = _take_tap(request, home) if request.tap else []
        if chosen := ChosenBackup.in_home(home):
            return _preview(request, home, chosen)
    except (IllegalMove, BadFile) as refusal:
        chosen_backup.discard(home)
        return _usual_screen(request, home, [], str(refusal))
    return _usual_screen(request, home, sentences, "")


def _usual_screen(request: Request, home: Path, sentences: list[str], refusal: str) -> Answer:
    waiting = unsaved.in_home(home)
    made = unsaved.last_backup_time(home)
    taken = _last_merge(home)
    # What a tap has said stays on screen for as long as the rest does.
    version = f"{len(waiting.marks)}.{made}.{store.read(home).latest}.{taken and taken.change.id}"
    if version == request.known and not request.tap:
        return {"version": version}
    html = render(
        "pocket/screens/devices.html",
        waiting=waiting,
        made=made,
        has_games=bool(store.read(home).games),
        most_bytes=limits.MOST_BYTES,
        sentences=sentences,
        refusal=refusal,
        taken=taken,
    )
    return {"version": version, "html": html}


def _preview(request: Request, home: Path, chosen: ChosenBackup) -> Answer:
    version = f"{chosen.id}.{store.read(home).latest}"
    if version == request.known and not request.tap:
        return {"version": version}
    plan = _plan(home, chosen)
    html = render(
        "pocket/screens/preview.html",
        chosen=chosen,
        report=plan.report,
        new_games=[game_wording.in_full(found.rows) for found in plan.new],
        remarks_at_first=REMARKS_AT_FIRST,
        games_at_first=_GAMES_AT_FIRST,
    )
    return {"version": version, "html": html}


def _plan(home: Path, chosen: ChosenBackup) -> CopyImport:
    return CopyImport(home, backups.copy_in(chosen.data, home), chosen.decisions)


def _last_merge(home: Path) -> Listed | None:
    """The last file that was taken in, if it can still be taken back."""
    merges = merge_list.read(home)
    last = next(reversed(merges.changes.values()), None)
    return Listed(last, merges) if last and merge_list.can_take_back(home, last) else None


def _take_tap(request: Request, home: Path) -> list[str]:
    """Returns what there is to tell. A tap that arrives again finds its work done."""
    match request.tap:
        case {"do": "sent", "mark": str(marks)}:
            unsaved.mark_as_saved(home, marks.split())
            return []
        case {"do": "choose", "name": str(name), "size": int(size)}:
            limits.require_size(size)
            return _choose(home, ChosenBackup(name, request.upload or b""))
        case {"do": "same" | "another" | "import" | "cancel", "file": str(file_id)}:
            chosen = ChosenBackup.in_home(home)
            return _decide(request, home, chosen) if chosen and chosen.id == file_id else []
        case {"do": "take_back"}:
            if last := _last_merge(home):
                edits.undo(home, last.change.id)
            merges = merge_list.read(home)
            return [Listed(undo, merges).heading for undo in merges.in_force[-1:] if undo.undoes]
    raise not_understood()


def _choose(home: Path, chosen: ChosenBackup) -> list[str]:
    """Keep a file for its preview, if there is anything to preview."""
    plan = _plan(home, chosen)
    if not plan.changes_anything:
        return [_("There is nothing new in this file."), *map(str, plan.report.skipped)]
    chosen.save(home)
    return []


def _decide(request: Request, home: Path, chosen: ChosenBackup) -> list[str]:
    """Take a tap on the preview."""
    match request.tap:
        case {"do": "same", "name": str(name), "is_same": bool(is_same)}:
            others = chosen.same_players - {name}
            chosen.same_players = others | {name} if is_same else others
            chosen.save_answers(home)
            return []
        case {"do": "another", "game": str(game_id), "is_another": bool(is_another)}:
            others = chosen.other_games - {game_id}
            chosen.other_games = others | {game_id} if is_another else others
            chosen.save_answers(home)
            return []
        case {"do": "import"}:
            other = backups.copy_in(chosen.data, home)
            report = CopyImport.carried_out(home, other, chosen.name, chosen.decisions)
            chosen_backup.discard(home)
            return [report.summary]
        case {"do": "cancel"}:
            chosen_backup.discard(home)
            return [_("The file was not imported, and nothing has changed.")]
    raise not_understood()
