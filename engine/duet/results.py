"""A result of Duet that comes without its moves: typed in, or imported."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import IllegalMove
from ..rules.results import COOPERATIVE, HistoryColumn, Holds
from ..text.catalogue import _, ngettext
from .bank import MOST_TURNS
from .game import AGENTS, POINTS_A_TOKEN, SUDDEN_DEATH_COST, Game, Reason
from .missions import MISSIONS
from .record import TWO_CLUES

TITLE = re.compile(
    r"(codenames?|кодовыеимена|коде?н[еэ]ймс?|cn)?(duett?o?|duo|дуэт|дует)(codenames|xxl)?(\d{4})?"
)
FULL_TITLE = "Codenames: Duet"
BGG_ID = "224037"
NAMED_MODES: Mapping[str, str] = {}
COLUMNS: Sequence[HistoryColumn] = (
    HistoryColumn("side", is_set_up=True),
    HistoryColumn("mission", Holds.TEXT, tuple(MISSIONS), is_set_up=True, is_shared=True),
    HistoryColumn("turns", is_set_up=True, is_shared=True),
    HistoryColumn("mistakes", is_set_up=True, is_shared=True),
    HistoryColumn("turns_played"),
    HistoryColumn("tokens_left"),
    HistoryColumn("agents"),
    HistoryColumn("sudden_death_agents"),
    HistoryColumn("ending", Holds.TEXT, tuple(Reason)),
)
VARIANTS: Sequence[str] = (TWO_CLUES,)
ENDING_COLUMNS: Sequence[str] = ("agents", "ending")


def mode(players: int) -> str:
    return COOPERATIVE


def check_players(players: list[str]) -> None:
    Game.new([players[::2], players[1::2]])


def check_score(score: int, players: int) -> None:
    least, most = -SUDDEN_DEATH_COST, POINTS_A_TOKEN * MOST_TURNS
    if not least <= score <= most:
        refusal = _("A score runs from {least} to {most}, so it cannot be {score}.")
        raise IllegalMove(refusal.format(least=least, most=most, score=score))


def check_result(scores: Sequence[int | None], set_up: Mapping[str, Any]) -> None:
    turns = set_up.get("turns") or MOST_TURNS
    # No side holds all the agents, so the quickest win is two turns that both end as stops.
    best = max(POINTS_A_TOKEN * (turns - 2) + 2, 0)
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
        # One less takes two turns and a bystander that costs a single token.
        if score == best - 1 and turns > 2 and set_up.get("mistakes") == 0:
            raise IllegalMove(_("With no mistakes allowed, no win scores {score}.", score=score))


def check_ending(row: Mapping[str, Any]) -> None:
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
    if won is not None and ending in list(Reason) and won != (ending == Reason.ALL_AGENTS):
        raise IllegalMove(_("Its result does not fit its ending, “{ending}”.", ending=ending))


def adds_up(piles: Sequence[int]) -> bool:
    return len(set(piles)) == 1


def has_score(won: bool | None) -> bool:
    return won is not False


def result_of_score(score: int) -> dict[str, Any]:
    return {}


def mission_columns(mission: str) -> dict[str, Any]:
    if found := MISSIONS.get(mission):
        return {"mission": found.city, "turns": found.turns, "mistakes": found.mistakes}
    return {}
