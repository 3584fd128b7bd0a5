"""What Two Words' buttons mean. The choice is the setter's seat."""

from contextlib import suppress

from engine import two_words
from engine.errors import IllegalMove, StaleTap
from engine.play.journal import Action
from engine.text.catalogue import _
from engine.two_words import said
from engine.two_words.fixes import FixClue, FixGo, FixSetter

from ...asking import Tap
from ...tracker.taps import numbered, typed


def action_of(tap: Tap, game: two_words.Game) -> Action:
    player = numbered(game.players, tap["seat"]) if "seat" in tap else ""
    match tap["do"]:
        case "setting":
            return two_words.Setting(player)
        case "join":
            return two_words.Joined(player or tap["text"])
        case "leave":
            return two_words.Left(player)
        case "fix":
            return FixGo(numbered(range(len(game.goes)), tap["go"]), str(tap["outcome"]), player)
        case "setter":
            return FixSetter(numbered(range(len(game.goes)), tap["go"]), player)
        case "clue":
            clue, quest = (typed(numbered(tap["texts"], n)) for n in (0, 1))
            return FixClue(numbered(range(len(game.goes)), tap["go"]), said.joined(clue, quest))
    setter, checked = _setter(tap, game), _checked(tap, game)
    endings: dict[str, Action] = {
        "guessed": two_words.Guessed(setter, player, said=checked),
        "missed": two_words.Missed(setter, said=checked),
        "skipped": two_words.Skipped(setter),
        "wrong": two_words.WrongGuess(setter, said=checked if game.last_attempt else ""),
    }
    return endings[tap["do"]]


def _checked(tap: Tap, game: two_words.Game) -> str:
    """The clue and quest that came with a tap, if they were held for this very go.

    client/checked.js names the places. A tap that waited may bring those of an earlier go.
    """
    places = (f"{game.level}/{tap['choice']}", f"next/{len(game.goes)}")
    if (checked := tap.get("checked")) and checked["place"] in places:
        with suppress(IllegalMove):  # The go counts without them.
            return said.joined(typed(checked["clue"]), typed(checked["quest"]))
    return ""


def _setter(tap: Tap, game: two_words.Game) -> str:
    """A screen that waits can only foresee who is setting. If it was wrong, so was its tap."""
    setter = numbered(game.players, tap["choice"])
    if tap["waited"] and game.cooperative and setter != game.setter:
        raise StaleTap(_("Play had already moved on, so that tap was not counted."))
    return setter
