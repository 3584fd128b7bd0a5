"""Drawing the tracker: the values that screen.html and a game's tracker.html are rendered with."""

from dataclasses import replace
from pathlib import Path

from engine import evenings
from engine.evenings import Evening, milestones
from engine.exports import bgstats
from engine.play import narration, starred_clue
from engine.play.journal import Action, Journal, Undo
from engine.players import names
from engine.record.changes import NOTE
from engine.record.result_rows import LONGEST_NOTE
from engine.rules.results import COOPERATIVE
from engine.rules.states import GameState
from engine.storage import store
from engine.who_plays import players

from .. import live_game
from ..game_screens import TemplateValues
from ..games import screens_for_game
from ..protocol import Host
from ..templates import render

_MOST_REGULARS_OFFERED = 6


def draw(journal: Journal, host: Host, dialog: str, trouble: str) -> str:
    """Draw a game's tracker as HTML.

    `dialog` is the one that is open over it, such as "fix/3", or "". `trouble` says why the game
    could not be put in the history, or is "".
    """
    game = journal.game
    home = host.home
    screens = screens_for_game(game)
    evening = evenings.load_evening_with_game(home, journal.id) if game.over else None
    shown_evening = _evening_beside_result(journal, evening)
    dialog_name, _slash, dialog_number = dialog.partition("/")
    html = render(
        f"games/{screens.game_name}/tracker.html",
        journal=journal,
        game=game,
        has_computer=host.has_computer,
        is_on_the_network=host.is_on_the_network,
        has_clue_check=screens.clue_check is not None,
        has_lesson=screens.lesson is not None,
        trouble=trouble,
        is_corrected=not trouble and live_game.is_corrected(journal, evening),
        requested_dialog=dialog,
        dialog=dialog_name,
        number=int(dialog_number or 0),
        colour=live_game.player_colours(game, shown_evening, home),
        short=live_game.short_names(game, shown_evening),
        # The "choice" is the seat or side that gives the clue.
        choice=screens.tracker.current_choice(game),
        choice_after_undo=screens.tracker.current_choice(journal.game_after_undo),
        just_undone=_action_just_undone(journal),
        to_undo=narration.describe_undo(journal),
        to_redo=narration.describe_redo(journal),
        to_bgstats=bgstats.link(home, journal.id) if game.over else "",
        day=evening.day if evening else None,
        evening=shown_evening,
        headline=evenings.headline(shown_evening, so_far=True) if shown_evening else "",
        **(_players_dialog_values(game, home) if dialog_name == "players" else {}),
        **(_finished_game_values(journal, home) if game.over else {}),
        **screens.tracker.template_values(journal, home),
    )
    return html.strip()


def _evening_beside_result(journal: Journal, evening: Evening | None) -> Evening | None:
    """Return the evening whose standings the tracker shows beside a finished game's result.

    Returns None after the evening's first game. Beside a cooperative game the players' standings
    are left out, and only the teams' remain: who leads in the other games is beside the point.
    """
    if not evening or len(evening.games) < 2:
        return None
    for rows in evening.games:
        if rows[0]["game_id"] == journal.id and rows[0]["mode"] == COOPERATIVE:
            return replace(evening, standings=())
    return evening


def _action_just_undone(journal: Journal) -> Action | None:
    """Return the move or fix that the latest tap took back, or None if that tap was not an Undo.

    Duet's tracker selects that move's card again, ready for the right button to be tapped.
    """
    was_undo = journal.entries and isinstance(journal.entries[-1].action, Undo)
    if was_undo and journal.undone:
        action, _at = journal.undone[-1]
        return action
    return None


def _players_dialog_values(game: GameState, home: Path) -> TemplateValues:
    """Return the template's values for the tracker's Players dialog.

    "regulars" are the frequent players who could join. "has_known_players" says whether anyone in
    this game is in the history, in which case the dialog can offer "Rename in every game".
    """
    seated_keys = {names.key(name) for name in game.players}
    not_seated = [name for name in players.regulars(home) if names.key(name) not in seated_keys]
    known_players = players.list_players(home)
    return {
        "regulars": not_seated[:_MOST_REGULARS_OFFERED],
        "has_known_players": any(name in known_players for name in game.players),
    }


def _finished_game_values(journal: Journal, home: Path) -> TemplateValues:
    """Return the template's values for the remarks on a finished game.

    They are its milestone, such as a first win; its note, and the one before, which a button brings
    back; and its clues, of which the players may star the best.
    """
    record = store.read_or_empty(home)
    recorded_game = record.game_by_key(journal.id)
    note = recorded_game.value(NOTE)
    every_note = [fact.fields.value(NOTE) for fact in recorded_game.facts]
    earlier_notes = [other for other in every_note if other and other != note]
    return {
        "milestone": milestones.describe_milestone(record, journal.id),
        "note": note,
        "earlier_note": earlier_notes[-1] if earlier_notes else "",
        "longest_note": LONGEST_NOTE,
        "clues": starred_clue.given_clues(journal),
        "best_clue": starred_clue.best_clue(journal),
    }
