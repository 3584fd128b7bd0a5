"""The screen of one game's story, from which the game is corrected, deleted and brought back."""

from pathlib import Path

from engine.editing import edits
from engine.exports import bgstats
from engine.play.journal import Journal
from engine.record import game_wording
from engine.sheets.dates import evening_date
from engine.storage import store
from engine.text.catalogue import _, format_date

from ..protocol import Answer, Host, Request, not_understood
from ..templates import render
from .story import Story
from .view import View


def answer(request: Request, host: Host) -> Answer:
    """Draw the page of one past game, first carrying out any tap that deletes or restores it.

    A deleted game gets only a notice, with the button that brings it back.
    """
    game_id = request.query.get("game", "")
    if request.tap:
        _delete_or_restore(request.tap.get("do"), host.home, game_id)
    view = View(request, host)
    story = load_story(view, host)
    if story is None:
        rows = view.record.game_rows(view.record.game(game_id))
        html = render("history/deleted.html", description=game_wording.describe_game(rows))
        return request.answer_with_html(html)
    html = render(
        "history/story.html",
        story=story,
        is_sample=view.is_sample,
        to_bgstats=bgstats.link(host.home, game_id),
        correction_notice=_explain_correction(host.home, game_id) if story.is_corrected else "",
        day=evening_date(story.rows[0]["played_at"]) if story.rows else None,
    )
    return request.answer_with_html(html)


def load_story(view: View, host: Host) -> Story | None:
    """Return the rows and the journal of the address's game, or None if that game is deleted.

    The table's screen draws the scorecard from this, and the desk draws the chart below it, so the
    two cannot disagree.
    """
    game_id = view.query.get("game", "")
    game = view.record.game(game_id)
    has_a_stored_result = bool(game.seats)
    if game.is_deleted and has_a_stored_result:
        return None
    rows = view.record.rows([game_id]).get(game_id, [])
    journal = _load_journal(view, host, game_id)
    players = [row["player"] for row in rows]
    if journal:
        players += journal.game.players
    return Story(rows, journal, view.colours(players))


def _load_journal(view: View, host: Host, game_id: str) -> Journal | None:
    """Return the journal for a game's story, or None if it was entered or imported and has none.

    For a game that is in neither the history nor the journals, `open_journal` raises an error that
    the user is shown.
    """
    if view.is_sample:
        from engine.samples import simulation  # Only those who look at the samples wait for this.

        return simulation.sample_journals().get(game_id) or view.request.open_journal(host)
    is_in_history = bool(view.record.game(game_id).seats)
    if is_in_history and not host.journals.has_undeleted_journal(game_id):
        return None
    return view.request.open_journal(host)


def _explain_correction(home: Path, game_id: str) -> str:
    """Return the notice for a game whose result in the history differs from its moves."""
    correction = store.read_or_empty(home).game(game_id).correction
    if correction:
        cause = _(
            "This game was corrected on {day}.", day=format_date(evening_date(correction.made_at))
        )
    else:
        cause = _("This game was changed after it was played.")
    return " ".join([cause, _("The new result is the one that counts.")])


def _delete_or_restore(action: object, home: Path, game_id: str) -> None:
    """Carry out a tap on Delete or on Bring it back. A tap that arrives twice does no harm."""
    if action == "delete":
        if game_id in store.read(home).games:
            edits.delete(home, game_id)
    elif action == "bring_back":
        edits.undelete(home, game_id)
    else:
        raise not_understood()
