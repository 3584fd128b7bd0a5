"""The sentence that opens a game's section of History. Each says whom it counts."""

from collections.abc import Sequence

import pandas as pd

from .. import stats
from ..evenings.careers import FEW_GAMES
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..stats.duet import ASSASSIN
from ..stats.grouping import narrowed
from ..text.catalogue import _, listed, ngettext, spell_number


def two_words(history: pd.DataFrame) -> str:
    """Return who has won most, or else the best shared pile."""
    columns = ["game_id", "mode", "player", "won", "score"]
    rows = narrowed(history, history["game"] == "two_words", columns)
    most_wins = _most_wins(rows[rows["mode"] == COMPETITIVE])
    answer = most_wins or _best_pile(rows[rows["mode"] == COOPERATIVE])
    return answer or _("There is no result of Two Words here yet.")


def _most_wins(contests: pd.DataFrame) -> str:
    is_winner = contests["won"].fillna(False) & (contests["player"] != "")
    wins = contests["player"][is_winner].value_counts()
    if wins.empty:
        return ""
    most = int(wins.max())
    leaders = sorted(wins.index[wins == most])
    if len(leaders) > 1:
        return ngettext(
            "{names} have each won {n} game.",
            "{names} have each won {n} games.",
            most,
            names=listed(leaders),
        )
    return ngettext(
        "{name} has won {n} game, more than anyone.",
        "{name} has won {n} games, more than anyone.",
        most,
        name=leaders[0],
    )


def _best_pile(together: pd.DataFrame) -> str:
    scored = together.dropna(subset="score")
    if scored.empty:
        return ""
    cards = int(scored["score"].max())
    game_id = scored["game_id"][scored["score"] == cards].iloc[0]
    players = sorted(filter(None, together["player"][together["game_id"] == game_id]))
    if not players:
        return ngettext(
            "Your best shared pile is {n} card.", "Your best shared pile is {n} cards.", cards
        )
    return ngettext(
        "{names} made the best shared pile: {n} card.",
        "{names} made the best shared pile: {n} cards.",
        cards,
        names=listed(players, "&"),
    )


def duet(history: pd.DataFrame, pair: Sequence[str] = ()) -> str:
    """Return how many losses were an assassin's doing, if half were, or else the wins.

    Give a `pair` with a history of that pair's games alone.
    """
    endings = stats.duet_endings(history).set_index("ending")
    games = int(endings["games"].sum())
    wins = int(endings["games"][endings["won"]].sum())
    losses = games - wins
    assassins = int(endings["games"].get(ASSASSIN, 0))
    names = listed(pair, "&") if pair else ""
    if not games and pair:
        return _("No game by {names} has a result yet.", names=names)
    if not games:
        return _("There is no result of Duet here yet.")
    if losses >= FEW_GAMES and 2 * assassins >= losses:
        return _assassins_ended(assassins, losses, names)
    return _games_won(wins, games, names)


def _assassins_ended(assassins: int, losses: int, names: str) -> str:
    if names:
        return ngettext(
            "{names} lost {n} game, {some} to an assassin.",
            "{names} lost {n} games, {some} of them to an assassin.",
            losses,
            some=spell_number(assassins),
            names=names,
        )
    return ngettext(
        "Counting every pair, you lost {n} game, {some} to an assassin.",
        "Counting every pair, you lost {n} games, {some} of them to an assassin.",
        losses,
        some=spell_number(assassins),
    )


def _games_won(wins: int, games: int, names: str) -> str:
    if games == 1:
        return _only_game(is_won=wins == 1, names=names)
    if names:
        return ngettext(
            "{names} won {wins} of {n} game.",
            "{names} won {wins} of {n} games.",
            games,
            wins=spell_number(wins),
            names=names,
        )
    return ngettext(
        "Counting every pair, you have won {wins} of {n} game.",
        "Counting every pair, you have won {wins} of {n} games.",
        games,
        wins=spell_number(wins),
    )


def _only_game(is_won: bool, names: str) -> str:
    if names and is_won:
        return _("{names} won their only game.", names=names)
    if names:
        return _("{names} lost their only game.", names=names)
    return _("You won your only game.") if is_won else _("You lost your only game.")
