"""What Two Words' scorecard says."""

from collections.abc import Mapping
from typing import Any

from ..players import names
from ..rules.results import COOPERATIVE
from ..rules.scorecard import (
    KnownRows,
    Pile,
    Summary,
    Tally,
    player_names,
    team_headline,
    team_outcome,
)
from ..text.catalogue import _, format_list, ngettext
from .game import Game
from .pieces import FULL_PILE
from .tracking import CHEAT_CODE, parse_levels


def summarize_rows(rows: KnownRows) -> Summary:
    """Return what the scorecard says about a game in the history, be it a pair's or a contest."""
    set_up = _set_up_labels(cheat_code=rows[0].get("variant") == CHEAT_CODE)
    if rows[0].get("mode") == COOPERATIVE:
        return _summarize_pair(rows, set_up)
    return _summarize_contest(rows, set_up)


def summarize_unfinished(game: Game) -> Summary:
    """Return what the scorecard says about a game in play: its level, and the piles so far."""
    headline = _("Level {number}: {name}", number=game.level, name=_(game.level_name))
    set_up = _set_up_labels(game.cheat_code)
    remarks = [_("Still being played")]
    if game.shared_pile is not None:
        tallies = [_shared_pile_tally(game.shared_pile)]
        return Summary(
            "open", headline, set_up, team=game.players, tallies=tallies, remarks=remarks
        )
    piles = _sort_piles([Pile(player, cards) for player, cards in game.piles.items()])
    return Summary("open", headline, set_up, piles=piles, remarks=remarks)


def _summarize_contest(rows: KnownRows, set_up: list[str]) -> Summary:
    """Return what the scorecard says about a competitive game: who won, and each player's pile."""
    piles = [
        Pile(row["player"], row.get("score"), bool(row.get("won")), remark=_describe_levels(row))
        for row in rows
        if "player" in row
    ]
    winners = [pile.player for pile in piles if pile.won]
    if not winners:
        return Summary("open", _("Result unknown"), set_up, piles=_sort_piles(piles))
    headline = _("{names} won", names=names.join_names(winners))
    return Summary("contest", headline, set_up, piles=_sort_piles(piles))


def _summarize_pair(rows: KnownRows, set_up: list[str]) -> Summary:
    """Return what the scorecard says about a game of two: its rating, and its shared pile."""
    row = rows[0]
    if row.get("tier"):
        headline = _(row["tier"])
    elif "levels" in row:  # Nobody leaves a game of two, so only finishing early fills it.
        headline = _("Finished early")
        set_up = [*set_up, _describe_levels(row)]
    else:
        headline = team_headline(row.get("won"))
    tallies = [_shared_pile_tally(row["score"])] if "score" in row else []
    outcome = team_outcome(row.get("won"))
    return Summary(outcome, headline, set_up, team=player_names(rows), tallies=tallies)


def _set_up_labels(cheat_code: bool) -> list[str]:
    """Return the labels that follow the title on a scorecard: the game's variant, if any."""
    return [_("Cheat Code")] if cheat_code else []


def _shared_pile_tally(cards: int) -> Tally:
    """Return a pair's pile as the scorecard draws it: so many cards, out of the most possible."""
    return Tally(_("Shared pile"), piece="card", count=cards, places=FULL_PILE)


def _sort_piles(piles: list[Pile]) -> list[Pile]:
    """Sort piles for display: the winners first, then the biggest, and unknown piles last."""
    return sorted(piles, key=lambda pile: (not pile.won, pile.cards is None, -(pile.cards or 0)))


def _describe_levels(row: Mapping[str, Any]) -> str:
    """Say which levels a player was there for, or return "" if they played all three."""
    if "levels" not in row:
        return ""
    levels = [str(level) for level in parse_levels(row["levels"])]
    if not levels:
        return _("left before any quest")
    return ngettext(
        "level {numbers}", "levels {numbers}", len(levels), numbers=format_list(levels, "&")
    )
