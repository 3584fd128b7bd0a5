"""The clue sheet: each clue, the agents found after it, and how many it has left to find.

Ann gives "railway 3", and Bo finds one agent, so 2 are left, which the screens call "2 open".
Later she gives "cold 1", and Bo finds two. Both are listed under "cold". The second is one more
than "cold" asked for, so it is taken to be for "railway", which then has 1 left.

Only the guessers know which clue an agent was meant for. So our guess at that changes a clue's
count, which the players can correct, and never where a word is listed.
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
    # How many agents are still to be found for it. A side that is finished has none.
    agents_left: int
    # The cards of the agents found in its turn, up to the next clue. None where one has no card.
    found: list[int | None] = field(default_factory=list)


@dataclass(eq=False)
class FoundAgent:
    """An agent, while the sheet works out which clue it counts for."""

    # The side on whose half of the key it was found.
    giver: int
    turn: int
    card: int | None
    # The clue that it counts for, unless that one has no agents left to find.
    sheet_clue: SheetClue | None = None
    # Whether a `SheetNote` has already taken it off a clue's count of agents left.
    is_counted: bool = False

    def list_under(self, sheet_clue: SheetClue) -> None:
        """Show this agent's card under a clue, as one of those found in that clue's turn."""
        self.sheet_clue = sheet_clue
        sheet_clue.found.append(self.card)

    def may_count_for(self, other: SheetClue) -> bool:
        """Whether the guessers could have meant this agent for another clue than its turn's.

        Guessers may go back to an earlier clue that they left unfinished, and the agent then comes
        off that clue's count. The clue must be from the same side, and given no later than the
        agent's turn.
        """
        return (
            other.giver == self.giver and other.turn <= self.turn and other is not self.sheet_clue
        )


def list_clues(steps: Sequence[Step[Game]]) -> list[SheetClue]:
    """Return each clue of a game, with the agents found for it and how many are left to find.

    This is the clue sheet. The first pass lists each agent under the clue of its turn. The counts
    are worked out afterwards, since a clue may be written down after its first guesses.
    """
    sheet: list[SheetClue] = []
    agents: list[FoundAgent] = []
    # Whatever changes a clue's count: agents, and the players' corrections, in order of play.
    count_changes: list[FoundAgent | StillOpen] = []
    for step in steps:
        move = as_played(step.before, step.move)
        turn = len(step.before.ended_turns)
        if isinstance(move, Clue):
            giver = step.before.side_of(move.giver)
            sheet_clue = SheetClue(
                giver, move, turn, place=len(sheet), agents_left=move.number or 0
            )
            sheet.append(sheet_clue)
            for agent in agents:
                if agent.turn == turn and not agent.sheet_clue:
                    agent.list_under(sheet_clue)
        elif isinstance(move, Agent):
            giver = 1 - step.before.side_of(move.guesser)
            agent = FoundAgent(giver, turn, move.card)
            if sheet and sheet[-1].turn == turn:
                agent.list_under(sheet[-1])
            agents.append(agent)
            count_changes.append(agent)
        elif isinstance(move, StillOpen):
            count_changes.append(move)
        elif isinstance(move, SheetNote):
            move.mark_sheet(sheet, agents)
    if sheet:
        _count_agents_left(sheet, count_changes, steps[-1].after)
    return sheet


def _count_agents_left(
    sheet: list[SheetClue], count_changes: list[FoundAgent | StillOpen], game: Game
) -> None:
    """Work out how many agents each clue has left to find, starting from the clue's number.

    In the order of play, each found agent takes one off the clue that it was meant for, and each
    correction by the players sets a clue's count. A side whose agents are all found has none left.
    """
    for change in count_changes:
        if isinstance(change, StillOpen):
            corrected = sheet[int(change.clue)]
            corrected.agents_left = change.count
        elif not change.is_counted:  # A note in an old journal may have counted it already.
            meant = _clue_meant(change, sheet, game)
            if meant:
                meant.agents_left = max(meant.agents_left - 1, 0)
    is_won = game.outcome is not None and game.outcome.won
    for sheet_clue in sheet:
        if is_won or game.finished_side == sheet_clue.giver:
            sheet_clue.agents_left = 0


def _clue_meant(agent: FoundAgent, sheet: list[SheetClue], game: Game) -> SheetClue | None:
    """Return the clue that the guessers most likely meant an agent for, if any.

    Ruling: that is the clue of its turn. But the third agent on "cold 2", or one found in sudden
    death, counts for that side's oldest clue that still has agents to find. A clue with no number
    takes all of its turn's agents.
    """
    own_clue = agent.sheet_clue
    if own_clue:
        is_extra = own_clue.clue.number is not None and not own_clue.agents_left
        earlier_clues = sheet[: own_clue.place]
    else:
        is_extra = agent.turn == len(game.turns_so_far)  # It was found in sudden death.
        earlier_clues = sheet
    if is_extra:
        for earlier in earlier_clues:
            if earlier.agents_left and agent.may_count_for(earlier):
                return earlier
    return own_clue


def agents_by_turn(steps: Sequence[Step[Game]]) -> dict[int, list[int | None]]:
    """Return the cards of the agents that each turn found, by the turn's index.

    The tracker and the game's story show them beside each turn. Sudden death has the index after
    the last turn. A card is None where nobody said which it was.
    """
    found: dict[int, list[int | None]] = defaultdict(list)
    for step in steps:
        move = as_played(step.before, step.move)
        if isinstance(move, Agent):
            found[len(step.before.ended_turns)].append(move.card)
    return dict(found)


def words_on(game: Game, cards: Sequence[int | None]) -> list[str]:
    """Return the words on these cards, leaving out any card or word that is unknown."""
    words = (game.board.word(card) for card in cards if card is not None)
    return [word for word in words if word]
