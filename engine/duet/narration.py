"""Duet's moves and endings in words, for Undo, Redo and a game's story."""

from collections.abc import Sequence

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


def agents_left_text(game: Game) -> str:
    left = AGENTS - game.agents_found
    return ngettext("{n} agent left to find", "{n} agents left to find", left)


def found_text(game: Game, cards: Sequence[int | None]) -> str:
    """Name the agents whose cards are known, and count the rest."""
    parts = [game.board.label(card) for card in cards if card is not None]
    if unnamed := len(cards) - len(parts):
        parts.append(ngettext("{n} agent", "{n} agents", unnamed))
    return ", ".join(parts)


def progress(game: Game) -> str:
    tokens = ngettext("{n} token", "{n} tokens", game.tokens)
    return " · ".join([agents_text(game), _("sudden death") if game.sudden_death else tokens])


def on_card(game: Game, sentence: str, card: int | None) -> str:
    if card is None:
        return sentence
    return _("{move}: {card}", move=sentence, card=game.board.label(card))


def late_guess(game: Game, guess: LateGuess) -> str:
    return describe(game, guess.met(game.sides[guess.side][0], guess.card))


def _is_winning(game: Game, turn: Turn) -> bool:
    """Whether the turn found the last agent. It scores as a stop, but nobody chose to end it."""
    return game.agents_found == AGENTS and not game.late_guesses and turn is game.log[-1]


def guesses(game: Game, turn: Turn) -> str:
    """What the guessing side did in a turn."""
    side, found = game.side_name(1 - turn.giver), turn.agents
    match turn.ending:
        case Ending.STOP if _is_winning(game, turn):
            told = _("{side} found {found}, won the game", side=side, found=found)
        case Ending.STOP:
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


def bystander_warning(game: Game) -> str:
    """What the next bystander would cost, as a sentence, for a game with no Bystander button."""
    if game.bank.bystanders:
        return _("A bystander costs 1 token")
    if game.bank.covers_bystander:
        return _("A bystander costs 2 tokens")
    return _("A bystander loses the game")


def cost(game: Game, turn: Turn) -> str:
    if not turn.costs_double:
        return ""
    is_fatal = game.over and not game.sudden_death and turn is game.log[-1]
    return _("lost the game") if is_fatal else _("cost 2 tokens")


def score_sum(game: Game) -> str:
    """The score's terms. The winning turn has its own, since nobody ended it."""
    tokens = ngettext(
        "{each} × {n} token left", "{each} × {n} tokens left", game.tokens, each=POINTS_A_TOKEN
    )
    terms = [tokens]
    winning_turns = sum(_is_winning(game, turn) for turn in game.log)
    if ended := game.stops - winning_turns:
        terms.append(ngettext("+ {n} for ending a turn", "+ {n} for ending turns", ended))
    if winning_turns:
        terms.append(_("+ 1 for the winning turn"))
    if game.sudden_death:
        terms.append(_("− {cost} for sudden death", cost=SUDDEN_DEATH_COST))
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
