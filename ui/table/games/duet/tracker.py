"""Duet's tracker: what tracker.html needs besides the game itself."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine import duet
from engine.duet import clue_sheet, editable_turns, missions, narration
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
    # Its clues, each with how many of its agents are still to be found.
    entries: list[SheetClue]
    # The cards of the agents that it found. None stands for one that was counted without its card.
    found: list[int | None]


def _template_values(journal: Journal, home: Path) -> TemplateValues:
    """Return the variables that Duet's tracker.html needs, besides those that every game gets."""
    game = journal.game
    assert isinstance(game, duet.Game)
    clues = clue_sheet.list_clues(journal.steps)
    rows = _turn_rows(game, journal.steps, clues)
    # Sudden death allows no new clue, so the players go back to those that they have not solved.
    rows_unsolved_first = _unsolved_clues_first(journal.steps, rows) if game.sudden_death else rows
    next_mission, cities_won = _campaign_after_win(journal, game, home)
    return {
        # For the title, the meters and the buttons.
        "AGENTS": AGENTS,
        "narration": narration,
        "format_tokens": missions.format_turns_and_mistakes,
        "side_labels": side_labels(game),
        # For the list of clues and the list of turns.
        "sheet": clues,
        "rows": rows,
        "rows_unsolved_first": rows_unsolved_first,
        # For the dialog that fixes an earlier turn.
        "editable_turns": editable_turns.split_into_turns(journal.steps),
        "sides_that_could_finish": editable_turns.sides_that_could_finish,
        # For the menu's button that takes back an edit of the board.
        "board_before_last_edit": _words_before_last_edit(journal),
        # For the campaign's buttons after a win.
        "next_mission": next_mission,
        "cities_won": cities_won,
    }


def _turn_rows(game: duet.Game, steps: Sequence[AnyStep], clues: list[SheetClue]) -> list[TurnRow]:
    """Return the rows of the tracker's list of turns: each turn with its clues and found agents."""
    agents_by_turn = clue_sheet.agents_by_turn(steps)
    rows = []
    for number, turn in enumerate(game.turns_so_far):
        entries = [entry for entry in clues if entry.turn == number]
        rows.append(TurnRow(number, turn, entries, agents_by_turn.get(number, [])))
    return rows


def _unsolved_clues_first(steps: Sequence[AnyStep], rows: list[TurnRow]) -> list[TurnRow]:
    """Move the turns whose clues still have agents to find to the top, for sudden death.

    Players can correct that number for a clue, with a `StillOpen` move. Corrections since the last
    other move are ignored here, or the row would slide from under the finger that makes them.
    """
    earlier_steps = list(steps)
    while earlier_steps and isinstance(earlier_steps[-1].move, StillOpen):
        earlier_steps.pop()
    unsolved_turns = {
        clue.turn for clue in clue_sheet.list_clues(earlier_steps) if clue.agents_left
    }
    return sorted(rows, key=lambda row: row.number not in unsolved_turns)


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

    Undo takes back moves of play, but never an edit of the words, so the menu has this button. The
    words are blank if that edit first entered them, and None if there is no edit to take back.
    """
    # `journal.lasting` holds the moves that Undo skips, which in Duet are the edits of the words.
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

    Both are empty unless the game was a win that counts for a city. A won mission leads to the
    next. The standard game, played without choosing a mission, counts for the first city too. But
    it leads on only if it is the team's first win and they have no other campaign. Otherwise they
    chose it over their campaign, and probably want the same game again.
    """
    is_won = bool(game.outcome and game.outcome.won)
    city = missions.city_counted_for(journal.mission, game.turns, game.mistakes, is_won)
    if not (is_won and city):
        return None, ""
    campaigns = duet_campaign.load_campaigns(home)
    recorded = duet_campaign.find_by_founders(journal.founders, campaigns)
    # The history may or may not have this game yet, so it is left out and then added once.
    other_attempts = [attempt for attempt in recorded.attempts if attempt.game_id != journal.id]
    this_win = missions.Attempt(journal.id, city, won=True, score=None)
    with_this_win = replace(recorded, attempts=[*other_attempts, this_win])

    is_first_win = not any(attempt.won for attempt in other_attempts)
    if journal.mission:
        offers_mission = True
    elif is_first_win:
        usual_campaign = duet_campaign.suggest_for_players(game.players, campaigns)
        offers_mission = usual_campaign is None or usual_campaign == recorded
    else:
        offers_mission = False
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
