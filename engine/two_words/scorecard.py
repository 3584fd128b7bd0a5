"""What Two Words' scorecard says."""

from collections.abc import Mapping
from typing import Any

from ..players import names
from ..rules.results import COOPERATIVE
from ..rules.scorecard import KnownRows, Pile, Summary, Tally, known, named_in, titled_summary
from ..text.catalogue import N_, _, listed, ngettext, pgettext
from . import record, results
from .game import Game
from .pieces import FULL_PILE
from .record import CHEAT_CODE, levels_in

TITLE = N_("Two Words")


def of_rows(rows: KnownRows) -> Summary:
    set_up = _set_up(rows[0].get("variant") == CHEAT_CODE)
    if rows[0].get("mode") == COOPERATIVE:
        return _of_pair(rows, set_up)
    piles = [
        Pile(row["player"], row.get("score"), bool(row.get("won")), _levels_played(row))
        for row in rows
        if "player" in row
    ]
    winners = [pile.player for pile in piles if pile.won]
    if not winners:
        return Summary("open", _("Result unknown"), set_up, piles=_biggest_first(piles))
    headline = _("{names} won", names=names.listed(winners))
    return Summary("contest", headline, set_up, piles=_biggest_first(piles))


@titled_summary.register
def _of_game(game: Game) -> tuple[str, Summary]:
    if not game.over:
        return _(TITLE), _of_unfinished(game)
    shared = {"mode": results.mode(len(game.players)), "variant": record.variant(game)}
    rows = [shared | {"player": name} | record.result(game, name) for name in game.players]
    return _(TITLE), of_rows(known(rows))


def _of_unfinished(game: Game) -> Summary:
    headline = _("Level {number}: {name}", number=game.level, name=_(game.level_name))
    set_up, remarks = _set_up(game.cheat_code), [_("Still being played")]
    if game.shared_pile is not None:
        tallies = [_shared_pile(game.shared_pile)]
        return Summary("open", headline, set_up, game.players, tallies=tallies, remarks=remarks)
    piles = _biggest_first([Pile(player, cards) for player, cards in game.piles.items()])
    return Summary("open", headline, set_up, piles=piles, remarks=remarks)


def _of_pair(rows: KnownRows, set_up: list[str]) -> Summary:
    won, tier, cards = (rows[0].get(column) for column in ("won", "tier", "score"))
    if tier:
        headline = _(tier)
    elif "levels" in rows[0]:
        headline, set_up = _("Finished early"), [*set_up, _levels_played(rows[0])]
    elif won is None:
        headline = _("Result unknown")
    else:
        headline = (
            pgettext("a team's result", "Won") if won else pgettext("a team's result", "Lost")
        )
    return Summary(
        "open" if won is None else "won" if won else "lost",
        headline,
        set_up,
        team=named_in(rows),
        tallies=[] if cards is None else [_shared_pile(cards)],
    )


def _set_up(cheat_code: bool) -> list[str]:
    return [_("Cheat Code")] if cheat_code else []


def _shared_pile(cards: int) -> Tally:
    return Tally(_("Shared pile"), "card", cards, FULL_PILE)


def _biggest_first(piles: list[Pile]) -> list[Pile]:
    return sorted(piles, key=lambda pile: (not pile.won, pile.cards is None, -(pile.cards or 0)))


def _levels_played(row: Mapping[str, Any]) -> str:
    """Said only of someone who came late or left early, or of a game that was cut short."""
    if "levels" not in row:
        return ""
    levels = [str(level) for level in levels_in(row["levels"])]
    if not levels:
        return _("left before any quest")
    return ngettext("level {numbers}", "levels {numbers}", len(levels), numbers=listed(levels, "&"))
