"""The latest games, to choose one to correct. History's search reaches the older ones."""

from dataclasses import replace

from engine.sheets.dates import evening_date

from ..history import search
from ..history.scorecard import render_scorecard
from ..history.view import View
from ..protocol import Answer, Host, Request, address
from ..templates import render

_GAMES_AT_FIRST = 12


def answer(request: Request, host: Host) -> Answer:
    """List the latest games' scorecards, each as a link to the form that corrects it."""
    search_text = request.query.get("find")
    if search_text:  # An old address, from when Edit had a search of its own.
        search_request = replace(request, address=address("history", search=search_text))
        return search.answer(search_request, host)
    view = View(request, host)
    limit = request.query_number("most", _GAMES_AT_FIRST)
    newest_first = view.game_ids()[::-1]
    colours = view.colours(view.players)
    html = render(
        "editing/choosing.html",
        view=view,
        games=[
            (game_id, evening_date(rows[0]["played_at"]), render_scorecard(rows, colours))
            for game_id, rows in view.record.rows(newest_first[:limit]).items()
        ],
        next_limit=2 * limit if len(newest_first) > limit else 0,
    )
    return request.answer_with_html(html)
