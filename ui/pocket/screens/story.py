"""One game's story, from where it can be deleted and brought back."""

from engine.exports import bgstats
from engine.sheets.dates import day_of
from engine.storage import edits, undoing
from engine.storage.change_wording import particulars
from engine.storage.players import colours_of
from engine.storage.shelves import DELETED
from engine.storage.snapshot import snapshot

from ...table.asking import Answer, Host, Request, not_understood
from ...table.evening.story import Story
from ...table.templates import render
from .deleted import deletions


def answer(request: Request, host: Host) -> Answer:
    home, game_id = host.home, request.query.get("game", "")
    if request.tap:
        _take_tap(request.tap.get("do"), host, game_id)
    rows = snapshot(home).readable([game_id]).get(game_id, [])
    if not rows and (deletion := deletions(home).get(game_id)):
        return request.shown(render("pocket/screens/deleted.html", game=particulars(deletion)))
    is_tracked = host.journals.shelf_of(game_id) not in (None, DELETED)
    journal = request.journal(host) if is_tracked or not rows else None
    players = [*(row["player"] for row in rows), *(journal.game.players if journal else ())]
    story = Story(rows, journal, colours_of(home, players))
    html = render(
        "pocket/screens/story.html",
        story=story,
        to_bgstats=bgstats.link(home, game_id),
        differing=story.why_its_moves_differ(home),
        day=day_of(rows[0]["played_at"]) if rows else None,
    )
    return request.shown(html)


def _take_tap(do: object, host: Host, game_id: str) -> None:
    """One that arrives again finds its work done."""
    if do == "delete":
        if game_id in snapshot(host.home).indexes:
            edits.delete(host.home, game_id)
    elif do == "bring_back":
        if deletion := deletions(host.home).get(game_id):
            undoing.undo(host.home, deletion.id)
    else:
        raise not_understood()
