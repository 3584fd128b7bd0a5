"""Duet in words: its moves, turns, endings and score, in the reader's language.

The tracker, the TV and a game's story call these functions from their templates.
"""

from collections.abc import Sequence

from ..rules.moves import Fix
from ..text.catalogue import _, ngettext
from . import moves
from .fixes import EditClue, TurnFix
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


def describe_ending(reason: Reason) -> str:
    """Say why the game ended."""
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
    """Write a clue as it is spoken: "railway 2", or only the word if it has no number."""
    return clue.word if clue.number is None else f"{clue.word} {clue.number}"


def open_text(count: int) -> str:
    """Say how many agents are still to be found for a clue, in the screens' words: "2 open"."""
    return ngettext("{n} open", "{n} open", count)


def agents_text(game: Game) -> str:
    """Say how many agents are found: "6 of 15 agents"."""
    return _("{found} of {agents} agents", found=game.agents_found, agents=AGENTS)


def agents_left_text(game: Game) -> str:
    left = AGENTS - game.agents_found
    return ngettext("{n} agent left to find", "{n} agents left to find", left)


def found_text(game: Game, cards: Sequence[int | None]) -> str:
    """Name the agents whose cards are known, and count the rest: "kettle, 2 agents"."""
    parts = [game.board.label(card) for card in cards if card is not None]
    unnamed = len(cards) - len(parts)
    if unnamed:
        parts.append(ngettext("{n} agent", "{n} agents", unnamed))
    return ", ".join(parts)


def progress(game: Game) -> str:
    """Say how far a game has come: "6 of 15 agents · 4 tokens"."""
    tokens = ngettext("{n} token", "{n} tokens", game.tokens)
    return " · ".join([agents_text(game), _("sudden death") if game.sudden_death else tokens])


def append_card(game: Game, sentence: str, card: int | None) -> str:
    """Add a card's label to the sentence about a move, if the card is known."""
    if card is None:
        return sentence
    return _("{move}: {card}", move=sentence, card=game.board.label(card))


def describe_late_guess(game: Game, guess: LateGuess) -> str:
    """Describe a guess in sudden death, after the tokens ran out: "Bo found an agent"."""
    guesser = game.sides[guess.side][0]
    move_class = guess.met  # Agent, Bystander or Assassin
    return describe(game, move_class(guesser, guess.card))


def _is_winning(game: Game, turn: Turn) -> bool:
    """Whether this turn won the game by finding the last agent.

    The rules score it like a turn that the guessers chose to end, but it is worded differently.
    """
    was_won_in_a_turn = game.agents_found == AGENTS and not game.late_guesses
    return was_won_in_a_turn and turn is game.ended_turns[-1]


def describe_turn(game: Game, turn: Turn) -> str:
    """Say what the guessing side did in a turn: "Bo found 2, met a bystander"."""
    side = game.side_name(1 - turn.giver)
    found = turn.agents
    match turn.ending:
        case Ending.STOP if _is_winning(game, turn):
            sentence = _("{side} found {found}, won the game", side=side, found=found)
        case Ending.STOP:
            sentence = _("{side} found {found}, ended the turn", side=side, found=found)
        case Ending.BYSTANDER if found:
            sentence = _("{side} found {found}, met a bystander", side=side, found=found)
        case Ending.BYSTANDER:
            sentence = _("{side} met a bystander", side=side)
        case Ending.ASSASSIN if found:
            sentence = _("{side} found {found}, met an assassin", side=side, found=found)
        case Ending.ASSASSIN:
            sentence = _("{side} met an assassin", side=side)
        case _ if found:
            sentence = _("{side} found {found}", side=side, found=found)
        case Ending.CUT_SHORT:
            sentence = _("No guess.")
        case None:
            sentence = _("{side} to guess…", side=side)
    return append_card(game, sentence, turn.card)


def bystander_cost(game: Game) -> str:
    """Warn on the Bystander button of its cost. Return "" while it costs only one token.

    It costs more once the bank has no bystander tokens, which stand for the allowed mistakes.
    """
    if game.bank.bystanders:
        return ""
    return _("costs 2 tokens") if game.bank.covers_bystander else _("loses the game")


def bystander_warning(game: Game) -> str:
    """Say what the next bystander would cost, when Tableside holds the key.

    Players then tap cards, so there is no Bystander button to carry the warning.
    """
    if game.bank.bystanders:
        return _("A bystander costs 1 token")
    if game.bank.covers_bystander:
        return _("A bystander costs 2 tokens")
    return _("A bystander loses the game")


