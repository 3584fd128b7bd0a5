"""How things have changed: who led when, who is in form, and whether a team is getting better."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import groupby
from math import sqrt
from typing import NamedTuple

import pandas as pd

from ..evenings.standings import ContestSeat, count_cards, find_winners, rank_players
from ..rules.results import COOPERATIVE
from .grouping import (
    competitive_rows,
    list_in_english,
    one_row_per_game,
    players_by_game,
    to_evening_dates,
)

# A player's form is their results in this many latest games.
_FORM_GAMES = 10
# Someone who has missed this many evenings in a row has no form.
_FORM_EVENINGS = 10
# A change counts as clear from this many standard errors. Luck gives one about once in 20 tries.
_STANDARD_ERRORS_OF_A_CLEAR_CHANGE = 2


class TeamGames(NamedTuple):
    """Some players, in alphabetical order, and the games that exactly they played together."""

    players: tuple[str, ...]
    game_ids: list[str]


class Halves(NamedTuple):
    """The first half of some games beside the last half. An odd game in the middle is left out."""

    games_in_a_half: int
    # The sum of each half's results.
    first_total: float
    last_total: float
    # Whether the halves differ by more than luck would explain.
    is_clear: bool


def standings_over_time(history: pd.DataFrame) -> pd.DataFrame:
    """Return each player's `evenings_won` and `wins` so far, after each evening since their first.

    Only competitive games count. A player `leads` with most evenings won, and then most wins.
    """
    evenings_won = Counter[str]()
    wins = Counter[str]()
    rows = []
    for evening, seats in sorted(_contest_seats_by_evening(history).items()):
        standings = rank_players(seats)
        evenings_won.update(find_winners(standings))
        for standing in standings:
            wins[standing.player] += standing.wins

        totals_by_player = {player: (evenings_won[player], wins[player]) for player in wins}
        best_totals = max(totals_by_player.values())
        for player, totals in totals_by_player.items():
            is_leading = totals == best_totals and wins[player] > 0
            rows.append((evening, player, *totals, is_leading))
    table = pd.DataFrame(rows, columns=["evening", "player", "evenings_won", "wins", "leads"])
    return table.astype({"evening": "datetime64[s]", "leads": bool})


def _contest_seats_by_evening(history: pd.DataFrame) -> dict[datetime, list[ContestSeat]]:
    """Return each evening's competitive results as (name, won, pile), one for each player's game.

    `rank_players` finds an evening's winners from these, for the charts of who has won most
    evenings.
    """
    rows = competitive_rows(history[["played_at", "game", "mode", "player", "won", "score"]])
    evenings = to_evening_dates(rows).dt.to_pydatetime().tolist()
    scores = [None if score is pd.NA else score for score in rows["score"].tolist()]
    piles = map(count_cards, rows["game"].tolist(), scores)
    seats = zip(rows["player"].tolist(), rows["won"].fillna(False).tolist(), piles, strict=True)
    seats_by_evening = defaultdict(list)
    for evening, seat in zip(evenings, seats, strict=True):
        seats_by_evening[evening].append(seat)
    return seats_by_evening


def leads(history: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each stretch that a player spent at the top of `standings_over_time`.

    A stretch lasts `since` an evening `until` the next stretch begins, or until the last evening.
    `evenings` counts those after which the player led. A `shared` lead has a row for each leader.
    """
    return stretches_in_the_lead(standings_over_time(history))


