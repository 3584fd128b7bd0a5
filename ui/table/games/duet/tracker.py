"""What Duet's tracker needs beside its game."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine import duet
from engine.duet import clue_sheet, drafts, missions, narration
from engine.duet.clue_sheet import Entry
from engine.duet.game import AGENTS, Turn
from engine.duet.moves import LastingWords, StillOpen
from engine.play.journal import Journal, Step
from engine.players import names

from ...text_fitting import LONGEST_NAME
from . import afterwards, editor

STYLES = (
    "games/duet/tracker.css",
    "games/duet/clue_sheet.css",
    "games/duet/board.css",
    "games/duet/editor.css",
    "games/duet/look.css",
)
PANELS = {"board": editor.at_first}


class Row(NamedTuple):
    """A turn, as the clue sheet and the list of turns show it."""

    # Counted from 0.
    number: int
    turn: Turn
    entries: list[Entry]
    # Its agents' cards, None where one was counted without its card.
    found: list[int | None]


def choice(game: duet.Game) -> int | None:
    return game.giver


def values(journal: Journal, home: Path) -> dict[str, object]:
    game = journal.game
    assert isinstance(game, duet.Game)
    sheet = clue_sheet.entries(journal.steps)
    rows = _rows(game, journal.steps, sheet)
    return {
        "AGENTS": AGENTS,
        "told": narration,
        "drafts": drafts.drafts_of(journal.steps),
        "could_finish": drafts.could_finish,
        "spell_numbers": missions.spell_numbers,
        "side_labels": side_labels(game),
        "sheet": sheet,
        "rows": rows,
        "open_first": _open_first(journal.steps, rows) if game.sudden_death else rows,
        **afterwards.values(journal, home),
        "earlier_words": _earlier_words(journal),
    }


def _rows(game: duet.Game, steps: Sequence[Step], sheet: list[Entry]) -> list[Row]:
    found = clue_sheet.agents_by_turn(steps)
    return [
        Row(number, turn, [entry for entry in sheet if entry.turn == number], found.get(number, []))
        for number, turn in enumerate(game.turns_so_far)
    ]


def _open_first(steps: Sequence[Step], rows: list[Row]) -> list[Row]:
    """Put the turns with open clues first.

    Counts that were set since the last guess move no row, or it would slide from under the finger.
    """
    settled = list(steps)
    while settled and isinstance(settled[-1].move, StillOpen):
        settled.pop()
    open_turns = {entry.turn for entry in clue_sheet.entries(settled) if entry.open}
    return sorted(rows, key=lambda row: row.number not in open_turns)


def side_labels(game: duet.Game) -> list[str]:
    """A side whose names do not fit its button goes by the first of them."""
    short = names.shortened(game.players, LONGEST_NAME)
    whole = [names.listed(short[player] for player in side) for side in game.sides]
    return [
        label
        if len(label) <= LONGEST_NAME or len(side) == 1
        else f"{short[side[0]]} +{len(side) - 1}"
        for label, side in zip(whole, game.sides, strict=True)
    ]


def _earlier_words(journal: Journal) -> list[str] | None:
    """The way back from the latest words, which Undo passes over. Blank if they were the first."""
    if not isinstance(journal.lasting, LastingWords):
        return None
    entered = [entry.action for entry in journal.entries if isinstance(entry.action, duet.Words)]
    return list(entered[-2].words) if len(entered) > 1 else [""] * len(journal.lasting.words)
