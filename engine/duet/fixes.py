"""What Duet's fixes share, and the two fixes that leave the course of every turn as it was.

`EditClue` corrects a clue, and `CoverCards` puts agents that were counted onto their cards.
turn_edits.py has the fix that changes what happened in a turn.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..errors import IllegalMove
from ..rules.moves import Fix, Step, TimedMove, timed_moves
from ..text.catalogue import _
from .game import Game, Turn
from .moves import CardsInText, Clue, Cover, SheetNote, StillOpen

_NEW_CLUE = r"(?P<index>[0-9]{1,2})\|(?P<word>[^|]*)\|(?P<number>[0-9]{0,9})"


def no_such_turn() -> IllegalMove:
    """Return the refusal for a fix of a turn that was never played."""
    return IllegalMove(_("There is no such turn."))


def no_such_change() -> IllegalMove:
    """Return the refusal for a fix that is malformed, or does not fit its turn."""
    return IllegalMove(_("That turn cannot be changed like that."))


def latest_state(steps: Sequence[Step[Game]]) -> Game:
    """Return the game that a fix is made in. Refuse if it has no moves, or is not a Duet."""
    if not steps or not isinstance(steps[-1].after, Game):
        raise no_such_turn()
    return steps[-1].after


@dataclass(frozen=True)
class TurnFix(Fix[Game]):
    """The base class of the fixes that are about one turn."""

    # Counted from 0. Sudden death comes after the last turn.
    turn: int

    def find_turn(self, game: Game) -> Turn:
        """Return the turn that this fix is about, or refuse if the game has no such turn."""
        if self.turn not in range(len(game.turns_so_far)):
            raise no_such_turn()
        return game.turns_so_far[self.turn]


@dataclass(frozen=True)
class EditClue(TurnFix):
    """Changes or removes one of a turn's clues, or adds a clue to a turn that has none."""

    # Which of the turn's clues, from 0, then its word and number: "0|railway|2".
    # With no word, the clue is removed.
    new_clue: str

    @property
    def word(self) -> str:
        """The clue's new word: the middle part of "0|railway|2". "" removes the clue."""
        return self.new_clue.split("|")[1]

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the game's moves with one clue changed, removed, or added to a turn with none.

        Later moves that refer to a clue by its place or its word are brought up to date.
        """
        game = latest_state(steps)
        turn = self.find_turn(game)
        place_in_turn, new_clue = self._parse(game, turn)
        clues_in_earlier_turns = sum(
            len(earlier.clues) for earlier in game.ended_turns[: self.turn]
        )
        place_in_game = clues_in_earlier_turns + place_in_turn
        if turn.clues:
            clue_steps = [index for index, step in enumerate(steps) if isinstance(step.move, Clue)]
            step_index = clue_steps[place_in_game]
            old_clue = turn.clues[place_in_turn]
            later_steps = steps[step_index + 1 :]
        else:
            step_index = self._first_step(steps)
            old_clue = None
            later_steps = steps[step_index:]
        moves = timed_moves(steps[:step_index])
        if new_clue:
            moves.append((new_clue, steps[step_index].at))
        moves.extend(_follow_clue_edit(later_steps, place_in_game, old_clue, new_clue))
        return moves

    def _parse(self, game: Game, turn: Turn) -> tuple[int, Clue | None]:
        """Parse this fix's "0|railway|2" into which of the turn's clues it edits, and the new clue.

        The new clue is None if the text has no word, which removes the clue.
        """
        parts = re.fullmatch(_NEW_CLUE, self.new_clue)
        if not parts:
            raise no_such_change()
        index = int(parts["index"])
        adds_first_clue = index == 0 and bool(parts["word"])
        if index >= len(turn.clues) and not adds_first_clue:
            raise no_such_change()
        if not parts["word"]:
            return index, None
        number = int(parts["number"]) if parts["number"] else None
        return index, Clue(game.sides[turn.giver][0], parts["word"], number)

    def _first_step(self, steps: Sequence[Step[Game]]) -> int:
        """Return the index of the step that began the turn whose clue this fix edits.

        If that turn had no clue, the new one is inserted there.
        """
        return next(n for n, step in enumerate(steps) if len(step.after.turns_so_far) > self.turn)


def _follow_clue_edit(
    later_steps: Iterable[Step[Game]], place: int, old: Clue | None, new: Clue | None
) -> Iterator[TimedMove]:
    """Yield the moves after an edited clue, with their references to clues brought up to date.

    `old` is None if the clue was added, and `new` if it was removed. A `StillOpen`, which corrects
    how many agents a clue has left to find, names its clue by its place in the game. So adding or
    removing the clue at `place` renumbers the later ones, and a removed clue takes its corrections
    with it.
    """
    clues_added = bool(new) - bool(old)  # 1, 0 or -1
    for step in later_steps:
        move = step.move
        if isinstance(move, StillOpen) and int(move.clue) >= place:
            if int(move.clue) == place and not new:
                continue
            move = replace(move, clue=str(int(move.clue) + clues_added))
        elif isinstance(move, SheetNote) and old and new:
            move = move.with_clue_reworded(old.word, new.word)
        yield move, step.at


@dataclass(frozen=True)
class CoverCards(Fix[Game], CardsInText):
    """Several `Cover` moves at once, so that one Undo takes them all back."""

    # The cards' numbers, joined by spaces.
    cards: str

    def with_cards_moved(self, places: Sequence[int]) -> Self:
        """Return the fix for a board that was rearranged, so that `card` is now `places[card]`."""
        moved_cards = [places[int(card)] for card in self.cards.split()]
        return replace(self, cards=" ".join(map(str, moved_cards)))

    def rewrite(self, steps: Sequence[Step[Game]]) -> list[TimedMove]:
        """Return the game's moves, followed by a `Cover` for each of this fix's cards.

        When the board is entered in mid-game, the agents that were found by then are counted, but
        not yet tied to cards. Each `Cover` ties one to its card. As one fix, they are all taken
        back by one Undo.
        """
        if not steps:
            raise IllegalMove(_("Every agent found so far is already on the board."))
        covers = [(Cover(int(card)), steps[-1].at) for card in self.cards.split()]
        return [*timed_moves(steps), *covers]
