"""Two Words' figures. Those about setting and guessing rest on the games tracked in the app.

A guest may sit through only some of a game's three levels. Figures that are "per game" then count
that as a part of a game, so that the guest compares fairly with the others.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..rules.results import COMPETITIVE, COOPERATIVE
from ..two_words.game import Game, Go
from ..two_words.pieces import LEVELS, TIERS, tier_for
from ..two_words.story import GoChapter
from ..two_words.tracking import GUESSERS, parse_levels
from .grouping import (
    PERIOD_COLUMNS,
    one_row_per_game,
    sort_best_first,
    summarise_by_period,
    to_evening_dates,
    win_rates,
)

# With more games than this, `cooperative_scores` goes by period and not game by game.
_MOST_SINGLE_GAMES = 30
_TRACKED_COLUMNS = ["game_id", "player", "set_points", "guess_points", *GUESSERS]


def standings(history: pd.DataFrame) -> pd.DataFrame:
    """Return each player's win rate in competitive games, the best first.

    A shared win is a win, and is counted in `shared_wins` too.
    """
    rows = _contest_rows(history, ["game_id", "player", "won"])
    won = rows["won"].fillna(False).astype(int)
    has_several_winners = won.groupby(rows["game_id"]).transform("sum") > 1
    shared_wins = (won * has_several_winners).groupby(rows["player"]).sum()
    rates = win_rates(rows, "player")
    rates["shared_wins"] = shared_wins.reindex(rates["player"]).to_numpy()
    return sort_best_first(rates)


def points(history: pd.DataFrame) -> pd.DataFrame:
    """Return the mean cards per game that each player earns by `setting` and by `guessing`.

    Someone who sat through one level of three has had a third of a game in which to earn them.
    """
    rows = _tracked_rows(history)
    rows = rows.assign(share_played=rows[list(LEVELS)].mean(axis="columns"))
    totals = rows.groupby("player", as_index=False).agg(
        games=("game_id", "size"),
        setting=("set_points", "sum"),
        guessing=("guess_points", "sum"),
        whole_games=("share_played", "sum"),
    )
    totals = totals[totals["whole_games"] > 0].reset_index(drop=True)
    whole_games = totals.pop("whole_games")
    return totals.assign(
        setting=totals["setting"].astype(float) / whole_games,
        guessing=totals["guessing"].astype(float) / whole_games,
    )


def level_strength(history: pd.DataFrame) -> pd.DataFrame:
    """Return the mean `cards` per game that each player earns on each level of Two Words.

    `games` counts the games in which the player sat through that level.
    """
    rows = _tracked_rows(history)
    # A row for each player, and a column for each level.
    games_played = rows.groupby("player")[list(LEVELS)].sum()
    # A guessed quest earns a card for its setter and a card for its guesser: a row for each card.
    quests = _guessed_quests(rows)
    cards = quests.melt(id_vars="level", value_vars=["setter", "guesser"], value_name="player")
    cells = pd.MultiIndex.from_product([games_played.index, LEVELS], names=["player", "level"])
    card_counts = cards.groupby(["player", "level"]).size().reindex(cells, fill_value=0)

    totals = card_counts.reset_index(name="cards")
    # `ravel` reads player by player and level by level, which is the order of `cells`.
    totals["games"] = games_played.to_numpy(int).ravel()
    totals = totals[totals["games"] > 0].reset_index(drop=True)
    return totals.assign(cards=totals["cards"] / totals["games"])


def who_guesses_whom(history: pd.DataFrame) -> pd.DataFrame:
    """Return, for each `setter` and `guesser`, the `share` of the setter's quests that they got.

    Only quests on the levels where both sat at the table count.
    """
    rows = _tracked_rows(history)
    guessed = _guessed_quests(rows).groupby(["setter", "guesser"]).size().rename("guessed")
    totals = _count_chances_to_guess(rows).join(guessed, on=["setter", "guesser"])
    totals["guessed"] = totals["guessed"].fillna(0).astype(int)
    quests = totals.pop("quests")
    return totals.assign(share=totals["guessed"] / quests)


def _count_chances_to_guess(rows: pd.DataFrame) -> pd.DataFrame:
    """Return how many `quests` each `setter` set while each `guesser` sat at the table.

    The caller divides the quests guessed by this, to say that Bo gets 40% of Ann's. `rows` come
    from `_tracked_rows`. A player sets one quest on each level, so Bo had one chance at Ann's for
    each level that both sat through. `games` counts the games with such a level.
    """
    # Every two rows of one game, in both orders, as positions in `rows`.
    game_numbers, _game_ids = pd.factorize(rows["game_id"])
    positions = pd.DataFrame({"game": game_numbers, "row": range(len(rows))})
    row_pairs = positions.merge(positions, on="game", suffixes=("_setter", "_guesser"))
    setter_rows = row_pairs["row_setter"].to_numpy()
    guesser_rows = row_pairs["row_guesser"].to_numpy()

    players = pd.Categorical(rows["player"])
    sat_through = rows[list(LEVELS)].to_numpy(bool)
    levels_together = (sat_through[setter_rows] & sat_through[guesser_rows]).sum(axis=1)
    meetings = pd.DataFrame(
        {
            "setter": players[setter_rows],
            "guesser": players[guesser_rows],
            "quests": levels_together,
        }
    )
    meetings = meetings[(meetings["setter"] != meetings["guesser"]) & (levels_together > 0)]
    totals = meetings.groupby(["setter", "guesser"], observed=True, as_index=False).agg(
        games=("quests", "size"), quests=("quests", "sum")
    )
    return pd.DataFrame(totals.astype({"setter": "str", "guesser": "str"}))


def _contest_rows(history: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """Return these columns of the named players' rows in competitive games of Two Words."""
    is_contest = (history["game"] == "two_words") & (history["mode"] == COMPETITIVE)
    return history.loc[is_contest & (history["player"] != ""), columns]


