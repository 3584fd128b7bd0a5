"""The result of a Duet that was played without the app, or that is being corrected."""

from engine.duet import missions, results
from engine.duet.game import POINTS_A_TOKEN, SUDDEN_DEATH_COST
from engine.text.catalogue import _, pgettext

from ...editing.sheet import UNKNOWN, Sheet, spelt

_LONGEST = max(missions.MISSIONS.values(), key=lambda mission: mission.turns)


def fill(sheet: Sheet) -> None:
    play, standard = sheet.play, missions.STANDARD.city
    usual = standard if sheet.is_blank else play.mission
    cities = {city: _(city) for city in sorted({*missions.MISSIONS, usual} - {""}, key=_)}
    first = {standard: _("Prague, the standard game"), "": pgettext("mission", "None")}
    play.mission = sheet.ask("city", _("Mission"), first | cities | first, usual, "folded") or ""
    sheet.ask_who_won(must_say=sheet.is_blank)
    if sheet.wanting or not results.has_score(play.seats[0].won):
        return
    stored, turns = spelt(play.seats[0].score), missions.MISSIONS.get(play.mission, _LONGEST).turns
    scores = map(str, range(-SUDDEN_DEATH_COST, POINTS_A_TOKEN * (turns - 1)))
    # A score that another city allowed stays in sight, to be refused and not dropped.
    labels = {score: score for score in [*scores, stored, sheet.typed.get("score", stored)]}
    chosen = sheet.ask("score", _("Score, if known"), labels | {UNKNOWN: "?"}, stored, "numbers")
    if chosen != stored:
        sheet.share_score(chosen or UNKNOWN)
