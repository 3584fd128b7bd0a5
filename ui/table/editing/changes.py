"""Recent changes, each with its way back."""

from datetime import date
from functools import partial
from pathlib import Path

from engine.editing import change_list, edits
from engine.editing.game_change import GameChange
from engine.record import game_wording
from engine.record.changes import COPY_TAKEN
from engine.sheets.dates import day_of
from engine.storage import merge_list
from engine.who_plays import players

from ..asking import Answer, Host, Request, not_understood
from ..history.scorecard import render_scorecard
from ..templates import render

_CHANGES_A_PAGE = 15
_GAMES_A_CHANGE = 3


def answer(request: Request, host: Host) -> Answer:
    home = host.home
    if request.tap:
        if request.tap.get("do") != "take_back" or not isinstance(request.tap.get("change"), str):
            raise not_understood()
        edits.undo(home, request.tap["change"])

    # An undo and a redo are changes too. They show on the line of the one that they began with.
    listed = [one for one in change_list.newest_first(home) if not one.change.undoes]
    most = request.number("most", _CHANGES_A_PAGE)
    html = render(
        "editing/changes.html",
        changes=listed[:most],
        more=2 * most if len(listed) > most else 0,
        most_games=_GAMES_A_CHANGE,
        cards=partial(_cards, home),
        when=game_wording.when,
        is_final=lambda one: one.action == COPY_TAKEN and not merge_list.can_take_back(home, one),
    )
    return request.shown(html)


def _cards(home: Path, game: GameChange) -> list[tuple[date, str]]:
    """The date and scorecard of a game before and after. Two that look alike are shown once."""
    states = [rows for rows in (game.before.rows, game.after.rows) if rows]
    colours = players.colours_of(home, (row["player"] for rows in states for row in rows))
    cards = [(day_of(rows[0]["played_at"]), render_scorecard(rows, colours)) for rows in states]
    return list(dict.fromkeys(cards))
