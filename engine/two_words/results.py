"""The rules of Two Words for a result that comes without its moves: typed in, or imported."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import IllegalMove
from ..rules.results import COMPETITIVE, COOPERATIVE, CellType, HistoryColumn, ResultRules
from ..text.catalogue import N_, _
from .game import CARDS_A_QUEST, Game
from .pieces import DECK, FULL_PILE, LEVELS, TIERS, pair_wins, tier_for
from .tracking import CHEAT_CODE, GUESSERS

_TITLE_IN_LOGS = re.compile(
    r"((two|2)words(games?)?|(два|2)слова(игры)?)(co?op(erative)?)?(\d{4})?"
)
# Every score that a pair can have.
SHARED_PILES = range(0, FULL_PILE + 1, CARDS_A_QUEST)
_COLUMNS = (
    HistoryColumn(
        "tier", CellType.TEXT, tuple(tier.title for tier in TIERS), beside_the_score=True
    ),
    HistoryColumn("set_points"),
    HistoryColumn("guess_points"),
    *(HistoryColumn(name, CellType.NAME) for name in GUESSERS),
    HistoryColumn("levels", CellType.TEXT, is_set_up=True),
)


def mode(players: int) -> str:
    """Return the mode for so many players: two cooperate, and more compete. Fewer do not tell."""
    if players < 2:
        return ""
    return COOPERATIVE if players == 2 else COMPETITIVE


def check_players(players: list[str]) -> None:
    """Refuse a typed or imported result that has too few or too many players for Two Words.

    It tries to begin a game with them, and lets the rules refuse.
    """
    Game.new(players)


def check_score(score: int, players: int) -> None:
    """Refuse a pile that nobody can have in a game of so many players."""
    if mode(players) == COOPERATIVE and not 0 <= score <= FULL_PILE:
        refusal = _("The shared pile runs from 0 to {most}, so it cannot be {score}.")
        raise IllegalMove(refusal.format(most=FULL_PILE, score=score))
    if mode(players) == COOPERATIVE and score % CARDS_A_QUEST:
        refusal = _("Each quest adds two cards to the shared pile, so it cannot be {score}.")
        raise IllegalMove(refusal.format(score=score))
    # A player wins at most one card from each go of the game.
    most = len(LEVELS) * players
    if mode(players) == COMPETITIVE and not 0 <= score <= most:
        raise IllegalMove(
            _("A pile runs from 0 to {most}, so it cannot be {score}.", most=most, score=score)
        )


def check_result(scores: Sequence[int | None], set_up: Mapping[str, Any]) -> None:
    """Refuse the piles of a competitive game, if all are known and no game could give them.

    It checks only what holds however people join and leave: nobody sets twice on a level. `set_up`
    is unused here, but other games' checks need it.
    """
    piles = [pile for pile in scores if pile is not None]
    if mode(len(scores)) != COMPETITIVE or len(piles) < len(scores):
        return
    cards = sum(piles)
    biggest_pile = max(piles)
    # Each guessed quest puts a card on its setter's pile.
    most_quests = sum(min(pile, len(LEVELS)) for pile in piles)
    most = min(CARDS_A_QUEST * most_quests, DECK)
    if cards % CARDS_A_QUEST:
        refusal = _("Each guessed quest gives two cards, so the piles cannot add up to {cards}.")
    elif biggest_pile > cards - biggest_pile:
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
    """Refuse a pair's tier or result that does not fit its pile, unless the pair stopped early."""
    pile: Any = row.get("score")
    is_pair_with_valid_pile = row.get("mode") == COOPERATIVE and pile in SHARED_PILES
    # A pair's row lists its levels only if it did not play all three.
    has_stopped_early = bool(row.get("levels"))
    if not is_pair_with_valid_pile or has_stopped_early:
        return
    tier = tier_for(pile).title
    if row.get("tier") not in (None, "", tier):
        raise IllegalMove(_("A shared pile of {pile} has the tier {tier}.", pile=pile, tier=tier))
    if row.get("won") not in (None, pair_wins(pile)):
        raise IllegalMove(_("Its result does not fit a shared pile of {pile}.", pile=pile))


def could_be_scores(piles: Sequence[int]) -> bool:
    """Whether some numbers could be one game's piles: none negative, and a possible even total.

    It is looser than `check_result`, but enough to tell a log's piles from its other numbers.
    """
    most = CARDS_A_QUEST * len(LEVELS) * len(piles)
    return min(piles) >= 0 and sum(piles) in range(0, most + 1, CARDS_A_QUEST)


def wins(piles: Sequence[int]) -> list[bool]:
    """Return whether each of these piles wins a competitive game. A tie is a shared win."""
    return [pile == max(piles) for pile in piles]


def columns_from_score(score: int) -> dict[str, Any]:
    """Return the history's `tier` and `won` that follow from the size of a pair's shared pile.

    They complete a result that is typed in or imported. A pile that is out of range gives {}.
    """
    if not 0 <= score <= FULL_PILE:
        return {}
    return {"tier": tier_for(score).title, "won": pair_wins(score)}


def ending_after_correction(
    old_row: Mapping[str, Any], new_row: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the cells to set on a pair's corrected rows, so that an early finish stays one.

    A corrected pile would normally get a tier, and win or lose. But a pair that stopped before the
    last level has no tier and no result. Any other game gives {}.
    """
    is_still_a_pair = old_row.get("mode") == COOPERATIVE and new_row["mode"] == COOPERATIVE
    # A pair's row lists its levels only if it did not play all three.
    had_stopped_early = bool(old_row.get("levels"))
    if not is_still_a_pair or not had_stopped_early:
        return {}
    ending = {"tier": "", "levels": old_row["levels"]}
    if new_row["score"] is not None:
        ending["won"] = None
    return ending


RESULT_RULES = ResultRules(
    title_pattern=_TITLE_IN_LOGS,
    full_title="Two Words: Games",
    scores_are_cards=True,
    named_modes={COOPERATIVE: N_("Two Words for two")},
    columns=_COLUMNS,
    variants=(CHEAT_CODE,),
    ending_columns=("tier", "levels"),
    mode=mode,
    check_players=check_players,
    check_score=check_score,
    check_result=check_result,
    check_ending=check_ending,
    could_be_scores=could_be_scores,
    columns_from_score=columns_from_score,
    ending_after_correction=ending_after_correction,
)