def stretches_in_the_lead(standings: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each run of evenings that a player spent in the lead.

    Each becomes a bar of the chart "Who led when?". `standings` come from `standings_over_time`. A
    run lasts `since` its first evening `until` the next run begins, or until the last evening.
    """
    stretches = _group_evenings_by_leaders(standings)
    rows = []
    for index, (leaders, evenings) in enumerate(stretches):
        if index + 1 < len(stretches):
            _next_leaders, next_evenings = stretches[index + 1]
            until = next_evenings[0]
        else:
            until = standings["evening"].max()
        is_shared = len(leaders) > 1
        rows += [(player, evenings[0], until, len(evenings), is_shared) for player in leaders]
    return pd.DataFrame(rows, columns=["player", "since", "until", "evenings", "shared"])


def _group_evenings_by_leaders(
    standings: pd.DataFrame,
) -> list[tuple[list[str], list[pd.Timestamp]]]:
    """Split the evenings wherever the lead changed, for the chart "Who led when?".

    Return the leaders and the dates of each run, such as `[(["Ann"], [May 1, May 8]), (["Ann",
    "Bo"], [May 15])]`.
    """
    leading = standings[standings["leads"]]
    leaders_by_evening = defaultdict(list)
    for evening, player in zip(leading["evening"], leading["player"].tolist(), strict=True):
        leaders_by_evening[evening].append(player)
    runs = groupby(leaders_by_evening, key=lambda evening: leaders_by_evening[evening])
    return [(leaders, list(evenings)) for leaders, evenings in runs]


def form(history: pd.DataFrame) -> pd.DataFrame:
    """Return each player's last ten competitive games with a result, for "Who is in form?".

    The latest is 0 `games_ago`. A player is left out if they played on none of the last ten
    evenings that had such a game.
    """
    rows = competitive_rows(history[["played_at", "mode", "player", "won"]])
    return _latest_results(rows, "player")


def team_form(history: pd.DataFrame) -> pd.DataFrame:
    """Return each `team`'s last ten cooperative games with a result, for "Who is in form?".

    The latest is 0 `games_ago`. A team is left out if it played on none of the last ten evenings
    that had such a game.
    """
    rows = history.loc[history["mode"] == COOPERATIVE, ["game_id", "played_at", "player", "won"]]
    team_by_game: dict[str, str] = {}
    for team in group_games_by_team(rows):
        team_by_game |= dict.fromkeys(team.game_ids, list_in_english(team.players))
    games = one_row_per_game(rows)
    return _latest_results(games.assign(team=games["game_id"].map(team_by_game)), "team")


def _latest_results(rows: pd.DataFrame, name_column: str) -> pd.DataFrame:
    """Return the last ten results of each player or team, for the chart "Who is in form?".

    The latest result is 0 `games_ago`. Whoever played on none of the last ten evenings in `rows` is
    left out.
    """
    rows = rows.dropna(subset=[name_column, "won"]).sort_values("played_at", kind="stable")
    results = pd.DataFrame(
        {
            name_column: rows[name_column],
            "evening": to_evening_dates(rows),
            "games_ago": rows.groupby(name_column).cumcount(ascending=False),
            "won": rows["won"].astype(bool),
        }
    )
    recent_evenings = results["evening"].drop_duplicates().tail(_FORM_EVENINGS)
    results = results[results["games_ago"] < _FORM_GAMES]
    still_playing = results.loc[results["evening"].isin(recent_evenings), name_column]
    return results[results[name_column].isin(still_playing)].reset_index(drop=True)


def group_games_by_team(rows: pd.DataFrame) -> list[TeamGames]:
    """Return the teams that played these cooperative games, the team with most games first."""
    game_ids_by_team = defaultdict(list)
    for game_id, players in players_by_game(rows).items():
        game_ids_by_team[tuple(sorted(players))].append(game_id)
    teams = [TeamGames(players, game_ids) for players, game_ids in game_ids_by_team.items()]
    return sorted(teams, key=lambda team: -len(team.game_ids))


def compare_halves(results: "pd.Series[float]") -> Halves:
    """Compare the first half of some results with the last, to see if a team has got better.

    There are at least two `results`, in order of play. Each is a score, or 1 for a win and 0 for a
    loss. Unless the difference `is_clear`, which means too large for luck, a chart's caption
    answers "Hard to say".
    """
    half = len(results) // 2
    first_total = float(results.head(half).sum())
    last_total = float(results.tail(half).sum())
    # By how much the two totals would usually differ if the games were shuffled.
    standard_error = results.std() * sqrt(2 * half)
    is_clear = abs(last_total - first_total) > _STANDARD_ERRORS_OF_A_CLEAR_CHANGE * standard_error
    return Halves(half, first_total, last_total, bool(is_clear))
