"""The result of a Duet that was played without the app, or that is being corrected."""

from dataclasses import replace

from engine.duet import missions, results
from engine.duet.game import POINTS_A_TOKEN, SUDDEN_DEATH_COST
from engine.duet.record import TWO_CLUES
from engine.errors import IllegalMove
from engine.players import names
from engine.text.catalogue import _, pgettext
from engine.who_plays import campaign
from engine.who_plays.campaign import Campaign

from ...editing.sheet import UNKNOWN, Sheet, spelt
from . import setup

_LONGEST = max(missions.MISSIONS.values(), key=lambda mission: mission.turns)
_STANDARD_NUMBERS = (missions.STANDARD.turns, missions.STANDARD.mistakes)
# In place of a city: the game that Start on Duet's card would begin.
_AS_ON_THE_CARD = "card"


def fill(sheet: Sheet) -> None:
    play = sheet.play
    _take_sides(sheet)
    offered, usual = _campaigns(sheet)
    chosen = offered.get(sheet.typed.get("campaign", ""), usual)
    if sheet.is_new:
        _ask_new_mission(sheet, chosen)
    else:
        _ask_corrected_mission(sheet)
    # Ruling: the standard game is Prague.
    counts_for_a_city = play.mission or (play.turns, play.mistakes) == _STANDARD_NUMBERS
    if counts_for_a_city and len(play.players) > 1:
        _ask_campaign(sheet, offered, usual)
    _ask_result(sheet)
    sheet.ask_variant(TWO_CLUES, _("Two clues in a row"), option="two_clues")


def _take_sides(sheet: Sheet) -> None:
    """A game whose sides were never recorded stays without."""
    seats = sheet.play.seats
    if not (sheet.is_new or len(sheet.draft.began_with) == 2):
        return
    sides = enumerate(sheet.draft.two_sides(), 1)
    side_of = {name: number for number, side in sides for name in side}
    sheet.play.seats = [replace(seat, side=side_of.get(seat.name)) for seat in seats]


def _campaigns(sheet: Sheet) -> tuple[dict[str, Campaign], Campaign]:
    """By id, the campaigns that the game could count for. Also the one it does until told."""
    play = sheet.play
    others = [one for one in sheet.campaigns if one.has_more_than(play.fingerprint)]
    players_own = campaign.begun_by(play.players, others)
    if sheet.is_new:
        usual = campaign.offered_to(play.players, others) or players_own
    else:
        usual = campaign.begun_by(play.founders or play.players, others)
    return {one.id: one for one in (usual, *others, players_own)}, usual


def _ask_campaign(sheet: Sheet, offered: dict[str, Campaign], usual: Campaign) -> None:
    """The choices lie open if the game would begin a campaign beside another."""
    play = sheet.play
    chosen = usual
    if len(offered) > 1:
        labels = {campaign_id: _label(one) for campaign_id, one in offered.items()}
        look = "folded" if usual.sides else ""
        answer = sheet.ask("campaign", pgettext("menu", "Campaign"), labels, usual.id, look)
        chosen = offered[answer or usual.id]
    has_guests = set(chosen.founders) != set(play.players)
    # A game that begins a campaign names no founders, so that their names can still be mended.
    joins_one = sheet.is_new and chosen.sides and (play.mission or has_guests)
    is_moved = not sheet.is_new and chosen is not usual
    if joins_one or is_moved:
        play.founders = list(chosen.founders)


def _label(one: Campaign) -> str:
    founders = names.listed(one.founders)
    if one.sides:
        return f"{founders} · {one.share_won}"
    return _("A new campaign: {names}", names=founders)


def _ask_new_mission(sheet: Sheet, own: Campaign) -> None:
    """It is the campaign's next city, unless they play none or the card has other tokens."""
    play = sheet.play
    numbers = _numbers_on_the_card(sheet)
    is_standard = numbers == _STANDARD_NUMBERS
    first = {_AS_ON_THE_CARD: _("The standard game") if is_standard else setup.spell_bank(*numbers)}
    if own.sides and own.next_city:
        first[own.next_city] = _(own.next_city)
    first[""] = pgettext("mission", "None")
    is_on_a_route = own.is_chosen and own.next_city
    usual = own.next_city if is_on_a_route and is_standard else _AS_ON_THE_CARD
    answer = sheet.ask("city", _("Mission"), first | _cities(), usual, "folded")
    if answer == _AS_ON_THE_CARD:
        play.turns, play.mistakes = numbers
    else:
        play.mission = answer or ""


def _numbers_on_the_card(sheet: Sheet) -> tuple[int, int]:
    """Its turns and mistakes, or the standard game's if its options make no game."""
    try:
        game = setup.new(sheet.draft)
    except IllegalMove:
        return _STANDARD_NUMBERS
    return game.turns, game.mistakes


def _ask_corrected_mission(sheet: Sheet) -> None:
    standard = missions.STANDARD.city
    usual = standard if sheet.is_blank else sheet.play.mission
    first = {standard: _("Prague, the standard game"), "": pgettext("mission", "None")}
    labels = first | _cities(usual) | first
    sheet.play.mission = sheet.ask("city", _("Mission"), labels, usual, "folded") or ""


def _cities(stored: str = "") -> dict[str, str]:
    """Each city's label, in the order of the alphabet. A log's mission may be none of ours."""
    return {city: _(city) for city in sorted({*missions.MISSIONS, stored} - {""}, key=_)}


def _ask_result(sheet: Sheet) -> None:
    play = sheet.play
    sheet.ask_who_won(must_say=sheet.is_blank)
    if sheet.wanting or not results.has_score(play.seats[0].won):
        return
    stored = spelt(play.seats[0].score)
    turns = play.turns or missions.MISSIONS.get(play.mission, _LONGEST).turns
    scores = map(str, range(-SUDDEN_DEATH_COST, POINTS_A_TOKEN * (turns - 1)))
    # A score that another city allowed stays in sight, to be refused and not dropped.
    labels = {score: score for score in [*scores, stored, sheet.typed.get("score", stored)]}
    chosen = sheet.ask("score", _("Score, if known"), labels | {UNKNOWN: "?"}, stored, "numbers")
    if chosen != stored:
        sheet.share_score(chosen or UNKNOWN)
