"""What Duet's buttons mean. The choice is the giver's side."""

from engine import duet
from engine.duet.board import CARDS, clean_word
from engine.duet.moves import Giving, LastingWords, StillOpen
from engine.duet.sheet_edits import CoverCards, EditClue
from engine.duet.turn_edits import EditTurn
from engine.errors import IllegalMove
from engine.play.journal import Action
from engine.text.catalogue import _

from ...asking import Tap
from ...tracker.taps import numbered, typed


def action_of(tap: Tap, game: duet.Game) -> Action:
    card = None if tap.get("card") is None else numbered(range(CARDS), tap["card"])
    match tap["do"]:
        case "words":
            words = game.board.with_words(tap["words"]).words or [""] * CARDS
            return LastingWords.moving(words, game.board.places_in(words))
        case "open":
            return StillOpen(str(tap["clue"]), numbered(range(CARDS), tap["count"]))
        case "write":
            turn = numbered(range(len(game.turns_so_far)), tap["turn"])
            word, number = _read_fields(typed(tap["texts"][0]), typed(tap["texts"][1]))
            if not word and not game.turns_so_far[turn].clues:
                raise IllegalMove(_("Type a clue: one word and a number."))
            return _written(turn, tap["place"], word, number)
        case "blanks":
            return CoverCards(" ".join(str(numbered(range(CARDS), n)) for n in tap["cards"]))
        case "cover":
            return duet.Cover(numbered(range(CARDS), card))
        case "fix":
            turn = numbered(range(len(game.turns_so_far) + game.sudden_death), tap["turn"])
            return EditTurn(turn, f"{tap['change']} {'' if card is None else card}".strip())
    giver = numbered(game.sides, tap["choice"])[0]
    guesser = game.sides[1 - tap["choice"]][0]
    match tap["do"]:
        case "clue":
            from engine.clues.duet_numbers import checked_number

            number = checked_number(tap.get("number"))
            return _given(game, duet.Clue(giver, clean_word(tap["word"]), number))
        case "guess":
            return duet.Guess(guesser, numbered(range(CARDS), card))
    moves: dict[str, Action] = {
        "giving": Giving(giver),
        "agent": duet.Agent(guesser, card),
        "bystander": duet.Bystander(guesser, card),
        "assassin": duet.Assassin(guesser, card),
        "stop": duet.Stop(guesser),
        "finished": duet.SideDone(giver),
        "penalty": duet.InvalidClue(giver),
    }
    return moves[tap["do"]]


def _read_fields(word: str, number: str) -> tuple[str, int | None]:
    """Read Fix turn's two fields. The first may hold the number too, or be empty to erase."""
    from engine.clues.duet_numbers import read_clue, read_number

    if not word.strip():
        return "", None
    bare_word, own_number = read_clue(word)
    if not bare_word:
        raise IllegalMove(_("Type a clue: one word and a number."))
    return bare_word, read_number(number) if number.strip() else own_number


def _given(game: duet.Game, clue: duet.Clue) -> Action:
    """A second clue corrects the first, unless a guess and a new word suggest a lost End turn."""
    turn = game.turn
    if not turn or not turn.clues or turn.giver != game.side_of(clue.giver):
        return clue
    if turn.agents and turn.clues[-1].word.casefold() != clue.word.casefold():
        return clue
    return _written(len(game.log), len(turn.clues) - 1, clue.word, clue.number)


def _written(turn: int, place: int, word: str, number: int | None) -> EditClue:
    return EditClue(turn, f"{place}|{word and clean_word(word)}|{'' if number is None else number}")
