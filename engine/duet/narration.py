"""Duet's moves and endings in words, for Undo, Redo and a game's story."""

from ..rules.events import Fix
from ..text.catalogue import _, ngettext
from . import moves
from .game import (
    AGENTS,
    POINTS_A_TOKEN,
    SUDDEN_DEATH_COST,
    VERY_GOOD_ABOVE,
    Ending,
    Game,
    LateGuess,
    Reason,
    Turn,
)
from .sheet_edits import CoverCards, EditClue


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


def open_text(count: int) -> str:
    return ngettext("{n} open", "{n} open", count)


def agents_text(game: Game) -> str:
    return _("{found} of {agents} agents", found=game.agents_found, agents=AGENTS)


def progress(game: Game) -> str:
    tokens = ngettext("{n} token", "{n} tokens", game.tokens)
    return " · ".join([agents_text(game), _("sudden death") if game.sudden_death else tokens])


def on_card(game: Game, sentence: str, card: int | None) -> str:
    if card is None:
        return sentence
    return _("{move}: {card}", move=sentence, card=game.board.label(card))


def late_guess(game: Game, guess: LateGuess) -> str:
    return describe(game, guess.met(game.sides[guess.side][0], guess.card))


def guesses(game: Game, turn: Turn) -> str:
    """What the guessing side did in a turn."""
    side, found = game.side_name(1 - turn.giver), turn.agents
    # The winning turn scores as a stop, but nobody chose to stop.
    has_won = game.agents_found == AGENTS and not game.late_guesses and turn is game.log[-1]
    match turn.ending:
        case Ending.STOP if not has_won:
            told = _("{side} found {found}, ended the turn", side=side, found=found)
        case Ending.BYSTANDER if found:
            told = _("{side} found {found}, met a bystander", side=side, found=found)
        case Ending.BYSTANDER:
            told = _("{side} met a bystander", side=side)
        case Ending.ASSASSIN if found:
            told = _("{side} found {found}, met an assassin", side=side, found=found)
        case Ending.ASSASSIN:
            told = _("{side} met an assassin", side=side)
        case _ if found:
            told = _("{side} found {found}", side=side, found=found)
        case Ending.CUT_SHORT:
            told = _("No guess.")
        case None:
            told = _("{side} to guess…", side=side)
    return on_card(game, told, turn.card)


def bystander_cost(game: Game) -> str:
    """What the next bystander would cost, once that is more than a stop."""
    if game.bank.bystanders:
        return ""
    return _("costs 2 tokens") if game.bank.covers_bystander else _("loses the game")


def cost(game: Game, turn: Turn) -> str:
    if not turn.costs_double:
        return ""
    is_fatal = game.over and not game.sudden_death and turn is game.log[-1]
    return _("lost the game") if is_fatal else _("cost 2 tokens")


def score_sum(game: Game) -> str:
    terms = [
        ngettext(
            "{each} × {n} token left", "{each} × {n} tokens left", game.tokens, each=POINTS_A_TOKEN
        ),
        ngettext("+ {n} stop", "+ {n} stops", game.stops),
        *[_("− {cost} for sudden death", cost=SUDDEN_DEATH_COST)] * game.sudden_death,
    ]
    return " ".join(terms)


def praise(game: Game) -> str:
    is_high = (game.score or 0) > VERY_GOOD_ABOVE
    return _("Above {score} is very good.", score=VERY_GOOD_ABOVE) if is_high else ""


def describe(before: Game, move: moves.Move | Fix) -> str:
    def side(player: str) -> str:
        return before.side_name(before.side_of(player))

    match move:
        case CoverCards():
            return _("The blank cards were covered")
        case EditClue(turn):
            return _("Fixed the clue of turn {number}", number=turn + 1)
        case Fix():
            number = vars(move)["turn"] + 1
            is_late = before.sudden_death and number > len(before.log)
            return _("Fixed sudden death") if is_late else _("Fixed turn {number}", number=number)
        case moves.Giving(giver) if before.sudden_death:
            return _("{side} is guessing", side=before.side_name(1 - before.side_of(giver)))
        case moves.Giving(giver):
            return _("{side} gives the clue", side=side(giver))
        case moves.Guess():
            return describe(before, before.reveal(move))
        case moves.Agent(guesser, card):
            return on_card(before, _("{side} found an agent", side=side(guesser)), card)
        case moves.Bystander(guesser, card):
            return on_card(before, _("{side} met a bystander", side=side(guesser)), card)
        case moves.Assassin(guesser, card):
            return on_card(before, _("{side} met an assassin", side=side(guesser)), card)
        case moves.Stop(guesser):
            return _("{side} ended the turn", side=side(guesser))
        case moves.SideDone(giver):
            return _("{side}'s side is finished", side=side(giver))
        case moves.InvalidClue(giver):
            return _("{side} gave an illegal clue", side=side(giver))
        case moves.Clue(giver):
            return _("{side} gave the clue “{clue}”", side=side(giver), clue=clue_text(move))
        case moves.Credit(word, card):
            return on_card(before, _("An agent was for “{clue}”", clue=word), card)
        case moves.StillOpen(place, count):
            words = [clue.word for turn in before.turns_so_far for clue in turn.clues]
            return _("“{clue}”: {open}", clue=words[int(place)], open=open_text(count))
        case moves.Words():
            return _("Words corrected") if before.board.words else _("Words typed in")
        case moves.Cover(card):
            return on_card(before, _("An earlier agent was covered"), card)
