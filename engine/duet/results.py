"""Duet's rules for a result that comes without its moves: typed in, or imported."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import IllegalMove
from ..rules.results import COOPERATIVE, CellType, HistoryColumn, ResultRules
from ..sheets.csv_sheet import label
from ..text import catalogue
from ..text.catalogue import N_, _, ngettext
from .bank import MOST_TURNS
from .game import AGENTS, POINTS_A_TOKEN, SUDDEN_DEATH_COST, Game, Reason
from .missions import CITY_BY_BANK, MISSIONS
from .tracking import TWO_CLUES

_TITLE_IN_LOGS = re.compile(
    r"(codenames?|кодовыеимена|коде?н[еэ]ймс?|cn)?(duett?o?|duo|дуэт|дует)(codenames|xxl)?(\d{4})?"
)
_COLUMNS = (
    HistoryColumn("side", is_set_up=True),
    HistoryColumn("mission", CellType.TEXT, tuple(MISSIONS), is_set_up=True, is_shared=True),
    HistoryColumn("turns", is_set_up=True, is_shared=True),
    HistoryColumn("mistakes", is_set_up=True, is_shared=True),
    HistoryColumn("turns_played"),
    HistoryColumn("tokens_left"),
    HistoryColumn("agents"),
    HistoryColumn("sudden_death_agents"),
    HistoryColumn("ending", CellType.TEXT, tuple(Reason)),
)


def check_players(players: list[str]) -> None:
    """Refuse a typed or imported result that has too few or too many players for Duet.

    It tries to begin a game with them, on alternate sides, and lets the rules refuse.
    """
    Game.new([players[::2], players[1::2]])


def check_score(score: int, players: int) -> None:
    """Refuse a score that no game of Duet can have. The number of players makes no difference."""
    least = -SUDDEN_DEATH_COST
    most = POINTS_A_TOKEN * MOST_TURNS
    if not least <= score <= most:
        refusal = _("A score runs from {least} to {most}, so it cannot be {score}.")
        raise IllegalMove(refusal.format(least=least, most=most, score=score))


def check_result(scores: Sequence[int | None], set_up: Mapping[str, Any]) -> None:
    """Refuse a score that no win can have with this game's turns and mistakes."""
    turns = set_up.get("turns") or MOST_TURNS
    # No side holds all the agents, so the quickest win takes two turns. Each uses up a token,
    # and scores a point for ending without a wrong guess.
    tokens_left = turns - 2
    best = max(POINTS_A_TOKEN * tokens_left + 2, 0)
    for score in scores:
        if score is not None and score > best:
            refusal = ngettext(
                "With {n} turn the best score is {best}, so it cannot be {score}.",
                "With {n} turns the best score is {best}, so it cannot be {score}.",
                turns,
                best=best,
                score=score,
            )
            raise IllegalMove(refusal)
        # One point less means that one of the two turns met a bystander, for a single token.
        # With no mistakes allowed, a bystander costs two.
        if score == best - 1 and turns > 2 and set_up.get("mistakes") == 0:
            raise IllegalMove(_("With no mistakes allowed, no win scores {score}.", score=score))


def check_ending(row: Mapping[str, Any]) -> None:
    """Refuse a row whose `won`, `agents` and `ending` contradict each other."""
    won = row.get("won")
    agents = row.get("agents")
    if agents is not None and not 0 <= agents <= AGENTS:
        refusal = _("There are {most} agents, so {agents} cannot have been found.")
        raise IllegalMove(refusal.format(most=AGENTS, agents=agents))
    if won is False and agents == AGENTS:
        raise IllegalMove(_("It is lost, although all {most} agents were found.", most=AGENTS))
    if won and agents is not None and agents < AGENTS:
        refusal = _("It is won, although only {agents} of the {most} agents were found.")
        raise IllegalMove(refusal.format(agents=agents, most=AGENTS))
    ending = row.get("ending")
    are_both_known = won is not None and ending in list(Reason)
    if are_both_known and won != (ending == Reason.ALL_AGENTS):
        raise IllegalMove(_("Its result does not fit its ending, “{ending}”.", ending=ending))


def has_score(won: bool | None) -> bool:
    """Whether a game with this result can have a score. A loss has none.

    So the form for a result asks for no score after a loss, and a correction drops one.
    """
    return won is not False


def recognise_mission(text: str) -> str:
    """Return the city that some text in an imported file stands for, or "".

    The text may name the city in any of our languages, or give its turns and mistakes, as "9-9".
    """
    numbers = re.fullmatch(r"(\d\d?)[-–](\d)", text)
    if numbers:
        turns, mistakes = map(int, numbers.groups())
        return CITY_BY_BANK.get((turns, mistakes), "")
    for language in catalogue.languages():
        with catalogue.using_language(language):
            for city in MISSIONS:
                if label(_(city)) == label(text):
                    return city
    return ""


def mission_columns(city: str) -> dict[str, Any]:
    """Return the history's `mission`, `turns` and `mistakes` for a game played in this city.

    They fill in a result that is typed in or imported. A city that is not on the map gives {}.
    """
    if city not in MISSIONS:
        return {}
    mission = MISSIONS[city]
    return {"mission": mission.city, "turns": mission.turns, "mistakes": mission.mistakes}


def listed_mission(set_up: Mapping[str, Any]) -> str:
    """Return the city under which History lists a game, and by which the search finds it, or "".

    That is the game's mission. A game with none takes the city that has the same turns and
    mistakes.
    """
    return set_up["mission"] or CITY_BY_BANK.get((set_up["turns"], set_up["mistakes"]), "")


RESULT_RULES = ResultRules(
    title_pattern=_TITLE_IN_LOGS,
    full_title="Codenames: Duet",
    bgg_id="224037",
    columns=_COLUMNS,
    variants=(TWO_CLUES,),
    score_check_columns=("turns", "mistakes"),
    ending_columns=("agents", "ending"),
    workbook_columns={"agents": N_("Agents found"), "tokens_left": N_("Tokens left")},
    mode=lambda players: COOPERATIVE,
    check_players=check_players,
    check_score=check_score,
    check_result=check_result,
    check_ending=check_ending,
    has_score=has_score,
    recognise_mission=recognise_mission,
    mission_columns=mission_columns,
    listed_mission=listed_mission,
)
