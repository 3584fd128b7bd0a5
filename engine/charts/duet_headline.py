"""The sentence that opens History's Duet section. It always says whose games it counts."""

from collections.abc import Sequence

import pandas as pd

from .. import stats
from ..evenings.careers import ENOUGH_GAMES
from ..stats.duet import MET_AN_ASSASSIN
from ..text.catalogue import _, format_list, format_number, ngettext


def duet_headline(history: pd.DataFrame, pair: Sequence[str] = ()) -> str:
    """Return the sentence that opens History's Duet section, usually how many games were won.

    If assassins caused at least half of several losses, it says that instead. With a `pair`, the
    sentence names them, and `history` must hold their games alone.
    """
    endings = stats.duet_endings(history).set_index("ending")
    games = int(endings["games"].sum())
    wins = int(endings["games"][endings["won"]].sum())
    losses = games - wins
    assassin_losses = int(endings["games"].get(MET_AN_ASSASSIN, 0))
    names = format_list(pair, "&") if pair else ""
    if not games and pair:
        return _("No game by {names} has a result yet.", names=names)
    if not games:
        return _("There is no result of Duet here yet.")
    if games == 1:
        return _describe_only_game(is_won=wins == 1, names=names)
    often_meets_assassins = losses >= ENOUGH_GAMES and assassin_losses >= losses / 2
    if often_meets_assassins:
        return _describe_assassins(assassin_losses, losses, names)
    return _describe_wins(wins, games, names)


def _describe_assassins(assassin_losses: int, losses: int, names: str) -> str:
    """Return how many losses were to an assassin, for the pair `names` or else for every pair."""
    if names:
        return ngettext(
            "{names} lost {n} game, {some} to an assassin.",
            "{names} lost {n} games, {some} of them to an assassin.",
            losses,
            some=format_number(assassin_losses),
            names=names,
        )
    return ngettext(
        "Counting every pair, you lost {n} game, {some} to an assassin.",
        "Counting every pair, you lost {n} games, {some} of them to an assassin.",
        losses,
        some=format_number(assassin_losses),
    )


def _describe_wins(wins: int, games: int, names: str) -> str:
    """Return how many games were won, by the pair `names` or else by every pair."""
    if names:
        return ngettext(
            "{names} won {wins} of {n} game.",
            "{names} won {wins} of {n} games.",
            games,
            wins=format_number(wins),
            names=names,
        )
    return ngettext(
        "Counting every pair, you have won {wins} of {n} game.",
        "Counting every pair, you have won {wins} of {n} games.",
        games,
        wins=format_number(wins),
    )


def _describe_only_game(is_won: bool, names: str) -> str:
    """Return the headline for a single game, naming its pair if `names` is not empty."""
    if names and is_won:
        return _("{names} won their only game.", names=names)
    if names:
        return _("{names} lost their only game.", names=names)
    return _("You won your only game.") if is_won else _("You lost your only game.")
