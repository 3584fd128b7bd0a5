"""The campaign: a team's map, and the file on one city, to play it or mark it as won on paper."""

from collections.abc import Collection
from contextlib import suppress

from engine import duet
from engine.duet import missions
from engine.errors import REFUSALS
from engine.play.games import kind_of
from engine.play.journal import Journal
from engine.storage import campaign
from engine.text.catalogue import _

from ...asking import Answer, Frame, Host, Request, Screen, not_understood
from ...setup import earlier_games, seating, starting
from ...setup.draft import Draft
from ...setup.games import set_up_of
from . import map_places, setup


def _first_team(
    request: Request, host: Host, running: list[Journal]
) -> tuple[str, list[list[str]]]:
    """The last game's id, and whose campaign to show until other players are chosen."""
    last_id, last_sides = earlier_games.last_players(host.journals, running)
    if "game" in request.query:
        game = request.journal(host).game
        return last_id, set_up_of(kind_of(game).name).present(game)
    on_play = Draft.of(request.kept.get("home"))
    if on_play and on_play.began_after == last_id and on_play.reseated:
        return last_id, on_play.two_sides()
    teams = [
        (journal.last_active, setup.present(journal.game))
        for journal in running
        if journal.mission and isinstance(journal.game, duet.Game)
    ]
    with suppress(*REFUSALS):  # Reading the attempts meets it again, and says so.
        teams += filter(None, [campaign.last_team(host.home)])
    return last_id, max(teams, key=lambda team: team[0])[1] if teams else last_sides


def _mark(city: missions.Progress, under_way: Collection[str]) -> str:
    if city.mission.city in under_way:
        return "under-way"
    return "on-paper" if city.on_paper else city.status


def _chosen(draft: Draft, attempts: list[missions.Attempt], under_way: dict[str, Journal]) -> str:
    """The city that was tapped, or else the one that they most likely came to play."""
    likeliest = missions.likeliest_next(attempts)
    wishes = [
        draft.one_off.get("city", ""),
        *sorted(under_way, key=lambda city: under_way[city].last_active, reverse=True),
        likeliest.city if likeliest else attempts[-1].city,
    ]
    return next(city for city in wishes if city in missions.MISSIONS)


def _answer(request: Request, host: Host) -> Answer:
    def act(draft: Draft, do: str, city: str, value: str) -> str | None:
        if city not in missions.MISSIONS or do not in ("start", "paper"):
            raise not_understood()
        draft.require_no_refused_name()
        if do == "paper":
            draft.one_off["city"] = city  # Its card stays open, so that the mark can be taken back.
            campaign.mark(host.home, draft.seated, city, won=value != "marked")
            return None
        return starting.start(host, setup.new(draft, missions.MISSIONS[city]), city, draft.ticket)

    running = host.journals.unfinished()[0]
    screen = seating.Seating(request, host, running, *_first_team(request, host, running))
    draft = screen.draft
    if screen.is_arriving:
        draft.one_off.pop("city", None)
        if len(draft.seated) < 2:
            draft.unfolded = "players"
    screen.take_tap(act)
    attempts, trouble = [], ""
    try:
        attempts = campaign.attempts(host.home, draft.seated)
        if not draft.side_of.keys() >= set(draft.seated):
            draft.split_as(campaign.sides_of(host.home, draft.seated))
    except REFUSALS as refusal:
        trouble = str(refusal)
    cities = missions.progress(attempts)
    under_way = starting.missions_under_way(running, draft.seated)
    chosen = _chosen(draft, attempts, under_way)
    onward = missions.beyond(chosen)
    return screen.answer(
        "games/duet/map.html",
        trouble=trouble,
        cities=cities,
        marks={name: _mark(city, under_way) for name, city in cities.items()},
        under_way=under_way,
        chosen=chosen,
        tried=[a for a in reversed(attempts) if a.city == chosen and a.game_id],
        opens=[_(city) for city in onward if cities[city].status == "locked"],
        onward=[_(city) for city in onward],
        plan=map_places,
        variants=setup.variants(draft),
        missions=missions,
    )


# The card shows the tracker's own tokens.
_STYLES = tuple(f"games/duet/{name}.css" for name in ("tracker", "look", "map_land", "map"))
SCREEN = Screen(_answer, lambda request, host: Frame((*seating.STYLES, *_STYLES)))
