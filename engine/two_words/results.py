"""A result of Two Words that comes without its moves: typed in, or imported."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import IllegalMove
from ..rules.results import COMPETITIVE, COOPERATIVE, HistoryColumn, Holds
from ..text.catalogue import N_, _
from .game import CARDS_A_QUEST, Game
from .pieces import DECK, FULL_PILE, LEVELS, TIERS, pair_wins, tier_for
from .record import CHEAT_CODE, GUESSERS

TITLE = re.compile(r"((two|2)words(games?)?|(два|2)слова(игры)?)(co?op(erative)?)?(\d{4})?")
FULL_TITLE = "Two Words: Games"
BGG_ID = ""
NAMED_MODES: Mapping[str, str] = {COOPERATIVE: N_("Two Words for two")}
SHARED_PILES = range(0, FULL_PILE + 1, CARDS_A_QUEST)
COLUMNS: Sequence[HistoryColumn] = (
    HistoryColumn("tier", Holds.TEXT, tuple(tier.title for tier in TIERS), beside_the_score=True),
    HistoryColumn("set_points"),
    HistoryColumn("guess_points"),
    *(HistoryColumn(name, Holds.NAME) for name in GUESSERS),
    HistoryColumn("levels", Holds.TEXT, is_set_up=True),
)
VARIANTS: Sequence[str] = (CHEAT_CODE,)
ENDING_COLUMNS: Sequence[str] = ("tier", "levels")


def mode(players: int) -> str:
    return COMPETITIVE if players > 2 else COOPERATIVE if players == 2 else ""


def check_players(players: list[str]) -> None:
    Game.new(players)


def check_score(score: int, players: int) -> None:
    if mode(players) == COOPERATIVE and not 0 <= score <= FULL_PILE:
        refusal = _("The shared pile runs from 0 to {most}, so it cannot be {score}.")
        raise IllegalMove(refusal.format(most=FULL_PILE, score=score))
    if mode(players) == COOPERATIVE and score % CARDS_A_QUEST:
        refusal = _("Each quest adds two cards to the shared pile, so it cannot be {score}.")
        raise IllegalMove(refusal.format(score=score))
    most = len(LEVELS) * players
    if mode(players) == COMPETITIVE and not 0 <= score <= most:
        raise IllegalMove(
            _("A pile runs from 0 to {most}, so it cannot be {score}.", most=most, score=score)
        )


def check_result(scores: Sequence[int | None], set_up: Mapping[str, Any]) -> None:
    """Only what holds however people join and leave: nobody sets twice on a level."""
    piles = [pile for pile in scores if pile is not None]
    if mode(len(scores)) != COMPETITIVE or len(piles) < len(scores):
        return
    cards = sum(piles)
    most = min(CARDS_A_QUEST * sum(min(pile, len(LEVELS)) for pile in piles), DECK)
    if cards % CARDS_A_QUEST:
        refusal = _("Each guessed quest gives two cards, so the piles cannot add up to {cards}.")
    elif max(piles) > cards - max(piles):
        refusal = _(
            "Each guessed quest gives a card to two players, "
            "so no pile can be bigger than all the others together."
        )
    elif cards > most:
        refusal = _(
            "These piles add up to {cards}, but the quests that their players could have set "
            "give {most} at most."
        )
    else:
        return
    raise IllegalMove(refusal.format(cards=cards, most=most))


def check_ending(row: Mapping[str, Any]) -> None:
    """A pair's pile gives its tier and its result, unless the pair stopped early."""
    pile: Any = row.get("score")
    if row.get("mode") != COOPERATIVE or pile not in SHARED_PILES or row.get("levels"):
        return
    tier = tier_for(pile).title
    if row.get("tier") not in (None, "", tier):
        raise IllegalMove(_("A shared pile of {pile} has the tier {tier}.", pile=pile, tier=tier))
    if row.get("won") not in (None, pair_wins(pile)):
        raise IllegalMove(_("Its result does not fit a shared pile of {pile}.", pile=pile))


def adds_up(piles: Sequence[int]) -> bool:
    """Looser than `check_result`: enough to tell a log's piles from its other numbers."""
    most = CARDS_A_QUEST * len(LEVELS) * len(piles)
    return min(piles) >= 0 and sum(piles) in range(0, most + 1, CARDS_A_QUEST)


def wins(piles: Sequence[int]) -> list[bool]:
    """Who wins a competitive game with these piles."""
    return [pile == max(piles) for pile in piles]


def has_score(won: bool | None) -> bool:
    return True


def result_of_score(score: int) -> dict[str, Any]:
    if not 0 <= score <= FULL_PILE:
        return {}
    return {"tier": tier_for(score).title, "won": pair_wins(score)}


def mission_columns(mission: str) -> dict[str, Any]:
    return {}
