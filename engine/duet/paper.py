"""A result of Duet that comes without its moves: typed in, or imported."""

import re
from collections.abc import Sequence
from typing import Any

from ..catalogue import _
from ..errors import IllegalMove
from ..paper import COOPERATIVE, Column, Holds
from .bank import MOST_TURNS
from .game import POINTS_A_TOKEN, SUDDEN_DEATH_COST, Game, Reason
from .missions import MISSIONS
from .record import TWO_CLUES

TITLE = re.compile(r"(codenames?|кодовыеимена|cn)?(duett?o?|duo|дуэт|дует)(codenames|xxl)?(\d{4})?")
BGG_ID = "224037"
COLUMNS: Sequence[Column] = (
    Column("side", is_set_up=True),
    Column("mission", Holds.TEXT, tuple(MISSIONS), is_set_up=True, is_shared=True),
    Column("turns", is_set_up=True, is_shared=True),
    Column("mistakes", is_set_up=True, is_shared=True),
    Column("turns_played"),
    Column("tokens_left"),
    Column("agents"),
    Column("sudden_death_agents"),
    Column("ending", Holds.TEXT, tuple(Reason)),
)
VARIANTS: Sequence[str] = (TWO_CLUES,)


def mode(players: int) -> str:
    return COOPERATIVE


def check_players(players: list[str]) -> None:
    Game.new([players[::2], players[1::2]])


def check_score(score: int, players: int) -> None:
    least, most = -SUDDEN_DEATH_COST, POINTS_A_TOKEN * MOST_TURNS
    if not least <= score <= most:
        refusal = _("A score runs from {least} to {most}, so it cannot be {score}.")
        raise IllegalMove(refusal.format(least=least, most=most, score=score))


def has_score(won: bool | None) -> bool:
    return won is not False


def result_of_score(score: int) -> dict[str, Any]:
    return {}


def mission_columns(mission: str) -> dict[str, Any]:
    if found := MISSIONS.get(mission):
        return {"mission": found.city, "turns": found.turns, "mistakes": found.mistakes}
    return {}
