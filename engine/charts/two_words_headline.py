"""The sentence that opens History's Two Words section."""

import pandas as pd

from ..rules.results import COMPETITIVE, COOPERATIVE
from ..text.catalogue import _, format_list, ngettext


def two_words_headline(history: pd.DataFrame) -> str:
    """Return the sentence that opens History's Two Words section.

    It says who has won most competitive games or, failing that, who made the best shared pile.
    """
    columns = ["game_id", "mode", "player", "won", "score"]
    rows = history.loc[history["game"] == "two_words", columns]
    return (
        _describe_most_wins(rows[rows["mode"] == COMPETITIVE])
        or _describe_best_pile(rows[rows["mode"] == COOPERATIVE])
        or _("There is no result of Two Words here yet.")
    )


def _describe_most_wins(competitive: pd.DataFrame) -> str:
    """Return a sentence on who has won most of these games. Empty if no winner is named."""
    is_named_winner = competitive["won"].fillna(False) & (competitive["player"] != "")
    wins_by_player = competitive["player"][is_named_winner].value_counts()
    if wins_by_player.empty:
        return ""
    most_wins = int(wins_by_player.max())
    leaders = sorted(wins_by_player.index[wins_by_player == most_wins])
    if len(leaders) > 1:
        return ngettext(
            "{names} have each won {n} game.",
            "{names} have each won {n} games.",
            most_wins,
            names=format_list(leaders),
        )
    return ngettext(
        "{name} has won {n} game, more than anyone.",
        "{name} has won {n} games, more than anyone.",
        most_wins,
        name=leaders[0],
    )


def _describe_best_pile(cooperative: pd.DataFrame) -> str:
    """Return a sentence on the biggest shared pile and its pair. Empty if no game has a score."""
    scored = cooperative.dropna(subset="score")
    if scored.empty:
        return ""
    cards = int(scored["score"].max())
    best_game_id = scored["game_id"][scored["score"] == cards].iloc[0]
    seats = cooperative["player"][cooperative["game_id"] == best_game_id]
    players = sorted(player for player in seats if player)
    if not players:
        return ngettext(
            "Your best shared pile is {n} card.", "Your best shared pile is {n} cards.", cards
        )
    return ngettext(
        "{names} made the best shared pile: {n} card.",
        "{names} made the best shared pile: {n} cards.",
        cards,
        names=format_list(players, "&"),
    )
