"""Duet figures. A game counts once, however many played it."""

from collections.abc import Callable
from functools import cache

import pandas as pd

from ..duet import Reason
from ..duet.game import AGENTS
from ..duet.missions import CITY_BY_BANK
from ..text.catalogue import N_
from .grouping import (
    PERIOD,
    best_first,
    by_period,
    listed_in_english,
    narrowed,
    per_game,
    players_by_game,
    win_rates,
)

_READ = [
    *("game_id", "played_at", "game", "player", "won", "mission", "turns", "mistakes"),
    *("turns_played", "tokens_left", "agents", "sudden_death_agents", "ending"),
]
ASSASSIN = N_("Met an assassin")
_LOSSES = {
    Reason.ASSASSIN: ASSASSIN,
    Reason.SUDDEN_DEATH_MISS: N_("Missed in sudden death"),
    Reason.OUT_OF_TOKENS: N_("One token short"),
}
_OTHER_LOSS = N_("Lost, cause not recorded")
_WIN, _LATE_WIN = N_("Won"), N_("Won in sudden death")
_CITIES = {f"{turns}–{mistakes}": city for (turns, mistakes), city in CITY_BY_BANK.items()}


def duet_rows(history: pd.DataFrame) -> pd.DataFrame:
    return narrowed(history, history["game"] == "duet", _READ)


def duet_over_time(history: pd.DataFrame) -> pd.DataFrame:
    return by_period(per_game(duet_rows(history)), lambda once: win_rates(once, PERIOD))


def duet_endings(history: pd.DataFrame) -> pd.DataFrame:
    once = per_game(duet_rows(history)).dropna(subset="won").astype({"won": bool})
    losses = once["ending"].map({str(reason): text for reason, text in _LOSSES.items()})
    ending = losses.astype(object).fillna(_OTHER_LOSS).mask(once["won"], _WIN)
    ending = ending.mask(once["won"] & once["sudden_death_agents"].notna(), _LATE_WIN)
    counts = once.assign(ending=ending).groupby(["ending", "won"]).size().reset_index(name="games")
    return counts.sort_values(["won", "games"], ascending=False, ignore_index=True)


def agents_per_turn(history: pd.DataFrame) -> pd.DataFrame:
    """Agents found on clues, over turns played. Sudden death has no turns, so is left out."""
    once = per_game(duet_rows(history)).dropna(subset=["agents", "turns_played"])
    once = once[once["turns_played"] > 0]
    once = once.assign(agents=once["agents"] - once["sudden_death_agents"].fillna(0))
    return by_period(once, _pace)


def _pace(once: pd.DataFrame) -> pd.DataFrame:
    totals = once.groupby(PERIOD, as_index=False).agg(
        games=("game_id", "size"), agents=("agents", "sum"), turns=("turns_played", "sum")
    )
    return totals.assign(per_turn=(totals["agents"] / totals["turns"]).astype(float))


def tokens_left(history: pd.DataFrame) -> pd.DataFrame:
    """Wins, by the tokens that they left in the bank."""
    once = per_game(duet_rows(history))
    left = once["tokens_left"][once["won"].fillna(False)].dropna().astype(int)
    return left.value_counts().sort_index().reset_index(name="games")


def sudden_death(history: pd.DataFrame) -> pd.DataFrame:
    """Survival, by the agents `to_find` when sudden death began."""
    once = per_game(duet_rows(history)).dropna(subset=["sudden_death_agents", "agents"])
    to_find = AGENTS - once["agents"] + once["sudden_death_agents"]
    return win_rates(once.assign(to_find=to_find.astype(int)), "to_find")


def duet_by_mission(history: pd.DataFrame) -> pd.DataFrame:
    """By city, or by turns–mistakes for a bank that no city has.

    A mission is its bank of tokens. So the standard game, 9–9, is Prague, and a game of 8–8 is
    Moscow, whether or not it was started from the campaign's map.
    """
    once = per_game(duet_rows(history))
    bank = once["turns"].astype("string") + "–" + once["mistakes"].astype("string")
    mission = once["mission"].mask(once["mission"] == "", bank.replace(_CITIES)).dropna()
    return best_first(win_rates(once.assign(mission=mission), "mission"))


def duet_by_pair(history: pd.DataFrame) -> pd.DataFrame:
    return by_pair(history, listed_in_english)


def by_pair(history: pd.DataFrame, spell: Callable[[tuple[str, ...]], str]) -> pd.DataFrame:
    rows, spell = duet_rows(history), cache(spell)
    pairs = {game: spell(tuple(sorted(who))) for game, who in players_by_game(rows).items()}
    once = per_game(rows)
    return best_first(win_rates(once.assign(pair=once["game_id"].map(pairs)), "pair"))
