"""One evening in full, the standings, and the list of all evenings."""

from datetime import date, timedelta
from functools import partial
from math import ceil

from engine import evenings
from engine.copies import questions, unsaved
from engine.evenings import Evening, message
from engine.evenings.reading import of_day, seasons_of
from engine.play import scorecards

from ..asking import Answer, Host, Request, address, not_understood
from ..evening.drawing import scorecard
from ..templates import render
from .view import View

# A log whose games all bear one date makes an evening of any length.
_GAMES_A_PAGE = 24
_EVENINGS_A_PAGE = 8
_MOST_MARKS = 12
_A_MONTH = timedelta(days=30)


def answer(request: Request, host: Host) -> Answer:
    match request.tap:
        case {"do": "choose", "game": str(game_id), "answer": str(chosen)}:
            questions.answer(host.home, game_id, chosen)
        case {"do": _}:
            raise not_understood()
    view = View(request, host)
    clocks = view.record.clocks
    games = view.games(view.query.get("with", ""))
    days = sorted({evenings.day_of(clocks[game_id]) for game_id in games}, reverse=True)
    # A computer's folder is backed up with the rest of it.
    only_here = [] if host.has_computer else unsaved.in_home(host.home).games
    unsaved_days = [clocks[game_id].date() for game_id in only_here if game_id in clocks]
    is_overdue = any(day + _A_MONTH <= date.today() for day in unsaved_days)
    html = render(
        "history/evenings.html",
        has_computer=host.has_computer,
        has_changes=bool(view.record.changes),
        questions=questions.open_in(host.home),
        unsaved=len(unsaved_days) if is_overdue else 0,
        parts=_parts(view, days) if days else [],
    )
    return request.shown(html)


def _parts(view: View, days: list[date]) -> list[str]:
    """Evenings are whole, since a table without someone's games would crown the wrong player."""
    asked = view.day("evening")
    shown = asked if asked and asked in days else days[0]
    pages = ceil(len(days) / _EVENINGS_A_PAGE)
    page = min(view.request.number("list", days.index(shown) // _EVENINGS_A_PAGE), pages - 1)
    listed = days[page * _EVENINGS_A_PAGE :][:_EVENINGS_A_PAGE]
    chosen, *others = filter(None, (of_day(view.record, day) for day in [shown, *listed]))
    seasons = seasons_of(view.record)
    standings = render(
        "evening/seasons.html",
        year=shown.year,
        seasons=seasons,
        colours=view.colours(view.players),
        player_address=view.address_of,
    )
    the_list = render(
        "evening/evening_list.html",
        evenings=others,
        shown=shown,
        words=evenings,
        colours=view.colours(name for other in others for name in other.winners),
        marks={
            other.day: [scorecards.summary_of(game) for game in other.games[:_MOST_MARKS]]
            for other in others
        },
        address=partial(view.address, evening=asked),
        page=page,
        pages=pages,
    )
    return [_in_full(view, chosen), standings, *[the_list] * (len(days) > 1)]


def _in_full(view: View, evening: Evening) -> str:
    colours = view.colours(evening.players)
    pages = ceil(len(evening.games) / _GAMES_A_PAGE)
    page = min(view.request.number("games", 0), pages - 1)
    return render(
        "evening/evening.html",
        evening=evening,
        words=evenings,
        colours=colours,
        scorecards={
            address("story", game=game[0]["game_id"]): scorecard(game, colours)
            for game in evening.games[page * _GAMES_A_PAGE :][:_GAMES_A_PAGE]
        },
        text=message.as_text(evening),
        player_address=view.address_of,
        address=partial(view.address, evening=evening.day),
        page=page,
        pages=pages,
    )
