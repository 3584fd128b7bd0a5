"""Play: games to resume, games to start, who is playing, and how the evening stands."""

from engine import evenings
from engine.errors import REFUSALS
from engine.evenings import reading
from engine.play.games import GAMES
from engine.play.journal import Journal, now
from engine.players import names
from engine.storage import store
from engine.who_plays import campaign, players

from ..asking import Answer, Frame, Host, Request, Screen, address, not_understood
from ..games import part
from ..templates import render, static
from ..text_fitting import LONGEST_NAME
from . import earlier_games, own_tables, seating, starting
from .draft import Draft
from .games import set_up_of


def _answer(request: Request, host: Host) -> Answer:
    def act(draft: Draft, do: str, name: str, value: str) -> str:
        if do == "resume":
            return address("play", game=name)
        draft.require_no_refused_name()
        if name not in GAMES:
            raise not_understood()
        screen.turn_if_apart(name)  # If it is refused, the names below are those to change.
        if do == "enter":
            return address("edit", task="add", kind=name, seated="true")
        if do == "go-on":
            return str(part(name, "campaign").go_on(host, draft.for_game(name), value))
        return starting.start(host, set_up_of(name).new(draft.for_game(name)), draft.ticket)

    running: list[Journal] = []
    try:
        running, troubles = host.journals.unfinished()
    except REFUSALS as refusal:
        troubles = [str(refusal)]
    screen = own_tables.seating(request, host, running)
    screen.take_tap(act)
    known = campaign.every(host.home, running)
    cards = {kind: screen.draft.for_game(kind) for kind in GAMES}
    return screen.answer(
        "setup/home.html",
        troubles=troubles,
        games={kind: set_up_of(kind) for kind in GAMES},
        titles={name: kind.title for name, kind in GAMES.items()},
        faces={kind: static(f"games/{kind}/face.svg") for kind in GAMES},
        played=players.games_played(host.home),
        cards=cards,
        colours={kind: players.colours_of(host.home, card.seated) for kind, card in cards.items()},
        campaigns={kind: campaign.on_card(card.seated, known) for kind, card in cards.items()},
        other_tables=_other_tables(cards, screen.draft),
        has_turned=request.tap.get("do") == "table",
        tonight=_tonight(host),
        resumable=earlier_games.resumable(host.home, running),
    )


def _other_tables(cards: dict[str, Draft], draft: Draft) -> dict[str, bool]:
    """The games whose players a tap would seat at this one, and whether they are seated already.

    The button stays even then, or the page would shorten and move under the finger.
    """
    others = [kind for kind, card in cards.items() if card.seated and draft.game not in ("", kind)]
    return {kind: set(cards[kind].seated) == set(draft.seated) for kind in others}


def _tonight(host: Host) -> str:
    """Tonight's standings as a result shows them, or nothing until a game is over."""
    evening = reading.of_day(store.read_or_empty(host.home), evenings.day_of(now()))
    if not evening or not (evening.standings or evening.teams):
        return ""
    return render(
        "tracker/evening.html",
        evening=evening,
        headline=evenings.headline(evening, so_far=True),
        colour=players.colours_of(host.home, evening.players),
        short=names.shortened(evening.players, LONGEST_NAME),
    )


_STYLES = (*seating.STYLES, "tracker/ending.css", "setup/home.css")
SCREENS = {"home": Screen(_answer, lambda request, host: Frame(_STYLES))}
