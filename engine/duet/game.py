"""The rules of Duet: its turns, from the first clue through sudden death.

The two sides are 0 and 1, so `1 - side` is the other one. In each turn one side, the giver, gives
a clue for its half of the key, and the other side guesses. Sudden death begins when the timer
tokens run out: there are no more clues, and one wrong guess loses.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from ..errors import IllegalMove
from ..players import names
from ..rules.states import GameMove, replace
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
    Giving,
    Guess,
    InvalidClue,
    LastingWords,
    Move,
    SheetNote,
    SideDone,
    StillOpen,
    Stop,
    Words,
)

AGENTS = 15
AGENTS_A_SIDE = 9
# Cards that are agents on both halves of the key.
SHARED_AGENTS = 3
MOST_PLAYERS_A_SIDE = 6
# The terms of a win's score, and the score above which it is praised.
POINTS_A_TOKEN = 3
SUDDEN_DEATH_COST = 1
VERY_GOOD_ABOVE = 5


class Reason(StrEnum):
    """Why a game ended. The history stores these values in its `ending` column."""

    ALL_AGENTS = "all_agents"
    ASSASSIN = "assassin"
    SUDDEN_DEATH_MISS = "sudden_death_miss"
    # A bystander cost two tokens when only one was left.
    OUT_OF_TOKENS = "out_of_tokens"


@dataclass(frozen=True)
class Outcome:
    """How a finished game ended."""

    reason: Reason

    @property
    def won(self) -> bool:
        return self.reason is Reason.ALL_AGENTS


class Ending(StrEnum):
    """How a turn ended."""

    STOP = "stop"
    BYSTANDER = "bystander"
    ASSASSIN = "assassin"
    # The giver's side was finished before a guess, or a penalty took the last token.
    CUT_SHORT = "cut_short"


@dataclass(frozen=True)
class Turn:
    """One side's clue, and the other side's guesses at it."""

    giver: int
    clues: tuple[Clue, ...] = ()
    agents: int = 0
    penalties: int = 0
    ending: Ending | None = None
    # The bystander or assassin that ended the turn, where it is known.
    card: int | None = None
    # Whether its bystander came after the mistakes were used up.
    costs_double: bool = False

    @property
    def was_played(self) -> bool:
        """Whether the history counts it as a turn. One cut short before any guess is not."""
        return bool(self.agents) or self.ending is not Ending.CUT_SHORT


@dataclass(frozen=True)
class LateGuess:
    """A guess in sudden death."""

    # The side that guessed, and what its card turned out to be.
    side: int
    met: type[Agent | Bystander | Assassin]
    card: int | None


@dataclass(frozen=True)
class Game:
    """One moment of a game of Duet. `new` begins a game, and `play` returns its next state."""

    # The players on each side.
    sides: tuple[tuple[str, ...], ...]
    turns: int
    mistakes: int
    # The variant in which a side may give two clues in a row.
    two_clues: bool
    # Only when Tableside is the referee. Otherwise the table has a printed key.
    key: Key | None
    bank: Bank
    board: Board
    # The turns that have ended.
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
        """Begin a game. With no `mistakes`, there are as many as turns.

        Each of the two `players` is a name, or the names of those who share that side.
        """
        sides = _seat_sides(players)
        if mistakes is None:
            mistakes = turns
        return cls(sides, turns, mistakes, two_clues, key, Bank.new(turns, mistakes), Board())

    @property
    def players(self) -> tuple[str, ...]:
        return self.sides[0] + self.sides[1]

    def side_of(self, player: str) -> int:
        """Return a player's side, whatever the name's letter case, or refuse an unknown name."""
        if player in self.sides[0]:
            return 0
        if player in self.sides[1]:
            return 1
        return 0 if names.find(player, self.players) in self.sides[0] else 1

    def side_name(self, side: int) -> str:
        """Return the names of a side's players as one phrase, such as "Ann & Bo"."""
        return names.join_names(self.sides[side])

    @property
    def tokens(self) -> int:
        return self.bank.tokens

    @property
    def agents_found(self) -> int:
        return sum(self.found)

    @property
    def unplaced(self) -> int:
        """How many agents were counted without saying which card they were."""
        return self.agents_found - len(self.board.agents)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def stops(self) -> int:
        """How many turns ended as a stop. Each is worth a point in a win."""
        return sum(turn.ending is Ending.STOP for turn in self.log)

    @property
    def score(self) -> int | None:
        """The score of a win. A game that is lost or unfinished has none."""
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
        gave_twice_running = len(self.log) > 1 and self.log[-2].giver == last
        if self.two_clues and not gave_twice_running:
            return (1 - last, last)
        return (1 - last,)

    @property
    def giver(self) -> int | None:
        """The side on whose half the next guess is made, or None while the table must say.

        The referee never assumes one, since a card that it has revealed cannot be unseen.
        """
        givers = self.givers
        if self.giving in givers:
            return self.giving
        table_must_say = len(givers) > 1 and (self.key or self.sudden_death)
        if table_must_say or not givers:
            return None
        return givers[0]

    @property
    def turns_so_far(self) -> tuple[Turn, ...]:
        """The turns that have ended, and then any turn under way."""
        return (*self.log, self.turn) if self.turn else self.log

    @property
    def may_stop(self) -> bool:
        """Whether the guessers may end the turn, which they may once it has found an agent."""
        return bool(self.turn and self.turn.agents)

    def may_finish(self, side: int) -> bool:
        """Whether enough agents are found for all nine on this side's half to be covered.

        Ruling: only the three shared agents can be covered on the partner's clues.
        """
        return (
            self.finished is None
            and self.found[1 - side] >= AGENTS_A_SIDE - SHARED_AGENTS
            and self.agents_found >= AGENTS_A_SIDE
        )

    @property
    def stage(self) -> object:
        """A value that changes with each turn, after which a late tap would mean another thing."""
        return len(self.log), self.sudden_death, self.over

    def _repr_html_(self) -> str:
        """Show the game as its scorecard in a notebook."""
        from .kind import KIND  # Imported here, because kind.py imports this module.

        return KIND.draw_scorecard(self)

    def play(self, move: GameMove) -> Self:
        """Return the game after the move, or raise IllegalMove."""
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
                return self._penalize(self.side_of(move.giver))
            case Giving():
                return self._choose_giver(self.side_of(move.giver))
            case Clue():
                return self._note_clue(move)
            case StillOpen() if not self._is_valid_correction(move):
                raise IllegalMove(_("That is not a move in Duet."))
            case StillOpen() | SheetNote():
                return self  # They change only the clue sheet.
            case Words():
                return self._set_words(move)
            case Cover():
                return self._cover(move.card)

    def reveal(self, guess: Guess) -> Agent | Bystander | Assassin:
        """Look a guess up in the dealt key, and return what it meets on the giver's half."""
        if self.key is None:
            raise IllegalMove(_("This game has no dealt key: say what the card was."))
        self.board.require_open(guess.card)
        giver = 1 - self.side_of(guess.guesser)
        role = self.key.half(giver)[guess.card]
        if role == AGENT:
            return Agent(guess.guesser, guess.card)
        if role == ASSASSIN:
            return Assassin(guess.guesser, guess.card)
        return Bystander(guess.guesser, guess.card)

    def _require_giver(self, giver: int) -> None:
        """Refuse a move on this side's clue, unless it may be the giver now."""
        if giver == self.finished:
            refusal = _("{side}'s side is finished, so {partner} has nothing left to guess.")
        elif giver not in self.givers:
            refusal = _("It is {partner}'s clue, for {side} to guess.")
        else:
            return
        partner = self.side_name(1 - giver)
        raise IllegalMove(refusal.format(side=self.side_name(giver), partner=partner))

    def _current_turn(self, giver: int) -> Turn:
        """Return the turn under way, or else a new one. Refuse if it cannot be this giver's."""
        if self.sudden_death:
            raise IllegalMove(_("Sudden death has no clues and no turns: only guesses."))
        self._require_giver(giver)
        return self.turn or Turn(giver)

    def _end_turn(self, turn: Turn, ending: Ending, bank: Bank) -> Self:
        """Log a turn, given the bank after paying for it. An empty bank begins sudden death."""
        return replace(
            self,
            log=(*self.log, replace(turn, ending=ending)),
            turn=None,
            giving=None,
            bank=bank,
            sudden_death=bank.tokens == 0 and not self.over,
        )

    def _guess(self, move: Agent | Bystander | Assassin) -> Self:
        """Play a guess whose result is known, in a turn or in sudden death."""
        side = self.side_of(move.guesser)
        self._require_giver(1 - side)
        if move.card is not None:
            self.board.require_open(move.card, side)
        game = self
        if self.sudden_death:
            late_guesses = (*self.late_guesses, LateGuess(side, type(move), move.card))
            game = replace(self, late_guesses=late_guesses, giving=1 - side)
        if isinstance(move, Agent):
            return game._find_agent(side, move.card)
        if isinstance(move, Bystander):
            return game._meet_bystander(side, move.card)
        return game._meet_assassin(side, move.card)

    def _meet_assassin(self, side: int, card: int | None) -> Self:
        """Lose the game on this side's guess. The turn ends, and costs no token."""
        board = replace(self.board, assassin=card)
        game = replace(self, board=board, outcome=Outcome(Reason.ASSASSIN))
        if self.sudden_death:
            return game
        turn = replace(self._current_turn(1 - side), card=card)
        return game._end_turn(turn, Ending.ASSASSIN, self.bank)

    def _meet_bystander(self, side: int, card: int | None) -> Self:
        """Mark the card for this side and end the turn. If the bank cannot pay, that loses."""
        board = self.board.with_mark(card, side)
        if self.sudden_death:
            return replace(self, board=board, outcome=Outcome(Reason.SUDDEN_DEATH_MISS))
        outcome = None if self.bank.covers_bystander else Outcome(Reason.OUT_OF_TOKENS)
        game = replace(self, board=board, outcome=outcome)
        costs_double = not self.bank.bystanders
        turn = replace(self._current_turn(1 - side), card=card, costs_double=costs_double)
        return game._end_turn(turn, Ending.BYSTANDER, self.bank.after_bystander())

    def _find_agent(self, side: int, card: int | None) -> Self:
        """Count an agent for the guessing side. It may win the game, or finish a side."""
        found = list(self.found)
        found[side] += 1
        turn = None
        if not self.sudden_death:
            turn = self._current_turn(1 - side)
            turn = replace(turn, agents=turn.agents + 1)
        game = replace(self, found=tuple(found), board=self.board.with_agent(card), turn=turn)
        if game.agents_found == AGENTS:
            return game._win()
        for giver in (0, 1):
            if game.finished is None and game._is_known_to_be_finished(giver):
                return game._finish_side(giver)
        return game

    def _win(self) -> Self:
        """End the game with all agents found. Ruling: the winning turn counts as a stop."""
        game = replace(self, outcome=Outcome(Reason.ALL_AGENTS))
        if game.turn is None:
            return game
        return game._end_turn(game.turn, Ending.STOP, game.bank.after_stop())

    def _is_known_to_be_finished(self, giver: int) -> bool:
        """Whether all nine agents on this giver's half are certainly covered.

        Without the key, that is certain only when all nine were found on the giver's own clues.
        """
        if self.key is None:
            return self.found[1 - giver] == AGENTS_A_SIDE
        if len(self.board.agents) < AGENTS_A_SIDE:
            return False
        half = self.key.half(giver)
        return sum(half[card] == AGENT for card in self.board.agents) == AGENTS_A_SIDE

    def _declare_finished(self, side: int) -> Self:
        """Accept a side's word that its agents are all covered, unless that is impossible."""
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
        return self._finish_side(side)

    def _finish_side(self, side: int) -> Self:
        """Mark a side as finished, so that it gives no more clues. A turn on its clue ends."""
        game = replace(self, finished=side)
        if self.turn is None or self.turn.giver != side:
            return game
        # Ruling: after a guess the turn ends as a stop; before one, the clue passes for free.
        if self.turn.agents:
            return game._end_turn(self.turn, Ending.STOP, self.bank.after_stop())
        return game._end_turn(self.turn, Ending.CUT_SHORT, self.bank)

    def _stop(self, side: int) -> Self:
        """End the turn in which this side is guessing, for one token."""
        turn = self._current_turn(1 - side)
        if not turn.agents:
            refusal = _("{side} must guess at least once before ending the turn.")
            raise IllegalMove(refusal.format(side=self.side_name(side)))
        return self._end_turn(turn, Ending.STOP, self.bank.after_stop())

    def _penalize(self, giver: int) -> Self:
        """Take a token for an illegal clue. The turn goes on, unless that was the last token."""
        turn = self._current_turn(giver)
        turn = replace(turn, penalties=turn.penalties + 1)
        bank = self.bank.after_stop()
        if bank.tokens == 0:
            return self._end_turn(turn, Ending.CUT_SHORT, bank)
        return replace(self, turn=turn, bank=bank)

    def _choose_giver(self, side: int) -> Self:
        """Name the side that gives next. If it was the giver anyway, the game is unchanged."""
        self._require_giver(side)
        if side == self.giver:
            return self
        return replace(self, giving=side)

    def _note_clue(self, clue: Clue) -> Self:
        """Add a clue to its giver's turn, which it begins if none is under way."""
        turn = self._current_turn(self.side_of(clue.giver))
        if clue.number is not None and (type(clue.number) is not int or clue.number < 0):
            raise IllegalMove(_("A clue's number is a whole number, zero or more."))
        clue = replace(clue, word=clean_word(clue.word))
        return replace(self, turn=replace(turn, clues=(*turn.clues, clue)))

    def _is_valid_correction(self, correction: StillOpen) -> bool:
        """Whether it names a clue that was given, and leaves it 0 to 9 agents to find."""
        clues_given = sum(len(turn.clues) for turn in self.turns_so_far)
        is_known_clue = correction.clue in map(str, range(clues_given))
        return is_known_clue and correction.count in range(AGENTS_A_SIDE + 1)

    def _set_words(self, move: Words) -> Self:
        """Put words on the board. If the move rearranges the cards, a dealt key follows them."""
        key = self.key
        if key and isinstance(move, LastingWords):
            key = replace(key, a=moved_grid(key.a, move.places), b=moved_grid(key.b, move.places))
        return replace(self, board=self.board.with_words(move.words), key=key)

    def _cover(self, card: int) -> Self:
        """Put one of the agents that were counted without a card onto this card."""
        self.board.require_open(card)
        if not self.unplaced:
            raise IllegalMove(_("Every agent found so far is already on the board."))
        return replace(self, board=self.board.with_agent(card))


def _seat_sides(players: Iterable[str | Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    """Return the cleaned names on each of the two sides, or refuse a table that cannot play."""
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
    if max(map(len, sides)) > MOST_PLAYERS_A_SIDE:
        raise IllegalMove(_("A side holds at most {most} players.", most=MOST_PLAYERS_A_SIDE))
    names.clean_all(sides[0] + sides[1])  # This refuses a name that is on both sides.
    return sides
