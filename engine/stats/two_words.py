"""Two Words figures. Those about moves rest on games that were tracked in the app."""

import numpy as np
import pandas as pd

from ..rules.results import COMPETITIVE, COOPERATIVE
from ..two_words.pieces import LEVELS, TIERS, tier_for
from ..two_words.record import GUESSERS, levels_in
from .grouping import PERIOD, best_first, by_period, evening_of, narrowed, per_game, win_rates

_MOST_SINGLE_GAMES = 30
_COUNTED = ["game_id", "player", "set_points", "guess_points", *GUESSERS]


def _rows(history: pd.DataFrame, mode: str, columns: list[str]) -> pd.DataFrame:
    return narrowed(history, (history["game"] == "two_words") & (history["mode"] == mode), columns)


def _contests(history: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """Rows of named players in competitive games."""
    rows = _rows(history, COMPETITIVE, columns)
    return narrowed(rows, rows["player"] != "", columns)


def _pairs(history: pd.DataFrame) -> pd.DataFrame:
    """A row for each cooperative game that has a score, with the share of it that was played."""
    rows = _rows(history, COOPERATIVE, ["game_id", "played_at", "score", "levels"])
    once = per_game(rows).dropna(subset="score")
    return once.assign(whole=[len(levels_in(cell)) / len(LEVELS) for cell in once["levels"]])


def _tracked(history: pd.DataFrame) -> pd.DataFrame:
    """Rows with their moves. A column for each level, by its name, says who sat through it."""
    rows = _contests(history, [*_COUNTED, "levels"]).dropna(subset=["set_points", "guess_points"])
    codes, cells = pd.factorize(rows["levels"])
    sat = {
        level: np.array([number in levels_in(cell) for cell in cells], dtype=bool)[codes]
        for number, level in enumerate(LEVELS, 1)
    }
    return rows[_COUNTED].assign(**sat)


def _successes(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each guessed quest: `setter`, `guesser`, `level`."""
    goes = pd.concat(
        pd.DataFrame({"setter": rows["player"], "guesser": rows[column], "level": level})
        for column, level in zip(GUESSERS, LEVELS, strict=True)
    )
    return goes[goes["guesser"] != ""]


def standings(history: pd.DataFrame) -> pd.DataFrame:
    """Competitive games only. A shared win is a win, and is counted in `shared_wins` too."""
    rows = _contests(history, ["game_id", "player", "won"])
    won = rows["won"].fillna(False).astype(int)
    shared = (won * (won.groupby(rows["game_id"]).transform("sum") > 1)).groupby(rows["player"])
    rates = win_rates(rows, "player")
    rates["shared_wins"] = shared.sum().reindex(rates["player"]).to_numpy()
    return best_first(rates)


def points(history: pd.DataFrame) -> pd.DataFrame:
    """Cards a game that each player earns by `setting` and by `guessing`.

    Someone who sat through one level of three has had a third of a game in which to earn them.
    """
    rows = _tracked(history)
    totals = (
        rows.assign(whole=rows[list(LEVELS)].mean(axis="columns"))
        .groupby("player", as_index=False)
        .agg(
            games=("game_id", "size"),
            setting=("set_points", "sum"),
            guessing=("guess_points", "sum"),
            whole=("whole", "sum"),
        )
    )
    totals = totals[totals["whole"] > 0].reset_index(drop=True)
    whole = totals.pop("whole")
    return totals.assign(
        **{way: totals[way].astype(float) / whole for way in ("setting", "guessing")}
    )


def level_strength(history: pd.DataFrame) -> pd.DataFrame:
    """Cards that each player earns on each level, in the `games` where they sat through it."""
    rows = _tracked(history)
    played = rows.groupby("player")[list(LEVELS)].sum()
    earned = _successes(rows).melt("level", ["setter", "guesser"], value_name="player")
    cells = pd.MultiIndex.from_product([played.index, LEVELS], names=["player", "level"])
    cards = earned.groupby(["player", "level"]).size().reindex(cells, fill_value=0)
    strength = cards.reset_index(name="cards").assign(games=played.to_numpy(int).ravel())
    strength = strength[strength["games"] > 0].reset_index(drop=True)
    return strength.assign(cards=strength["cards"] / strength["games"])


def who_guesses_whom(history: pd.DataFrame) -> pd.DataFrame:
    """Of the setter's quests on the levels where both sat, the `share` that the guesser got."""
    rows = _tracked(history)
    seats = pd.DataFrame({"game": pd.factorize(rows["game_id"])[0], "seat": range(len(rows))})
    met = seats.merge(seats, on="game")
    setter, guesser = met["seat_x"].to_numpy(), met["seat_y"].to_numpy()
    players, sat = pd.Categorical(rows["player"]), rows[list(LEVELS)].to_numpy(bool)
    quests = (sat[setter] & sat[guesser]).sum(axis=1)
    pairs = pd.DataFrame({"setter": players[setter], "guesser": players[guesser], "quests": quests})
    pairs = pairs[(pairs["setter"] != pairs["guesser"]) & (quests > 0)]
    totals = pairs.groupby(["setter", "guesser"], observed=True, as_index=False).agg(
        games=("quests", "size"), quests=("quests", "sum")
    )
    guessed = _successes(rows).groupby(["setter", "guesser"]).size().rename("guessed")
    totals = totals.astype({"setter": "str", "guesser": "str"}).join(guessed, ["setter", "guesser"])
    totals["guessed"] = totals["guessed"].fillna(0).astype(int)
    quests_together = totals.pop("quests")
    return pd.DataFrame(totals.assign(share=totals["guessed"] / quests_together))


def shared_piles(history: pd.DataFrame) -> pd.DataFrame:
    """A row for each game for two, in order of play. A `score` is that of three whole levels."""
    once = _pairs(history).astype({"score": float})
    once["score"] /= once["whole"]  # A game that was cut short counts at its own rate.
    return once


def cooperative_scores(history: pd.DataFrame) -> pd.DataFrame:
    """The shared pile in order of play: game by game while they are few, then by period."""
    once = shared_piles(history)
    if len(once) > _MOST_SINGLE_GAMES:
        return by_period(once, mean_scores)
    day = evening_of(once).dt.strftime("%d %b %Y").str.lstrip("0")
    nth = day.groupby(day).cumcount() + 1
    when = day.where(nth == 1, day + " (" + nth.astype("str") + ")")
    return mean_scores(once.assign(period=once["played_at"], when=when))


def mean_scores(once: pd.DataFrame) -> pd.DataFrame:
    """The `games` and their mean `score` in each period of `shared_piles`."""
    groups = once.groupby(PERIOD, as_index=False, sort=False)
    return groups.agg(games=("score", "size"), score=("score", "mean"))


def tiers(history: pd.DataFrame) -> pd.DataFrame:
    """How many cooperative games ended on each tier, the top one first."""
    scores = _pairs(history).query("whole == 1")["score"].tolist()
    reached = pd.Series([tier_for(score).title for score in scores]).value_counts()
    titles = [tier.title for tier in reversed(TIERS)] if scores else []
    return pd.DataFrame({"tier": titles, "games": [reached.get(title, 0) for title in titles]})
