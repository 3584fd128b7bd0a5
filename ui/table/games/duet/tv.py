"""Duet on the TV: what tv.html needs besides the game itself. The key is never drawn there."""

from engine import duet
from engine.duet import clue_sheet, narration
from engine.duet.game import AGENTS
from engine.play.journal import Journal

from ...game_screens import TemplateValues, Tv
from .tracker import side_labels


def _template_values(journal: Journal) -> TemplateValues:
    """Return what Duet's tv.html needs, besides the values that every game gets.

    "live_clue" is the clue of the turn in play. "open_clues" are the words of all the clues that
    still have agents to be found.
    """
    game = journal.game
    assert isinstance(game, duet.Game)
    sheet = clue_sheet.list_clues(journal.steps)
    has_live_clue = game.turn is not None and bool(game.turn.clues)
    return {
        "AGENTS": AGENTS,
        "narration": narration,
        "side_labels": side_labels(game),
        "live_clue": sheet[-1] if has_live_clue else None,
        "open_clues": [entry.clue.word for entry in sheet if entry.agents_left],
    }


TV = Tv(
    _template_values, styles=("games/duet/board.css", "games/duet/look.css", "games/duet/tv.css")
)
