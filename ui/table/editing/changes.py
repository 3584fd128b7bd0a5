"""Recent changes, each with its way back."""

from engine.editing import change_list, edits
from engine.record.changes import COPY_TAKEN
from engine.record.columns import HistoryRow
from engine.storage import merge_list
from engine.who_plays import players

from ..asking import Answer, Host, Request, not_understood
from ..evening.drawing import scorecard
from ..templates import render

_CHANGES_A_PAGE = 15


def answer(request: Request, host: Host) -> Answer:
    home = host.home
    if request.tap:
        if request.tap.get("do") != "take_back" or not isinstance(request.tap.get("change"), str):
            raise not_understood()
        edits.undo(home, request.tap["change"])

    def card(rows: list[HistoryRow]) -> str:
        return scorecard(rows, players.colours_of(home, (row["player"] for row in rows)))

    # An undo and a redo are changes too. They show on the line of the one that they began with.
    listed = [one for one in change_list.newest_first(home) if not one.change.undoes]
    most = request.number("most", _CHANGES_A_PAGE)
    html = render(
        "editing/changes.html",
        changes=listed[:most],
        more=2 * most if len(listed) > most else 0,
        card=card,
        is_final=lambda one: one.action == COPY_TAKEN and not merge_list.can_take_back(home, one),
    )
    return request.shown(html)
