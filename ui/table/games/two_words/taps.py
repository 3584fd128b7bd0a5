"""What Two Words' buttons mean. The choice is the setter's seat."""

from engine import two_words
from engine.errors import StaleTap
from engine.play.journal import Action
from engine.text.catalogue import _
from engine.two_words import said
from engine.two_words.fixes import FixClue, FixGo, FixSetter, Settle
from engine.two_words.moves import Finished, Gave, Setting

from ...asking import Tap
from ...tracker.taps import numbered, typed


def action_of(tap: Tap, game: two_words.Game) -> Action:
    player = numbered(game.players, tap["seat"]) if "seat" in tap else ""
    match tap["do"]:
        case "setting":
            return Setting(player)
        case "give":  # What is too long is cut, since a refusal would show the quest.
            clue = typed(tap["text"])[: said.LONGEST]
            quest = typed(tap.get("quest", ""))[: said.LONGEST]
            setter = player or numbered(game.players, tap["choice"])  # The check names a seat.
            return Gave(setter, said.joined(clue, quest))
        case "finish":
            return Finished()
        case "join":
            return two_words.Joined(player or tap["text"])
        case "leave":
            return two_words.Left(player)
        case "fix":
            return FixGo(_go_number(tap, game), str(tap["outcome"]), player)
        case "setter":
            return FixSetter(_go_number(tap, game), player)
        case "clue":
            clue, quest = (typed(numbered(tap["texts"], n)) for n in (0, 1))
            return FixClue(_go_number(tap, game), said.joined(clue, quest))
        case "quest":
            number = _go_number(tap, game)
            return FixClue(number, said.joined(game.goes[number].clue, typed(tap["text"])))
        case "settle":
            return Settle(_go_number(tap, game), typed(tap["decision"]))
    setter = _setter(tap, game)
    endings: dict[str, Action] = {
        "guessed": two_words.Guessed(setter, player),
        "missed": two_words.Missed(setter),
        "skipped": two_words.Skipped(setter),
        "wrong": two_words.WrongGuess(setter),
    }
    return endings[tap["do"]]


def _go_number(tap: Tap, game: two_words.Game) -> int:
    return numbered(range(len(game.goes)), tap["go"])


def _setter(tap: Tap, game: two_words.Game) -> str:
    """A screen that waits can only foresee who is setting. If it was wrong, so was its tap."""
    setter = numbered(game.players, tap["choice"])
    if tap["waited"] and game.cooperative and setter != game.setter:
        raise StaleTap(_("Play had already moved on, so that tap was not counted."))
    return setter
