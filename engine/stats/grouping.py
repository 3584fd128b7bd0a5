"""Ways of cutting a history that the figures share."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import pandas as pd

from ..evenings import NIGHT
from ..evenings.careers import FEW_GAMES
from ..players import names
from ..rules.results import COMPETITIVE
from ..text.catalogue import ENGLISH, speaking

MOST_PERIODS = 16
# Each of pandas' units of time, the shortest first, and how a period of it is spelt.
_SPELLINGS = {"D": "%d %b %Y", "M": "%b %Y", "Q": "Q%q %Y", "Y": "%Y"}
PERIOD = ["period", "when"]


def evening_of(history: pd.DataFrame) -> "pd.Series[pd.Timestamp]":
    return (history["played_at"] - NIGHT).dt.normalize()


def narrowed(history: pd.DataFrame, kept: "pd.Series[bool]", columns: list[str]) -> pd.DataFrame:
    """Choosing rows copies every column, so only these are taken."""
    narrow = history[columns]
    return narrow if kept.all() else narrow[kept]


def competitive(history: pd.DataFrame) -> pd.DataFrame:
    """Rows of named players in competitive games."""
    return history[(history["mode"] == COMPETITIVE) & (history["player"] != "")]


def per_game(history: pd.DataFrame) -> pd.DataFrame:
    """One row for each game, the earliest first."""
    once = narrowed(history, ~history["game_id"].duplicated(), list(history.columns))
    in_order = once["played_at"].is_monotonic_increasing
    return once if in_order else once.sort_values("played_at", kind="stable")


def listed_in_english(players: tuple[str, ...]) -> str:
    """A DataFrame's values are the same in every language."""
    with speaking(ENGLISH):
        return names.listed(players)


def players_by_game(rows: pd.DataFrame) -> dict[str, list[str]]:
    players: defaultdict[str, list[str]] = defaultdict(list)
    for game_id, player in zip(rows["game_id"].tolist(), rows["player"].tolist(), strict=True):
        if player:
            players[game_id].append(player)
    return players


def names_by_game(rows: pd.DataFrame) -> dict[str, str]:
    spell = cache(listed_in_english)
    return {game: spell(tuple(players)) for game, players in players_by_game(rows).items()}


def by_period(
    rows: pd.DataFrame,
    summarise: Callable[[pd.DataFrame], pd.DataFrame],
    most_periods: int = MOST_PERIODS,
) -> pd.DataFrame:
    """`summarise` gets the rows with `period`, which is its first day, and its name as `when`.

    A period is an evening, month, quarter or year: the shortest that gives no more than
    `most_periods`. The answer's `attrs["unit"]` says which, so that a chart can name it afresh.
    """
    evenings = evening_of(rows)
    for unit in _SPELLINGS:
        codes, periods = pd.factorize(evenings.dt.to_period(unit))
        if len(periods) <= most_periods:
            break
    periods = pd.PeriodIndex(periods)
    labels = periods.strftime(_SPELLINGS[unit]).astype("str").str.lstrip("0")
    summary = summarise(rows.assign(period=periods.start_time[codes], when=labels[codes]))
    summary.attrs["unit"] = unit
    return summary


def win_rates(rows: pd.DataFrame, by: str | list[str]) -> pd.DataFrame:
    """`games`, `wins` and `win_rate` of each group. An unknown result counts in none."""
    keys = [by] if isinstance(by, str) else by
    known = rows.loc[rows["won"].notna(), [*keys, "won"]].astype({"won": int})
    rates = known.groupby(keys)["won"].agg(games="size", wins="sum").reset_index()
    return rates.assign(win_rate=rates["wins"] / rates["games"])


def best_first(rates: pd.DataFrame, figure: str = "win_rate") -> pd.DataFrame:
    """Sort by a `figure`. Those with only a few games come last, so that luck tops no list."""
    ranked = rates.assign(regular=rates["games"] >= FEW_GAMES).sort_values(
        ["regular", figure, "games"], ascending=False, kind="stable", ignore_index=True
    )
    return ranked.drop(columns="regular")
