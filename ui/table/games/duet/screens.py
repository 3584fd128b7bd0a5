"""Duet's own screens."""

from engine import duet
from engine.errors import REFUSALS

from ...asking import Answer, Frame, Host, Request, Screen
from ...templates import render
from . import campaign, editor


def _key(request: Request, host: Host) -> Answer:
    """One side's half of a dealt key, for its phone or for a held finger, while the game runs."""
    try:
        journal = request.journal(host)
        game = journal.game if journal.running else None
    except REFUSALS:
        game = None
    shown = game if isinstance(game, duet.Game) and game.key else None
    side = int(request.query.get("side") == "1")
    return request.shown(render("games/duet/key.html", game=shown, side=side).strip())


SCREENS = {
    "campaign": campaign.SCREEN,
    "board": Screen(editor.answer),
    "key": Screen(
        _key, lambda request, host: Frame(("games/duet/board.css", "games/duet/key.css"), True)
    ),
}
