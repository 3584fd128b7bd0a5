"""Figures for games of every kind: what was played, when, and how it ended."""

from collections import defaultdict
from dataclasses import astuple, fields
from datetime import date
from functools import cache

import pandas as pd

from ..evenings.careers import way_to_play
from ..evenings.filters import Filter
from ..evenings.standings import Standing, build_evening
from ..play.games import GAMES, summarize_rows
from ..record import game_wording
from ..record.columns import HistoryRow
from ..rules.results import COMPETITIVE
from ..text.catalogue import ENGLISH, N_, using_language
from .grouping import (
    PERIOD_COLUMNS,
    list_in_english,
    one_row_per_game,
    plain_rows,
    players_by_game,
    rows_by_game,
    summarise_by_period,
    to_evening_dates,
)

# The columns that a result's wording rests on: the score, and what a game sets beside it.
_RESULT_COLUMNS = ["game_id", "game", "mode", "player", "won", "score"] + [
    column.name
    for kind in GAMES.values()
    for column in kind.results.columns
    if column.beside_the_score
]
_CONTEST = N_("Competitive")
_WON_TOGETHER = N_("Won together")
_LOST_TOGETHER = N_("Lost together")
_UNKNOWN = N_("Unknown")


def select(
    history: pd.DataFrame,
    *,
    game: str | None = None,
    mode: str | None = None,
    player: str | None = None,
    since: date | None = None,
    until: date | None = None,
) -> pd.DataFrame:
    """Return all rows of the games that match. Dates are those of evenings, and both ends count."""
    if game:
        history = history[history["game"] == game]
    if mode:
        history = history[history["mode"] == mode]
    if not (player or since or until):
        return history

    game_filter = Filter(player, _to_date(since), _to_date(until))
    players = players_by_game(history)
    first_rows = one_row_per_game(history[["game_id", "played_at"]])
    game_ids = first_rows["game_id"].tolist()
    matching_ids = [
        game_id
        for game_id, evening in zip(game_ids, to_evening_dates(first_rows).dt.date, strict=True)
        if game_filter.keeps(evening, players.get(game_id, []))
    ]
    return history[history["game_id"].isin(matching_ids)]


def _to_date(day: date | None) -> date | None:
    """Return a day as a plain date. In a notebook it often comes as a Timestamp or as text."""
    return pd.Timestamp(day).date() if day else None


def games(history: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each game, the latest first, with its players and its result in words."""
    first_rows = one_row_per_game(history).iloc[::-1]
    game_ids = first_rows["game_id"]
    players = players_by_game(history)
    # Few lineups differ. Measured with 10,000 games: 17 ms with this cache and 49 ms without.
    list_names = cache(list_in_english)
    result_rows = rows_by_game(history[_RESULT_COLUMNS])
    with using_language(ENGLISH):
        results = [_describe_result(result_rows[game_id]) for game_id in game_ids]
    return pd.DataFrame(
        {
            "game_id": game_ids,
            "played_at": first_rows["played_at"],
            "evening": to_evening_dates(first_rows),
            "kind": list(map(way_to_play, first_rows["game"], first_rows["mode"])),
            "players": [list_names(tuple(players.get(game_id, []))) for game_id in game_ids],
            "result": results,
            "mission": first_rows["mission"],
            "minutes": first_rows["minutes"],
        }
    ).reset_index(drop=True)


def _describe_result(rows: list[HistoryRow]) -> str:
    """Return a game's result in words, such as "Ann won", or "Unknown" if none was recorded."""
    has_result = summarize_rows(rows).outcome != "open"  # "open" means unknown here.
    return game_wording.describe_result(rows) if has_result else _UNKNOWN


def evenings(history: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each evening, the latest first, with its games, minutes and players."""
    first_rows = one_row_per_game(history)
    totals = first_rows.groupby(to_evening_dates(first_rows).rename("evening")).agg(
        games=("game_id", "size"), minutes=("minutes", "sum")
    )
    players = _players_by_evening(history)
    totals["players"] = [list_in_english(tuple(players[evening])) for evening in totals.index]
    return totals.iloc[::-1].reset_index()


def _players_by_evening(history: pd.DataFrame) -> defaultdict[pd.Timestamp, list[str]]:
    """Return the named players of each evening, in order of their first row."""
    rows = history.assign(evening=to_evening_dates(history))
    visits = rows.drop_duplicates(["evening", "player"])
    players = defaultdict[pd.Timestamp, list[str]](list)
    for evening, player in zip(visits["evening"].tolist(), visits["player"].tolist(), strict=True):
        if player:
            players[evening].append(player)
    return players


def evening_standings(history: pd.DataFrame, day: date | None = None) -> pd.DataFrame:
    """Return the standings in the competitive games of one evening, by default the last."""
    evening_dates = to_evening_dates(history)
    chosen_date = pd.Timestamp(pd.Timestamp(day).date()) if day else evening_dates.max()
    rows = plain_rows(history[evening_dates == chosen_date])
    standings = build_evening(rows).standings if rows else ()
    columns = [field.name for field in fields(Standing)]
    table = pd.DataFrame([astuple(standing) for standing in standings], columns=columns)
    return table.astype({"cards": "Int64"})


def calendar(history: pd.DataFrame, weeks: int = 53) -> pd.DataFrame:
    """Return the number of games on each day of the last `weeks`, empty days included.

    A notebook user can draw it as a grid with a column for each week, so the days begin on a
    Monday. They end on the latest game's evening.
    """
    first_rows = one_row_per_game(history[["game_id", "played_at"]])
    games_by_day = to_evening_dates(first_rows).value_counts()
    days = pd.DatetimeIndex([])
    if not games_by_day.empty:
        last_day = games_by_day.index.max()
        days_of_last_week = last_day.weekday() + 1
        days = pd.date_range(end=last_day, periods=7 * (weeks - 1) + days_of_last_week)
    return pd.DataFrame({"day": days, "games": games_by_day.reindex(days, fill_value=0).to_numpy()})


def results_over_time(history: pd.DataFrame) -> pd.DataFrame:
    """Return how many games of each period were competitive, won together or lost together.

    A period is an evening, a month, a quarter or a year, whichever is the shortest that gives few
    rows.
    """
    first_rows = one_row_per_game(history[["game_id", "played_at", "mode", "won"]])
    result = first_rows["won"].map({True: _WON_TOGETHER, False: _LOST_TOGETHER}).astype(object)
    result = result.fillna(_UNKNOWN)
    result = result.mask(first_rows["mode"] == COMPETITIVE, _CONTEST)
    return summarise_by_period(
        first_rows.assign(result=result),
        lambda rows: rows.groupby([*PERIOD_COLUMNS, "result"]).size().reset_index(name="games"),
    )
