"""The screen "This device": saving the games as a backup or as CSV, and importing a backup.

While a chosen backup waits, the screen shows its preview instead.
"""

from base64 import b64encode
from pathlib import Path

from engine.copies import backup, unsaved
from engine.editing import edits
from engine.editing.change_list import ListedChange
from engine.errors import BadFile, IllegalMove
from engine.imports import backups, limits
from engine.imports.backups import CopyImport
from engine.imports.report import REMARKS_AT_FIRST
from engine.play.journal import now
from engine.record import game_wording
from engine.storage import merge_list, store
from engine.text.catalogue import _

from ...table.protocol import Answer, Host, Request, not_understood
from ...table.templates import render
from . import chosen_backup
from .chosen_backup import ChosenBackup

_GAMES_AT_FIRST = 6


def answer(request: Request, host: Host) -> Answer:
    """Answer a request to "This device", the pocket's screen for saving and importing backups.

    Make the file that is asked for, or else carry out any tap and draw the screen. A backup that
    cannot be read or imported is discarded, and the screen says why.
    """
    home = host.home
    if "file" in request.query and not request.is_opening:
        return _export_file(request, home)
    try:
        sentences = _handle_tap(request, home) if request.tap else []
        if chosen := ChosenBackup.load(home):
            return _draw_preview(request, home, chosen)
    except (IllegalMove, BadFile) as refusal:
        chosen_backup.discard(home)
        return _draw_overview(request, home, sentences=[], refusal=str(refusal))
    return _draw_overview(request, home, sentences, refusal="")


def _draw_overview(request: Request, home: Path, sentences: list[str], refusal: str) -> Answer:
    """Draw "This device": what is not backed up yet, and the buttons to save or read a backup.

    `sentences` and `refusal` report on the last tap. If the client already shows this version of
    the screen, no HTML is sent.
    """
    not_backed_up = unsaved.find_unsaved(home)
    last_backup_time = unsaved.last_backup_time(home)
    last_import = _last_undoable_import(home)
    record = store.read(home)
    last_import_id = last_import.change.id if last_import else None
    # The sentences are no part of the version, so they stay on screen for as long as the rest does.
    version = (
        f"{len(not_backed_up.item_ids)}.{last_backup_time}.{record.latest_time}.{last_import_id}"
    )
    if version == request.shown_version and not request.tap:
        return {"version": version}
    html = render(
        "pocket/screens/devices.html",
        not_backed_up=not_backed_up,
        last_backup_time=last_backup_time,
        has_games=bool(record.games),
        most_bytes=limits.MAX_BYTES,
        sentences=sentences,
        refusal=refusal,
        last_import=last_import,
    )
    return {"version": version, "html": html}


def _draw_preview(request: Request, home: Path, chosen: ChosenBackup) -> Answer:
    """Draw what importing the chosen backup would change, with its questions for the player.

    If the client already shows this version of the preview, no HTML is sent.
    """
    version = f"{chosen.id}.{store.read(home).latest_time}"
    if version == request.shown_version and not request.tap:
        return {"version": version}
    plan = _plan_import(home, chosen)
    html = render(
        "pocket/screens/preview.html",
        chosen=chosen,
        report=plan.report,
        new_games=[game_wording.describe_game(found.rows) for found in plan.new_games],
        remarks_at_first=REMARKS_AT_FIRST,
        games_at_first=_GAMES_AT_FIRST,
    )
    return {"version": version, "html": html}


def _plan_import(home: Path, chosen: ChosenBackup) -> CopyImport:
    """Work out what importing a backup would do, given the player's answers. Nothing is written."""
    return CopyImport(home, backups.read_backup(chosen.data, home), chosen.decisions)


def _last_undoable_import(home: Path) -> ListedChange | None:
    """Return the last import of a backup, if nothing has happened since, so it can be undone."""
    imports = merge_list.read(home)
    newest = next(reversed(imports.changes.values()), None)
    if newest and merge_list.can_undo(home, newest):
        return ListedChange(newest, imports)
    return None


