"""Moves and endings in words, for Undo, Redo and a game's story."""

from . import duet, two_words
from .journal import Step

ENDINGS = {
    duet.Reason.ALL_AGENTS: "All 15 agents found",
    duet.Reason.ASSASSIN: "Met an assassin",
    duet.Reason.SUDDEN_DEATH_MISS: "A bystander in sudden death",
    duet.Reason.OUT_OF_TOKENS: "A bystander cost two tokens, with one left",
}


def describe(step: Step) -> str:
    game, move = step.before, step.move
    if isinstance(game, duet.Game):
        return _duet(game, step)
    match move:
        case two_words.Guessed(setter, guesser):
            return f"{guesser} guessed {setter}'s quest"
        case two_words.Missed(setter):
            return f"Nobody guessed {setter}'s quest"
        case two_words.Skipped(setter):
            return f"{setter} found no clue"
        case two_words.WrongGuess(setter):
            return f"{'Second' if game.last_attempt else 'First'} wrong attempt at {setter}'s quest"
    return "Game abandoned"


def clue_text(clue: duet.Clue) -> str:
    return clue.word if clue.number is None else f"{clue.word} {clue.number}"


def _duet(game: duet.Game, step: Step) -> str:
    def side(player: str) -> str:
        return game.side_name(game.side_of(player))

    def on(card: int | None) -> str:
        return "" if card is None else f": {game.board.label(card)}"

    match game.reveal(step.move) if isinstance(step.move, duet.Guess) else step.move:
        case duet.Agent(guesser, card):
            return f"{side(guesser)} found an agent{on(card)}"
        case duet.Bystander(guesser, card):
            return f"{side(guesser)} met a bystander{on(card)}"
        case duet.Assassin(guesser, card):
            return f"{side(guesser)} met an assassin{on(card)}"
        case duet.Stop(guesser):
            return f"{side(guesser)} stopped"
        case duet.SideDone(giver):
            return f"{side(giver)}'s side is finished"
        case duet.InvalidClue(giver):
            return f"{side(giver)} gave an illegal clue"
        case duet.Clue() as clue:
            return f"{side(clue.giver)} gave the clue “{clue_text(clue)}”"
        case duet.Words():
            return "Words corrected" if game.board.words else "Words typed in"
        case duet.Cover(card):
            return f"An earlier agent was covered{on(card)}"
    return "Game abandoned"
