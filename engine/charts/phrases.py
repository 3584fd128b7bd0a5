"""Figures and sentences that several charts print, in the reader's language."""

import pandas as pd

from ..evenings.careers import ENOUGH_GAMES
from ..text.catalogue import _, format_number, ngettext


def join_sentences(*sentences: str) -> str:
    """Join sentences with spaces, leaving out the empty ones."""
    return " ".join(sentence for sentence in sentences if sentence)


def format_percent(share: float) -> str:
    """Return a share as a whole percentage: 0.667 gives "67%"."""
    return format_number(share, "0%")


def format_out_of(part: int, whole: int) -> str:
    """Return a count beside its total, such as "2 of 3"."""
    return _("{part} of {whole}", part=format_number(int(part)), whole=format_number(int(whole)))


def describe_wins(wins: int, games: int) -> str:
    """Return a sentence such as "Won 2 of 3 games."."""
    return ngettext(
        "Won {wins} of {n} game.", "Won {wins} of {n} games.", games, wins=format_number(int(wins))
    )


def describe_wins_together(wins: int, games: int) -> str:
    """Return a sentence such as "Together you have won 2 of 3 games."."""
    return ngettext(
        "Together you have won {wins} of {n} game.",
        "Together you have won {wins} of {n} games.",
        games,
        wins=format_number(wins),
    )


def explain_ranking(ranked_values: "pd.Series[float]") -> str:
    """Return a note for the caption of a bar chart whose bars look out of order, or else "".

    Rows without enough games are put last, so 100% of one game may stand below 60% of ten.
    """
    if ranked_values.is_monotonic_decreasing:
        return ""
    return ngettext(
        "Those with fewer than {n} game come last.",
        "Those with fewer than {n} games come last.",
        ENOUGH_GAMES,
    )
