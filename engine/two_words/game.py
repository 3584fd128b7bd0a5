"""The rules of Two Words.

On each level everyone draws a hand, and gives it up when they have had their go. A guessed quest
wins two cards. With three or more players, one goes to the setter's pile and one to the
guesser's, and the biggest pile wins. Two players share one pile, and have two attempts at a quest.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from ..errors import IllegalMove
from ..players import names
from ..rules.states import GameMove, replace
from ..text.catalogue import _, ngettext
from .clue_text import join_clue_and_quest, split_clue_and_quest
from .moves import (
    DISCARDED,
    Finished,
    GaveClue,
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

GoOutcome = Literal["guessed", "discarded", "missed", "skipped", "wrong"]
_OUTCOME_BY_ENDING: dict[type, GoOutcome] = {
    Guessed: "guessed",
    Missed: "missed",
    Skipped: "skipped",
    WrongGuess: "wrong",
}
CARDS_A_QUEST = 2


@dataclass(frozen=True)
class Go:
    """One setter's quest on one level, after it has ended."""

    level: int
    setter: str
    # Who won a card for it. Nobody did if the table discarded the cards.
    guesser: str | None
    # The move that ended it.
    move: Move
    # Who was at the table for it.
    present: tuple[str, ...]
    # Its clue and quest, joined by a bar.
    clue_and_quest: str = ""

    @property
    def decision(self) -> str:
        """What the table decided if the clue was disputed: STANDS or DISCARDED. Otherwise ""."""
        return self.move.decision if isinstance(self.move, Guessed) else ""

    @property
    def was_guessed(self) -> bool:
        """Whether someone found the quest, even if an illegal clue then forfeited its cards.

        Only such a go has cards at stake if the table disputes its clue.
        """
        return isinstance(self.move, Guessed)

    @property
    def outcome(self) -> GoOutcome:
        """How the go ended, in one word."""
        if self.decision == DISCARDED:
            return "discarded"
        return _OUTCOME_BY_ENDING[type(self.move)]

    @property
    def clue(self) -> str:
        """The go's clue, or "" if none was typed in.

        A go that was changed to "gave no clue" hides its clue, but keeps it in case of a fix.
        """
        clue, _quest = split_clue_and_quest(self.clue_and_quest)
        return "" if self.outcome == "skipped" else clue

    @property
    def quest(self) -> str:
        """The title that was to be guessed, or "" if none was typed in.

        A go that was changed to "gave no clue" hides its quest, but keeps it in case of a fix.
        """
        _clue, quest = split_clue_and_quest(self.clue_and_quest)
        return "" if self.outcome == "skipped" else quest


