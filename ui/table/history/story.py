"""One game's story, from where it is corrected, deleted and brought back."""

from engine.editing import edits
from engine.exports import bgstats
from engine.play.journal import Journal
from engine.record import game_wording
from engine.sheets.dates import day_of
from engine.storage import store

from ..asking import Answer, Host, Request, not_understood
from ..evening.story import Story
from ..templates import render
from .view import View


def journal_of(request: Request, host: Host) -> Journal | None:
    """None for a game that was entered or imported."""
    view, game_id = View(request, host), request.query.get("game", "")
    if view.is_sample:
        from engine.samples import simulation

        return simulation.samples().get(game_id) or request.journal(host)
    is_untracked = view.record.game(game_id).seats and not host.journals.has(game_id)
    return None if is_untracked else request.journal(host)


def answer(request: Request, host: Host) -> Answer:
    home, game_id = host.home, request.query.get("game", "")
    if request.tap:
        _take_tap(request.tap.get("do"), host, game_id)
    view = View(request, host)
    if (game := view.record.game(game_id)).is_deleted and game.seats:
        words = game_wording.in_full(view.record.rows_of(game))
        return request.shown(render("history/deleted.html", game=words))
    rows, journal = view.record.rows([game_id]).get(game_id, []), journal_of(request, host)
    players = [*(row["player"] for row in rows), *(journal.game.players if journal else ())]
    story = Story(rows, journal, view.colours(players))
    html = render(
        "history/story.html",
        story=story,
        is_sample=view.is_sample,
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
