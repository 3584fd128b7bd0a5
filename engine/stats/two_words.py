"""Two Words figures. Those about moves rest on games that were tracked in the app."""

import pandas as pd

from ..two_words.pieces import LEVELS, TIERS, tier_for
from ..two_words.record import GUESSERS
from .grouping import PAIRS, best_first, competitive, per_game, win_rates, with_period

_MOST_SINGLE_GAMES = 30


def _tracked(history: pd.DataFrame) -> pd.DataFrame:
    rows = competitive(history)
    return rows[rows["set_points"].notna() & rows["guess_points"].notna()]


def _successes(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each guessed quest: `setter`, `guesser`, `level`."""
    goes = pd.concat(
        pd.DataFrame({"setter": rows["player"], "guesser": rows[column], "level": level})
        for column, level in zip(GUESSERS, LEVELS, strict=True)
    )
    return goes[goes["guesser"] != ""]


def standings(history: pd.DataFrame) -> pd.DataFrame:
    """Competitive games only. A shared win is a win, and is counted in `shared_wins` too."""
    rows = competitive(history)
    won = rows["won"].fillna(False).astype(int)
    shared = (won * (won.groupby(rows["game_id"]).transform("sum") > 1)).groupby(rows["player"])
    table = win_rates(rows, "player")
    table["shared_wins"] = shared.sum().reindex(table["player"]).to_numpy()
    return best_first(table)


def points(history: pd.DataFrame) -> pd.DataFrame:
    """Cards a game that each player earns by `setting` and by `guessing`."""
    table = (
        _tracked(history)
        .groupby("player", as_index=False)
        .agg(
            games=("game_id", "size"),
            setting=("set_points", "mean"),
            guessing=("guess_points", "mean"),
        )
    )
    return table.astype({"setting": float, "guessing": float})


def level_strength(history: pd.DataFrame) -> pd.DataFrame:
    """Cards a game that each player earns on each level."""
    rows = _tracked(history)
    played = rows.groupby("player").size()
    earned = _successes(rows).melt("level", ["setter", "guesser"], value_name="player")
    cells = pd.MultiIndex.from_product([played.index, LEVELS], names=["player", "level"])
    cards = earned.groupby(["player", "level"]).size().reindex(cells, fill_value=0)
    table = cards.reset_index(name="cards")
    table["games"] = played.reindex(table["player"]).to_numpy()
    return table.assign(cards=table["cards"] / table["games"])


def who_guesses_whom(history: pd.DataFrame) -> pd.DataFrame:
    """Of the setter's quests in their `games` together, the `share` that the guesser got."""
    rows = _tracked(history)
    game = pd.factorize(rows["game_id"])[0]
    setters = pd.DataFrame({"game": game, "setter": rows["player"].astype("category")})
    pairs = setters.merge(setters.rename(columns={"setter": "guesser"}), on="game")
    table = pairs.groupby(["setter", "guesser"], observed=True).size().reset_index(name="games")
    table = table.astype({"setter": "str", "guesser": "str"})
    guessed = _successes(rows).groupby(["setter", "guesser"]).size().rename("guessed")
    table = table[table["setter"] != table["guesser"]].join(guessed, on=["setter", "guesser"])
    table["guessed"] = table["guessed"].fillna(0).astype(int)
    return table.assign(share=table["guessed"] / (len(LEVELS) * table["games"])).reset_index(
        drop=True
    )


def cooperative_scores(history: pd.DataFrame) -> pd.DataFrame:
    """The shared pile in order of play: game by game while they are few, then by period."""
    once = per_game(history, PAIRS).dropna(subset="score").astype({"score": float})
    if len(once) <= _MOST_SINGLE_GAMES:
        day = once["played_at"].dt.strftime("%d %b %Y").str.lstrip("0")
        nth = day.groupby(day).cumcount() + 1
        when = day.where(nth == 1, day + " (" + nth.astype("str") + ")")
        once = once.assign(period=once["played_at"], when=when)
    else:
        once = with_period(once)
    groups = once.groupby(["period", "when"], as_index=False, sort=False)
    return groups.agg(games=("score", "size"), score=("score", "mean"))


def tiers(history: pd.DataFrame) -> pd.DataFrame:
    """How many cooperative games ended on each tier, the top one first."""
    scores = per_game(history, PAIRS)["score"].dropna().tolist()
    reached = pd.Series([tier_for(score).title for score in scores]).value_counts()
    titles = [tier.title for tier in reversed(TIERS)] if scores else []
    return pd.DataFrame({"tier": titles, "games": [reached.get(title, 0) for title in titles]})