@dataclass(frozen=True)
class Game:
    """One moment of a game of Two Words. `new` begins a game, and `play` returns its next state."""

    # Everyone who ever sat at the table.
    players: tuple[str, ...]
    # The variant in which each player draws one card, not two.
    cheat_code: bool
    # For each level so far, the players who were dealt a hand on it.
    dealt_by_level: tuple[tuple[str, ...], ...]
    # The players who still hold this level's hand, and so have their go to come.
    players_with_cards: tuple[str, ...]
    # Who has left the table.
    away: frozenset[str] = frozenset()
    # The goes that have ended.
    goes: tuple[Go, ...] = ()
    # Who was named as the next setter.
    chosen_setter: str | None = None
    # In a pair, the setter whose partner has guessed wrong once, and has one attempt left.
    setter_awaiting_retry: str | None = None
    # The clue and quest of the go in play, joined by a bar. The quest is still a secret.
    clue_and_quest: str = field(default="", repr=False)

    @classmethod
    def new(cls, players: Iterable[str], cheat_code: bool = False) -> Self:
        """Begin a game on level 1, with a hand for each player.

        `cheat_code` is the variant in which a hand is one card, not two.
        """
        seated = names.clean_all(players)
        if len(seated) < 2:
            raise IllegalMove(_("Two Words needs at least two players."))
        _require_room(len(seated))
        return cls(seated, bool(cheat_code), dealt_by_level=(seated,), players_with_cards=seated)

    def _repr_html_(self) -> str:
        """Show the game as its scorecard in a notebook."""
        from .kind import KIND  # Imported here, because kind.py imports this module.

        return KIND.draw_scorecard(self)

    def play(self, move: GameMove) -> Self:
        """Return the game after the move, or raise IllegalMove."""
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
                return self._leave(self._require_present(move.player))
            case Setting():
                setter = self._require_setter(move.setter) if move.setter else None
                clue_and_quest = self._clue_in_play_for(setter)
                return replace(self, chosen_setter=setter, clue_and_quest=clue_and_quest)
            case GaveClue():
                return self._give_clue(self._require_setter(move.setter), move.clue_and_quest)
            case Finished():
                return self._finish_early()
        return self._play_go(move, self._require_setter(move.setter))

    def _give_clue(self, setter: str, clue_and_quest: str) -> Self:
        """Begin a go with this clue, or reword the clue of the go in play.

        `clue_and_quest` is a text such as "hidden bombs|Minesweeper". A reworded clue that comes
        with no quest keeps the one that was typed in before.
        """
        if self.clue_and_quest and setter != self.setter:
            raise IllegalMove(_("{player} has already given a clue.", player=self.setter))
        clue, quest = split_clue_and_quest(clue_and_quest)
        _earlier_clue, earlier_quest = split_clue_and_quest(self.clue_and_quest)
        if clue and earlier_quest and not quest:
            clue_and_quest = join_clue_and_quest(clue, earlier_quest)
        return replace(self, chosen_setter=setter, clue_and_quest=clue_and_quest)

    def _finish_early(self) -> Self:
        """End the game as of its last whole level. Goes on the present level do not count."""
        if not self.whole_levels:
            raise IllegalMove(_("A game can be finished early only after a whole level."))
        return replace(
            self,
            dealt_by_level=self.dealt_by_level[:-1],
            players_with_cards=(),
            goes=tuple(go for go in self.goes if go.level < self.level),
            chosen_setter=None,
            setter_awaiting_retry=None,
            clue_and_quest="",
        )

    def _clue_in_play_for(self, setter: str | None) -> str:
        """Return the typed clue and quest of the go under way if it is this setter's, or else "".

        A move that names another setter thus starts with no clue, and does not inherit this one.
        """
        return self.clue_and_quest if setter == self.setter else ""

    def _require_present(self, name: str) -> str:
        """Return the player with this name, or refuse if they are unknown or have left."""
        player = names.find(name, self.players)
        if player in self.away:
            raise IllegalMove(_("{player} has left the table.", player=player))
        return player

    def _require_setter(self, name: str) -> str:
        """Return the player with this name, or refuse if the next go cannot be theirs."""
        setter = self._require_present(name)
        holds_cards = setter in self.players_with_cards
        if not holds_cards and not self.has_set(setter):
            raise IllegalMove(_("{player} holds no cards on this level.", player=setter))
        if not holds_cards:
            raise IllegalMove(_("{player} has already set a quest on this level.", player=setter))
        if self.setter_awaiting_retry and self.setter_awaiting_retry != setter:
            refusal = _("{player}'s quest is still open, with one attempt left.")
            raise IllegalMove(refusal.format(player=self.setter_awaiting_retry))
        return setter

    def _play_go(self, move: Guessed | Missed | Skipped | WrongGuess, setter: str) -> Self:
        """End the setter's go with this move, and have them give up their hand.

        The exception is a pair's first wrong guess, after which the partner has one more attempt.
        """
        guesser = None
        match move:
            case Guessed():
                guesser = self._require_present(move.guesser)
                if guesser == setter:
                    refusal = _("{player} set this quest, so cannot guess it.", player=setter)
                    raise IllegalMove(refusal)
                if move.decision == DISCARDED:  # The clue was ruled illegal, so nobody scores.
                    guesser = None
            case Skipped() if self.setter_awaiting_retry or self._clue_in_play_for(setter):
                raise IllegalMove(_("{player} has already given a clue.", player=setter))
            case WrongGuess() if not self.cooperative:
                raise IllegalMove(_("Wrong guesses count only in a game of two."))
            case WrongGuess() if not self.setter_awaiting_retry:
                in_play = self._clue_in_play_for(setter)
                return replace(
                    self, setter_awaiting_retry=setter, chosen_setter=None, clue_and_quest=in_play
                )
        clue_and_quest = move.clue_and_quest or self._clue_in_play_for(setter)
        go = Go(self.level, setter, guesser, move, self.present, clue_and_quest)
        goes = (*self.goes, go)
        game = replace(
            self, goes=goes, setter_awaiting_retry=None, chosen_setter=None, clue_and_quest=""
        )
        return game._give_up_hand(setter)

    def _give_up_hand(self, player: str) -> Self:
        """Take away a player's cards, as they have had their go or are leaving.

        If nobody else holds any, the next level begins, and everyone present is dealt a new hand.
        """
        remaining = tuple(other for other in self.players_with_cards if other != player)
        is_last_level = self.level == len(LEVELS)
        if remaining or is_last_level:
            return replace(self, players_with_cards=remaining)
        dealt_by_level = (*self.dealt_by_level, self.present)
        return replace(self, players_with_cards=self.present, dealt_by_level=dealt_by_level)

    def _join(self, name: str) -> Self:
        """Seat a newcomer, or a player who had left, and deal them a hand for this level."""
        returning = (player for player in self.away if names.key(player) == names.key(name))
        player = next(returning, name)
        names.clean_all([*self.present, player])  # This refuses a name that is at the table.
        _require_room(len(self.present) + 1)
        players = self.players if player in self.away else (*self.players, player)
        game = replace(self, players=players, away=self.away - {player})
        *earlier_levels, dealt_this_level = self.dealt_by_level
        if player not in dealt_this_level:  # Ruling: one hand a level, also for one who comes back.
            dealt_by_level = (*earlier_levels, (*dealt_this_level, player))
            with_cards = (*self.players_with_cards, player)
            game = replace(game, dealt_by_level=dealt_by_level, players_with_cards=with_cards)
        if game.deck < game._cards_to_come:
            refusal = _("The deck would run out before the end, so {player} cannot join.")
            raise IllegalMove(refusal.format(player=player))
        return game

    def _leave(self, player: str) -> Self:
        """Let a player leave. Their hand is discarded, with any clue that they have in play."""
        if len(self.present) == 2:
            raise IllegalMove(_("The game needs two players at the table to go on."))
        game = self
        if self.setter == player:
            game = replace(self, chosen_setter=None, clue_and_quest="")
        return replace(game, away=self.away | {player})._give_up_hand(player)

    @property
    def cooperative(self) -> bool:
        """Whether the players share one pile, as two players do."""
        return len(self.players) == 2

    @property
    def present(self) -> tuple[str, ...]:
        """The players who are at the table now, in the order of their seats."""
        if not self.away:
            return self.players
        return tuple(player for player in self.players if player not in self.away)

    @property
    def setter(self) -> str | None:
        """The player whose go it is, or None while the table has yet to say.

        A pair's go stays with its setter after one wrong guess. Otherwise the setter is whoever the
        table chose, or else the only player who has not yet had a go on this level.
        """
        with_cards = self.players_with_cards
        last_to_play = with_cards[0] if len(with_cards) == 1 else None
        return self.setter_awaiting_retry or self.chosen_setter or last_to_play

    @property
    def possible_setters(self) -> tuple[str, ...]:
        """The players whose clue could be given now, in the order of their seats.

        They are those who have not had their go on this level. But after a pair's first wrong
        guess, the same setter's go must be played out.
        """
        if self.setter_awaiting_retry:
            return (self.setter_awaiting_retry,)
        return tuple(player for player in self.players if player in self.players_with_cards)

    @property
    def clue(self) -> str:
        """The clue that people are guessing at now, or "" if none was typed in."""
        return split_clue_and_quest(self.clue_and_quest)[0]

    @property
    def whole_levels(self) -> int:
        """How many levels have been played to their end. Finishing early counts only these."""
        return self.level if self.over else self.level - 1

    @property
    def is_cut_short(self) -> bool:
        """Whether the table finished the game before its last level.

        A pair that did so gets no tier, and neither wins nor loses.
        """
        return self.over and self.level < len(LEVELS)

    def has_set(self, player: str) -> bool:
        """Whether the player has had their go on the present level."""
        return any(go.setter == player and go.level == self.level for go in self.goes)

    @property
    def goes_left(self) -> int:
        """How many goes are still to come, if nobody joins or leaves."""
        if self.over:
            return 0
        later_levels = len(LEVELS) - self.level
        return len(self.players_with_cards) + later_levels * len(self.present)

    @property
    def over(self) -> bool:
        """Whether the game has ended. Until it does, somebody always holds cards for a go."""
        return not self.players_with_cards

    @property
    def level(self) -> int:
        """The present level, from 1."""
        return len(self.dealt_by_level)

    @property
    def level_name(self) -> str:
        """The present level's category, such as "Video Games", in the reader's language."""
        return _(LEVELS[self.level - 1])

    @property
    def successes(self) -> int:
        """How many quests were guessed, not counting any whose clue was then ruled illegal."""
        return sum(go.guesser is not None for go in self.goes)

    @property
    def piles(self) -> dict[str, int]:
        """The cards in each player's pile. A pair shares one pile instead, so theirs stay at 0."""
        piles = dict.fromkeys(self.players, 0)
        if self.cooperative:
            return piles
        for go in self.goes:
            if go.guesser is not None:
                piles[go.setter] += 1
                piles[go.guesser] += 1
        return piles

    @property
    def shared_pile(self) -> int | None:
        """The cards in a pair's pile, or None in a competitive game."""
        return CARDS_A_QUEST * self.successes if self.cooperative else None

    @property
    def tier(self) -> Tier | None:
        """The rating that a pair's shared pile has earned so far, such as RARE ACHIEVEMENT.

        It is None in a competitive game, and for a pair that stopped before the last level.
        """
        if self.shared_pile is None or self.is_cut_short:
            return None
        return tier_for(self.shared_pile)

    @property
    def best_tier(self) -> Tier | None:
        """The best rating still in a pair's reach, or None in a competitive game."""
        biggest_possible_pile = CARDS_A_QUEST * (self.successes + self.goes_left)
        return tier_for(biggest_possible_pile) if self.cooperative else None

    @property
    def winners(self) -> tuple[str, ...]:
        """Everyone with the biggest pile, or both of a pair that won. Empty until the end."""
        if not self.over:
            return ()
        if self.shared_pile is not None:
            has_pair_won = pair_wins(self.shared_pile) and not self.is_cut_short
            return self.players if has_pair_won else ()
        piles = self.piles
        biggest = max(piles.values())
        return tuple(player for player in piles if piles[player] == biggest)

    @property
    def hand_size(self) -> int:
        """How many cards each player draws on a level."""
        return 1 if self.cheat_code else 2

    @property
    def discarded(self) -> int:
        """How many cards are on the discard pile: each hand that was given up without a win."""
        lost_hands = self._hands_drawn - len(self.players_with_cards) - self.successes
        return self.hand_size * lost_hands

    @property
    def deck(self) -> int:
        """How many cards are left in the deck."""
        # A guessed quest wins two cards. If a hand is one card, the deck gives the other.
        won_from_deck = (CARDS_A_QUEST - self.hand_size) * self.successes
        return DECK - self.hand_size * self._hands_drawn - won_from_deck

    @property
    def _hands_drawn(self) -> int:
        """How many hands have been dealt so far: one for each player on each level.

        The sizes of the deck and of the discard pile are worked out from this.
        """
        return sum(map(len, self.dealt_by_level))

    @property
    def _cards_to_come(self) -> int:
        """How many cards the deck must still give if every remaining quest is guessed.

        A newcomer may join only if the deck has that many. Each of those quests takes two cards,
        but the hands that players hold now are already drawn.
        """
        return CARDS_A_QUEST * self.goes_left - self.hand_size * len(self.players_with_cards)

    @property
    def stage(self) -> object:
        """A value that the journal compares to refuse late taps. Here it changes only at the end.

        A tap names its setter and guesser, so it means the same on any level.
        """
        return self.over


def _require_room(player_count: int) -> None:
    """Refuse more players at the table than the deck has cards for."""
    if player_count > MOST_PLAYERS:
        raise IllegalMove(
            ngettext(
                "{n} player is too many: the deck serves {most} at most.",
                "{n} players are too many: the deck serves {most} at most.",
                player_count,
                most=MOST_PLAYERS,
            )
        )
