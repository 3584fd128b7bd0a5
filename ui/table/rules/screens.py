"""The address names the page. What is tried on it stays on the device, and enters no journal."""

from collections.abc import Mapping
from typing import Any, Protocol

from engine.play.games import GAMES, kind_of

from ..asking import Answer, Frame, Host, Request, Screen, address, has_shape
from ..check import screens as check
from ..games import part
from ..templates import render

_QUESTIONS = "questions"


class Lesson(Protocol):
    """A game's lesson.py. Beside it lie lesson.html and questions.html."""

    STYLES: tuple[str, ...]

    def pages(self) -> dict[str, str]:
        """Their titles, in order."""

    def page_for(self, game: Any) -> str:
        """What applies now."""

    def values(self, page: str, tried: Mapping[str, str], is_pair: bool) -> dict[str, object]: ...


def _chosen(request: Request, host: Host) -> tuple[str, Any]:
    """The name of the game to explain, and that game if it is the one being played."""
    game = request.journal(host).game if "game" in request.query else None
    playing = kind_of(game).name if game else next(iter(GAMES))
    name = asked if (asked := request.query.get("of", "")) in GAMES else playing
    return name, game if name == playing else None


def _tried(request: Request) -> dict[str, str]:
    """A tap says what a thing is from now on, so one that arrives twice does no more."""
    kept = request.kept.get("rules")
    is_arriving = request.whole and not request.reloaded and "page" not in request.query
    tried = {} if is_arriving or not has_shape(kept, {str: str}) else dict(kept or {})
    if tap := request.tap:
        tried[str(tap.get("name"))] = str(tap.get("value"))
    return tried


def _answer(request: Request, host: Host) -> Answer:
    (name, game), query, tried = _chosen(request, host), request.query, _tried(request)
    lesson: Lesson = part(name, "lesson")
    pages = lesson.pages()
    if (page := query.get("page", "")) not in (*pages, _QUESTIONS):
        page = lesson.page_for(game) if game else next(iter(pages))
    players = query.get("players") or (game and str(len(game.players)))
    here = {"game": query.get("game"), "of": name, "players": query.get("players"), "page": page}
    html = render(
        f"games/{name}/{_QUESTIONS if page == _QUESTIONS else 'lesson'}.html",
        to=lambda **changed: address("rules", **here | changed),
        games=GAMES,
        name=name,
        game_id=query.get("game"),
        pages=pages,
        page=page,
        is_pair=players == "2",
        **lesson.values(page, tried, players == "2"),
    )
    return {"html": html, "kept": request.kept | {"rules": tried}}


def _frame(request: Request, host: Host) -> Frame:
    lesson: Lesson = part(_chosen(request, host)[0], "lesson")
    return Frame((*check.STYLES, *lesson.STYLES, "rules/rules.css"))


SCREENS = {"rules": Screen(_answer, _frame)}
