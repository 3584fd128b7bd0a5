"""Two Words: Games. Three levels, and one go for each player on each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from .. import names
from ..errors import IllegalMove
from .moves import Guessed, Move, Skipped, WrongGuess
from .pieces import DECK, LEVELS, MOST_PLAYERS, Tier, pair_wins, tier_for


@dataclass(frozen=True)
class Go:
    level: int
    setter: str
    guesser: str | None


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]
    cheat_code: bool = False
    goes: tuple[Go, ...] = ()
    # The setter whose partner has one attempt left.
    last_attempt: str | None = None

    @classmethod
    def new(cls, players: Iterable[str], cheat_code: bool = False) -> Self:
        seated = names.clean_all(players)
        if len(seated) < 2:
            raise IllegalMove("Two Words needs at least two players.")
        if len(seated) > MOST_PLAYERS:
            raise IllegalMove(
                f"{len(seated)} players are too many: {DECK} cards serve {MOST_PLAYERS} at most."
            )
        return cls(seated, bool(cheat_code))

    def play(self, move: Move) -> Self:
        if not isinstance(move, Move):
            raise IllegalMove("That is not a move in Two Words.")
        if self.over:
            raise IllegalMove("The game is over.")
        setter = names.find(move.setter, self.players)
        if setter not in self.holders:
            raise IllegalMove(f"{setter} has already set a quest on this level.")
        if self.last_attempt not in (None, setter):
            raise IllegalMove(f"{self.last_attempt}'s quest is still open, with one attempt left.")

        guesser = None
        match move:
            case Guessed():
                guesser = names.find(move.guesser, self.players)
                if guesser == setter:
                    raise IllegalMove(f"{setter} set this quest, so cannot guess it.")
            case Skipped() if self.last_attempt:
                raise IllegalMove(f"{setter} has already given a clue.")
            case WrongGuess() if not self.cooperative:
                raise IllegalMove("Wrong guesses count only in a game of two.")
            case WrongGuess() if not self.last_attempt:
                return replace(self, last_attempt=setter)
        return replace(self, goes=(*self.goes, Go(self.level, setter, guesser)), last_attempt=None)

    @property
    def cooperative(self) -> bool:
        return len(self.players) == 2

    @property
    def goes_left(self) -> int:
        return len(LEVELS) * len(self.players) - len(self.goes)

    @property
    def over(self) -> bool:
        return self.goes_left == 0

    @property
    def level(self) -> int:
        return min(len(self.goes) // len(self.players) + 1, len(LEVELS))

    @property
    def level_name(self) -> str:
        return LEVELS[self.level - 1]

    @property
    def holders(self) -> tuple[str, ...]:
        """Who still holds cards on this level."""
        level = self.level
        gone = {go.setter for go in self.goes if go.level == level}
        return tuple(player for player in self.players if player not in gone)

    @property
    def successes(self) -> int:
        return sum(go.guesser is not None for go in self.goes)

    @property
    def piles(self) -> dict[str, int]:
        """Each player's own pile. Two players have none, so theirs stay at 0."""
        piles = dict.fromkeys(self.players, 0)
        for go in self.goes:
            if go.guesser is not None and not self.cooperative:
                piles[go.setter] += 1
                piles[go.guesser] += 1
        return piles

    @property
    def shared_pile(self) -> int | None:
        return 2 * self.successes if self.cooperative else None

    @property
    def tier(self) -> Tier | None:
        return tier_for(2 * self.successes) if self.cooperative else None

    @property
    def best_tier(self) -> Tier | None:
        """The tier that guessing every remaining quest would earn."""
        return tier_for(2 * (self.successes + self.goes_left)) if self.cooperative else None

    @property
    def winners(self) -> tuple[str, ...]:
        if not self.over:
            return ()
        if self.shared_pile is not None:
            return self.players if pair_wins(self.shared_pile) else ()
        piles = self.piles
        return tuple(player for player in piles if piles[player] == max(piles.values()))

    @property
    def hand(self) -> int:
        """Cards that each player draws on a level."""
        return 1 if self.cheat_code else 2

    @property
    def discarded(self) -> int:
        return self.hand * (len(self.goes) - self.successes)

    @property
    def deck(self) -> int:
        second_point_cards = self.successes if self.cheat_code else 0
        return DECK - self.hand * len(self.players) * self.level - second_point_cards

    @property
    def stage(self) -> object:
        """Changes whenever a tap made earlier would mean something else."""
        return self.level, self.over
