"""The questions about a result of Duet that is entered or corrected by hand.

The form asks for the mission, the campaign that it counts for, whether it was won, and the score.
"""

from dataclasses import replace

from engine.duet import missions, results
from engine.duet.game import POINTS_A_TOKEN, SUDDEN_DEATH_COST
from engine.duet.tracking import TWO_CLUES
from engine.errors import IllegalMove
from engine.players import names
from engine.text.catalogue import _, pgettext
from engine.who_plays import duet_campaign
from engine.who_plays.duet_campaign import Campaign

from ...editing.result_form import UNKNOWN, Look, ResultForm, format_score
from . import setup

_LONGEST_MISSION = max(missions.MISSIONS.values(), key=lambda mission: mission.turns)
# The standard game's turns and mistakes.
_STANDARD_TOKENS = (missions.STANDARD.turns, missions.STANDARD.mistakes)
# Two answers about the mission that are not cities: the game that Start on Duet's card would
# begin, and a game of unknown tokens.
_AS_ON_THE_CARD = "card"
_NO_MISSION = ""


def fill_result_form(form: ResultForm) -> None:
    """Ask about a Duet that is entered or corrected by hand, and fill in `form.game_to_save`.

    The questions are its mission, its campaign, whether it was won, its score and its variant.
    """
    game_to_save = form.game_to_save
    _record_sides(form)
    campaign_by_id, default_campaign = _possible_campaigns(form)
    if form.is_new:
        chosen_campaign = campaign_by_id.get(form.answers.get("campaign", ""), default_campaign)
        _ask_mission_of_new_game(form, chosen_campaign)
    else:
        _ask_mission_of_stored_game(form)
    # Ruling: a game with the standard tokens and no mission counts for the first city, Prague.
    counts_for_a_city = (
        game_to_save.mission or (game_to_save.turns, game_to_save.mistakes) == _STANDARD_TOKENS
    )
    if counts_for_a_city and len(game_to_save.players) > 1:
        _ask_campaign(form, campaign_by_id, default_campaign)
    form.ask_if_team_won(is_required=form.starts_without_result)
    if not form.still_needed and results.has_score(game_to_save.seats[0].won):
        _ask_score(form)
    form.ask_variant(TWO_CLUES, _("Two clues in a row"), option="two_clues")


def _record_sides(form: ResultForm) -> None:
    """Write each player's side, 1 or 2, from the form's lineup into the game that will be saved.

    A stored game whose sides were never known stays without them, so that none are made up.
    """
    has_stored_sides = len(form.draft.initial_sides) == 2
    if not (form.is_new or has_stored_sides):
        return
    side_by_player: dict[str, int] = {}
    for number, side in enumerate(form.draft.two_sides(), start=1):
        side_by_player |= dict.fromkeys(side, number)
    form.game_to_save.seats = [
        replace(seat, side=side_by_player.get(seat.name)) for seat in form.game_to_save.seats
    ]


def _possible_campaigns(form: ResultForm) -> tuple[dict[str, Campaign], Campaign]:
    """Return the campaigns that the form's game could count for, by id, and the default one.

    They are those that exist even without this game, and the one that its own players have or would
    begin. A campaign is identified by its founders, the players who began it.
    """
    game_to_save = form.game_to_save
    existing = [
        candidate
        for candidate in duet_campaign.load_campaigns(form.home, form.running_games)
        if candidate.exists_without(game_to_save.fingerprint)
    ]
    players_campaign = duet_campaign.find_by_founders(game_to_save.players, existing)
    if form.is_new:
        default = (
            duet_campaign.suggest_for_players(game_to_save.players, existing) or players_campaign
        )
    else:
        default = duet_campaign.find_by_founders(
            game_to_save.founders or game_to_save.players, existing
        )
    possible = (default, *existing, players_campaign)
    return {candidate.id: candidate for candidate in possible}, default


def _ask_campaign(form: ResultForm, campaign_by_id: dict[str, Campaign], default: Campaign) -> None:
    """Ask which campaign the form's game counts for, if there is a choice.

    The answer is stored as the campaign's founders, the players who began it. The question is
    collapsed, unless the game would begin a new campaign beside an existing one.
    """
    game_to_save = form.game_to_save
    chosen = default
    if len(campaign_by_id) > 1:
        labels = {key: _campaign_label(candidate) for key, candidate in campaign_by_id.items()}
        has_default_begun = bool(default.sides)  # The sides of its latest game, if any.
        look: Look = "folded" if has_default_begun else ""
        answer = form.ask("campaign", pgettext("menu", "Campaign"), labels, default.id, look)
        chosen = campaign_by_id[answer or default.id]

    # A game that stores no founders counts for its own players' campaign, even after a name in it
    # is corrected. So a new game stores them only if it joins a campaign that has begun, and a
    # corrected game only if it is moved to another campaign.
    if form.is_new:
        has_guests = set(chosen.founders) != set(game_to_save.players)
        has_chosen_begun = bool(chosen.sides)
        must_store_founders = has_chosen_begun and (bool(game_to_save.mission) or has_guests)
    else:
        must_store_founders = chosen is not default
    if must_store_founders:
        game_to_save.founders = list(chosen.founders)


