"""What stands out in Two Words: an evening's biggest shared pile, and a game's best guessers."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..players import names
from ..rules.highlights import FullRows, Highlight
from ..rules.results import COMPETITIVE
from ..rules.scorecard import drop_unknown_cells
from ..text.catalogue import _, ngettext
from .pieces import TIERS
from .scorecard import summarize_rows


@dataclass(frozen=True)
class PileHighlight(Highlight):
    """A game for two as the poster's panel shows it."""

    # The index in `TIERS` of the tier that the pair reached, which picks the panel's picture.
    tier: int | None = None


def choose_biggest_pile(games: Sequence[FullRows]) -> PileHighlight | None:
    """Choose the pair's game for an evening's poster: the one with the biggest shared pile.

    `games` holds each game's rows, the earliest game first, and a tie goes to the later. If no pile
    is known, an only game is still shown, but of several none stands out.
    """
    with_known_pile = [game for game in reversed(games) if game[0]["score"] is not None]
    if not with_known_pile:
        if len(games) != 1:
            return None
        return PileHighlight(summarize_rows(drop_unknown_cells(games[0])))
    best = max(with_known_pile, key=lambda game: game[0]["score"])
    index_by_title = {tier.title: index for index, tier in enumerate(TIERS)}
    return PileHighlight(
        summarize_rows(drop_unknown_cells(best)),
        heading=_("The biggest shared pile") if len(with_known_pile) > 1 else "",
        tier=index_by_title.get(best[0]["tier"]),
    )


def describe_best_guessers(rows: FullRows) -> str:
    """Return a line on who guessed most quests in a competitive game, or "" if nobody did."""
    if rows[0]["mode"] != COMPETITIVE:
        return ""
    quests_by_player = {row["player"]: row["guess_points"] or 0 for row in rows}
    most_quests = max(quests_by_player.values())
    if not most_quests:
        return ""
    best = [player for player, quests in quests_by_player.items() if quests == most_quests]
    return ngettext(
        "Best at guessing: {players}, with {n} quest",
        "Best at guessing: {players}, with {n} quests",
        most_quests,
        players=names.join_names(best),
    )
