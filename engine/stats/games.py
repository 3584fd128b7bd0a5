"""What was played, and when."""

from collections import defaultdict
from dataclasses import astuple, fields
from datetime import date
from typing import cast

import pandas as pd

from ..evenings import Evening, Standing, of_rows
from ..evenings.careers import way_played
from ..evenings.filters import Filter
from ..play import scorecards
from ..record import game_wording
from ..record.columns import HistoryRow
from ..rules.results import COMPETITIVE
from ..text.catalogue import ENGLISH, N_, speaking
from .grouping import (
    PERIOD,
    by_period,
    evening_of,
    listed_in_english,
    names_by_game,
    per_game,
    players_by_game,
)

# The columns that a result's wording rests on.
_WORDED = ["game_id", "game", "mode", "player", "won", "score", "tier"]
CONTEST, WON_TOGETHER, LOST_TOGETHER, UNKNOWN = (
    N_("Competitive"),
    N_("Won together"),
    N_("Lost together"),
    N_("Unknown"),
)


def select(
    history: pd.DataFrame,
    *,
    game: str | None = None,
    mode: str | None = None,
    player: str | None = None,
    since: date | None = None,
    until: date | None = None,
) -> pd.DataFrame:
    """Whole games that match. Dates are those of evenings, and both ends count."""
    if game:
        history = history[history["game"] == game]
    if mode:
        history = history[history["mode"] == mode]
    chosen = Filter(player, _as_date(since), _as_date(until))
    if chosen == Filter():
        return history
    players = players_by_game(history)
    once = per_game(history[["game_id", "played_at"]])
    kept = [
        game_id
        for game_id, evening in zip(once["game_id"].tolist(), evening_of(once).dt.date, strict=True)
        if chosen.keeps(evening, players.get(game_id, []))
    ]
    return history[history["game_id"].isin(kept)]


def _as_date(day: date | None) -> date | None:
    """In a notebook, a day often comes as a Timestamp or as text."""
    return pd.Timestamp(day).date() if day else None


def games(history: pd.DataFrame) -> pd.DataFrame:
    """A row for each game, the latest first, with its players and its result in words."""
    once = per_game(history).iloc[::-1]
    players = names_by_game(history)
    rows = rows_by_game(history[_WORDED])
    with speaking(ENGLISH):
        results = [_result(rows[game_id]) for game_id in once["game_id"]]
    return pd.DataFrame(
        {
            "game_id": once["game_id"],
            "played_at": once["played_at"],
            "evening": evening_of(once),
            "kind": list(map(way_played, once["game"], once["mode"])),
            "players": [players.get(game_id, "") for game_id in once["game_id"]],
            "result": results,
            "mission": once["mission"],
            "minutes": once["minutes"],
        }
    ).reset_index(drop=True)


def _result(rows: list[HistoryRow]) -> str:
    is_known = scorecards.summary_of(rows).outcome != "open"
    return game_wording.result(rows) if is_known else UNKNOWN


def evenings(history: pd.DataFrame) -> pd.DataFrame:
    """A row for each evening, the latest first."""
    once = per_game(history)
    totals = once.groupby(evening_of(once).rename("evening")).agg(
        games=("game_id", "size"), minutes=("minutes", "sum")
    )
    seats = history.assign(evening=evening_of(history)).drop_duplicates(["evening", "player"])
    present: defaultdict[pd.Timestamp, list[str]] = defaultdict(list)
    for evening, player in zip(seats["evening"].tolist(), seats["player"].tolist(), strict=True):
        if player:
            present[evening].append(player)
    totals["players"] = [listed_in_english(tuple(present[evening])) for evening in totals.index]
    return totals.iloc[::-1].reset_index()


def records_of(history: pd.DataFrame) -> list[HistoryRow]:
    """The rows as plain values, with None for what is unknown."""
    return cast(list[HistoryRow], history.to_dict("records"))


def rows_by_game(history: pd.DataFrame) -> dict[str, list[HistoryRow]]:
    """Each game's rows as plain values, by its id."""
    rows = defaultdict(list)
    for row in records_of(history):
        rows[row["game_id"]].append(row)
    return rows


def whole_evenings(history: pd.DataFrame, days: list[date]) -> list[Evening]:
    """Those of the `days` on which something was played, in their order."""
    rows = history[evening_of(history).isin(pd.to_datetime(days))]
    by_day = defaultdict(list)
    for day, row in zip(evening_of(rows).dt.date, records_of(rows), strict=True):
        by_day[day].append(row)
    return [of_rows(by_day[day]) for day in days if day in by_day]


def evening_standings(history: pd.DataFrame, day: date | None = None) -> pd.DataFrame:
    """The competitive games of one evening, by default the last."""
    days = [pd.Timestamp(day)] if day else evening_of(history).nlargest(1).tolist()
    found = whole_evenings(history, [start.date() for start in days])
    lines = [astuple(line) for evening in found for line in evening.standings]
    columns = [field.name for field in fields(Standing)]
    return pd.DataFrame(lines, columns=columns).astype({"cards": "Int64"})


def calendar(history: pd.DataFrame, weeks: int = 53) -> pd.DataFrame:
    """Games on each day of the `weeks` up to the latest game, empty days included."""
    played = evening_of(per_game(history[["game_id", "played_at"]])).value_counts()
    days = pd.DatetimeIndex([])
    if not played.empty:
        last = played.index.max()
        days = pd.date_range(end=last, periods=7 * (weeks - 1) + last.weekday() + 1)
    return pd.DataFrame({"day": days, "games": played.reindex(days, fill_value=0).to_numpy()})


def results_over_time(history: pd.DataFrame) -> pd.DataFrame:
    """Games in each period, by what came of them."""
    once = per_game(history[["game_id", "played_at", "mode", "won"]])
    together = once["won"].map({True: WON_TOGETHER, False: LOST_TOGETHER}).astype(object)
    result = together.fillna(UNKNOWN).mask(once["mode"] == COMPETITIVE, CONTEST)
    return by_period(
        once.assign(result=result),
        lambda rows: rows.groupby([*PERIOD, "result"]).size().reset_index(name="games"),
    )
