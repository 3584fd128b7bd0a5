"""Duet figures. A game counts once, however many played it."""

import pandas as pd

from ..duet import Reason
from ..duet.game import AGENTS
from .grouping import DUET, best_first, names_by_game, per_game, win_rates, with_period

_LOSSES = {
    Reason.ASSASSIN: "Met an assassin",
    Reason.SUDDEN_DEATH_MISS: "Missed in sudden death",
    Reason.OUT_OF_TOKENS: "One token short",
}


def duet_over_time(history: pd.DataFrame) -> pd.DataFrame:
    return win_rates(with_period(per_game(history, DUET)), ["period", "when"])


def duet_endings(history: pd.DataFrame) -> pd.DataFrame:
    once = per_game(history, DUET).dropna(subset="won").astype({"won": bool})
    losses = once["ending"].map({str(reason): text for reason, text in _LOSSES.items()})
    ending = losses.astype(object).fillna("Lost, cause not recorded").mask(once["won"], "Won")
    ending = ending.mask(once["won"] & once["sudden_death_agents"].notna(), "Won in sudden death")
    table = once.assign(ending=ending).groupby(["ending", "won"]).size().reset_index(name="games")
    return table.sort_values(["won", "games"], ascending=False, ignore_index=True)


def agents_per_turn(history: pd.DataFrame) -> pd.DataFrame:
    """Agents found on clues, over turns played. Sudden death has no turns, so is left out."""
    once = per_game(history, DUET).dropna(subset=["agents", "turns_played"])
    once = once[once["turns_played"] > 0]
    once = with_period(once.assign(agents=once["agents"] - once["sudden_death_agents"].fillna(0)))
    table = once.groupby(["period", "when"], as_index=False).agg(
        games=("game_id", "size"), agents=("agents", "sum"), turns=("turns_played", "sum")
    )
    return table.assign(per_turn=(table["agents"] / table["turns"]).astype(float))


def tokens_left(history: pd.DataFrame) -> pd.DataFrame:
    """Wins, by the tokens that they left in the bank."""
    once = per_game(history, DUET)
    left = once["tokens_left"][once["won"].fillna(False)].dropna().astype(int)
    return left.value_counts().sort_index().reset_index(name="games")


def sudden_death(history: pd.DataFrame) -> pd.DataFrame:
    """Survival, by the agents `to_find` when sudden death began."""
    once = per_game(history, DUET).dropna(subset=["sudden_death_agents", "agents"])
    to_find = AGENTS - once["agents"] + once["sudden_death_agents"]
    return win_rates(once.assign(to_find=to_find.astype(int)), "to_find")


def duet_by_mission(history: pd.DataFrame) -> pd.DataFrame:
    """By city, or by turns–mistakes for a game outside the campaign."""
    once = per_game(history, DUET)
    bank = once["turns"].astype("string") + "–" + once["mistakes"].astype("string")
    mission = once["mission"].mask(once["mission"] == "", bank).dropna()
    return best_first(win_rates(once.assign(mission=mission), "mission"))


def duet_by_pair(history: pd.DataFrame) -> pd.DataFrame:
    pairs = names_by_game(history[history["game"] == "duet"], ordered=True)
    once = per_game(history, DUET)
    return best_first(win_rates(once.assign(pair=once["game_id"].map(pairs)), "pair"))
