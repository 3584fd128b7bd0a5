"""From the DataFrames of `stats` to charts: what several of them need."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import pandas as pd

from ..evenings.careers import FEW_GAMES
from ..players import colours
from ..text.catalogue import _, ngettext, spell_number
from .theme import Chart

# Gives the colours of players who are shown together.
Colouring = Callable[[Iterable[str]], dict[str, str]]

MOST_NAMES = 12


def colouring_of(history: pd.DataFrame) -> Colouring:
    return partial(colours.of_players, in_history=history["player"].unique().tolist())


def with_data(*plans: tuple[Callable[[pd.DataFrame], Chart], pd.DataFrame]) -> list[Chart]:
    return [shape(numbers) for shape, numbers in plans if not numbers.empty]


def each(numbers: pd.DataFrame) -> list[Any]:
    """The rows, with their columns as attributes."""
    return list(numbers.itertuples())


def busiest(numbers: pd.DataFrame, name: str) -> tuple[pd.DataFrame, str]:
    """Return the rows of the names with most games, and a sentence if others are left out."""
    if numbers[name].nunique() <= MOST_NAMES:
        return numbers, ""
    played = numbers.groupby(name)["games"].max()
    kept = numbers[numbers[name].isin(played.nlargest(MOST_NAMES).index)]
    note = _(
        "These are the {shown} with most games, out of {all}.", shown=MOST_NAMES, all=len(played)
    )
    return kept.reset_index(drop=True), note


def ranking_note(figures: "pd.Series[float]") -> str:
    """Return why a higher figure stands below a lower one, if one does."""
    if figures.is_monotonic_decreasing:
        return ""
    return ngettext(
        "Those with fewer than {n} game come last.",
        "Those with fewer than {n} games come last.",
        FEW_GAMES,
    )


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def percent(share: float) -> str:
    return spell_number(share, "0%")


def out_of(part: int, whole: int) -> str:
    return _("{part} of {whole}", part=spell_number(int(part)), whole=spell_number(int(whole)))


def won_text(wins: int, games: int) -> str:
    return ngettext(
        "Won {wins} of {n} game.", "Won {wins} of {n} games.", games, wins=spell_number(int(wins))
    )


def with_printed_rates(rates: pd.DataFrame) -> pd.DataFrame:
    """Add what a bar prints: the `win_rate` as its `figure`, and the wins as its `detail`."""
    return rates.assign(
        figure=[percent(rate) for rate in rates["win_rate"]],
        detail=list(map(out_of, rates["wins"], rates["games"])),
    )
