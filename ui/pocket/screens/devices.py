"""This device: saving a backup of its games, and reading one."""

from base64 import b64encode
from itertools import chain
from pathlib import Path

from engine.copies import backup
from engine.editing import edits
from engine.editing.change_list import Listed
from engine.errors import BadFile, IllegalMove
from engine.imports import backups, limits
from engine.play.journal import now
from engine.storage import merge_list, store
from engine.text.catalogue import _

from ...table.asking import Answer, Host, Request, not_understood
from ...table.templates import render

_MOST_SENTENCES = 12


def answer(request: Request, host: Host) -> Answer:
    home, told, refusal = host.home, [], ""
    try:
        told = _take_tap(request, home) if request.tap else []
    except (IllegalMove, BadFile) as why:
        refusal = str(why)
    only_here, taken = backup.only_here(home), _last_merge(home)
    made = backup.last_made(home)
    # What a tap has said stays on screen for as long as the rest does.
    version = f"{len(only_here)}.{made}.{store.read(home).latest}.{taken and taken.change.id}"
    if version == request.known and not request.tap:
        return {"version": version}
    html = render(
        "pocket/screens/devices.html",
        only_here=len(only_here),
        made=made,
        marks=" ".join(dict.fromkeys(chain(*only_here.values()))),
        file_name=f"tableside-pocket-{now():%Y-%m-%d-%H%M}.zip",
        bytes=b64encode(backup.as_backup(home)).decode(),
        most_bytes=limits.MOST_BYTES,
        told=told,
        refusal=refusal,
        taken=taken,
    )
    return {"version": version, "html": html}


def _last_merge(home: Path) -> Listed | None:
    """If it can still be taken back."""
    merges = merge_list.read(home)
    last = next(reversed(merges.changes.values()), None)
    return Listed(last, merges) if last and merge_list.can_take_back(home, last) else None


def _take_tap(request: Request, home: Path) -> list[str]:
    """Returns what there is to tell. One that arrives again finds its work done."""
    match request.tap:
        case {"do": "sent", "mark": str(marks)}:
            backup.mark_as_saved(home, marks.split())
            return []
        case {"do": "take", "name": str(name), "size": int(size)}:
            limits.require_size(size)
            report = backups.take_in(request.upload or b"", name, home)
            said = [*report.assumed, *map(str, report.skipped)]
            if not (said or report.added):
                return [_("There is nothing new in this file.")]
            return [report.summary, *said[:_MOST_SENTENCES]]
        case {"do": "take_back"}:
            if last := _last_merge(home):
                edits.undo(home, last.change.id)
            merges = merge_list.read(home)
            return [Listed(undo, merges).heading for undo in merges.in_force[-1:] if undo.undoes]
    raise not_understood()
