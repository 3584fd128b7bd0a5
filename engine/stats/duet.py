"""Duet's figures. A game counts once, however many people played it."""

from collections.abc import Callable, Sequence
from functools import cache

import pandas as pd

from ..duet import Reason
from ..duet.game import AGENTS
from ..duet.missions import CITY_BY_BANK
from ..duet.story import TurnChapter
from ..text.catalogue import N_
from .grouping import (
    PERIOD_COLUMNS,
    list_in_english,
    one_row_per_game,
    players_by_game,
    sort_best_first,
    summarise_by_period,
    win_rates,
)

_COLUMNS_READ = [
    *("game_id", "played_at", "game", "player", "won", "mission", "turns", "mistakes"),
    *("turns_played", "tokens_left", "agents", "sudden_death_agents", "ending"),
]

# The values of `ending` in `duet_endings`.
MET_AN_ASSASSIN = N_("Met an assassin")
_LOSS_BY_REASON = {
    str(Reason.ASSASSIN): MET_AN_ASSASSIN,
    str(Reason.SUDDEN_DEATH_MISS): N_("Missed in sudden death"),
    str(Reason.OUT_OF_TOKENS): N_("One token short"),
}
_UNEXPLAINED_LOSS = N_("Lost, cause not recorded")
_WIN = N_("Won")
_WIN_IN_SUDDEN_DEATH = N_("Won in sudden death")

# Such as {"9–9": "Prague"}.
_CITY_BY_BANK_LABEL = {
    f"{turns}–{mistakes}": city for (turns, mistakes), city in CITY_BY_BANK.items()
}


def duet_rows(history: pd.DataFrame) -> pd.DataFrame:
    """Return the history's rows of Duet, with only the columns that Duet's figures read."""
    return history.loc[history["game"] == "duet", _COLUMNS_READ]


def duet_games(history: pd.DataFrame) -> pd.DataFrame:
    """Return one row for each game of Duet, the earliest first."""
    return one_row_per_game(duet_rows(history))


def duet_over_time(history: pd.DataFrame) -> pd.DataFrame:
    """Return Duet's `games`, `wins` and `win_rate` in each period.

    A period is an evening, a month, a quarter or a year, whichever is the shortest that gives few
    rows.
    """
    return summarise_by_period(duet_games(history), lambda games: win_rates(games, PERIOD_COLUMNS))


def duet_endings(history: pd.DataFrame) -> pd.DataFrame:
    """Return how many `games` had each `ending`: wins before losses, and the commonest first."""
    games = duet_games(history).dropna(subset="won").astype({"won": bool})
    reached_sudden_death = games["sudden_death_agents"].notna()
    # Every game is first labelled as a loss, and the wins are then relabelled.
    ending = games["ending"].map(_LOSS_BY_REASON).astype(object).fillna(_UNEXPLAINED_LOSS)
    ending = ending.mask(games["won"], _WIN)
    ending = ending.mask(games["won"] & reached_sudden_death, _WIN_IN_SUDDEN_DEATH)
    counts = games.assign(ending=ending).groupby(["ending", "won"]).size().reset_index(name="games")
    return counts.sort_values(["won", "games"], ascending=False, ignore_index=True)


def agents_per_turn(history: pd.DataFrame) -> pd.DataFrame:
    """Return how many agents a turn found on average, in each period.

    Sudden death has no turns, so the agents found in it are left out.
    """
    games = duet_games(history).dropna(subset=["agents", "turns_played"])
    games = games[games["turns_played"] > 0]
    games = games.assign(agents=games["agents"] - games["sudden_death_agents"].fillna(0))
    return summarise_by_period(games, _add_up_agents_and_turns)


def _add_up_agents_and_turns(games: pd.DataFrame) -> pd.DataFrame:
    """Return each period's `games`, `agents` and `turns`, and its agents `per_turn`."""
    totals = games.groupby(PERIOD_COLUMNS, as_index=False).agg(
        games=("game_id", "size"), agents=("agents", "sum"), turns=("turns_played", "sum")
    )
    return totals.assign(per_turn=(totals["agents"] / totals["turns"]).astype(float))


def tokens_left(history: pd.DataFrame) -> pd.DataFrame:
    """Return how many `games` were won with each number of tokens still in the bank."""
    games = duet_games(history)
    wins = games[games["won"].fillna(False)]
    tokens = wins["tokens_left"].dropna().astype(int)
    return tokens.value_counts().sort_index().reset_index(name="games")


def sudden_death(history: pd.DataFrame) -> pd.DataFrame:
    """Return the win rate in sudden death, by how many agents were still `to_find` as it began."""
    games = duet_games(history).dropna(subset=["sudden_death_agents", "agents"])
    found_before = games["agents"] - games["sudden_death_agents"]
    to_find = (AGENTS - found_before).astype(int)
    return win_rates(games.assign(to_find=to_find), "to_find")


def duet_by_mission(history: pd.DataFrame) -> pd.DataFrame:
    """Return the win rate of each `mission`, the best first.

    A game that names no city is matched to one by the turns and mistakes that it allowed, so 8
    turns and 8 mistakes count for Moscow. If no city has those numbers, they are the name: "10–10".
    """
    games = duet_games(history)
    bank_label = games["turns"].astype("string") + "–" + games["mistakes"].astype("string")
    has_no_city = games["mission"] == ""
    city_or_bank_label = bank_label.replace(_CITY_BY_BANK_LABEL)
    mission = games["mission"].mask(has_no_city, city_or_bank_label).dropna()
    return sort_best_first(win_rates(games.assign(mission=mission), "mission"))


def duet_by_pair(history: pd.DataFrame) -> pd.DataFrame:
    """Return the win rate of each `pair`, such as "Ann & Bo", the best first."""
    return win_rates_by_pair(history, list_in_english)


def win_rates_by_pair(
    history: pd.DataFrame, list_names: Callable[[tuple[str, ...]], str]
) -> pd.DataFrame:
    """Return each `pair`'s win rate at Duet, the best first, with names joined by `list_names`.

    The library joins names in English, and a chart in its reader's language.
    """
    # Few pairs differ. Measured with 10,000 games: 15 ms with this cache and 29 ms without.
    list_names = cache(list_names)
    rows = duet_rows(history)
    pair_by_game = {
        game_id: list_names(tuple(sorted(players)))
        for game_id, players in players_by_game(rows).items()
    }
    games = one_row_per_game(rows)
    games = games.assign(pair=games["game_id"].map(pair_by_game))
    return sort_best_first(win_rates(games, by="pair"))


def agents_by_token(chapters: Sequence[TurnChapter]) -> pd.DataFrame:
    """Return the `tokens_spent` and `agents` found so far, through one game of Duet.

    These are the points of the chart "Did we find agents fast enough?". There is a row for the
    start, and one for each of `chapters`: a turn, or a guess in sudden death.
    """
    rows = [(0, 0)] + [(chapter.spent, chapter.agents) for chapter in chapters]
    return pd.DataFrame(rows, columns=["tokens_spent", "agents"])
