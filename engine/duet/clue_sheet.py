"""The clues of a game: the agents found while each was live, and how many it still has open.

Only the guessers know which clue an agent was meant for. So our guess at that changes an open
count, which the pair can correct, and never where a word is listed.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .game import Game
from .move_facts import as_played
from .moves import Agent, Clue, Credit, StillOpen


@dataclass(eq=False)
class Entry:
    giver: int
    clue: Clue
    # Counted from 0.
    turn: int
    # Among the game's clues, from 0.
    place: int
    # None are open for a side that is finished.
    open: int
    # The agents found in its turn, up to the next clue. None where one has no card.
    found: list[int | None] = field(default_factory=list)


@dataclass(eq=False)
class _Find:
    giver: int
    turn: int
    card: int | None
    # The clue that it counts for, unless that one has none open.
    entry: Entry | None = None
    is_credited: bool = False

    def list_under(self, entry: Entry) -> None:
        self.entry = entry
        entry.found.append(self.card)

    def may_go_to(self, entry: Entry) -> bool:
        return entry.giver == self.giver and entry.turn <= self.turn and entry is not self.entry


def entries(steps: Sequence[Any]) -> list[Entry]:
    """The clues in a journal's steps, in the order given."""
    sheet: list[Entry] = []
    finds: list[_Find] = []
    count_changes: list[_Find | StillOpen] = []
    for step in steps:
        before: Game = step.before
        move, turn = as_played(before, step.move), len(before.log)
        if isinstance(move, Clue):
            sheet.append(
                Entry(before.side_of(move.giver), move, turn, len(sheet), move.number or 0)
            )
            for find in finds:  # A clue may be written down after its first guesses.
                if find.turn == turn and not find.entry:
                    find.list_under(sheet[-1])
        elif isinstance(move, Agent):
            find = _Find(1 - before.side_of(move.guesser), turn, move.card)
            if sheet and sheet[-1].turn == turn:
                find.list_under(sheet[-1])
            finds.append(find)
            count_changes.append(find)
        elif isinstance(move, Credit):
            _credit(move, sheet, finds)
        elif isinstance(move, StillOpen):
            count_changes.append(move)
    if sheet:
        _count_open(sheet, count_changes, steps[-1].after)
    return sheet


def agents_by_turn(steps: Sequence[Any]) -> dict[int, list[int | None]]:
    """The cards of the agents that each turn found. Sudden death comes after the last turn."""
    found: dict[int, list[int | None]] = defaultdict(list)
    for step in steps:
        move = as_played(step.before, step.move)
        if isinstance(move, Agent):
            found[len(step.before.log)].append(move.card)
    return dict(found)


def words_on(game: Game, cards: Sequence[int | None]) -> list[str]:
    """The words on those of the cards that have one."""
    words = game.board.words
    return [words[card] for card in cards if words and card is not None and words[card]]


def _count_open(sheet: list[Entry], changes: list[_Find | StillOpen], game: Game) -> None:
    for change in changes:
        if isinstance(change, StillOpen):
            sheet[int(change.clue)].open = change.count
        elif not change.is_credited and (entry := _meant(change, sheet, game)):
            entry.open = max(entry.open - 1, 0)
    for entry in sheet:
        if game.finished == entry.giver or (game.outcome and game.outcome.won):
            entry.open = 0


def _meant(find: _Find, sheet: list[Entry], game: Game) -> Entry | None:
    """The clue that an agent counts for. Ruling: its turn's, then its side's oldest open one.

    No agent is beyond a number that was not typed. Sudden death has no clue of its own.
    """
    own, is_late = find.entry, find.turn == len(game.turns_so_far)
    is_spare = own.clue.number is not None and not own.open if own else is_late
    if not is_spare:
        return own
    earlier = sheet[: own.place] if own else sheet
    return next((entry for entry in earlier if entry.open and find.may_go_to(entry)), own)


def _credit(credit: Credit, sheet: list[Entry], finds: list[_Find]) -> None:
    """Count an agent for the clue that the pair named. It lapses if a fix took the agent away."""
    for entry in sheet:
        lacking = (entry.clue.number or 0) - sum(find.entry is entry for find in finds)
        if entry.clue.word == credit.word and lacking > 0:
            for find in reversed(finds):
                if find.card == credit.card and find.may_go_to(entry) and not find.is_credited:
                    find.entry, find.is_credited = entry, True
                    entry.open -= 1
                    return
