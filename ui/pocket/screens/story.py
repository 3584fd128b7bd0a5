"""One game's story, from where it can be deleted and brought back."""

from engine.exports import bgstats
from engine.sheets.dates import day_of
from engine.storage import edits, game_wording, store
from engine.storage.players import colours_of

from ...table.asking import Answer, Host, Request, not_understood
from ...table.evening.story import Story
from ...table.templates import render


def answer(request: Request, host: Host) -> Answer:
    home, game_id = host.home, request.query.get("game", "")
    if request.tap:
        _take_tap(request.tap.get("do"), host, game_id)
    record = store.read(home)
    rows = record.rows([game_id]).get(game_id, [])
    if (game := record.game(game_id)).is_deleted and game.seats:
        words = game_wording.in_full(record.rows_of(game))
        return request.shown(render("pocket/screens/deleted.html", game=words))
    journal = request.journal(host) if host.journals.has(game_id) or not rows else None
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
        if game_id in store.read(host.home).games:
            edits.delete(host.home, game_id)
    elif do == "bring_back":
        edits.bring_back(host.home, game_id)
    else:
        raise not_understood()