def _tracked_rows(history: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of the competitive games that record who set and guessed each quest.

    The figures on setting and guessing start from these. Each of the three levels gets a column
    under its name, which is True if the player sat through it, since a guest may play only some.
    """
    rows = _contest_rows(history, [*_TRACKED_COLUMNS, "levels"])
    rows = rows.dropna(subset=["set_points", "guess_points"])
    # `levels` lists the levels that a player sat through. Few of its cells differ, so each is
    # parsed once, and the answer is spread to all rows with that cell.
    cell_of_each_row, cells = pd.factorize(rows["levels"])
    sat_through = {}
    for number, level in enumerate(LEVELS, 1):
        cell_has_level = np.array([number in parse_levels(cell) for cell in cells], dtype=bool)
        sat_through[level] = cell_has_level[cell_of_each_row]
    return rows[_TRACKED_COLUMNS].assign(**sat_through)


def _guessed_quests(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the `setter`, `guesser` and `level` of each quest that was guessed.

    The charts of who guesses whom, and of who is strong on which level, count these. Each of `rows`
    is one player's result in one game. It has a column for each level, with the name of whoever
    guessed that player's quest, or "" if nobody did.
    """
    quests = pd.concat(
        pd.DataFrame({"setter": rows["player"], "guesser": rows[guesser_column], "level": level})
        for guesser_column, level in zip(GUESSERS, LEVELS, strict=True)
    )
    return quests[quests["guesser"] != ""]


def cooperative_scores(history: pd.DataFrame) -> pd.DataFrame:
    """Return the shared pile of Two Words for two over time, for a notebook user to plot.

    While the games are few, each has a row. With more, a row is the mean of a period, such as a
    month. `score` is the pile, and `when` labels the row.
    """
    games = shared_piles(history)
    if len(games) > _MOST_SINGLE_GAMES:
        return summarise_by_period(games, mean_scores)

    # Each game is a period of its own. An evening's second game is called "5 Jan 2024 (2)".
    day = to_evening_dates(games).dt.strftime("%d %b %Y").str.lstrip("0")
    number = day.groupby(day).cumcount() + 1
    when = day.where(number == 1, day + " (" + number.astype("str") + ")")
    return mean_scores(games.assign(period=games["played_at"], when=when))


def shared_piles(history: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each game for two, in order of play, with its shared pile as `score`.

    A game that was cut short is scaled up to three levels: 4 cards in two levels count as 6.
    """
    games = _scored_games_for_two(history).astype({"score": float})
    games["score"] /= games["share_played"]
    return games


def mean_scores(games: pd.DataFrame) -> pd.DataFrame:
    """Return each period's number of `games` and mean `score`, for the line of the shared pile.

    `games` has a row for each game for two, already labelled with its period, such as its month.
    """
    periods = games.groupby(PERIOD_COLUMNS, as_index=False, sort=False)
    return periods.agg(games=("score", "size"), score=("score", "mean"))


def tiers(history: pd.DataFrame) -> pd.DataFrame:
    """Return how many `games` for two ended on each `tier`, the top tier first.

    A game that was cut short has no tier. With no whole game, the table is empty.
    """
    games = _scored_games_for_two(history)
    scores = games.loc[games["share_played"] == 1, "score"].tolist()
    games_by_tier = pd.Series([tier_for(score).title for score in scores]).value_counts()
    titles = [tier.title for tier in reversed(TIERS)] if scores else []
    counts = [games_by_tier.get(title, 0) for title in titles]
    return pd.DataFrame({"tier": titles, "games": counts})


def _scored_games_for_two(history: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each cooperative game that has a score, the earliest first.

    Its `share_played` is 1 for a whole game, and 2/3 for one that ended after two levels. By that,
    the callers scale a short game's pile up, or leave the game out of the tiers.
    """
    is_for_two = (history["game"] == "two_words") & (history["mode"] == COOPERATIVE)
    rows = history.loc[is_for_two, ["game_id", "played_at", "score", "levels"]]
    games = one_row_per_game(rows).dropna(subset="score")
    share_played = [len(parse_levels(cell)) / len(LEVELS) for cell in games["levels"]]
    return games.assign(share_played=share_played)


def piles_by_quest(chapters: Sequence[GoChapter]) -> pd.DataFrame:
    """Return each `player`'s `cards` after each `quest` of one competitive game.

    Quest 0 is the start. Someone who joined later has 0 cards until then. `chapters` are the game's
    goes, arrivals and departures, in order.
    """
    states = _states_after_each_quest(chapters)
    rows = []
    for player in states[-1].piles:
        piles = [0] + [game.piles.get(player, 0) for game in states]
        rows += [(quest, player, cards) for quest, cards in enumerate(piles)]
    return pd.DataFrame(rows, columns=["quest", "player", "cards"])


def shared_pile_by_quest(chapters: Sequence[GoChapter]) -> pd.DataFrame:
    """Return a pair's `cards` after each `quest` of one game for two. Quest 0 is the start.

    `chapters` are the game's goes, arrivals and departures, in order.
    """
    piles = [0, *(game.shared_pile for game in _states_after_each_quest(chapters))]
    return pd.DataFrame({"quest": range(len(piles)), "cards": piles})


def _states_after_each_quest(chapters: Sequence[GoChapter]) -> list[Game]:
    """Return the game's state after each go, for the chart of how the piles grew quest by quest.

    Each of `chapters` is a go, or a player joining or leaving. Only the goes are kept.
    """
    return [chapter.after for chapter in chapters if isinstance(chapter.played, Go)]
