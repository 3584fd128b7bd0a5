"""The rules of Two Words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from ..errors import IllegalMove
from ..players import names
from ..rules import scorecard
from ..rules.states import replace
from ..text.catalogue import _, ngettext
from .moves import (
    DISCARDED,
    Finished,
    Gave,
    Guessed,
    Joined,
    Left,
    Missed,
    Move,
    Setting,
    Skipped,
    WrongGuess,
)
from .pieces import DECK, LEVELS, MOST_PLAYERS, Tier, pair_wins, tier_for
from .said import joined, parted

Outcome = Literal["guessed", "discarded", "missed", "skipped", "wrong"]
_OUTCOMES: dict[type, Outcome] = {
    Guessed: "guessed",
    Missed: "missed",
    Skipped: "skipped",
    WrongGuess: "wrong",
}
CARDS_A_QUEST = 2


@dataclass(frozen=True)
class Go:
    level: int
    setter: str
    # Who won a card for it. Nobody did if the table discarded the cards.
    guesser: str | None
    # The move that ended it.
    move: Move
    present: tuple[str, ...]
    # Its clue and quest.
    said: str = ""

    @property
    def decision(self) -> str:
        """What the table decided about a disputed clue, or nothing."""
        return self.move.decision if isinstance(self.move, Guessed) else ""

    @property
    def was_guessed(self) -> bool:
        """Whether someone found the quest, even if the cards were then discarded."""
        return isinstance(self.move, Guessed)

    @property
    def outcome(self) -> Outcome:
        if self.decision == DISCARDED:
            return "discarded"
        return _OUTCOMES[type(self.move)]

    @property
    def clue(self) -> str:
        return "" if self.outcome == "skipped" else parted(self.said)[0]

    @property
    def quest(self) -> str:
        return "" if self.outcome == "skipped" else parted(self.said)[1]


@dataclass(frozen=True)
class Game:
    # Everyone who ever sat at the table.
    players: tuple[str, ...]
    cheat_code: bool
    # Who drew a hand on each level so far, and who still holds it.
    drawn: tuple[tuple[str, ...], ...]
    holders: tuple[str, ...]
    away: frozenset[str] = frozenset()
    goes: tuple[Go, ...] = ()
    # Who was named as the next setter.
    setting: str | None = None
    # The setter whose partner has one attempt left.
    last_attempt: str | None = None
    # The clue and quest of the go in play.
    given: str = field(default="", repr=False)

    @classmethod
    def new(cls, players: Iterable[str], cheat_code: bool = False) -> Self:
        seated = names.clean_all(players)
        if len(seated) < 2:
            raise IllegalMove(_("Two Words needs at least two players."))
        _require_room(len(seated))
        return cls(seated, bool(cheat_code), (seated,), seated)

    def _repr_html_(self) -> str:
        return scorecard.of_game(self)

    def play(self, move: Move) -> Self:
        if not isinstance(move, Move):
            raise IllegalMove(_("That is not a move in Two Words."))
        if self.over:
            raise IllegalMove(_("The game is over."))
        if isinstance(move, Joined | Left) and self.cooperative:
            raise IllegalMove(_("Nobody joins or leaves a game of two."))
        match move:
            case Joined():
                return self._join(names.clean(move.player))
            case Left():
                return self._leave(self._present(move.player))
            case Setting():
                setter = self._next_setter(move.setter) if move.setter else None
                return replace(self, setting=setter, given=self._given_by(setter))
            case Gave():
                return self._give(self._next_setter(move.setter), move.said)
            case Finished():
                return self._finish_early()
        return self._go(move, self._next_setter(move.setter))

    def _give(self, setter: str, said: str) -> Self:
        """Put a clue in play. If its setter writes it again, it keeps its quest."""
        if self.given and setter != self.setter:
            raise IllegalMove(_("{player} has already given a clue.", player=self.setter))
        clue, quest = parted(said)
        _earlier_clue, earlier_quest = parted(self.given)
        if clue and earlier_quest and not quest:
            said = joined(clue, earlier_quest)
        return replace(self, setting=setter, given=said)

    def _finish_early(self) -> Self:
        """End the game as of its last whole level. Goes on the present level do not count."""
        if not self.whole_levels:
            raise IllegalMove(_("A game can be finished early only after a whole level."))
        return replace(
            self,
            drawn=self.drawn[:-1],
            holders=(),
            goes=tuple(go for go in self.goes if go.level < self.level),
            setting=None,
            last_attempt=None,
            given="",
        )

    def _given_by(self, setter: str | None) -> str:
        """A clue never passes to another's go."""
        return self.given if setter == self.setter else ""

    def _present(self, name: str) -> str:
        player = names.find(name, self.players)
        if player in self.away:
            raise IllegalMove(_("{player} has left the table.", player=player))
        return player

    def _next_setter(self, name: str) -> str:
        setter = self._present(name)
        if setter not in self.holders and not self.has_set(setter):
            raise IllegalMove(_("{player} holds no cards on this level.", player=setter))
        if setter not in self.holders:
            raise IllegalMove(_("{player} has already set a quest on this level.", player=setter))
        if self.last_attempt not in (None, setter):
            refusal = _("{player}'s quest is still open, with one attempt left.")
            raise IllegalMove(refusal.format(player=self.last_attempt))
        return setter

    def _go(self, move: Guessed | Missed | Skipped | WrongGuess, setter: str) -> Self:
        guesser = None
        match move:
            case Guessed():
                guesser = self._present(move.guesser)
                if guesser == setter:
                    refusal = _("{player} set this quest, so cannot guess it.", player=setter)
                    raise IllegalMove(refusal)
                if move.decision == DISCARDED:
                    guesser = None
            case Skipped() if self.last_attempt or self._given_by(setter):
                raise IllegalMove(_("{player} has already given a clue.", player=setter))
            case WrongGuess() if not self.cooperative:
                raise IllegalMove(_("Wrong guesses count only in a game of two."))
            case WrongGuess() if not self.last_attempt:
                return replace(
                    self, last_attempt=setter, setting=None, given=self._given_by(setter)
                )
        go = Go(
            self.level, setter, guesser, move, self.present, move.said or self._given_by(setter)
        )
        game = replace(self, goes=(*self.goes, go), last_attempt=None, setting=None, given="")
        return game._without_hand(setter)

    def _without_hand(self, player: str) -> Self:
        """A level ends when nobody holds cards, and those present draw for the next."""
        holders = tuple(holder for holder in self.holders if holder != player)
        if holders or self.level == len(LEVELS):
            return replace(self, holders=holders)
        return replace(self, holders=self.present, drawn=(*self.drawn, self.present))

    def _join(self, name: str) -> Self:
        player = next((old for old in self.away if names.key(old) == names.key(name)), name)
        names.clean_all([*self.present, player])
        _require_room(len(self.present) + 1)
        players = self.players if player in self.away else (*self.players, player)
        game = replace(self, players=players, away=self.away - {player})
        if player not in self.drawn[-1]:  # Ruling: one hand a level, also for one who comes back.
            drawn = (*self.drawn[:-1], (*self.drawn[-1], player))
            game = replace(game, drawn=drawn, holders=(*self.holders, player))
        if game.deck < game._cards_to_come:
            refusal = _("The deck would run out before the end, so {player} cannot join.")
            raise IllegalMove(refusal.format(player=player))
        return game

    def _leave(self, player: str) -> Self:
        if len(self.present) == 2:
            raise IllegalMove(_("The game needs two players at the table to go on."))
        game = replace(self, setting=None, given="") if self.setter == player else self
        return replace(game, away=self.away | {player})._without_hand(player)

    @property
    def cooperative(self) -> bool:
        return len(self.players) == 2

    @property
    def present(self) -> tuple[str, ...]:
        if not self.away:
            return self.players
        return tuple(player for player in self.players if player not in self.away)

    @property
    def setter(self) -> str | None:
        """Whose quest is in play, if that was said or nobody else's can be."""
        only_holder = self.holders[0] if len(self.holders) == 1 else None
        return self.last_attempt or self.setting or only_holder

    @property
    def possible_setters(self) -> tuple[str, ...]:
        """Those whose clue could be given now, in the order of their seats."""
        if self.last_attempt:
            return (self.last_attempt,)
        return tuple(player for player in self.players if player in self.holders)

    @property
    def clue(self) -> str:
        """The one that people are guessing at."""
        return parted(self.given)[0]

    @property
    def whole_levels(self) -> int:
        """How many levels have been played to their end."""
        return self.level if self.over else self.level - 1

    @property
    def is_cut_short(self) -> bool:
        return self.over and self.level < len(LEVELS)

    def has_set(self, player: str) -> bool:
        return any(go.setter == player and go.level == self.level for go in self.goes)

    @property
    def goes_left(self) -> int:
        later = (len(LEVELS) - self.level) * len(self.present)
        return 0 if self.over else len(self.holders) + later

    @property
    def over(self) -> bool:
        return not self.holders

    @property
    def level(self) -> int:
        return len(self.drawn)

    @property
    def level_name(self) -> str:
        return _(LEVELS[self.level - 1])

    @property
    def successes(self) -> int:
        return sum(go.guesser is not None for go in self.goes)

    @property
    def piles(self) -> dict[str, int]:
        """Each player's own pile. Two players have none, so theirs stay at 0."""
        piles = dict.fromkeys(self.players, 0)
        for go in () if self.cooperative else self.goes:
            if go.guesser is not None:
                piles[go.setter] += 1
                piles[go.guesser] += 1
        return piles

    @property
    def shared_pile(self) -> int | None:
        return CARDS_A_QUEST * self.successes if self.cooperative else None

    @property
    def tier(self) -> Tier | None:
        return None if self.shared_pile is None or self.is_cut_short else tier_for(self.shared_pile)

    @property
    def best_tier(self) -> Tier | None:
        """The tier that guessing every remaining quest would earn."""
        best = CARDS_A_QUEST * (self.successes + self.goes_left)
        return tier_for(best) if self.cooperative else None

    @property
    def winners(self) -> tuple[str, ...]:
        if not self.over:
            return ()
        if self.shared_pile is not None:
            return self.players if pair_wins(self.shared_pile) and not self.is_cut_short else ()
        piles = self.piles
        biggest = max(piles.values())
        return tuple(player for player in piles if piles[player] == biggest)

    @property
    def hand(self) -> int:
        """Cards that each player draws on a level."""
        return 1 if self.cheat_code else 2

    @property
    def discarded(self) -> int:
        return self.hand * (sum(map(len, self.drawn)) - len(self.holders) - self.successes)

    @property
    def deck(self) -> int:
        second_point_cards = (CARDS_A_QUEST - self.hand) * self.successes
        return DECK - self.hand * sum(map(len, self.drawn)) - second_point_cards

    @property
    def _cards_to_come(self) -> int:
        """What the deck must still give if every quest is guessed."""
        return CARDS_A_QUEST * self.goes_left - self.hand * len(self.holders)

    @property
    def stage(self) -> object:
        """Changes whenever a tap made earlier would mean something else.

        A tap names its setter and guesser, so it means the same on any level.
        """
        return self.over


def _require_room(players: int) -> None:
    if players > MOST_PLAYERS:
        raise IllegalMove(
            ngettext(
                "{n} player is too many: the deck serves {most} at most.",
                "{n} players are too many: the deck serves {most} at most.",
                players,
                most=MOST_PLAYERS,
            )
        )
