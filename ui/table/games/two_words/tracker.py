"""What Two Words' tracker needs beside its game."""

from collections.abc import Callable
from pathlib import Path

from engine import two_words
from engine.play.journal import Journal
from engine.two_words import fixes, moves, narration, pieces, said

from ...asking import Host
from . import disputes

STYLES = ("games/two_words/tracker.css", "games/two_words/look.css")
PANELS: dict[str, Callable[[Journal, Host], str]] = {}


def choice(game: two_words.Game) -> int | None:
    return None if game.setter is None else game.players.index(game.setter)


def values(journal: Journal, home: Path) -> dict[str, object]:
    return {
        "pieces": pieces,
        "moves": moves,
        "disputes": disputes,
        "told": narration,
        "possible_setters": fixes.possible_setters,
        "longest_said": said.LONGEST,
    }
