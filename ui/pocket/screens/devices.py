"""This device: sending its games home, and reading a backup from there."""

from base64 import b64encode
from pathlib import Path

from engine.errors import BadFile, IllegalMove
from engine.imports import carrying, limits
from engine.storage import change_file, change_wording, pocket_notes

from ...table.asking import Answer, Host, Request, not_understood
from ...table.templates import render


def answer(request: Request, host: Host) -> Answer:
    home, told, refusal = host.home, [], ""
    try:
        told = _take_tap(request, home) if request.tap else []
    except (IllegalMove, BadFile) as why:
        refusal = str(why)
    only_here = carrying.only_here(home)
    taken = _last_reading(home) if carrying.can_undo_take(home) else None
    # What a tap has said stays on screen for as long as the rest does.
    version = f"{only_here}.{taken and taken.id}"
    if version == request.known:
        return {"version": version}
    # A file that was handed over may yet be lost on its way, so it can be sent again.
    has_a_file = only_here or (home / pocket_notes.SENT).exists()
    parcel = carrying.to_send(home) if has_a_file else None
    html = render(
        "pocket/screens/devices.html",
        only_here=only_here,
        parcel=parcel,
        bytes=parcel and b64encode(parcel.data).decode(),
        most_bytes=limits.MOST_BYTES,
        told=told,
        refusal=refusal,
        taken=taken,
        words=change_wording,
    )
    return {"version": version, "html": html}


def _last_reading(home: Path) -> change_file.Change | None:
    return next(reversed(change_file.all_in(home, change_file.RESTORED)), None)


def _take_tap(request: Request, home: Path) -> list[str]:
    """Returns what there is to tell. One that arrives again finds its work done."""
    match request.tap:
        case {"do": "sent", "mark": str(mark)}:
            carrying.mark_sent(home, mark)
            return []
        case {"do": "take", "name": str(name), "size": int(size)}:
            limits.require_size(size)
            return carrying.take(request.upload or b"", name, home)
        case {"do": "take_back"}:
            carrying.undo_take(home)
            return [change_wording.heading(undo)] if (undo := _last_reading(home)) else []
    raise not_understood()
