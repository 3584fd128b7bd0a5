"""The clues of a game, each with the agents that were found on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .game import Game
from .move_facts import as_played
from .moves import Agent, Clue, Credit


@dataclass(eq=False)
class Entry:
    giver: int
    clue: Clue
    # Counted from 0.
    turn: int
    # The agents' cards, None where one was counted without its card.
    found: list[int | None] = field(default_factory=list)
    # A clue with no number has none open, and nor has a side that is finished.
    open: int = 0
    is_present: bool = False
    # The cards of later agents that may have been meant for it, with None once at most.
    candidates: list[int | None] = field(default_factory=list)


@dataclass(eq=False)
class _Find:
    giver: int
    turn: int
    card: int | None
    entry: Entry | None
    is_credited: bool = False

    def may_go_to(self, entry: Entry) -> bool:
        return entry.giver == self.giver and entry.turn <= self.turn and entry is not self.entry


def entries(steps: Sequence[Any]) -> list[Entry]:
    """From a journal's steps. An agent is its own turn's clue's, until it is credited elsewhere."""
    sheet: list[Entry] = []
    finds: list[_Find] = []
    for step in steps:
        before: Game = step.before
        move, turn = as_played(before, step.move), len(before.log)
        if isinstance(move, Clue):
            sheet.append(Entry(before.side_of(move.giver), move, turn))
            for find in finds:  # A clue may be written down after its first guesses.
                if find.turn == turn and not find.entry:
                    find.entry = sheet[-1]
        elif isinstance(move, Agent):
            entry = sheet[-1] if sheet and sheet[-1].turn == turn else None
            finds.append(_Find(1 - before.side_of(move.guesser), turn, move.card, entry))
        elif isinstance(move, Credit):
            _credit(move, sheet, finds)
    for entry in sheet:
        game: Game = steps[-1].after
        entry.found = [find.card for find in finds if find.entry is entry]
        entry.is_present = entry is sheet[-1] and entry.turn == len(game.log)
        if game.finished != entry.giver and not (game.outcome and game.outcome.won):
            entry.open = _lacking(entry, finds)
        if entry.open:
            entry.candidates = _candidates(entry, finds)
    return sheet


def words_on(game: Game, cards: Sequence[int | None]) -> list[str]:
    """Those that are known."""
    words = game.board.words
    return [words[card] for card in cards if words and card is not None and words[card]]


def _lacking(entry: Entry, finds: list[_Find]) -> int:
    return max((entry.clue.number or 0) - sum(find.entry is entry for find in finds), 0)


def _free_for(entry: Entry, finds: list[_Find]) -> list[_Find]:
    return [find for find in finds if find.may_go_to(entry) and not find.is_credited]


def _candidates(entry: Entry, finds: list[_Find]) -> list[int | None]:
    """Only the likely ones: of the side's latest turn, or that their own clue does not need."""

    def is_spare(find: _Find) -> bool:
        own = find.entry
        return not own or sum(other.entry is own for other in finds) > (own.clue.number or 0)

    free = _free_for(entry, finds)
    likely = (find for find in free if find.turn == free[-1].turn or is_spare(find))
    return list(dict.fromkeys(find.card for find in likely))


def _credit(credit: Credit, sheet: list[Entry], finds: list[_Find]) -> None:
    """A credit lapses if a fix has taken its agent away."""
    for entry in sheet:
        if entry.clue.word == credit.word and _lacking(entry, finds):
            for find in reversed(_free_for(entry, finds)):
                if find.card == credit.card:
                    find.entry, find.is_credited = entry, True
                    return