def _handle_tap(request: Request, home: Path) -> list[str]:
    """Carry out a tap on the pocket's screen for backups, and return the sentences to show for it.

    A tap that arrives a second time finds its work done.
    """
    match request.tap:
        case {"do": "sent", "mark": str(marks)}:
            # A backup has left the device. The marks identify the changes and games in it.
            unsaved.mark_as_saved(home, marks.split())
            return []
        case {"do": "choose", "name": str(name), "size": int(size)}:
            limits.require_size(size)
            return _choose_backup(home, ChosenBackup(name, request.upload or b""))
        case {"do": "same" | "another" | "import" | "cancel", "file": str(file_id)}:
            chosen = ChosenBackup.load(home)
            if chosen is None or chosen.id != file_id:
                return []
            return _handle_preview_tap(request, home, chosen)
        case {"do": "take_back"}:
            return _undo_last_import(home)
    raise not_understood()


def _undo_last_import(home: Path) -> list[str]:
    """Undo the last import of a backup if that is still possible, and return a sentence to show.

    A tap may arrive twice, and must get the same answer both times. So the sentence is returned
    whenever the list of imports ends with an undo, even if this call undid nothing.
    """
    if last_import := _last_undoable_import(home):
        edits.undo(home, last_import.change.id)
    imports = merge_list.read(home)
    if not imports.changes_in_force:
        return []
    newest = imports.changes_in_force[-1]
    is_undo = bool(newest.undoes)
    return [ListedChange(newest, imports).heading] if is_undo else []


def _choose_backup(home: Path, chosen: ChosenBackup) -> list[str]:
    """Store a backup that the player has picked, so that the screen previews its import.

    If it holds nothing new it is not stored, and the sentences that say so are returned.
    """
    plan = _plan_import(home, chosen)
    if not plan.changes_anything:
        return [_("There is nothing new in this file."), *map(str, plan.report.skipped)]
    chosen.save(home)
    return []


def _handle_preview_tap(request: Request, home: Path, chosen: ChosenBackup) -> list[str]:
    """Carry out a tap in the preview of a backup's import, and return the sentences to show.

    The player may say that a name in it is the "same" person as one of ours, or that a game which
    looks like ours is "another". Or they import the backup, or cancel.
    """
    match request.tap:
        case {"do": "same", "name": str(name), "is_same": bool(is_same)}:
            chosen.names_of_our_players.discard(name)
            if is_same:
                chosen.names_of_our_players.add(name)
            chosen.save_answers(home)
            return []
        case {"do": "another", "game": str(game_id), "is_another": bool(is_another)}:
            chosen.lookalikes_to_add.discard(game_id)
            if is_another:
                chosen.lookalikes_to_add.add(game_id)
            chosen.save_answers(home)
            return []
        case {"do": "import"}:
            other_copy = backups.read_backup(chosen.data, home)
            report = CopyImport.carry_out(home, other_copy, chosen.name, chosen.decisions)
            chosen_backup.discard(home)
            return [report.summary]
        case {"do": "cancel"}:
            chosen_backup.discard(home)
            return [_("The file was not imported, and nothing has changed.")]
    raise not_understood()


def _export_file(request: Request, home: Path) -> Answer:
    """Make the file that a button asks for: a backup, or the history as CSV."""
    match request.query["file"]:
        case "backup":
            file = _encode_file("zip", "application/zip", backup.make_backup(home))
            # The player may yet cancel the download, so nothing counts as backed up now. Once the
            # file has left, the client sends this tap back, and these ids are marked as saved.
            unsaved_ids = unsaved.find_unsaved(home).item_ids
            file["tap"] = {"do": "sent", "mark": " ".join(unsaved_ids)}
            return {"file": file}
        case "csv":
            separator = backup.csv_separator(request.query.get("decimal_mark", "."))
            return {"file": _encode_file("csv", "text/csv", backup.export_csv(home, separator))}
    raise not_understood()


def _encode_file(extension: str, media_type: str, content: bytes) -> dict[str, object]:
    """Return a file as the client takes it: in Base64, and named after the present time."""
    name = f"tableside-pocket-{now():%Y-%m-%d-%H%M}.{extension}"
    return {"name": name, "type": media_type, "bytes": b64encode(content).decode()}
