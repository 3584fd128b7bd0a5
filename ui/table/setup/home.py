"""Play: games to resume, games to start, and who is playing."""

from engine.errors import REFUSALS
from engine.play.games import GAMES
from engine.play.journal import Journal
from engine.who_plays import campaign, players

from ..asking import Answer, Frame, Host, Request, Screen, address
from ..games import part
from ..templates import static
from . import earlier_games, seating, starting
from .draft import Draft
from .games import set_up_of


def _answer(request: Request, host: Host) -> Answer:
    def act(draft: Draft, do: str, name: str, value: str) -> str:
        if do == "resume":
            return address("play", game=name)
        draft.require_no_refused_name()
        if do == "enter":
            return address("edit", task="add", kind=name, seated="true")
        if do == "go-on":
            return str(part(name, "campaign").go_on(host, draft, value))
        return starting.start(host, set_up_of(name).new(draft), draft.ticket)

    running: list[Journal] = []
    try:
        running, troubles = host.journals.unfinished()
    except REFUSALS as refusal:
        troubles = [str(refusal)]
    last = earlier_games.last_players(host.journals, running)
    screen = seating.Seating(request, host, running, *last)
    screen.take_tap(act)
    known = campaign.every(host.home, running)
    return screen.answer(
        "setup/home.html",
        troubles=troubles,
        games={kind: set_up_of(kind) for kind in GAMES},
        titles={name: kind.title for name, kind in GAMES.items()},
        faces={kind: static(f"games/{kind}/face.svg") for kind in GAMES},
        played=players.games_played(host.home),
        # Always one, so that the names under the card stay where they are while seats change.
        campaign=campaign.offered_to(screen.draft.seated, known) or next(iter(known), None),
        resumable=earlier_games.resumable(host.home, running),
    )


SCREENS = {
    "home": Screen(_answer, lambda request, host: Frame((*seating.STYLES, "setup/home.css")))
}
