"""Recent changes: what was added, corrected, deleted, renamed or imported, each with Undo."""

from datetime import date
from functools import partial
from pathlib import Path

from engine.editing import change_list, edits
from engine.editing.change_list import GameChange
from engine.record import game_wording
from engine.record.changes import COPY_TAKEN, Change
from engine.sheets.dates import evening_date
from engine.storage import merge_list
from engine.who_plays import players

from ..history.scorecard import render_scorecard
from ..protocol import Answer, Host, Request, not_understood
from ..templates import render

_CHANGES_AT_FIRST = 15
_GAMES_SHOWN_PER_CHANGE = 3


def answer(request: Request, host: Host) -> Answer:
    """Draw Recent changes, the newest first. A tap on Undo or Redo there is carried out first."""
    home = host.home
    tap = request.tap
    if tap:
        if tap.get("do") != "take_back" or not isinstance(tap.get("change"), str):
            raise not_understood()
        edits.undo(home, tap["change"])

    # An undo and a redo are changes too, but they show on the line of the change that they affect.
    listed = [item for item in change_list.list_changes(home) if not item.change.undoes]
    limit = request.query_number("most", _CHANGES_AT_FIRST)
    html = render(
        "editing/changes.html",
        changes=listed[:limit],
        next_limit=2 * limit if len(listed) > limit else 0,
        most_games=_GAMES_SHOWN_PER_CHANGE,
        scorecards=partial(_scorecards_before_and_after, home),
        describe_hidden_differences=_describe_hidden_differences,
        format_time=game_wording.describe_time,
        is_irreversible_merge=partial(_is_irreversible_merge, home),
    )
    return request.answer_with_html(html)


def _is_irreversible_merge(home: Path, change: Change) -> bool:
    """Whether a change merged another copy in, and the home has changed since.

    Such a merge can no longer be undone, so Recent changes shows no Undo for it.
    """
    return change.action == COPY_TAKEN and not merge_list.can_undo(home, change)


def _describe_hidden_differences(game: GameChange) -> list[str]:
    """Return a sentence for each thing that a change did to a game, but that no scorecard shows.

    Recent changes prints them above the game's scorecards from before and after the change.
    """
    return list(game.differences_not_on_cards)


def _scorecards_before_and_after(home: Path, game: GameChange) -> list[tuple[date, str]]:
    """Return a game's date and scorecard before a change, and after it.

    There is only one if the game was added or deleted, or if the two would look alike.
    """
    versions = [rows for rows in (game.before.rows, game.after.rows) if rows]
    player_names = [row["player"] for rows in versions for row in rows]
    colours = players.assign_colours(home, player_names)
    cards = [
        (evening_date(rows[0]["played_at"]), render_scorecard(rows, colours)) for rows in versions
    ]
    return list(dict.fromkeys(cards))
