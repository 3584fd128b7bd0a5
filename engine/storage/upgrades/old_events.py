"""The journal events that only earlier releases wrote, and how they are replayed today.

The rules know none of the Duet classes here. Each is built on one of the rules' own base classes,
and does its work in today's moves when the journal is replayed.

An old row is not swapped for a new one as it is read, for two reasons. The record holds a digest
of every row of a game, so a journal must be written back with the rows that it had. And a later
fix replays these events against other moves, where today's nearest event would act differently.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from ...duet.board import CARDS, turned_card
from ...duet.clue_sheet import FoundAgent, SheetClue
from ...duet.fixes import TurnFix, latest_state
from ...duet.game import Game
from ...duet.moves import Agent, Assassin, Bystander, CardsInText, LastingWords, SheetNote, Stop
from ...duet.narration import append_card
from ...errors import IllegalMove
from ...play.journal import Note, Rename, Star
from ...rules.events import Event
from ...rules.moves import Step, TimedMove, timed_moves
from ...text.catalogue import _


@dataclass(frozen=True)
class TurnedWords(LastingWords):
    """Format 3's words for a board that was turned. Today's `MovedWords` can move cards any way."""

    # Quarter turns clockwise.
    quarters: int | None
    renumbers = True

    @property
    def places(self) -> tuple[int, ...]:
        """For each card's old index on the board, its index after the board is turned.

        When an old Duet journal is replayed, the cards that its earlier moves name are renumbered
        by this.
        """
        return tuple(turned_card(card, self.quarters or 0) for card in range(CARDS))


@dataclass(frozen=True)
class Credit(SheetNote):
    """Format 3's note that an agent was meant for an older clue.

    Today's `StillOpen` sets a clue's open count instead. It cannot stand in for a credit, which
    lapses if a fix takes its agent away.
    """

    # The older clue's word.
    word: str
    # The agent's card. With none, it is the latest agent that has none.
    card: int | None = None

    def describe(self, before: Game) -> str:
        """Describe an old Duet journal's note that an agent was for an earlier clue, for Undo."""
        return append_card(before, _("An agent was for “{clue}”", clue=self.word), self.card)

    def with_clue_reworded(self, old_word: str, new_word: str) -> Self:
        """Return this note that an agent was meant for an older clue, after a clue is reworded.

        It names that clue by its word, so it must follow if that word was corrected.
        """
        return replace(self, word=new_word) if self.word == old_word else self

    def mark_sheet(self, sheet: list[SheetClue], agents: list[FoundAgent]) -> None:
        """Apply an old Duet journal's note that a found agent was meant for an earlier clue.

        The clue sheet, `sheet`, then shows one agent fewer left to find for that clue. `agents` are
        those found so far, and both lists are changed. The first clue with this note's word that
        still lacks an agent gets the latest agent on this note's card. If there is no such pair,
        nothing changes.
        """
        for entry in sheet:
            found = sum(agent.sheet_clue is entry for agent in agents)
            lacking = (entry.clue.number or 0) - found
            if entry.clue.word != self.word or lacking <= 0:
                continue
            for agent in reversed(agents):
                if agent.card == self.card and agent.may_count_for(entry) and not agent.is_counted:
                    agent.sheet_clue = entry
                    agent.is_counted = True
                    entry.agents_left -= 1
                    return


@dataclass(frozen=True)
class FixTurn(TurnFix, CardsInText):
    """Format 2's fix of a turn, which adds, removes or replaces one move.

    Today's `EditTurn` differs: it keeps an ending that the rules had given the turn themselves.
    """

    # add_agent, remove_agent, stop, bystander or assassin; then a space and the card, if known.
    change: str

    @property
    def change_name(self) -> str:
        """What this old fix does to its turn, without the card: "bystander" of "bystander 12"."""
        return self.change.partition(" ")[0]

    @property
    def card(self) -> int | None:
        """The card that this old fix names, if any: 12 of "bystander 12"."""
        card = self.change.partition(" ")[2]
        return int(card) if card.isdecimal() else None

    def with_cards_moved(self, places: Sequence[int]) -> Self:
        """Return this old fix of a Duet turn with its card renumbered, for a rearranged board.

        It must still name the same card, whose index is now `places[card]`.
        """
        if self.card is None:
            return self
        return replace(self, change=f"{self.change_name} {places[self.card]}")

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return a Duet game's moves with this old fix applied to its turn.

        The fix adds an agent, removes one, or replaces the move that ended the turn.
        """
        game = latest_state(steps)
        turn = self.find_turn(game)
        if game.key:
            raise IllegalMove(_("What Tableside has revealed of the key cannot be edited."))
        moves = timed_moves(steps)
        last = self._step_indexes(steps)[-1]
        guessing_side = game.sides[1 - turn.giver]
        guesser = guessing_side[0]
        card = turn.card if self.card is None else self.card
        endings = {
            "stop": Stop(guesser),
            "bystander": Bystander(guesser, card),
            "assassin": Assassin(guesser, card),
        }
        # A turn in progress has no ending move, and nor has one that the rules ended.
        has_ending_move = isinstance(steps[last].move, Stop | Bystander | Assassin)
        if self.change_name == "add_agent":
            place = last if turn.ending else last + 1  # The agent comes before the turn's ending.
            moves.insert(place, (Agent(guesser), steps[last].at))
        elif self.change_name == "remove_agent":
            del moves[self._agent_index(steps)]
        elif self.change_name in endings and has_ending_move:
            moves[last] = (endings[self.change_name], steps[last].at)
        else:
            raise IllegalMove(_("That turn's ending cannot be changed."))
        return moves

    def _step_indexes(self, steps: Sequence[Step[Game]]) -> list[int]:
        """Return the indexes of the steps in the Duet turn that this old fix changes."""
        return [
            index
            for index, step in enumerate(steps)
            if len(step.before.ended_turns) == self.turn and not step.before.sudden_death
        ]

    def _agent_index(self, steps: Sequence[Step[Game]]) -> int:
        """Return the index of the step that an old "remove_agent" fix takes out of its Duet turn.

        That is the turn's last agent on the fix's card. Raises IllegalMove if there is none.
        """
        for index in reversed(self._step_indexes(steps)):
            move = steps[index].move
            if isinstance(move, Agent) and move.card == self.card:
                return index
        raise IllegalMove(_("That turn found no such agent."))


OLD_EVENTS = (
    Event("fix_turn", FixTurn, {"turn": "number", "change": "text"}, since=2),
    Event("credit", Credit, {"word": "text", "card": "number"}, since=3),
    Event(
        "turned_board", TurnedWords, {"words": "text", "quarters": "number"}, since=3, is_list=True
    ),
    # Taps still make these three actions, but today they are stored in the record.
    Event("rename", Rename, {"old": "player", "new": "guesser"}, since=2),
    Event("note", Note, {"text": "text"}, since=3),
    Event("star", Star, {"number": "number", "text": "text"}, since=3),
)
