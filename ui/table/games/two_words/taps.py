"""What the buttons of Two Words' tracker mean.

A tap's "choice" is the setter's seat. Its "seat" is the player whom the button names, such as the
guesser, and its "go" is the number of an earlier go that it corrects.
"""

from engine import two_words
from engine.errors import StaleTap
from engine.play.journal import Action
from engine.text.catalogue import _
from engine.two_words import clue_text
from engine.two_words.fixes import FixClue, FixGo, FixSetter, Settle
from engine.two_words.moves import Finished, GaveClue, Setting

from ...protocol import Tap
from ...tracker.taps import item_at, require_text


def parse_tap(tap: Tap, game: two_words.Game) -> Action:
    """Return the move or fix that a tap stands for. Raises LookupError if it is none of ours."""
    player = item_at(game.players, tap["seat"]) if "seat" in tap else ""
    match tap["do"]:
        # The go in play.
        case "setting":
            return Setting(player)
        case "give":
            return _give_clue(tap, game, player)
        case "guessed":
            return two_words.Guessed(_setter(tap, game), player)
        case "missed":
            return two_words.Missed(_setter(tap, game))
        case "skipped":
            return two_words.Skipped(_setter(tap, game))
        case "wrong":
            return two_words.WrongGuess(_setter(tap, game))
        # The game as a whole.
        case "finish":
            return Finished()
        case "join":
            return two_words.Joined(player or tap["text"])
        case "leave":
            return two_words.Left(player)
        # An earlier go.
        case "fix":
            return FixGo(_go_number(tap, game), str(tap["outcome"]), player)
        case "setter":
            return FixSetter(_go_number(tap, game), player)
        case "clue":
            clue = require_text(item_at(tap["texts"], 0))
            quest = require_text(item_at(tap["texts"], 1))
            return FixClue(_go_number(tap, game), clue_text.join_clue_and_quest(clue, quest))
        case "quest":
            number = _go_number(tap, game)
            quest = require_text(tap["text"])
            return FixClue(number, clue_text.join_clue_and_quest(game.goes[number].clue, quest))
        case "settle":  # The players decide whether a disputed clue stands.
            return Settle(_go_number(tap, game), require_text(tap["decision"]))
    raise LookupError(tap["do"])


def _give_clue(tap: Tap, game: two_words.Game, named_setter: str) -> GaveClue:
    """Return the move that records the clue of the go in play, and perhaps its secret quest.

    A button of the clue check names the setter. Otherwise it is the seat that was selected on the
    tracker, the tap's "choice". A text that is too long is cut, because a refusal would show the
    quest to everyone.
    """
    clue = require_text(tap["text"])[: clue_text.LONGEST_TEXT]
    quest = require_text(tap.get("quest", ""))[: clue_text.LONGEST_TEXT]
    setter = named_setter or item_at(game.players, tap["choice"])
    return GaveClue(setter, clue_text.join_clue_and_quest(clue, quest))


def _go_number(tap: Tap, game: two_words.Game) -> int:
    """Return the number of the finished go that a tap is about. Raises if there is no such go."""
    go_numbers = range(len(game.goes))
    return item_at(go_numbers, tap["go"])


def _setter(tap: Tap, game: two_words.Game) -> str:
    """Return the setter of the go that a tap is about: the seat selected on its screen, "choice".

    A pair alternate, so their screen moves on to the next setter without waiting for the server. If
    other moves were played before this tap arrived ("waited"), and it is in fact the other player's
    go, the tap was meant for a different go. It raises StaleTap.
    """
    setter = item_at(game.players, tap["choice"])
    if tap["waited"] and game.cooperative and setter != game.setter:
        raise StaleTap(_("Play had already moved on, so that tap was not counted."))
    return setter
