"""Duet's tracker: what tracker.html needs besides the game itself."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine import duet
from engine.duet import clue_sheet, drafts, missions, narration
from engine.duet.clue_sheet import SheetClue
from engine.duet.game import AGENTS, Turn
from engine.duet.moves import LastingWords, StillOpen
from engine.play.journal import Journal
from engine.players import names
from engine.rules.moves import AnyStep
from engine.who_plays import duet_campaign

from ...game_screens import TemplateValues, Tracker
from ...text_fitting import LONGEST_NAME
from . import editor, taps


class TurnRow(NamedTuple):
    """A turn, as the clue sheet and the list of turns show it."""

    # Counted from 0.
    number: int
    turn: Turn
    # Its clues, each with how many of its agents are still open.
    entries: list[SheetClue]
    # The cards of the agents that it found. None stands for one that was counted without its card.
    found: list[int | None]


def _template_values(journal: Journal, home: Path) -> TemplateValues:
    """Return the turns and clues so far, where a win leads, and the rules that templates call."""
    game = journal.game
    assert isinstance(game, duet.Game)
    sheet = clue_sheet.list_clues(journal.steps)
    rows = _turn_rows(game, journal.steps, sheet)
    next_mission, cities_won = _campaign_after_win(journal, game, home)
    return {
        "AGENTS": AGENTS,
        "narration": narration,
        "drafts": drafts.split_into_drafts(journal.steps),
        "could_finish": drafts.sides_that_could_finish,
        "format_tokens": missions.format_turns_and_mistakes,
        "side_labels": side_labels(game),
        "sheet": sheet,
        "rows": rows,
        "rows_open_first": _open_clues_first(journal.steps, rows) if game.sudden_death else rows,
        "next_mission": next_mission,
        "cities_won": cities_won,
        "earlier_words": _words_before_last_edit(journal),
    }


def _turn_rows(game: duet.Game, steps: Sequence[AnyStep], sheet: list[SheetClue]) -> list[TurnRow]:
    """Return a row for each turn so far, with its clues from the sheet and the agents it found."""
    agents_by_turn = clue_sheet.agents_by_turn(steps)
    rows = []
    for number, turn in enumerate(game.turns_so_far):
        entries = [entry for entry in sheet if entry.turn == number]
        rows.append(TurnRow(number, turn, entries, agents_by_turn.get(number, [])))
    return rows


def _open_clues_first(steps: Sequence[AnyStep], rows: list[TurnRow]) -> list[TurnRow]:
    """Move the turns whose clues still have agents to find to the top, for sudden death.

    Counts that were set since the last guess move no row, or it would slide from under the finger.
    """
    steps_before_counts = list(steps)
    while steps_before_counts and isinstance(steps_before_counts[-1].move, StillOpen):
        steps_before_counts.pop()
    open_turns = {entry.turn for entry in clue_sheet.list_clues(steps_before_counts) if entry.open}
    return sorted(rows, key=lambda row: row.number not in open_turns)


def side_labels(game: duet.Game) -> list[str]:
    """Name each side by its players. If they would not fit a button, it is "Ann +2" instead."""
    short_names = names.short_labels(game.players, LONGEST_NAME)
    labels = []
    for side in game.sides:
        label = names.join_names(short_names[player] for player in side)
        if len(label) > LONGEST_NAME and len(side) > 1:
            label = f"{short_names[side[0]]} +{len(side) - 1}"
        labels.append(label)
    return labels


def _words_before_last_edit(journal: Journal) -> list[str] | None:
    """Return the board's words as they were before its last edit, for a button that restores them.

    Undo passes over an edit of the words, so it needs this way back. The words are blank if that
    edit added the board, and None if there is no edit to take back.
    """
    if not isinstance(journal.lasting, LastingWords):
        return None
    edits = [entry.action for entry in journal.entries if isinstance(entry.action, duet.Words)]
    if len(edits) > 1:
        return list(edits[-2].words)
    return [""] * len(journal.lasting.words)


def _campaign_after_win(
    journal: Journal, game: duet.Game, home: Path
) -> tuple[missions.Mission | None, str]:
    """Return the mission to offer after this game, and the campaign's progress, as "3 of 26".

    Both are empty unless the game was a win that counts for a city. A standard game counts for the
    first city, but offers a mission only as its players' first win, and if they are in no other
    campaign. Players who chose the standard game over their campaign want that game again.
    """
    is_won = bool(game.outcome and game.outcome.won)
    city = missions.city_counted_for(journal.mission, game.turns, game.mistakes, is_won)
    if not (is_won and city):
        return None, ""
    campaigns = duet_campaign.load_campaigns(home)
    recorded = duet_campaign.find_by_founders(journal.founders, campaigns)
    other_attempts = [attempt for attempt in recorded.attempts if attempt.game_id != journal.id]
    this_win = missions.Attempt(journal.id, city, True, None)
    with_this_win = replace(recorded, attempts=[*other_attempts, this_win])

    is_first_win = not any(attempt.won for attempt in other_attempts)
    if journal.mission:
        offers_mission = True
    else:
        offers_mission = is_first_win and (
            duet_campaign.suggest_for_players(game.players, campaigns) in (recorded, None)
        )
    next_mission = missions.MISSIONS.get(with_this_win.next_city) if offers_mission else None
    return next_mission, with_this_win.share_won


TRACKER: Tracker[duet.Game] = Tracker(
    parse_tap=taps.parse_tap,
    current_choice=lambda game: game.giver,
    template_values=_template_values,
    panels={"board": editor.draw_unedited},
    styles=(
        "games/duet/tracker.css",
        "games/duet/clue_sheet.css",
        "games/duet/board.css",
        "games/duet/editor.css",
        "games/duet/look.css",
    ),
    sideways_styles=("games/duet/sideways.css",),
)
