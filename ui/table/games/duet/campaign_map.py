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
    """Apply a tap on the screen of Duet's campaign, and draw its map of cities.

    Here players choose a campaign and who plays, and start a city or mark it as won without the
    app. The chosen "campaign" and "city" are remembered in the draft's `one_off` options.
    """
    running_games, _troubles = host.journals.settle_and_list_running()
    campaigns = duet_campaign.load_campaigns(host.home, running_games)
    card_lineup = card_lineups.lineup_on_card(request, host, running_games, "duet")
    sides, default_campaign = _opening_choice(request, host, card_lineup, campaigns)
    seating = Seating(request, host, running_games, Lineup(card_lineup.last_game_id, sides))
    draft = seating.draft
    if request.is_arriving:
        draft.one_off.pop("city", None)
        if "game" in request.query:  # From a game's result, the map shows that game's campaign.
            draft.one_off.pop("campaign", None)
            draft.seat_sides(sides)
        if len(draft.seated) < 2:
            draft.expanded_section = "players"
    seating.apply_tap(lambda tap: _handle_tap(tap, host, draft, campaigns, default_campaign))

    campaigns = duet_campaign.load_campaigns(
        host.home, running_games
    )  # The tap may have marked a city.
    shown_campaign = _resolve_chosen_campaign(draft, campaigns, default_campaign)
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
    """Return who is seated and which campaign is shown as the campaign's map opens.

    Opened from a game, the map has that game's. Opened from the first screen, it follows Duet's
    Start card: the players who were just seated there, or else the campaign that the card offers,
    with its last players.
    """
    if "game" in request.query:
        journal = request.open_journal(host)
        return _sides_in_game(journal), duet_campaign.find_by_founders(journal.founders, campaigns)
    if card_lineup.has_changed_players:
        suggested = duet_campaign.suggest_for_players(card_lineup.seated, campaigns)
        return card_lineup.two_sides(), suggested
    offered = duet_campaign.choose_for_start_card(card_lineup.seated, campaigns)
    if offered:
        return [list(side) for side in offered.sides], offered
    return card_lineup.initial_sides, None


def _sides_in_game(journal: Journal) -> Sides:
    """Return the players who are in a game now, by side, for the campaign's map to seat them.

    The map's address may name any game, so this must not assume a Duet.
    """
    return screens_for_game(journal.game).set_up.present_sides(journal.game)


def _handle_tap(
    tap: SetUpTap,
    host: Host,
    draft: SetUpDraft,
    campaigns: list[Campaign],
    default_campaign: Campaign | None,
) -> str | None:
    """Act on a tap on the campaign's map. A tap that starts a game returns that game's address.

    "choose" shows another campaign, and "start" plays a city. "paper" marks a city as won without
    the app, or takes that mark back. A campaign is identified by its founders, the players who
    began it.
    """
    if tap.do == "choose":
        draft.one_off["campaign"] = tap.name
        draft.one_off["city"] = ""
        chosen = _resolve_chosen_campaign(draft, campaigns, default_campaign)
        draft.seat_sides(chosen.sides or draft.two_sides())
        return None
    city = tap.name
    if city not in missions.MISSIONS or tap.do not in ("start", "paper"):
        raise not_understood()
    draft.require_no_refused_name()
    founders = _resolve_chosen_campaign(draft, campaigns, default_campaign).founders
    if tap.do == "start":
        return setup.start_mission(host, draft, city, founders)
    draft.one_off["city"] = city  # Its card stays open, so that the mark can be taken back.
    was_marked = tap.value == "marked"
    duet_campaign.set_paper_win(host.home, founders, city, won=not was_marked)
    return None


def _resolve_chosen_campaign(
    draft: SetUpDraft, campaigns: list[Campaign], default_campaign: Campaign | None
) -> Campaign:
    """Return the campaign that the map shows, and remember it in the draft for the next request.

    It is the one chosen earlier, else the default, else the seated players' own. A campaign that
    exists is remembered by its id, so it stays chosen while seats change. One that has yet to begin
    belongs to whoever is seated.
    """
    existing_by_id = {existing.id: existing for existing in campaigns}
    default_id = default_campaign.id if default_campaign else _NEW_CAMPAIGN
    chosen_id = draft.one_off.get("campaign") or default_id
    chosen = existing_by_id.get(chosen_id)
    if chosen is None:
        chosen = duet_campaign.find_by_founders(draft.seated, campaigns)
    draft.one_off["campaign"] = chosen.id if chosen.id in existing_by_id else _NEW_CAMPAIGN
    return chosen


def _history_trouble(home: Path) -> str:
    """Say why the history cannot be read, or return "" if it can.

    The campaign's map shows this. Otherwise it would look as if no city had ever been won.
    """
    try:
        store.read(home)
    except REFUSALS as refusal:
        return str(refusal)
    return ""


def _city_values(shown: Campaign, draft: SetUpDraft) -> TemplateValues:
    """Return the template's values for the campaign map's pins, and for the chosen city's details.

    Until a city is tapped, the chosen one is the next to play, or in a complete campaign the last.
    "onward" are the cities that it leads to, and "opens" those of them that are still locked.
    """
    cities = missions.progress(shown.attempts)
    cities_under_way = [
        journal.mission for journal in shown.under_way if setup.would_resume(journal, draft.seated)
    ]
    chosen = draft.one_off.get("city", "")
    if chosen not in cities:
        chosen = shown.next_city or shown.attempts[-1].city
    # A city that was only marked as won has no game to link to.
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
    """Return the CSS class of a city's pin on the campaign's map.

    It is "under-way" if the city has an unfinished game, and "on-paper" if it was won without the
    app. Otherwise it is "won", "open" (ready to play) or "locked".
    """
    if city.mission.city in cities_under_way:
        return "under-way"
    if city.on_paper:
        return "on-paper"
    return city.status
