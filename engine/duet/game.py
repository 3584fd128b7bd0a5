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
        """Whether the history counts this turn among those played.

        It does not if the rules ended it before any guess: because its giver had no agents left, or
        because a penalty took the last token.
        """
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
    # The turns that have ended, the earliest first.
    ended_turns: tuple[Turn, ...] = ()
    # The turn under way, once a move has shown whose it is.
    turn: Turn | None = None
    # The side that was named as the giver, where it could be either.
    chosen_giver: int | None = None
    late_guesses: tuple[LateGuess, ...] = ()
    # Agents found, by guessing side.
    found_by_side: tuple[int, ...] = (0, 0)
    # The side whose nine agents are covered.
    finished_side: int | None = None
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

        Each of the two `players` is a name, or the names of those who share that side. `two_clues`
        is the variant in which a side may give two clues in a row. With a `key`, Tableside is the
        referee, and says what each guessed card is.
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
        seated_name = names.find(player, self.players)  # It may be spelt in another case.
        return 0 if seated_name in self.sides[0] else 1

    def side_name(self, side: int) -> str:
        """Return the names of a side's players as one phrase, such as "Ann & Bo"."""
        return names.join_names(self.sides[side])

    @property
    def tokens(self) -> int:
        """How many timer tokens are left in the bank."""
        return self.bank.tokens

    @property
    def agents_found(self) -> int:
        return sum(self.found_by_side)

    @property
    def unplaced(self) -> int:
        """How many agents were counted without saying which card they were.

        While there are any, the tracker offers to mark their cards on the board as "Found earlier".
        """
        return self.agents_found - len(self.board.agents)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def stops(self) -> int:
        """How many turns the guessers ended without a wrong guess. Each is a point in a win."""
        return sum(turn.ending is Ending.STOP for turn in self.ended_turns)

    @property
    def score(self) -> int | None:
        """The score of a win. A game that is lost or unfinished has none."""
        if not (self.outcome and self.outcome.won):
            return None
        deduction = SUDDEN_DEATH_COST if self.sudden_death else 0
        return POINTS_A_TOKEN * self.tokens + self.stops - deduction

    @property
    def givers(self) -> tuple[int, ...]:
        """The sides (0 or 1) that may be the clue giver for the next guess, the usual one first.

        The sides alternate, except that one whose agents are all found gives no more clues. Either
        may begin the game, and in sudden death either half of the key may be guessed.
        """
        if self.over:
            return ()
        if self.finished_side is not None:
            return (1 - self.finished_side,)
        if self.turn:
            return (self.turn.giver,)
        if self.sudden_death or not self.ended_turns:
            return (0, 1)
        last_giver = self.ended_turns[-1].giver
        gave_twice_running = len(self.ended_turns) > 1 and self.ended_turns[-2].giver == last_giver
        if self.two_clues and not gave_twice_running:  # This variant allows two clues in a row.
            return (1 - last_giver, last_giver)
        return (1 - last_giver,)

    @property
    def giver(self) -> int | None:
        """The side that is the clue giver for the next guess, or None while the table must say.

        Where it could be either and the table has not chosen, the usual side is assumed. But sudden
        death has no usual side. Nor is one assumed when Tableside holds the key, since a wrong
        assumption would show the players a secret from the wrong half of it.
        """
        givers = self.givers
        if self.chosen_giver in givers:
            return self.chosen_giver
        table_must_say = len(givers) > 1 and (self.key or self.sudden_death)
        if table_must_say or not givers:
            return None
        return givers[0]

    @property
    def turns_so_far(self) -> tuple[Turn, ...]:
        """The turns that have ended, and then any turn under way."""
        return (*self.ended_turns, self.turn) if self.turn else self.ended_turns

    @property
    def may_stop(self) -> bool:
        """Whether the guessers may end the turn, which they may once it has found an agent."""
        return bool(self.turn and self.turn.agents)

    def may_finish(self, side: int) -> bool:
        """Whether this side could truthfully declare that all nine of its agents are found.

        Ruling: only the three agents that both halves of the key share can be found on the other
        side's clues, so at least six must have been found on its own. Only one side can declare it.
        """
        found_on_own_clues = self.found_by_side[1 - side]
        return (
            self.finished_side is None
            and found_on_own_clues >= AGENTS_A_SIDE - SHARED_AGENTS
            and self.agents_found >= AGENTS_A_SIDE
        )

    @property
    def stage(self) -> object:
        """A value that changes with each turn. The journal compares it to refuse late taps.

        A tap that was made in one turn would mean something else in the next.
        """
        return len(self.ended_turns), self.sudden_death, self.over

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
        """Return the agent, bystander or assassin that a guess meets, when Tableside has the key.

        A guess is judged by the clue giver's half of the key, not the guesser's.
        """
        if self.key is None:
            raise IllegalMove(_("This game has no dealt key: say what the card was."))
        self.board.require_guessable(guess.card)
        giver = 1 - self.side_of(guess.guesser)
        role = self.key.half(giver)[guess.card]
        if role == AGENT:
            return Agent(guess.guesser, guess.card)
        if role == ASSASSIN:
            return Assassin(guess.guesser, guess.card)
        return Bystander(guess.guesser, guess.card)

    def _require_giver(self, giver: int) -> None:
        """Refuse a clue by this side, or a guess at its clue, unless it may be the giver now.

        It may not if all the agents on its half of the key are found, or if it is the other side's
        turn to give the clue.
        """
        if giver == self.finished_side:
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
        """Add a turn to those that have ended, given the bank after paying for it.

        An empty bank begins sudden death, in which there are no more clues and a wrong guess loses.
        """
        ended_turn = replace(turn, ending=ending)
        return replace(
            self,
            ended_turns=(*self.ended_turns, ended_turn),
            turn=None,
            chosen_giver=None,
            bank=bank,
            sudden_death=bank.tokens == 0 and not self.over,
        )

    def _guess(self, move: Agent | Bystander | Assassin) -> Self:
        """Play a guess whose result is known, in a turn or in sudden death."""
        side = self.side_of(move.guesser)
        giver = 1 - side
        self._require_giver(giver)
        if move.card is not None:
            self.board.require_guessable(move.card, side)
        game = self
        if self.sudden_death:
            # These guesses belong to no turn. The same side is assumed to guess next, too.
            late_guesses = (*self.late_guesses, LateGuess(side, type(move), move.card))
            game = replace(self, late_guesses=late_guesses, chosen_giver=giver)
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
        """Play this side's guess of a bystander, which marks the card and ends the turn.

        It loses the game in sudden death, or if the bank cannot pay. Once the mission's mistakes
        are used up, it costs two tokens.
        """
        board = self.board.with_mark(card, side)
        if self.sudden_death:
            return replace(self, board=board, outcome=Outcome(Reason.SUDDEN_DEATH_MISS))
        outcome = None if self.bank.covers_bystander else Outcome(Reason.OUT_OF_TOKENS)
        game = replace(self, board=board, outcome=outcome)
        costs_double = not self.bank.bystanders
        turn = replace(self._current_turn(1 - side), card=card, costs_double=costs_double)
        return game._end_turn(turn, Ending.BYSTANDER, self.bank.after_bystander())

    def _find_agent(self, side: int, card: int | None) -> Self:
        """Count an agent for the guessing side.

        It may be the last of all, which wins, or the last on one half of the key, which finishes
        that side's clues.
        """
        found = list(self.found_by_side)
        found[side] += 1
        turn = None
        if not self.sudden_death:
            turn = self._current_turn(1 - side)
            turn = replace(turn, agents=turn.agents + 1)
        game = replace(
            self, found_by_side=tuple(found), board=self.board.with_agent(card), turn=turn
        )
        if game.agents_found == AGENTS:
            return game._win()
        for giver in (0, 1):
            if game.finished_side is None and game._is_known_to_be_finished(giver):
                return game._finish_side(giver)
        return game

    def _win(self) -> Self:
        """End the game with all agents found.

        Ruling: the winning turn costs a token and scores a point, like one that is ended by choice.
        """
        game = replace(self, outcome=Outcome(Reason.ALL_AGENTS))
        if game.turn is None:
            return game
        return game._end_turn(game.turn, Ending.STOP, game.bank.after_stop())

    def _is_known_to_be_finished(self, giver: int) -> bool:
        """Whether all nine agents on this giver's half of the key are certainly found.

        If so, the rules end that side's clues without being told. When only the table has the key,
        that is certain only if all nine were found on this giver's own clues. Otherwise the side
        must declare it.
        """
        if self.key is None:
            return self.found_by_side[1 - giver] == AGENTS_A_SIDE
        if len(self.board.agents) < AGENTS_A_SIDE:
            return False
        half = self.key.half(giver)
        return sum(half[card] == AGENT for card in self.board.agents) == AGENTS_A_SIDE

    def _declare_finished(self, side: int) -> Self:
        """Accept a side's word that its agents are all covered, unless that is impossible."""
        name = self.side_name(side)
        if self.finished_side == side:
            raise IllegalMove(_("{side}'s side is already finished.", side=name))
        if self.finished_side is not None:
            raise IllegalMove(
                _("Both sides are finished only when all {agents} agents are found.", agents=AGENTS)
            )
        if not self.may_finish(side):
            found_on_own_clues = self.found_by_side[1 - side]
            # Of the agents found on the other side's clues, only the shared ones can be its own.
            most = found_on_own_clues + min(self.found_by_side[side], SHARED_AGENTS)
            refusal = _(
                "{side}'s side cannot be finished yet: "
                "at most {most} of its {agents} agents are covered."
            )
            raise IllegalMove(refusal.format(side=name, most=most, agents=AGENTS_A_SIDE))
        return self._finish_side(side)

    def _finish_side(self, side: int) -> Self:
        """Note that all of a side's agents are found, so that it gives no more clues.

        If the turn under way is on its clue, that turn ends.
        """
        game = replace(self, finished_side=side)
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
        """Note which side the table says gives the next clue, where the rules allow either.

        If it was the giver anyway, the game is unchanged.
        """
        self._require_giver(side)
        if side == self.giver:
            return self
        return replace(self, chosen_giver=side)

    def _note_clue(self, clue: Clue) -> Self:
        """Add a clue to its giver's turn, which it begins if none is under way."""
        turn = self._current_turn(self.side_of(clue.giver))
        if clue.number is not None and (type(clue.number) is not int or clue.number < 0):
            raise IllegalMove(_("A clue's number is a whole number, zero or more."))
        clue = replace(clue, word=clean_word(clue.word))
        return replace(self, turn=replace(turn, clues=(*turn.clues, clue)))

    def _is_valid_correction(self, correction: StillOpen) -> bool:
        """Whether the players' correction of how many agents a clue has left to find is possible.

        If not, the move is refused. `correction.clue` must be the index, in digits, of a clue that
        was given, and the count must be from 0 to 9.
        """
        clues_given = sum(len(turn.clues) for turn in self.turns_so_far)
        is_known_clue = correction.clue in map(str, range(clues_given))
        return is_known_clue and correction.count in range(AGENTS_A_SIDE + 1)

    def _set_words(self, move: Words) -> Self:
        """Put words on the board. If that rearranges the cards, any key that we hold follows."""
        key = self.key
        if key and isinstance(move, LastingWords):
            first_half = moved_grid(key.a, move.places)
            second_half = moved_grid(key.b, move.places)
            key = replace(key, a=first_half, b=second_half)
        return replace(self, board=self.board.with_words(move.words), key=key)

    def _cover(self, card: int) -> Self:
        """Cover this card for an agent that was counted earlier, when nobody said which it was."""
        self.board.require_guessable(card)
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