def _campaign_label(candidate: Campaign) -> str:
    """Return a campaign's label in the result form: who began it, and how many cities are won."""
    founders = names.join_names(candidate.founders)
    has_begun = bool(candidate.sides)  # The sides are those of its latest game.
    if has_begun:
        return f"{founders} · {candidate.share_won}"
    return _("A new campaign: {names}", names=founders)


def _ask_mission_of_new_game(form: ResultForm, chosen_campaign: Campaign) -> None:
    """Ask which mission a newly entered game was, and write that into `form.game_to_save`.

    The answer is a city, or none, or the turns and mistakes that are set on Duet's Start card. That
    last answer is the default. But if the card is set to the standard game, and the players are
    playing through a campaign, the default is the campaign's next city.
    """
    card_tokens = _tokens_on_the_card(form)
    is_standard = card_tokens == _STANDARD_TOKENS
    next_city = chosen_campaign.next_city

    card_label = _("The standard game") if is_standard else setup.describe_tokens(*card_tokens)
    likeliest_labels = {_AS_ON_THE_CARD: card_label}
    has_campaign_begun = bool(chosen_campaign.sides)
    if has_campaign_begun and next_city:
        likeliest_labels[next_city] = _(next_city)
    likeliest_labels[_NO_MISSION] = pgettext("mission", "None")

    # `is_chosen` means that the team has picked a city before, and not only won standard games.
    is_playing_campaign = chosen_campaign.is_chosen and next_city
    default = next_city if is_playing_campaign and is_standard else _AS_ON_THE_CARD
    labels = likeliest_labels | _city_labels()
    answer = form.ask("city", _("Mission"), labels, default, look="folded")
    if answer == _AS_ON_THE_CARD:
        form.game_to_save.turns, form.game_to_save.mistakes = card_tokens
    else:
        form.game_to_save.mission = answer or _NO_MISSION


def _tokens_on_the_card(form: ResultForm) -> tuple[int, int]:
    """Return the turns and mistakes that are set on Duet's Start card, for the form to offer.

    They are the standard ones if the card's players or options allow no game.
    """
    try:
        game = setup.new_game(form.draft)
    except IllegalMove:
        return _STANDARD_TOKENS
    return game.turns, game.mistakes


def _ask_mission_of_stored_game(form: ResultForm) -> None:
    """Ask which mission a game that is being corrected was, and write it into `form.game_to_save`.

    If it was stored as another kind of game, the default is the standard game's city, Prague.
    """
    standard_city = missions.STANDARD.city
    default = standard_city if form.starts_without_result else form.game_to_save.mission
    labels = {
        standard_city: _("Prague, the standard game"),
        _NO_MISSION: pgettext("mission", "None"),
    }
    for city, label in _city_labels(default).items():
        labels.setdefault(city, label)
    answer = form.ask("city", _("Mission"), labels, default, look="folded")
    form.game_to_save.mission = answer or _NO_MISSION


def _city_labels(stored_mission: str = _NO_MISSION) -> dict[str, str]:
    """Return each city's translated name, in alphabetical order.

    The game's stored mission is among them, since an imported log may name one that is not ours.
    """
    cities = {*missions.MISSIONS, stored_mission} - {_NO_MISSION}
    return {city: _(city) for city in sorted(cities, key=_)}  # `_` translates.


def _ask_score(form: ResultForm) -> None:
    """Ask for the score of a win, among those that the game's number of turns allows."""
    game_to_save = form.game_to_save
    stored_score = format_score(game_to_save.seats[0].score)
    mission = missions.MISSIONS.get(game_to_save.mission, _LONGEST_MISSION)
    turns = game_to_save.turns or mission.turns
    # The worst win is in sudden death. The best takes two turns, and scores a point for each and
    # `POINTS_A_TOKEN` for every other token, which is one less than the end of this range.
    possible_scores = range(-SUDDEN_DEATH_COST, POINTS_A_TOKEN * (turns - 1))
    scores = [str(score) for score in possible_scores]
    # The stored and the chosen score keep their buttons, even if a change of city has put them out
    # of range. Save then refuses the score, instead of silently dropping it.
    scores += [stored_score, form.answers.get("score", stored_score)]
    labels = {score: score for score in scores}
    labels[UNKNOWN] = "?"
    answer = form.ask("score", _("Score, if known"), labels, default=stored_score, look="numbers")
    if answer != stored_score:
        form.set_shared_score(answer or UNKNOWN)
