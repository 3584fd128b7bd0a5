"""The campaign's screen: its map, and the card of one city, to play it or mark it as won on paper.

The draft's `one_off` remembers what is chosen here: a "campaign" by its id, and a "city".
"""

from collections.abc import Collection
from pathlib import Path

from engine.duet import missions
from engine.errors import REFUSALS
from engine.play.journal import Journal
from engine.storage import store
from engine.text.catalogue import _
from engine.who_plays import duet_campaign
from engine.who_plays.duet_campaign import Campaign

from ...game_screens import Sides, TemplateValues
from ...protocol import Answer, Host, Request, not_understood
from ...setup import card_lineups
from ...setup.draft import SetUpDraft
from ...setup.lineup import Lineup
from ...setup.seating import Seating, SetUpTap
from .. import screens_for_game
from . import map_places, setup

# Stands for the id of the campaign that the seated players have, or would begin.
_NEW_CAMPAIGN = "new"


def answer(request: Request, host: Host) -> Answer:
    """Apply the request's tap, and draw the map of the chosen campaign."""
    running = host.journals.unfinished()[0]
    campaigns = duet_campaign.load_campaigns(host.home, running)
    card_lineup = card_lineups.lineup_on_card(request, host, running, "duet")
    sides, default_campaign = _opening_choice(request, host, card_lineup, campaigns)
    seating = Seating(request, host, running, Lineup(card_lineup.last_game_id, sides))
    draft = seating.draft
    if request.is_arriving:
        draft.one_off.pop("city", None)
        if "game" in request.query:  # From a game's result, the map shows that game's campaign.
            draft.one_off.pop("campaign", None)
            draft.seat_sides(sides)
        if len(draft.seated) < 2:
            draft.unfolded = "players"
    seating.apply_tap(lambda tap: _handle_tap(tap, host, draft, campaigns, default_campaign))

    campaigns = duet_campaign.load_campaigns(host.home, running)  # The tap may have marked a city.
    shown_campaign = _settle_campaign(draft, campaigns, default_campaign)
    return seating.answer(
        "games/duet/map.html",
        trouble=_history_trouble(host.home),
        campaign=shown_campaign,
        campaigns=campaigns,
        campaign_of_seated=duet_campaign.find_by_founders(draft.seated, campaigns),
        variants=setup.variant_labels(draft),
        plan=map_places,
        missions=missions,
        **_city_values(shown_campaign, draft),
    )


def _opening_choice(
    request: Request, host: Host, card_lineup: Lineup, campaigns: list[Campaign]
) -> tuple[Sides, Campaign | None]:
    """Return who is seated and which campaign is shown, until the players choose otherwise.

    Opened from a game, the map has that game's. Opened from Play, it follows Duet's card: the
    players who were just seated there, or else the campaign that it offers, with its last players.
    """
    if "game" in request.query:
        journal = request.open_journal(host)
        return _sides_in_game(journal), duet_campaign.find_by_founders(journal.founders, campaigns)
    if card_lineup.has_other_players:
        return card_lineup.two_sides(), duet_campaign.suggest_for_players(
            card_lineup.seated, campaigns
        )
    offered = duet_campaign.choose_for_start_card(card_lineup.seated, campaigns)
    if offered:
        return [list(side) for side in offered.sides], offered
    return card_lineup.initial_sides, None


def _sides_in_game(journal: Journal) -> Sides:
    """Return the players who are in a game now, by side. The game need not be a Duet."""
    return screens_for_game(journal.game).set_up.present_sides(journal.game)


def _handle_tap(
    tap: SetUpTap,
    host: Host,
    draft: SetUpDraft,
    campaigns: list[Campaign],
    default_campaign: Campaign | None,
) -> str | None:
    """Choose a campaign, start a city, or mark one as won on paper. A start returns its address."""
    if tap.do == "choose":
        draft.one_off["campaign"] = tap.name
        draft.one_off["city"] = ""
        chosen = _settle_campaign(draft, campaigns, default_campaign)
        draft.seat_sides(chosen.sides or draft.two_sides())
        return None
    city = tap.name
    if city not in missions.MISSIONS or tap.do not in ("start", "paper"):
        raise not_understood()
    draft.require_no_refused_name()
    founders = _settle_campaign(draft, campaigns, default_campaign).founders
    if tap.do == "start":
        return setup.start_mission(host, draft, city, founders)
    draft.one_off["city"] = city  # Its card stays open, so that the mark can be taken back.
    was_marked = tap.value == "marked"
    duet_campaign.set_paper_win(host.home, founders, city, won=not was_marked)
    return None


def _settle_campaign(
    draft: SetUpDraft, campaigns: list[Campaign], default_campaign: Campaign | None
) -> Campaign:
    """Return the chosen campaign, and note it in the draft.

    A campaign that exists is noted by its id, so it stays chosen while seats change. One that has
    yet to begin belongs to whoever is seated.
    """
    existing_by_id = {existing.id: existing for existing in campaigns}
    default_id = default_campaign.id if default_campaign else _NEW_CAMPAIGN
    chosen_id = draft.one_off.get("campaign") or default_id
    chosen = existing_by_id.get(chosen_id) or duet_campaign.find_by_founders(
        draft.seated, campaigns
    )
    draft.one_off["campaign"] = chosen.id if chosen.id in existing_by_id else _NEW_CAMPAIGN
    return chosen


def _history_trouble(home: Path) -> str:
    """Say why the history cannot be read, or return "". The map would seem empty without a word."""
    try:
        store.read(home)
    except REFUSALS as refusal:
        return str(refusal)
    return ""


def _city_values(shown: Campaign, draft: SetUpDraft) -> TemplateValues:
    """Return how each city of a campaign stands, and what the card of the chosen city shows.

    Until a city is tapped, the chosen one is the next to play, or in a complete campaign the last.
    """
    cities = missions.progress(shown.attempts)
    cities_under_way = [
        journal.mission for journal in shown.under_way if setup.would_resume(journal, draft.seated)
    ]
    chosen = draft.one_off.get("city", "")
    if chosen not in cities:
        chosen = shown.next_city or shown.attempts[-1].city
    # A win on paper has no game to link to.
    games_played_there = [
        attempt for attempt in shown.attempts if attempt.city == chosen and attempt.game_id
    ]
    onward_cities = missions.cities_beyond(chosen)
    return {
        "cities": cities,
        "pins": {name: _pin_style(city, cities_under_way) for name, city in cities.items()},
        "under_way": cities_under_way,
        "chosen": chosen,
        "attempts": games_played_there[::-1],
        "onward": [_(city) for city in onward_cities],
        "opens": [_(city) for city in onward_cities if cities[city].status == "locked"],
    }


def _pin_style(city: missions.CityProgress, cities_under_way: Collection[str]) -> str:
    """Return the class of a city's pin: "under-way", "on-paper", "won", "open" or "locked"."""
    if city.mission.city in cities_under_way:
        return "under-way"
    if city.on_paper:
        return "on-paper"
    return city.status
