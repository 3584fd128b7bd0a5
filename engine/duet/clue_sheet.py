"""The clue sheet: each clue, the agents found while it was live, and how many it still has open.

Ann gives "railway 3", and Bo finds one agent, so 2 are open. Later she gives "cold 1", and Bo
finds two. Both are listed under "cold". The second is one more than "cold" asked for, so it is
taken to be for "railway", which then has 1 open.

Only the guessers know which clue an agent was meant for. So our guess at that changes an open
count, which the pair can correct, and never where a word is listed.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..rules.moves import Step
from .game import Game
from .move_facts import as_played
from .moves import Agent, Clue, SheetNote, StillOpen


@dataclass(eq=False)
class SheetClue:
    """One clue's line on the sheet."""

    giver: int
    clue: Clue
    # Counted from 0.
    turn: int
    # Among the game's clues, from 0.
    place: int
    # How many agents are still to be found for it. A side that is finished has none open.
    open: int
    # The cards of the agents found in its turn, up to the next clue. None where one has no card.
    found: list[int | None] = field(default_factory=list)


@dataclass(eq=False)
class FoundAgent:
    """An agent, while the sheet works out which clue it counts for."""

    # The side on whose half of the key it was found.
    giver: int
    turn: int
    card: int | None
    # The clue that it counts for, unless that one has none open.
    entry: SheetClue | None = None
    # Whether a `SheetNote` has already taken it off a clue's open count.
    is_counted: bool = False

    def list_under(self, entry: SheetClue) -> None:
        """Show this agent's card on that clue's line."""
        self.entry = entry
        entry.found.append(self.card)

    def may_count_for(self, entry: SheetClue) -> bool:
        """Whether this agent could be meant for another clue: one that its giver had given."""
        return entry.giver == self.giver and entry.turn <= self.turn and entry is not self.entry


def list_clues(steps: Sequence[Step[Game]]) -> list[SheetClue]:
    """Return a game's clue sheet: a line for each clue, in the order given."""
    sheet: list[SheetClue] = []
    agents: list[FoundAgent] = []
    # Whatever changes an open count, in the order of play.
    count_changes: list[FoundAgent | StillOpen] = []
    for step in steps:
        move = as_played(step.before, step.move)
        turn = len(step.before.log)
        if isinstance(move, Clue):
            giver = step.before.side_of(move.giver)
            sheet.append(SheetClue(giver, move, turn, place=len(sheet), open=move.number or 0))
            for agent in agents:  # A clue may be written down after its first guesses.
                if agent.turn == turn and not agent.entry:
                    agent.list_under(sheet[-1])
        elif isinstance(move, Agent):
            agent = FoundAgent(1 - step.before.side_of(move.guesser), turn, move.card)
            if sheet and sheet[-1].turn == turn:
                agent.list_under(sheet[-1])
            agents.append(agent)
            count_changes.append(agent)
        elif isinstance(move, StillOpen):
            count_changes.append(move)
        elif isinstance(move, SheetNote):
            move.mark_sheet(sheet, agents)
    if sheet:
        _update_open_counts(sheet, count_changes, steps[-1].after)
    return sheet


def _update_open_counts(
    sheet: list[SheetClue], changes: list[FoundAgent | StillOpen], game: Game
) -> None:
    """Take each agent off a clue's open count, and apply the pair's corrections, in order."""
    for change in changes:
        if isinstance(change, StillOpen):
            sheet[int(change.clue)].open = change.count
        elif not change.is_counted:
            meant = _clue_meant(change, sheet, game)
            if meant:
                meant.open = max(meant.open - 1, 0)
    is_won = game.outcome is not None and game.outcome.won
    for entry in sheet:
        if is_won or game.finished == entry.giver:
            entry.open = 0


def _clue_meant(agent: FoundAgent, sheet: list[SheetClue], game: Game) -> SheetClue | None:
    """Return the clue that an agent counts for, if any.

    Ruling: that is its turn's clue. An agent beyond that clue's number, or one found in sudden
    death, counts for its giver's oldest clue that is still open. A clue with no number is never
    exceeded.
    """
    turns_clue = agent.entry
    if turns_clue:
        is_extra = turns_clue.clue.number is not None and not turns_clue.open
        earlier_clues = sheet[: turns_clue.place]
    else:
        is_extra = agent.turn == len(game.turns_so_far)  # It was found in sudden death.
        earlier_clues = sheet
    if is_extra:
        for entry in earlier_clues:
            if entry.open and agent.may_count_for(entry):
                return entry
    return turns_clue


def agents_by_turn(steps: Sequence[Step[Game]]) -> dict[int, list[int | None]]:
    """Return the cards of the agents that each turn found. Sudden death follows the last turn."""
    found: dict[int, list[int | None]] = defaultdict(list)
    for step in steps:
        move = as_played(step.before, step.move)
        if isinstance(move, Agent):
            found[len(step.before.log)].append(move.card)
    return dict(found)


def words_on(game: Game, cards: Sequence[int | None]) -> list[str]:
    """Return the words on these cards, leaving out any card or word that is unknown."""
    words = (game.board.word(card) for card in cards if card is not None)
    return [word for word in words if word]
