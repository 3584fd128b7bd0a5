"""Two Words' tracker: what tracker.html needs besides the game itself."""

from functools import partial
from pathlib import Path

from engine import two_words
from engine.play.journal import Journal
from engine.two_words import clue_text, fixes, moves, narration, pieces

from ...game_screens import TemplateValues, Tracker
from . import check, taps


def _setter_seat(game: two_words.Game) -> int | None:
    """Return the seat of the player who is setting, or None until the players say who is.

    The client sends it back with each tap, so that the tap says whose go it is about.
    """
    return None if game.setter is None else game.players.index(game.setter)


def _template_values(journal: Journal, home: Path) -> TemplateValues:
    """Return the engine's modules and functions that Two Words' tracker.html and its dialogs use.

    A Jinja template cannot import Python, so it is handed them.
    """
    return {
        "pieces": pieces,
        "moves": moves,
        "narration": narration,
        "possible_setters": fixes.possible_setters,
        "longest_text": clue_text.LONGEST_TEXT,
        "rule_on_go": partial(check.rule_on_finished_go, journal),
        "has_open_dispute": partial(check.has_open_dispute, journal),
    }


TRACKER: Tracker[two_words.Game] = Tracker(
    parse_tap=taps.parse_tap,
    current_choice=_setter_seat,
    template_values=_template_values,
    styles=("games/two_words/tracker.css", "games/two_words/look.css"),
    sideways_styles=("games/two_words/sideways.css",),
)
