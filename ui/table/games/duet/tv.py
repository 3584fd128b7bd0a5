"""What Duet's TV needs beside its game. The key is not among it."""

from engine import duet
from engine.duet import clue_sheet, narration
from engine.duet.game import AGENTS
from engine.play.journal import Journal

from .tracker import side_labels

STYLES = ("games/duet/board.css", "games/duet/look.css", "games/duet/tv.css")


def values(journal: Journal) -> dict[str, object]:
    game = journal.game
    assert isinstance(game, duet.Game)
    sheet = clue_sheet.entries(journal.steps)
    has_live_clue = game.turn is not None and bool(game.turn.clues)
    return {
        "AGENTS": AGENTS,
        "told": narration,
        "side_labels": side_labels(game),
        "live": sheet[-1] if has_live_clue else None,
        "open_clues": [entry.clue.word for entry in sheet if entry.open],
    }
