"""A result of Two Words that comes without its moves: typed in, or imported."""

import re
from typing import Any

from ..catalogue import _
from ..errors import IllegalMove
from ..paper import COMPETITIVE, COOPERATIVE
from .game import Game
from .pieces import FULL_PILE, LEVELS, pair_wins, tier_for

TITLE = re.compile(r"((two|2)words(games?)?|(два|2)слова(игры)?)(co?op(erative)?)?(\d{4})?")
BGG_ID = ""


def mode(players: int) -> str:
    return COMPETITIVE if players > 2 else COOPERATIVE if players == 2 else ""


def check_players(players: list[str]) -> None:
    Game.new(players)


def check_score(score: int, players: int) -> None:
    if mode(players) == COOPERATIVE and not 0 <= score <= FULL_PILE:
        refusal = _("The shared pile runs from 0 to {most}, so it cannot be {score}.")
        raise IllegalMove(refusal.format(most=FULL_PILE, score=score))
    if mode(players) == COMPETITIVE and not 0 <= score <= (most := len(LEVELS) * players):
        raise IllegalMove(
            _("A pile runs from 0 to {most}, so it cannot be {score}.", most=most, score=score)
        )


def result_of_score(score: int) -> dict[str, Any]:
    if not 0 <= score <= FULL_PILE:
        return {}
    return {"tier": tier_for(score).title, "won": pair_wins(score)}


def mission_columns(mission: str) -> dict[str, Any]:
    return {}
