"""The check's screens. A quest is a secret, so it stands in no address, and nothing here writes."""

from engine.play.games import GAMES, kind_of
from engine.play.journal import Journal

from ..asking import Answer, Frame, Host, Request, Screen, address
from ..templates import render
from ..tv.shown_ruling import ShownRuling
from . import ruling, showing

STYLES = ("check/check.css",)


def panel(journal: Journal | None) -> tuple[str, str]:
    """Its address, and its empty forms."""
    kinds = [kind_of(journal.game).name] if journal else GAMES
    html = render("check/panel.html", forms={kind: _form(kind, journal) for kind in kinds})
    return address("check", game=journal and journal.id), html


def _form(kind: str, journal: Journal | None, heard: ruling.Heard | None = None) -> str:
    fields = ruling.check_of(kind).fields(journal)
    return render(
        "check/form.html", kind=kind, games=GAMES, journal=journal, every_field=fields, heard=heard
    )


def _rule(request: Request, host: Host) -> Answer:
    from engine.clues import roots, word_data

    # The panel asks as it opens, so the word data can be made ready before the player has typed.
    word_data.require()
    host.meanwhile(roots.warm_up)
    journal = request.journal(host) if "game" in request.query else None
    kind = kind_of(journal.game).name if journal else request.typed.get("kind", "")
    choice = {"0": 0, "1": 1}.get(request.typed.get("choice", ""))
    heard = ruling.heard(kind, request.typed, journal, choice)
    if request.typed.get("shown") and heard.heading:
        status = "legal" if heard.ruling == "partial" else heard.ruling
        shown = ShownRuling(request.typed["clue"], status, heard.heading, heard.public_reasons)
        showing.show(host.home, journal.id if journal else "", shown)
    return {"html": _form(kind, journal, heard)}


def _alone(request: Request, host: Host) -> Frame:
    return Frame(STYLES, panels={"check": panel(None)}, opened="check")


SCREENS = {"check": Screen(_rule), "clue": Screen(lambda request, host: {"html": ""}, _alone)}
