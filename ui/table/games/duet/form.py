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
    """Ask all of Duet's questions, and write the answers into the form's play."""
    play = form.play
    _record_sides(form)
    campaign_by_id, default_campaign = _possible_campaigns(form)
    if form.is_new:
        chosen_campaign = campaign_by_id.get(form.answers.get("campaign", ""), default_campaign)
        _ask_mission_of_new_game(form, chosen_campaign)
    else:
        _ask_mission_of_stored_game(form)
    # Ruling: the standard game is Prague.
    counts_for_a_city = play.mission or (play.turns, play.mistakes) == _STANDARD_TOKENS
    if counts_for_a_city and len(play.players) > 1:
        _ask_campaign(form, campaign_by_id, default_campaign)
    form.ask_if_team_won(is_required=form.is_blank)
    if not form.still_needed and results.has_score(play.seats[0].won):
        _ask_score(form)
    form.ask_variant(TWO_CLUES, _("Two clues in a row"), option="two_clues")


def _record_sides(form: ResultForm) -> None:
    """Put each seat on its side, 1 or 2. A stored game whose sides are not known stays without."""
    has_stored_sides = len(form.draft.initial_sides) == 2
    if not (form.is_new or has_stored_sides):
        return
    side_by_player: dict[str, int] = {}
    for number, side in enumerate(form.draft.two_sides(), start=1):
        side_by_player |= dict.fromkeys(side, number)
    form.play.seats = [
        replace(seat, side=side_by_player.get(seat.name)) for seat in form.play.seats
    ]


def _possible_campaigns(form: ResultForm) -> tuple[dict[str, Campaign], Campaign]:
    """Return the campaigns that the game could count for, by id, and the one it does by default.

    They are all that exist without this game, and the one that its own players have or would begin.
    """
    play = form.play
    existing = [
        candidate
        for candidate in duet_campaign.load_campaigns(form.home, form.running)
        if candidate.exists_without(play.fingerprint)
    ]
    players_campaign = duet_campaign.find_by_founders(play.players, existing)
    if form.is_new:
        default = duet_campaign.suggest_for_players(play.players, existing) or players_campaign
    else:
        default = duet_campaign.find_by_founders(play.founders or play.players, existing)
    possible = (default, *existing, players_campaign)
    return {candidate.id: candidate for candidate in possible}, default


def _ask_campaign(form: ResultForm, campaign_by_id: dict[str, Campaign], default: Campaign) -> None:
    """Ask which campaign the game counts for, if there is a choice, and record its founders.

    The question is folded, unless the game would begin a new campaign beside an existing one.
    """
    play = form.play
    chosen = default
    if len(campaign_by_id) > 1:
        labels = {key: _campaign_label(candidate) for key, candidate in campaign_by_id.items()}
        look: Look = "folded" if default.sides else ""
        answer = form.ask("campaign", pgettext("menu", "Campaign"), labels, default.id, look)
        chosen = campaign_by_id[answer or default.id]

    # A game that names no founders counts for its own players' campaign, and follows them if a name
    # is corrected. So one that begins a campaign names none.
    if form.is_new:
        has_guests = set(chosen.founders) != set(play.players)
        names_founders = bool(chosen.sides) and (bool(play.mission) or has_guests)
    else:
        names_founders = chosen is not default
    if names_founders:
        play.founders = list(chosen.founders)


def _campaign_label(candidate: Campaign) -> str:
    """Name a campaign by its founders, with its progress. One without sides has yet to begin."""
    founders = names.join_names(candidate.founders)
    if candidate.sides:
        return f"{founders} · {candidate.share_won}"
    return _("A new campaign: {names}", names=founders)


def _ask_mission_of_new_game(form: ResultForm, chosen_campaign: Campaign) -> None:
    """Ask which mission a new game was, and record its city, or else the card's tokens.

    The default is the campaign's next city, if the players are playing through a campaign and the
    card has the standard tokens. Otherwise it is the game on the card.
    """
    card_tokens = _tokens_on_the_card(form)
    is_standard = card_tokens == _STANDARD_TOKENS
    next_city = chosen_campaign.next_city

    card_label = _("The standard game") if is_standard else setup.describe_tokens(*card_tokens)
    likeliest = {_AS_ON_THE_CARD: card_label}
    if chosen_campaign.sides and next_city:
        likeliest[next_city] = _(next_city)
    likeliest[_NO_MISSION] = pgettext("mission", "None")

    is_playing_campaign = chosen_campaign.is_chosen and next_city
    default = next_city if is_playing_campaign and is_standard else _AS_ON_THE_CARD
    answer = form.ask("city", _("Mission"), likeliest | _city_labels(), default, "folded")
    if answer == _AS_ON_THE_CARD:
        form.play.turns, form.play.mistakes = card_tokens
    else:
        form.play.mission = answer or _NO_MISSION


def _tokens_on_the_card(form: ResultForm) -> tuple[int, int]:
    """Return the turns and mistakes that Duet's card would start with, else the standard ones."""
    try:
        game = setup.new_game(form.draft)
    except IllegalMove:
        return _STANDARD_TOKENS
    return game.turns, game.mistakes


def _ask_mission_of_stored_game(form: ResultForm) -> None:
    """Ask which mission a corrected game was. One that has just become a Duet is Prague."""
    standard_city = missions.STANDARD.city
    default = standard_city if form.is_blank else form.play.mission
    labels = {
        standard_city: _("Prague, the standard game"),
        _NO_MISSION: pgettext("mission", "None"),
    }
    for city, label in _city_labels(default).items():
        labels.setdefault(city, label)
    form.play.mission = form.ask("city", _("Mission"), labels, default, "folded") or _NO_MISSION


def _city_labels(stored_mission: str = _NO_MISSION) -> dict[str, str]:
    """Return each city's translated name, in alphabetical order.

    The game's stored mission is among them, since an imported log may name one that is not ours.
    """
    cities = {*missions.MISSIONS, stored_mission} - {_NO_MISSION}
    return {city: _(city) for city in sorted(cities, key=_)}


def _ask_score(form: ResultForm) -> None:
    """Ask for the score of a win, among those that the game's number of turns allows."""
    play = form.play
    stored_score = format_score(play.seats[0].score)
    turns = play.turns or missions.MISSIONS.get(play.mission, _LONGEST_MISSION).turns
    scores = [str(score) for score in range(-SUDDEN_DEATH_COST, POINTS_A_TOKEN * (turns - 1))]
    # A score that only another city allows stays in sight, so that Save refuses it and does not
    # silently drop it.
    scores += [stored_score, form.answers.get("score", stored_score)]
    labels = {score: score for score in scores} | {UNKNOWN: "?"}
    answer = form.ask("score", _("Score, if known"), labels, stored_score, "numbers")
    if answer != stored_score:
        form.set_shared_score(answer or UNKNOWN)
