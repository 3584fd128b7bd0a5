"""The latest games, to choose one to correct. History's search reaches the older ones."""

from dataclasses import replace

from engine.sheets.dates import day_of

from ..asking import Answer, Host, Request, address
from ..history import search
from ..history.scorecard import render_scorecard
from ..history.view import View
from ..templates import render

_GAMES_A_PAGE = 12


def answer(request: Request, host: Host) -> Answer:
    if wanted := request.query.get("find"):  # An address from when Edit had a search of its own.
        return search.answer(replace(request, address=address("history", search=wanted)), host)
    view = View(request, host)
    most = request.number("most", _GAMES_A_PAGE)
    newest_first = view.games()[::-1]
    colours = view.colours(view.players)
    html = render(
        "editing/choosing.html",
        view=view,
        games=[
            (game_id, day_of(rows[0]["played_at"]), render_scorecard(rows, colours))
            for game_id, rows in view.record.rows(newest_first[:most]).items()
        ],
        more=2 * most if len(newest_first) > most else 0,
    )
    return request.shown(html)
