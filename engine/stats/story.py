"""One game, move by move."""

import pandas as pd

from .. import duet
from ..games import Game
from ..journal import Journal


def _counts(game: Game) -> dict[str, int]:
    if isinstance(game, duet.Game):
        return {"Agents found": game.agents_found, "Tokens left": game.tokens}
    return game.piles if game.shared_pile is None else {"Shared pile": game.shared_pile}


def story(journal: Journal) -> pd.DataFrame:
    """The `count` of each pile, or of tokens and agents, after each `move`."""
    states = [journal.start, *(step.after for step in journal.steps)]
    rows = [(move, *pile) for move, game in enumerate(states) for pile in _counts(game).items()]
    return pd.DataFrame(rows, columns=["move", "what", "count"])
