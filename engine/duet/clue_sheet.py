"""The clues of a game, each with the agents that were found on it."""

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
    # The agents' cards, None where one was counted without its card.
    found: list[int | None] = field(default_factory=list)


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
    """From a journal's steps."""
    sheet: list[Entry] = []
    finds: list[_Find] = []
    told: list[_Find | StillOpen] = []
    for step in steps:
        before: Game = step.before
        move, turn = as_played(before, step.move), len(before.log)
        if isinstance(move, Clue):
            sheet.append(
                Entry(before.side_of(move.giver), move, turn, len(sheet), move.number or 0)
            )
            for find in finds:  # A clue may be written down after its first guesses.
                if find.turn == turn and not find.entry:
                    find.entry = sheet[-1]
        elif isinstance(move, Agent):
            entry = sheet[-1] if sheet and sheet[-1].turn == turn else None
            finds.append(_Find(1 - before.side_of(move.guesser), turn, move.card, entry))
            told.append(finds[-1])
        elif isinstance(move, Credit):
            _credit(move, sheet, finds)
        elif isinstance(move, StillOpen):
            told.append(move)
    if not sheet:
        return []
    game: Game = steps[-1].after
    for said in told:
        if isinstance(said, StillOpen):
            sheet[int(said.clue)].open = said.count
        elif entry := _meant(said, sheet, game):
            entry.found.append(said.card)
            entry.open = max(entry.open - (not said.is_credited), 0)
    for entry in sheet:
        if game.finished == entry.giver or (game.outcome and game.outcome.won):
            entry.open = 0
    return sheet


def words_on(game: Game, cards: Sequence[int | None]) -> list[str]:
    """Those that are known."""
    words = game.board.words
    return [words[card] for card in cards if words and card is not None and words[card]]


def _meant(find: _Find, sheet: list[Entry], game: Game) -> Entry | None:
    """Ruling: its own turn's clue, then its side's oldest open one.

    No agent is beyond a number that was not typed. Sudden death has no clue of its own.
    """
    own, is_late = find.entry, find.turn == len(game.turns_so_far)
    is_spare = own.clue.number is not None and not own.open if own else is_late
    if find.is_credited or not is_spare:
        return own
    earlier = sheet[: own.place] if own else sheet
    return next((entry for entry in earlier if entry.open and find.may_go_to(entry)), own)


def _credit(credit: Credit, sheet: list[Entry], finds: list[_Find]) -> None:
    """It comes before any guess of ours, and lapses if a fix has taken its agent away."""
    for entry in sheet:
        lacking = (entry.clue.number or 0) - sum(find.entry is entry for find in finds)
        if entry.clue.word == credit.word and lacking > 0:
            for find in reversed(finds):
                if find.card == credit.card and find.may_go_to(entry) and not find.is_credited:
                    find.entry, find.is_credited = entry, True
                    entry.open -= 1
                    return
