"""The Rules screen. Its address names the game and the page: "rules?of=duet&page=key".

A lesson has examples to try. What the reader has tried is stored on the device, and enters no
journal.
"""

from engine.play.games import kind_named, kind_of
from engine.rules.states import GameState

from ..check import screens as check
from ..games import GAME_SCREENS
from ..protocol import Answer, Frame, Host, Request, Screen, address, has_shape
from ..templates import render

# The page with the full rules. It is not one of the lesson's.
_QUESTIONS_PAGE = "questions"
# The lesson of each game that has one, by the game's name.
_LESSONS = {
    game_name: screens.lesson for game_name, screens in GAME_SCREENS.items() if screens.lesson
}


def _answer(request: Request, host: Host) -> Answer:
    """Draw a page of a game's lesson, or its full rules.

    If the address names no page, it is the one that explains the present moment of the game in
    play, or else the first. The device stores what the reader has tried in the lesson's examples.
    """
    query = request.query
    game_name, game = _game_to_explain(request, host)
    lesson = _LESSONS[game_name]
    page_titles = lesson.page_titles()
    page = query.get("page", "")
    if page not in page_titles and page != _QUESTIONS_PAGE:
        page = lesson.page_for(game) if game else next(iter(page_titles))

    if "players" in query:
        is_pair = query["players"] == "2"
    else:
        is_pair = game is not None and len(game.players) == 2

    address_parameters = {
        "game": query.get("game"),
        "of": game_name,
        "players": query.get("players"),
        "page": page,
    }
    tried = _tried_examples(request)
    template = "questions.html" if page == _QUESTIONS_PAGE else "lesson.html"
    html = render(
        f"games/{game_name}/{template}",
        address_with=lambda **changed: address("rules", **(address_parameters | changed)),
        titles={name: kind_named(name).title for name in _LESSONS},
        game_name=game_name,
        game_id=query.get("game"),
        pages=page_titles,
        page=page,
        is_pair=is_pair,
        **lesson.template_values(page, tried, is_pair),
    )
    return {"html": html, "kept": request.device_storage | {"rules": tried}}


def _game_to_explain(request: Request, host: Host) -> tuple[str, GameState | None]:
    """Return the name of the game whose rules to show, and its state if it is being played.

    That is the game named in the address, as in "rules?of=duet", else the one being played, else
    the first that has a lesson. The state lets Rules open at the page that the players need now.
    """
    game = request.open_journal(host).game if "game" in request.query else None
    name_in_play = kind_of(game).name if game else ""
    candidates = [request.query.get("of", ""), name_in_play, *_LESSONS]
    game_name = next(name for name in candidates if name in _LESSONS)
    if game_name == name_in_play:
        return game_name, game
    return game_name, None


def _tried_examples(request: Request) -> dict[str, str]:
    """Return what the reader has chosen in each of a lesson's examples, such as {"quest": "2"}.

    That is what the device stored, updated by this request's tap. A tap sets a value outright, so
    it does no harm if it arrives twice. A reader who comes to Rules with no page in the address
    starts afresh.
    """
    stored = request.device_storage.get("rules", {})
    starts_afresh = request.is_arriving and "page" not in request.query
    tried: dict[str, str] = {}
    if has_shape(stored, {str: str}) and not starts_afresh:
        tried.update(stored)
    if request.tap:
        tried[str(request.tap.get("name"))] = str(request.tap.get("value"))
    return tried


def _frame(request: Request, host: Host) -> Frame:
    """Return the frame of Rules. It has the clue check's styles, since a lesson shows rulings."""
    game_name, _game = _game_to_explain(request, host)
    return Frame((*check.styles(), *_LESSONS[game_name].styles, "rules/rules.css"))


SCREENS = {"rules": Screen(_answer, _frame)}
