"""One game's story, from where it is corrected, deleted and brought back."""

from engine.editing import edits
from engine.exports import bgstats
from engine.play.journal import Journal
from engine.record import game_wording
from engine.sheets.dates import day_of
from engine.storage import store

from ..asking import Answer, Host, Request, not_understood
from ..templates import render
from .story import Story
from .view import View


def story_in(view: View, host: Host) -> Story | None:
    """Return the story of the game that the address names, or None if that game is deleted.

    A computer draws its chart from this too, so the chart and the scorecard cannot disagree.
    """
    game_id = view.query.get("game", "")
    game = view.record.game(game_id)
    if game.is_deleted and game.seats:
        return None
    rows = view.record.rows([game_id]).get(game_id, [])
    journal = _journal(view, host, game_id)
    players = [row["player"] for row in rows]
    if journal:
        players += journal.game.players
    return Story(rows, journal, view.colours(players))


def _journal(view: View, host: Host, game_id: str) -> Journal | None:
    """Return the game's moves, or None for a game that was entered or imported."""
    if view.is_sample:
        from engine.samples import simulation

        return simulation.samples().get(game_id) or view.request.journal(host)
    is_untracked = view.record.game(game_id).seats and not host.journals.has(game_id)
    return None if is_untracked else view.request.journal(host)


def answer(request: Request, host: Host) -> Answer:
    game_id = request.query.get("game", "")
    if request.tap:
        _take_tap(request.tap.get("do"), host, game_id)
    view = View(request, host)
    story = story_in(view, host)
    if story is None:
        words = game_wording.in_full(view.record.rows_of(view.record.game(game_id)))
        return request.shown(render("history/deleted.html", game=words))
    html = render(
        "history/story.html",
        story=story,
        is_sample=view.is_sample,
        to_bgstats=bgstats.link(host.home, game_id),
        differing=story.why_its_moves_differ(host.home),
        day=day_of(story.rows[0]["played_at"]) if story.rows else None,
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
