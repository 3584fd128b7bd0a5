"""Ways of cutting a history that all figures share: by game, by evening, by period and by name."""

from collections import defaultdict
from collections.abc import Callable
from typing import cast

import pandas as pd

from ..evenings.careers import ENOUGH_GAMES
from ..players import names
from ..record.columns import HistoryRow
from ..rules.results import COMPETITIVE
from ..sheets.dates import NIGHT
from ..text.catalogue import ENGLISH, using_language

MOST_PERIODS = 16
# The columns that `summarise_by_period` adds: a period's first day, and its name in English.
PERIOD_COLUMNS = ["period", "when"]
# pandas' units for a day, a month, a quarter and a year, each with the format of a period's name.
_NAME_FORMAT_BY_UNIT = {"D": "%d %b %Y", "M": "%b %Y", "Q": "Q%q %Y", "Y": "%Y"}


def to_evening_dates(history: pd.DataFrame) -> "pd.Series[pd.Timestamp]":
    """Return the date of each row's evening. A game after midnight belongs to the day before."""
    return (history["played_at"] - NIGHT).dt.normalize()


def competitive_rows(history: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of named players in competitive games."""
    return history[(history["mode"] == COMPETITIVE) & (history["player"] != "")]


def one_row_per_game(history: pd.DataFrame) -> pd.DataFrame:
    """Return each game's first row, the earliest game first, so that a game counts only once."""
    games = history[~history["game_id"].duplicated()]
    return games.sort_values("played_at", kind="stable")


def plain_rows(history: pd.DataFrame) -> list[HistoryRow]:
    """Return the rows as dicts of plain values, with None for what is unknown.

    That is the form in which the code without pandas, such as an evening's standings, takes them.
    """
    return cast(list[HistoryRow], history.to_dict("records"))


def rows_by_game(history: pd.DataFrame) -> dict[str, list[HistoryRow]]:
    """Return each game's rows as dicts of plain values, by the game's id.

    The code without pandas, which words a result or adds up a player's totals, needs that form.
    """
    rows = defaultdict(list)
    for row in plain_rows(history):
        rows[row["game_id"]].append(row)
    return rows


def players_by_game(history: pd.DataFrame) -> dict[str, list[str]]:
    """Return each game's named players, by the game's id. A game that names nobody is left out."""
    players = defaultdict[str, list[str]](list)
    game_ids = history["game_id"].tolist()
    for game_id, player in zip(game_ids, history["player"].tolist(), strict=True):
        if player:
            players[game_id].append(player)
    return players


def list_in_english(players: tuple[str, ...]) -> str:
    """Join names in English, as "Ann, Bo & Cy", whatever the reader's language.

    The library's DataFrames hold the same values in every language.
    """
    with using_language(ENGLISH):
        return names.join_names(players)


def summarise_by_period(
    rows: pd.DataFrame,
    summarise: Callable[[pd.DataFrame], pd.DataFrame],
    most_periods: int = MOST_PERIODS,
) -> pd.DataFrame:
    """Label each row with its period of time, and return what `summarise` makes of the rows.

    A chart over time has a point for each period. A period is an evening, a month, a quarter or a
    year: the shortest that gives no more than `most_periods`. The result's `attrs["unit"]` says
    which, so that the chart can name the periods in its reader's language.

    `summarise` groups by the two new columns: `period`, the first day, and `when`, a name such as
    "Mar 2024".
    """
    evenings = to_evening_dates(rows)
    # From the shortest unit to the longest. If even years are too many, they are used anyway.
    for unit in _NAME_FORMAT_BY_UNIT:
        period_of_each_row, periods = pd.factorize(evenings.dt.to_period(unit))
        if len(periods) <= most_periods:
            break
    periods = pd.PeriodIndex(periods)
    period_names = periods.strftime(_NAME_FORMAT_BY_UNIT[unit]).astype("str").str.lstrip("0")
    rows = rows.assign(
        period=periods.start_time[period_of_each_row], when=period_names[period_of_each_row]
    )
    summary = summarise(rows)
    summary.attrs["unit"] = unit
    return summary


def win_rates(rows: pd.DataFrame, by: str | list[str]) -> pd.DataFrame:
    """Group the rows `by` some columns, and return each group's `games`, `wins` and `win_rate`.

    A game whose result is unknown is left out.
    """
    keys = [by] if isinstance(by, str) else by
    decided = rows.loc[rows["won"].notna(), [*keys, "won"]].astype({"won": int})
    totals = decided.groupby(keys)["won"].agg(games="size", wins="sum").reset_index()
    return totals.assign(win_rate=totals["wins"] / totals["games"])


def sort_best_first(totals: pd.DataFrame, column: str = "win_rate") -> pd.DataFrame:
    """Sort the rows by `column`, the highest first, and then by most `games`.

    Rows without enough games come last, so that one lucky game does not top the list.
    """
    totals = totals.assign(has_enough_games=totals["games"] >= ENOUGH_GAMES)
    ranked = totals.sort_values(
        ["has_enough_games", column, "games"], ascending=False, kind="stable", ignore_index=True
    )
    return ranked.drop(columns="has_enough_games")
