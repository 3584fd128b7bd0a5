"""What Duet's tracker needs beside its game."""

from pathlib import Path

from engine import duet
from engine.duet import clue_sheet, drafts, missions, narration
from engine.duet.clue_sheet import Entry
from engine.duet.game import AGENTS, Turn
from engine.duet.moves import LastingWords
from engine.play.journal import Journal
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


def choice(game: duet.Game) -> int | None:
    return game.giver


def values(journal: Journal, home: Path, watch: bool) -> dict[str, object]:
    game = journal.game
    assert isinstance(game, duet.Game)
    sheet = clue_sheet.entries(journal.steps)
    turns = enumerate(game.turns_so_far)
    rows = [(n, turn, [entry for entry in sheet if entry.turn == n]) for n, turn in turns]
    return {
        "AGENTS": AGENTS,
        "told": narration,
        "drafts": drafts.drafts_of(journal.steps),
        "could_finish": drafts.could_finish,
        "spell_numbers": missions.spell_numbers,
        "side_labels": _side_labels(game),
        "sheet": sheet,
        "rows": rows,
        "open_first": sorted(rows, key=_is_closed) if game.sudden_death else rows,
        **afterwards.values(journal, home, watch),
        "earlier_words": _earlier_words(journal),
    }


def _is_closed(row: tuple[int, Turn, list[Entry]]) -> bool:
    return not any(entry.open for entry in row[2])


def _side_labels(game: duet.Game) -> list[str]:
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
