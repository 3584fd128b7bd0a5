"""What Duet's tracker needs beside its game."""

from contextlib import suppress
from pathlib import Path

from engine import duet
from engine.duet import clue_sheet, drafts, missions, narration
from engine.duet.game import AGENTS
from engine.duet.moves import LastingWords
from engine.errors import REFUSALS
from engine.play.journal import Journal
from engine.players import names
from engine.storage import campaign

from ...text_fitting import LONGEST_NAME
from . import editor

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
    opened, onward, cities_won = [], None, 0
    with suppress(*REFUSALS):  # The game goes on without them.
        if journal.mission in missions.MISSIONS and game.outcome and game.outcome.won and not watch:
            others = [a for a in campaign.attempts(home, game.players) if a.game_id != journal.id]
            opened = missions.opened_by(journal.mission, others)
            attempts = [*others, missions.Attempt(journal.id, journal.mission, True, None)]
            onward = None if opened else missions.likeliest_next(attempts)
            cities_won = len({attempt.city for attempt in attempts if attempt.won})
    return {
        "AGENTS": AGENTS,
        "told": narration,
        "drafts": drafts.drafts_of(journal.steps),
        "could_finish": drafts.could_finish,
        "spell_numbers": missions.spell_numbers,
        "side_labels": _side_labels(game),
        "sheet": clue_sheet.entries(journal.steps),
        # A win that opens nothing new still offers a way on.
        "offered": [onward] if onward else opened,
        "newly_opened": bool(opened),
        "cities_won": missions.spell_won(cities_won) if cities_won else "",
        "earlier_words": _earlier_words(journal),
    }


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
