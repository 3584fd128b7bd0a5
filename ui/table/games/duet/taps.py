"""What the buttons of Duet's tracker mean.

A tap's "choice" is the side that gives the clue, 0 or 1, so the other side guesses. Its "card" is
a place on the board, from 0 to 24, and is missing if the players did not point at one.
"""

from engine import duet
from engine.duet.board import CARDS, clean_word
from engine.duet.fixes import CoverCards, EditClue
from engine.duet.moves import Giving, LastingWords, StillOpen
from engine.duet.turn_edits import EditTurn
from engine.errors import IllegalMove
from engine.play.journal import Action
from engine.text.catalogue import _

from ...protocol import Tap
from ...tracker.taps import item_at, require_text


def parse_tap(tap: Tap, game: duet.Game) -> Action:
    """Return the move or fix that a tap stands for. Raises LookupError if it is none of ours."""
    card = None if tap.get("card") is None else _require_card(tap["card"])
    match tap["do"]:
        case "words":  # The board's 25 words were entered or corrected.
            new_board = game.board.with_words(tap["words"])
            words = new_board.words or [""] * CARDS
            return LastingWords.from_places(words, game.board.places_after_correction(words))
        case "cover":  # An agent was counted earlier without naming its card, and this is it.
            return duet.Cover(_require_card(card))
        case "blanks":  # The same, for all the cards that have no word at once.
            return CoverCards(" ".join(str(_require_card(blank)) for blank in tap["cards"]))
        case "open":  # A correction of how many agents a clue still has to be found.
            return StillOpen(str(tap["clue"]), item_at(range(CARDS), tap["count"]))
        case "write":  # A turn's clue was typed in the Fix turn dialog.
            return _parse_clue_edit(tap, game)
        case "fix":  # Another button of that dialog.
            return _parse_turn_edit(tap, game, card)
    return _parse_move_in_turn(tap, game, card)


def _parse_move_in_turn(tap: Tap, game: duet.Game, card: int | None) -> Action:
    """Return the move for a tap in Duet's turn in play, such as a clue, a guess or End turn.

    The tap's "choice" is the side that gives the clue, 0 or 1, so the other side guesses. A move
    names a side by its first player. `card` is the one that the players pointed at, if any.
    """
    giving_side = tap["choice"]
    giver = item_at(game.sides, giving_side)[0]
    guesser = game.sides[1 - giving_side][0]
    match tap["do"]:
        case "giving":
            return Giving(giver)
        case "clue":
            from engine.clues.duet.parsing import validate_clue_number

            number = validate_clue_number(tap.get("number"))
            return _new_or_corrected_clue(game, duet.Clue(giver, clean_word(tap["word"]), number))
        case "guess":
            return duet.Guess(guesser, _require_card(card))
        case "agent":
            return duet.Agent(guesser, card)
        case "bystander":
            return duet.Bystander(guesser, card)
        case "assassin":
            return duet.Assassin(guesser, card)
        case "stop":
            return duet.Stop(guesser)
        case "finished":
            return duet.SideDone(giver)
        case "penalty":
            return duet.InvalidClue(giver)
    raise LookupError(tap["do"])


def _require_card(number: object) -> int:
    """Return a card's number from a tap. Raises TypeError or IndexError if it is not one."""
    return item_at(range(CARDS), number)


def _parse_turn_edit(tap: Tap, game: duet.Game, card: int | None) -> EditTurn:
    """Return the fix that a button of the Fix turn dialog makes to an earlier turn.

    The fix holds its change as text, such as "add_agent", or "bystander 7" with a card. Sudden
    death counts as a turn after the last.
    """
    turn_count = len(game.turns_so_far) + (1 if game.sudden_death else 0)
    turn = item_at(range(turn_count), tap["turn"])
    change = f"{tap['change']}" if card is None else f"{tap['change']} {card}"
    return EditTurn(turn, change.strip())


def _parse_clue_edit(tap: Tap, game: duet.Game) -> EditClue:
    """Return the fix that writes, changes or erases a turn's clue, from the Fix turn dialog."""
    turn = item_at(range(len(game.turns_so_far)), tap["turn"])
    clue_text = require_text(tap["texts"][0])
    number_text = require_text(tap["texts"][1])
    word, number = _parse_clue_fields(clue_text, number_text)
    has_clue_to_erase = bool(game.turns_so_far[turn].clues)
    if not word and not has_clue_to_erase:
        raise IllegalMove(_("Type a clue: one word and a number."))
    return _edit_clue(turn, tap["place"], word, number)


def _parse_clue_fields(clue_text: str, number_text: str) -> tuple[str, int | None]:
    """Return the word and number in the Fix turn dialog's fields. An empty clue gives ("", None).

    The first field may hold the number too, as in "sea 2", but the second field overrides it.
    """
    from engine.clues.duet.parsing import parse_clue, parse_clue_number

    if not clue_text.strip():
        return "", None
    word, number = parse_clue(clue_text)
    if not word:
        raise IllegalMove(_("Type a clue: one word and a number."))
    if number_text.strip():
        number = parse_clue_number(number_text)
    return word, number


def _new_or_corrected_clue(game: duet.Game, clue: duet.Clue) -> Action:
    """Return the clue itself, or a fix that replaces the clue which this turn has already.

    A second clue from the same side is taken for a correction of the first. But a different word
    after a guess is a new clue: the players have probably forgotten to tap End turn.
    """
    turn = game.turn
    if not turn or not turn.clues or turn.giver != game.side_of(clue.giver):
        return clue
    is_another_word = turn.clues[-1].word.casefold() != clue.word.casefold()
    has_guessed = turn.agents > 0  # A wrong guess would have ended the turn.
    if has_guessed and is_another_word:
        return clue
    turn_number = len(game.ended_turns)  # Of the turn in play, counted from 0.
    return _edit_clue(turn_number, place=len(turn.clues) - 1, word=clue.word, number=clue.number)


def _edit_clue(turn: int, place: int, word: str, number: int | None) -> EditClue:
    """Return the fix that rewrites one of a turn's clues. An empty word erases the clue.

    `place` says which of the turn's clues, from 0. The journal stores the fix as "0|railway|2".
    """
    word_text = clean_word(word) if word else ""
    number_text = "" if number is None else str(number)
    return EditClue(turn, f"{place}|{word_text}|{number_text}")
