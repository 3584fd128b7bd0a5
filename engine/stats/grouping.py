"""Ways of cutting a history that the figures share."""

from collections import defaultdict

import pandas as pd

from .. import names
from ..paper import COMPETITIVE, COOPERATIVE

# An evening runs until this hour of the next morning.
EVENING_ENDS = 6
_MOST_PERIODS = 16
_FEW_GAMES = 3
KINDS = DUET, PAIRS, PARTY = ("Duet", "Two Words for two", "Two Words")


def evening_of(history: pd.DataFrame) -> "pd.Series[pd.Timestamp]":
    return (history["played_at"] - pd.Timedelta(hours=EVENING_ENDS)).dt.normalize()


def kind_of(history: pd.DataFrame) -> "pd.Series[str]":
    kinds = pd.Series(PARTY, index=history.index, dtype="str")
    return kinds.mask(history["mode"] == COOPERATIVE, PAIRS).mask(history["game"] == "duet", DUET)


def competitive(history: pd.DataFrame) -> pd.DataFrame:
    """Rows of named players in competitive games."""
    return history[(history["mode"] == COMPETITIVE) & (history["player"] != "")]


def per_game(history: pd.DataFrame, kind: str | None = None) -> pd.DataFrame:
    """One row for each game, the earliest first."""
    once = history.drop_duplicates("game_id")
    if kind:
        once = once[kind_of(once) == kind]
    return once.sort_values("played_at", kind="stable")


def names_by_game(rows: pd.DataFrame, ordered: bool = False) -> dict[str, str]:
    players: defaultdict[str, list[str]] = defaultdict(list)
    for game_id, player in zip(rows["game_id"].tolist(), rows["player"].tolist(), strict=True):
        if player:
            players[game_id].append(player)
    return {game: names.listed(sorted(who) if ordered else who) for game, who in players.items()}


def with_period(rows: pd.DataFrame) -> pd.DataFrame:
    """Adds `period`, the start of an evening, month, quarter or year, and its name as `when`.

    The unit is the shortest that keeps a chart to a readable number of marks.
    """
    evenings = evening_of(rows)
    for unit, spelling in (("D", "%d %b %Y"), ("M", "%b %Y"), ("Q", "Q%q %Y"), ("Y", "%Y")):  # noqa: B007
        periods = evenings.dt.to_period(unit)
        if periods.nunique() <= _MOST_PERIODS:
            break
    labels = {period: period.strftime(spelling).lstrip("0") for period in periods.unique()}
    return rows.assign(period=periods.dt.start_time, when=periods.map(labels).astype("str"))


def win_rates(rows: pd.DataFrame, by: str | list[str]) -> pd.DataFrame:
    """`games`, `wins` and `win_rate` of each group. An unknown result counts in none."""
    known = rows[rows["won"].notna()].astype({"won": int})
    rates = known.groupby(by).agg(games=("won", "size"), wins=("won", "sum")).reset_index()
    return rates.assign(win_rate=rates["wins"] / rates["games"])


def best_first(rates: pd.DataFrame) -> pd.DataFrame:
    """Those with only a few games come after the rest, so that one lucky win tops no list."""
    ranked = rates.assign(regular=rates["games"] >= _FEW_GAMES).sort_values(
        ["regular", "win_rate", "games"], ascending=False, kind="stable", ignore_index=True
    )
    return ranked.drop(columns="regular")
