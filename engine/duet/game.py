"""Duet's turns, from the first clue through sudden death. Sides are 0 and 1."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from ..errors import IllegalMove
from ..players import names
from ..rules import scorecard
from ..rules.states import replace
from ..text.catalogue import _
from .bank import Bank
from .board import Board, clean_word, moved_grid
from .key import AGENT, ASSASSIN, Key
from .moves import (
    Agent,
    Assassin,
    Bystander,
    Clue,
    Cover,
    Credit,
    Giving,
    Guess,
    InvalidClue,
    LastingWords,
    Move,
    SideDone,
    StillOpen,
    Stop,
    Words,
)

AGENTS = 15
AGENTS_A_SIDE = 9
SHARED_AGENTS = 3
MOST_A_SIDE = 6
POINTS_A_TOKEN = 3
SUDDEN_DEATH_COST = 1
VERY_GOOD_ABOVE = 5


class Reason(StrEnum):
    ALL_AGENTS = "all_agents"
    ASSASSIN = "assassin"
    SUDDEN_DEATH_MISS = "sudden_death_miss"
    OUT_OF_TOKENS = "out_of_tokens"


@dataclass(frozen=True)
class Outcome:
    reason: Reason

    @property
    def won(self) -> bool:
        return self.reason is Reason.ALL_AGENTS


class Ending(StrEnum):
    STOP = "stop"
    BYSTANDER = "bystander"
    ASSASSIN = "assassin"
    # The giver's side was finished before a guess, or a penalty took the last token.
    CUT_SHORT = "cut_short"


@dataclass(frozen=True)
class Turn:
    giver: int
    clues: tuple[Clue, ...] = ()
    agents: int = 0
    penalties: int = 0
    ending: Ending | None = None
    # The bystander or assassin that ended the turn, where it is known.
    card: int | None = None
    # Whether its bystander came after the mistakes were used up.
    costs_double: bool = False


@dataclass(frozen=True)
class LateGuess:
    """A guess in sudden death."""

    side: int
    met: type[Agent | Bystander | Assassin]
    card: int | None


@dataclass(frozen=True)
class Game:
    sides: tuple[tuple[str, ...], ...]
    turns: int
    mistakes: int
    two_clues: bool
    key: Key | None
    bank: Bank
    board: Board
    log: tuple[Turn, ...] = ()
    # The turn under way, once a move has shown whose it is.
    turn: Turn | None = None
    # The side that was named as the giver, where it could be either.
    giving: int | None = None
    late_guesses: tuple[LateGuess, ...] = ()
    # Agents found, by guessing side.
    found: tuple[int, ...] = (0, 0)
    # The side whose nine agents are covered.
    finished: int | None = None
    sudden_death: bool = False
    outcome: Outcome | None = None

    @classmethod
    def new(
        cls,
        players: Iterable[str | Sequence[str]],
        turns: int = 9,
        mistakes: int | None = None,
        *,
        two_clues: bool = False,
        key: Key | None = None,
    ) -> Self:
        """Each of the two `players` is a name, or the names of those who share that side."""
        if isinstance(players, str):
            raise IllegalMove(_("Give the players as a list of names."))
        sides = tuple(
            names.clean_all(side if isinstance(side, list | tuple) else [side])  # type: ignore[list-item]
            for side in players
        )
        if len(sides) > 2:
            raise IllegalMove(
                _("Duet has two sides, not {sides}. Say who shares each side.", sides=len(sides))
            )
        if len(sides) < 2 or not all(sides):
            raise IllegalMove(_("Duet needs at least one player on each of its two sides."))
        if max(map(len, sides)) > MOST_A_SIDE:
            raise IllegalMove(_("A side holds at most {most} players.", most=MOST_A_SIDE))
        names.clean_all(sides[0] + sides[1])
        mistakes = turns if mistakes is None else mistakes
        return cls(sides, turns, mistakes, two_clues, key, Bank.new(turns, mistakes), Board())

    @property
    def players(self) -> tuple[str, ...]:
        return self.sides[0] + self.sides[1]

    def side_of(self, player: str) -> int:
        if player in self.sides[0]:
            return 0
        return int(player in self.sides[1] or names.find(player, self.players) in self.sides[1])

    def side_name(self, side: int) -> str:
        return names.listed(self.sides[side])

    @property
    def tokens(self) -> int:
        return self.bank.tokens

    @property
    def agents_found(self) -> int:
        return sum(self.found)

    @property
    def unplaced(self) -> int:
        """Agents that were counted without saying which card they were."""
        return self.agents_found - len(self.board.agents)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def stops(self) -> int:
        return sum(turn.ending is Ending.STOP for turn in self.log)

    @property
    def score(self) -> int | None:
        if not (self.outcome and self.outcome.won):
            return None
        return POINTS_A_TOKEN * self.tokens + self.stops - SUDDEN_DEATH_COST * self.sudden_death

    @property
    def givers(self) -> tuple[int, ...]:
        """The sides whose half of the key the next guess may be made on, the usual one first."""
        if self.over:
            return ()
        if self.finished is not None:
            return (1 - self.finished,)
        if self.turn:
            return (self.turn.giver,)
        if self.sudden_death or not self.log:
            return (0, 1)
        last = self.log[-1].giver
        twice_running = len(self.log) > 1 and self.log[-2].giver == last
        return (1 - last, last) if self.two_clues and not twice_running else (1 - last,)

    @property
    def giver(self) -> int | None:
        """The side on whose half the next guess is made, or None while the table must say.

        The referee never assumes one, since a card that it has revealed cannot be unseen.
        """
        givers = self.givers
        if self.giving in givers:
            return self.giving
        is_open = len(givers) > 1 and (self.key or self.sudden_death)
        return givers[0] if givers and not is_open else None

    @property
    def turns_so_far(self) -> tuple[Turn, ...]:
        return (*self.log, self.turn) if self.turn else self.log

    @property
    def may_stop(self) -> bool:
        return bool(self.turn and self.turn.agents)

    def may_finish(self, side: int) -> bool:
        """Ruling: only the three shared agents can be covered on the partner's clues."""
        return (
            self.finished is None
            and self.found[1 - side] >= AGENTS_A_SIDE - SHARED_AGENTS
            and self.agents_found >= AGENTS_A_SIDE
        )

    @property
    def stage(self) -> object:
        """Changes whenever a tap made earlier would mean something else."""
        return len(self.log), self.sudden_death, self.over

    def _repr_html_(self) -> str:
        return scorecard.of_game(self)

    def play(self, move: Move) -> Self:
        if not isinstance(move, Move):
            raise IllegalMove(_("That is not a move in Duet."))
        if self.over:
            raise IllegalMove(_("The game is over."))
        if self.key and isinstance(move, Agent | Bystander | Assassin | SideDone):
            raise IllegalMove(_("Tableside holds the key in this game: guess a card."))
        match move:
            case Agent() | Bystander() | Assassin():
                return self._guess(move)
            case Guess():
                return self._guess(self.reveal(move))
            case Stop():
                return self._stop(self.side_of(move.guesser))
            case SideDone():
                return self._declare_finished(self.side_of(move.giver))
            case InvalidClue():
                return self._penalty(self.side_of(move.giver))
            case Giving():
                self._require_giver(side := self.side_of(move.giver))
                return self if side == self.giver else replace(self, giving=side)
            case Clue():
                return self._note(move)
            case StillOpen(clue, count) if not self._may_count(clue, count):
                raise IllegalMove(_("That is not a move in Duet."))
            case Credit() | StillOpen():
                return self  # They change only the clue sheet.
            case LastingWords() if self.key:
                a, b = (moved_grid(half, move.places) for half in (self.key.a, self.key.b))
                key = replace(self.key, a=a, b=b)
                return replace(self, board=self.board.with_words(move.words), key=key)
            case Words():
                return replace(self, board=self.board.with_words(move.words))
            case Cover():
                self.board.require_open(move.card)
                if not self.unplaced:
                    raise IllegalMove(_("Every agent found so far is already on the board."))
                return replace(self, board=self.board.with_agent(move.card))

    def reveal(self, guess: Guess) -> Agent | Bystander | Assassin:
        """What the guess meets. Only the giver's side of the key counts."""
        if self.key is None:
            raise IllegalMove(_("This game has no dealt key: say what the card was."))
        self.board.require_open(guess.card)
        role = self.key.half(1 - self.side_of(guess.guesser))[guess.card]
        if role == AGENT:
            return Agent(guess.guesser, guess.card)
        return (Assassin if role == ASSASSIN else Bystander)(guess.guesser, guess.card)

    def _may_count(self, clue: str, count: int) -> bool:
        places = map(str, range(sum(len(turn.clues) for turn in self.turns_so_far)))
        return clue in places and count in range(AGENTS_A_SIDE + 1)

    def _require_giver(self, giver: int) -> None:
        if giver == self.finished:
            refusal = _("{side}'s side is finished, so {partner} has nothing left to guess.")
        elif giver not in self.givers:
            refusal = _("It is {partner}'s clue, for {side} to guess.")
        else:
            return
        side, partner = self.side_name(giver), self.side_name(1 - giver)
        raise IllegalMove(refusal.format(side=side, partner=partner))

    def _turn_of(self, giver: int) -> Turn:
        if self.sudden_death:
            raise IllegalMove(_("Sudden death has no clues and no turns: only guesses."))
        self._require_giver(giver)
        return self.turn or Turn(giver)

    def _end_turn(self, turn: Turn, ending: Ending, bank: Bank) -> Self:
        return replace(
            self,
            log=(*self.log, replace(turn, ending=ending)),
            turn=None,
            giving=None,
            bank=bank,
            sudden_death=bank.tokens == 0 and not self.over,
        )

    def _guess(self, move: Agent | Bystander | Assassin) -> Self:
        side = self.side_of(move.guesser)
        self._require_giver(1 - side)
        if move.card is not None:
            self.board.require_open(move.card, side)
        game = self
        if self.sudden_death:
            late = (*self.late_guesses, LateGuess(side, type(move), move.card))
            game = replace(self, late_guesses=late, giving=1 - side)
        return game._agent(side, move.card) if isinstance(move, Agent) else game._miss(side, move)

    def _miss(self, side: int, move: Bystander | Assassin) -> Self:
        if isinstance(move, Assassin):
            ending, bank = Ending.ASSASSIN, self.bank
            board = replace(self.board, assassin=move.card)
            outcome = Outcome(Reason.ASSASSIN)
        else:
            ending, bank = Ending.BYSTANDER, self.bank.after_bystander()
            board = self.board.with_mark(move.card, side)
            outcome = None
            if not self.bank.covers_bystander:
                reason = Reason.SUDDEN_DEATH_MISS if self.sudden_death else Reason.OUT_OF_TOKENS
                outcome = Outcome(reason)
        game = replace(self, board=board, outcome=outcome)
        if self.sudden_death:
            return game
        is_double = ending is Ending.BYSTANDER and not self.bank.bystanders
        turn = replace(self._turn_of(1 - side), card=move.card, costs_double=is_double)
        return game._end_turn(turn, ending, bank)

    def _agent(self, side: int, card: int | None) -> Self:
        found = self.found[0] + 1 - side, self.found[1] + side
        turn = None
        if not self.sudden_death:
            turn = self._turn_of(1 - side)
            turn = replace(turn, agents=turn.agents + 1)
        game = replace(self, found=found, board=self.board.with_agent(card), turn=turn)
        if game.agents_found == AGENTS:
            game = replace(game, outcome=Outcome(Reason.ALL_AGENTS))
            # Ruling: the winning turn counts as a stop.
            if game.turn:
                return game._end_turn(game.turn, Ending.STOP, game.bank.after_stop())
            return game
        for giver in (0, 1):
            if game.finished is None and game._known_finished(giver):
                return game._finish(giver)
        return game

    def _known_finished(self, giver: int) -> bool:
        if self.key is None:
            return self.found[1 - giver] == AGENTS_A_SIDE
        if len(self.board.agents) < AGENTS_A_SIDE:
            return False
        half = self.key.half(giver)
        return sum(half[card] == AGENT for card in self.board.agents) == AGENTS_A_SIDE

    def _declare_finished(self, side: int) -> Self:
        name = self.side_name(side)
        if self.finished == side:
            raise IllegalMove(_("{side}'s side is already finished.", side=name))
        if self.finished is not None:
            raise IllegalMove(
                _("Both sides are finished only when all {agents} agents are found.", agents=AGENTS)
            )
        if not self.may_finish(side):
            most = self.found[1 - side] + min(self.found[side], SHARED_AGENTS)
            refusal = _(
                "{side}'s side cannot be finished yet: "
                "at most {most} of its {agents} agents are covered."
            )
            raise IllegalMove(refusal.format(side=name, most=most, agents=AGENTS_A_SIDE))
        return self._finish(side)

    def _finish(self, side: int) -> Self:
        game = replace(self, finished=side)
        if self.turn is None or self.turn.giver != side:
            return game
        # Ruling: after a guess the turn ends as a stop; before one, the clue passes for free.
        if self.turn.agents:
            return game._end_turn(self.turn, Ending.STOP, self.bank.after_stop())
        return game._end_turn(self.turn, Ending.CUT_SHORT, self.bank)

    def _stop(self, side: int) -> Self:
        turn = self._turn_of(1 - side)
        if not turn.agents:
            raise IllegalMove(
                _(
                    "{side} must guess at least once before ending the turn.",
                    side=self.side_name(side),
                )
            )
        return self._end_turn(turn, Ending.STOP, self.bank.after_stop())

    def _penalty(self, giver: int) -> Self:
        turn = self._turn_of(giver)
        turn = replace(turn, penalties=turn.penalties + 1)
        bank = self.bank.after_stop()
        if bank.tokens == 0:
            return self._end_turn(turn, Ending.CUT_SHORT, bank)
        return replace(self, turn=turn, bank=bank)

    def _note(self, clue: Clue) -> Self:
        turn = self._turn_of(self.side_of(clue.giver))
        if clue.number is not None and (type(clue.number) is not int or clue.number < 0):
            raise IllegalMove(_("A clue's number is a whole number, zero or more."))
        clue = replace(clue, word=clean_word(clue.word))
        return replace(self, turn=replace(turn, clues=(*turn.clues, clue)))
