"""What Two Words' buttons mean. The choice is the setter's seat."""

from engine import two_words
from engine.errors import StaleTap
from engine.play.journal import Action
from engine.text.catalogue import _
from engine.two_words import said
from engine.two_words.fixes import FixClue, FixGo, FixSetter
from engine.two_words.moves import Finished, Gave, Setting

from ...asking import Tap
from ...tracker.taps import numbered, typed


def action_of(tap: Tap, game: two_words.Game) -> Action:
    player = numbered(game.players, tap["seat"]) if "seat" in tap else ""
    match tap["do"]:
        case "setting":
            return Setting(player)
        case "give":  # What is too long is cut, since a refusal would show the quest.
            clue, quest = (typed(numbered(tap["texts"], n))[: said.LONGEST] for n in (0, 1))
            return Gave(player, said.joined(clue, quest))
        case "finish":
            return Finished()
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
    setter = _setter(tap, game)
    endings: dict[str, Action] = {
        "guessed": two_words.Guessed(setter, player),
        "missed": two_words.Missed(setter),
        "skipped": two_words.Skipped(setter),
        "wrong": two_words.WrongGuess(setter),
    }
    return endings[tap["do"]]


def _setter(tap: Tap, game: two_words.Game) -> str:
    """A screen that waits can only foresee who is setting. If it was wrong, so was its tap."""
    setter = numbered(game.players, tap["choice"])
    if tap["waited"] and game.cooperative and setter != game.setter:
        raise StaleTap(_("Play had already moved on, so that tap was not counted."))
    return setter