def describe_extra_cost(game: Game, turn: Turn) -> str:
    """Return the label that flags a turn whose bystander cost more than one token, or else "".

    Once the mission's mistakes are used up, a bystander costs two tokens, and loses the game if the
    bank cannot pay them.
    """
    if not turn.costs_double:
        return ""
    is_fatal = game.over and not game.sudden_death and turn is game.ended_turns[-1]
    return _("lost the game") if is_fatal else _("cost 2 tokens")


def score_sum(game: Game) -> str:
    """Write out the sum that gives a win's score: "3 × 2 tokens left + 4 for ending turns".

    The winning turn scores as a stop, but has a term of its own, since nobody chose to end it.
    """
    tokens = ngettext(
        "{each} × {n} token left", "{each} × {n} tokens left", game.tokens, each=POINTS_A_TOKEN
    )
    terms = [tokens]
    winning_turns = sum(_is_winning(game, turn) for turn in game.ended_turns)
    ended = game.stops - winning_turns
    if ended:
        terms.append(ngettext("+ {n} for ending a turn", "+ {n} for ending turns", ended))
    if winning_turns:
        terms.append(_("+ 1 for the winning turn"))
    if game.sudden_death:
        terms.append(_("− {cost} for sudden death", cost=SUDDEN_DEATH_COST))
    return " ".join(terms)


def praise(game: Game) -> str:
    """Return a sentence of praise for a high score, or "" for any other."""
    is_high = (game.score or 0) > VERY_GOOD_ABOVE
    return _("Above {score} is very good.", score=VERY_GOOD_ABOVE) if is_high else ""


def describe_fix(before: Game, fix: Fix[Game]) -> str:
    """Say what a fix changed, for the Undo and Redo buttons. Players count turns from 1."""
    if not isinstance(fix, TurnFix):  # `CoverCards` is the only fix that is about no one turn.
        return _("The blank cards were covered")
    number = fix.turn + 1
    if isinstance(fix, EditClue):
        return _("Fixed the clue of turn {number}", number=number)
    if before.sudden_death and number > len(before.ended_turns):
        return _("Fixed sudden death")
    return _("Fixed turn {number}", number=number)


def describe(before: Game, move: moves.Move) -> str:
    """Put a move into words, given the state before it: "Bo found an agent: kettle"."""

    def side(player: str) -> str:
        """Name everyone on the player's side, since a move counts for them all."""
        return before.side_name(before.side_of(player))

    match move:
        case moves.Giving(giver) if before.sudden_death:
            guessing_side = 1 - before.side_of(giver)
            return _("{side} is guessing", side=before.side_name(guessing_side))
        case moves.Giving(giver):
            return _("{side} gives the clue", side=side(giver))
        case moves.Guess():
            return describe(before, before.reveal(move))
        case moves.Agent(guesser, card):
            return append_card(before, _("{side} found an agent", side=side(guesser)), card)
        case moves.Bystander(guesser, card):
            return append_card(before, _("{side} met a bystander", side=side(guesser)), card)
        case moves.Assassin(guesser, card):
            return append_card(before, _("{side} met an assassin", side=side(guesser)), card)
        case moves.Stop(guesser):
            return _("{side} ended the turn", side=side(guesser))
        case moves.SideDone(giver):
            return _("{side}'s side is finished", side=side(giver))
        case moves.InvalidClue(giver):
            return _("{side} gave an illegal clue", side=side(giver))
        case moves.Clue(giver):
            return _("{side} gave the clue “{clue}”", side=side(giver), clue=clue_text(move))
        case moves.SheetNote():
            return move.describe(before)
        case moves.StillOpen(place, count):
            return _describe_corrected_count(before, int(place), count)
        case moves.Words():
            return _("Words corrected") if before.board.words else _("Words typed in")
        case moves.Cover(card):
            return append_card(before, _("An earlier agent was covered"), card)


def _describe_corrected_count(game: Game, clue_index: int, agents_left: int) -> str:
    """Word the move by which the players correct how many agents a clue has left to find.

    “railway”: 2 open, for example, says that two are left. `clue_index` counts all the game's
    clues.
    """
    words = [clue.word for turn in game.turns_so_far for clue in turn.clues]
    return _("“{clue}”: {open}", clue=words[clue_index], open=open_text(agents_left))
