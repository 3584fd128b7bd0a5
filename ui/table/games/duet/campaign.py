"""The campaign: its map, and the file on one city, to play it or mark it as won on paper."""

from collections.abc import Collection

from engine.duet import missions
from engine.errors import REFUSALS
from engine.play.games import kind_of
from engine.play.journal import Journal
from engine.storage import store
from engine.text.catalogue import _
from engine.who_plays import campaign
from engine.who_plays.campaign import Campaign

from ...asking import Answer, Frame, Host, Request, Screen, not_understood
from ...setup import own_tables, seating, starting
from ...setup.draft import Draft
from ...setup.games import set_up_of
from . import map_places, setup

# In place of a campaign's id: that of whoever is seated.
_NEW = "new"


def go_on(host: Host, draft: Draft, campaign_id: str) -> str:
    """Start a campaign's next city with those seated, or else with its own last table."""
    for own in campaign.every(host.home, host.journals.unfinished()[0]):
        if own.id == campaign_id and own.next_city:
            if len(draft.seated) < 2 or not campaign.offered_to(draft.seated, [own]):
                draft.seat_sides(own.sides)
            return _start(host, draft, own, own.next_city)
    raise not_understood()


def _start(host: Host, draft: Draft, own: Campaign, city: str) -> str:
    game = setup.new(draft, missions.MISSIONS[city])
    return starting.start(host, game, draft.ticket, city, own.founders)


def _at_first(
    request: Request, host: Host, running: list[Journal], known: list[Campaign]
) -> tuple[str, list[list[str]], Campaign | None]:
    """The last Duet's id, who is seated, and which campaign is shown until another is chosen."""
    card = own_tables.on_card(request, host, running, "duet")
    last_id = card.began_after
    if "game" in request.query:
        journal = request.journal(host)
        sides = set_up_of(kind_of(journal.game).name).present(journal.game)
        return last_id, sides, campaign.begun_by(journal.founders, known)
    if card.reseated:
        return last_id, card.two_sides(), campaign.offered_to(card.seated, known)
    own = campaign.on_card(card.seated, known)
    return last_id, list(map(list, own.sides)) if own else card.began_with, own


def _chosen_campaign(draft: Draft, known: list[Campaign], first: Campaign | None) -> Campaign:
    """Once a campaign exists, it stays chosen while seats change."""
    by_id = {own.id: own for own in known} | {_NEW: campaign.begun_by(draft.seated, known)}
    own = by_id.get(draft.one_off.get("campaign") or (first.id if first else _NEW), by_id[_NEW])
    draft.one_off["campaign"] = own.id if own.id in by_id else _NEW
    return own


def _mark(city: missions.Progress, under_way: Collection[str]) -> str:
    if city.mission.city in under_way:
        return "under-way"
    return "on-paper" if city.on_paper else city.status


def _answer(request: Request, host: Host) -> Answer:
    def act(draft: Draft, do: str, name: str, value: str) -> str | None:
        if do == "choose":
            draft.one_off |= {"campaign": name, "city": ""}
            draft.seat_sides(_chosen_campaign(draft, known, first).sides or draft.two_sides())
            return None
        if name not in missions.MISSIONS or do not in ("start", "paper"):
            raise not_understood()
        draft.require_no_refused_name()
        own = _chosen_campaign(draft, known, first)
        if do == "start":
            return _start(host, draft, own, name)
        draft.one_off["city"] = name  # Its card stays open, so that the mark can be taken back.
        campaign.mark(host.home, own.founders, name, won=value != "marked")
        return None

    running = host.journals.unfinished()[0]
    known = campaign.every(host.home, running)
    last_id, sides, first = _at_first(request, host, running, known)
    screen = seating.Seating(request, host, running, last_id, sides)
    draft = screen.draft
    if screen.is_arriving:
        draft.one_off.pop("city", None)
        if "game" in request.query:
            draft.one_off.pop("campaign", None)
            draft.seat_sides(sides)
        if len(draft.seated) < 2:
            draft.unfolded = "players"
    screen.take_tap(act)
    trouble = ""
    try:
        store.read(host.home)
    except REFUSALS as refusal:
        trouble = str(refusal)
    now_known = campaign.every(host.home, running)  # The tap may have marked a city.
    own = _chosen_campaign(draft, now_known, first)
    cities = missions.progress(own.attempts)
    under_way = [j.mission for j in own.under_way if starting.resumes(j, draft.seated)]
    tapped = draft.one_off.get("city", "")
    chosen = tapped if tapped in cities else own.next_city or own.attempts[-1].city
    onward = missions.beyond(chosen)
    return screen.answer(
        "games/duet/map.html",
        trouble=trouble,
        campaign=own,
        campaigns=now_known,
        theirs=campaign.begun_by(draft.seated, now_known),
        cities=cities,
        marks={name: _mark(city, under_way) for name, city in cities.items()},
        under_way=under_way,
        chosen=chosen,
        tried=[a for a in reversed(own.attempts) if a.city == chosen and a.game_id],
        opens=[_(city) for city in onward if cities[city].status == "locked"],
        onward=[_(city) for city in onward],
        plan=map_places,
        variants=setup.variants(draft),
        missions=missions,
    )


# The card shows the tracker's own tokens.
_STYLES = tuple(f"games/duet/{name}.css" for name in ("tracker", "look", "map_land", "map"))
SCREEN = Screen(_answer, lambda request, host: Frame((*seating.STYLES, *_STYLES)))
