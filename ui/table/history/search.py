"""The one search: the games that match, the newest first, and why each does."""

from functools import partial
from typing import NamedTuple

from engine.finding.clue_book import ClueBook
from engine.finding.letters import marked
from engine.finding.search import Reasons, Search, city_in
from engine.play.games import Kind
from engine.record import game_wording

from ..asking import Answer, Host, Request
from ..templates import render
from .finding import look_at, page_in
from .view import View


class FoundGame(NamedTuple):
    id: str
    kind: Kind
    city: str
    when: str
    result: str
    players: list[str]
    reasons: Reasons


def answer(request: Request, host: Host) -> Answer:
    view = View(request, host)
    typed = " ".join(view.query.get("search", "").split())
    # Every game is searched, so that the screen can say what the filter leaves out.
    newest_first = view.record.by_clock[::-1]
    look = look_at(newest_first, view, host)
    search = Search(ClueBook(view.record, look), typed)
    matching = search.games(newest_first)
    within_filter = set(view.games())
    shown = [game_id for game_id in matching if game_id in within_filter]
    page = page_in(request, shown)
    games = [_found_game(search, game_id) for game_id in page.items]
    html = render(
        "history/search.html",
        view=view,
        look=look,
        typed=typed,
        count=len(shown),
        left_out=len(matching) - len(shown),
        page=page,
        games=games,
        colours=view.colours(name for game in games for name in game.players),
        marked=partial(marked, wanted=search.texts_to_mark),
        marked_in_clue=partial(marked, wanted=search.texts_to_mark_in_clues),
        address=partial(view.address, search=typed or " "),
    )
    return request.shown(html)


def _found_game(search: Search, game_id: str) -> FoundGame:
    rows = search.record.rows([game_id])[game_id]
    return FoundGame(
        game_id,
        kind=search.book.kind_of(game_id),
        city=city_in(search.record.games[game_id]),
        when=game_wording.when(rows[0]["played_at"]),
        result=game_wording.result(rows),
        players=[row["player"] for row in rows if row["player"]],
        reasons=search.reasons(game_id),
    )
