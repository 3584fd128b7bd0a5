"""Duet's moves and endings in words, for Undo, Redo and a game's story."""

from ..catalogue import _, ngettext
from . import moves
from .game import AGENTS, Game, Reason


def ending(reason: Reason) -> str:
    match reason:
        case Reason.ALL_AGENTS:
            return _("All {agents} agents found", agents=AGENTS)
        case Reason.ASSASSIN:
            return _("Met an assassin")
        case Reason.SUDDEN_DEATH_MISS:
            return _("A bystander in sudden death")
        case Reason.OUT_OF_TOKENS:
            return _("A bystander cost two tokens, with one left")


def clue_text(clue: moves.Clue) -> str:
    return clue.word if clue.number is None else f"{clue.word} {clue.number}"


def agents_text(game: Game) -> str:
    return _("{found} of {agents} agents", found=game.agents_found, agents=AGENTS)


def progress(game: Game) -> str:
    tokens = ngettext("{n} token", "{n} tokens", game.tokens)
    return f"{agents_text(game)}, {_('sudden death') if game.sudden_death else tokens}"


def on_card(game: Game, sentence: str, card: int | None) -> str:
    return sentence if card is None else f"{sentence}: {game.board.label(card)}"


def describe(before: Game, move: moves.Move) -> str:
    def side(player: str) -> str:
        return before.side_name(before.side_of(player))

    match move:
        case moves.Guess():
            return describe(before, before.reveal(move))
        case moves.Agent(guesser, card):
            return on_card(before, _("{side} found an agent", side=side(guesser)), card)
        case moves.Bystander(guesser, card):
            return on_card(before, _("{side} met a bystander", side=side(guesser)), card)
        case moves.Assassin(guesser, card):
            return on_card(before, _("{side} met an assassin", side=side(guesser)), card)
        case moves.Stop(guesser):
            return _("{side} stopped", side=side(guesser))
        case moves.SideDone(giver):
            return _("{side}'s side is finished", side=side(giver))
        case moves.InvalidClue(giver):
            return _("{side} gave an illegal clue", side=side(giver))
        case moves.Clue(giver):
            return _("{side} gave the clue “{clue}”", side=side(giver), clue=clue_text(move))
        case moves.Words():
            return _("Words corrected") if before.board.words else _("Words typed in")
        case moves.Cover(card):
            return on_card(before, _("An earlier agent was covered"), card)
