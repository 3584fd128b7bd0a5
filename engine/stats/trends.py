"""How things have changed: who led when, who is in form, and whether a team gets better."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import groupby
from math import sqrt
from typing import NamedTuple

import pandas as pd

from ..evenings.standings import Seat, ranked, winners_of
from ..rules.results import COOPERATIVE
from .grouping import competitive, evening_of, listed_in_english, per_game, players_by_game

_FORM_GAMES = 10
# Someone who has missed this many evenings in a row has no form.
_FORM_EVENINGS = 10
# A change counts as clear from this many standard errors. Luck gives one about once in 20 tries.
_CLEAR = 2


class Team(NamedTuple):
    players: tuple[str, ...]
    game_ids: list[str]


class Progress(NamedTuple):
    """The first half of some games beside the last half. An odd game in the middle is left out."""

    games_in_a_half: int
    first_total: float
    last_total: float
    # Whether the halves differ by more than luck would explain.
    is_clear: bool


def standings_over_time(history: pd.DataFrame) -> pd.DataFrame:
    """Each player's `evenings_won` and `wins` so far, after every evening since their first.

    Only competitive games count. A player `leads` by the rule of a season's standings: most
    evenings won, then most wins.
    """
    evenings_won: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    rows = []
    for evening, seats in sorted(_seats_by_evening(history).items()):
        table = ranked(seats)
        evenings_won.update(winners_of(table))
        for line in table:
            wins[line.player] += line.wins
        merits = {player: (evenings_won[player], wins[player]) for player in wins}
        best = max(merits.values())
        for player, merit in merits.items():
            leads = merit == best and wins[player] > 0
            rows.append((evening, player, *merit, leads))
    columns = ["evening", "player", "evenings_won", "wins", "leads"]
    standings = pd.DataFrame(rows, columns=columns)
    return standings.astype({"evening": "datetime64[s]", "leads": bool})


def _seats_by_evening(history: pd.DataFrame) -> dict[datetime, list[Seat]]:
    rows = competitive(history[["played_at", "mode", "player", "won", "score"]])
    seats = zip(
        rows["player"].tolist(),
        rows["won"].fillna(False).tolist(),
        [None if score is pd.NA else score for score in rows["score"].tolist()],
        strict=True,
    )
    by_evening = defaultdict(list)
    for evening, seat in zip(evening_of(rows).dt.to_pydatetime().tolist(), seats, strict=True):
        by_evening[evening].append(seat)
    return by_evening


def leads(history: pd.DataFrame) -> pd.DataFrame:
    """A row for each spell that a player spent at the top of `standings_over_time`.

    It lasts `since` an evening `until` the next spell begins, or until the last evening.
    `evenings` counts those after which the player led, and a `shared` spell has a row for each.
    """
    return spells_in_the_lead(standings_over_time(history))


def spells_in_the_lead(standings: pd.DataFrame) -> pd.DataFrame:
    """Return `leads`, from a `standings_over_time` that is at hand already."""
    at_the_top = standings[standings["leads"]]
    leaders = defaultdict(list)
    for evening, player in zip(at_the_top["evening"], at_the_top["player"].tolist(), strict=True):
        leaders[evening].append(player)
    spells = [(players, list(evenings)) for players, evenings in groupby(leaders, leaders.get)]
    ends = [evenings[0] for _players, evenings in spells[1:]] + [standings["evening"].max()]
    rows = [
        (player, evenings[0], until, len(evenings), len(players) > 1)
        for (players, evenings), until in zip(spells, ends, strict=False)
        if players
        for player in players
    ]
    return pd.DataFrame(rows, columns=["player", "since", "until", "evenings", "shared"])


def form(history: pd.DataFrame) -> pd.DataFrame:
    """Each player's last ten competitive games with a result. The latest is 0 `games_ago`.

    Those who have missed the last ten such evenings are left out.
    """
    rows = competitive(history[["played_at", "mode", "player", "won"]])
    return _latest_results(rows, "player")


def team_form(history: pd.DataFrame) -> pd.DataFrame:
    """Return the same as `form` for cooperative games, with a `team` in place of a player."""
    rows = history.loc[history["mode"] == COOPERATIVE, ["game_id", "played_at", "player", "won"]]
    team_of_game: dict[str, str] = {}
    for team in teams(rows):
        team_of_game |= dict.fromkeys(team.game_ids, listed_in_english(team.players))
    once = per_game(rows)
    return _latest_results(once.assign(team=once["game_id"].map(team_of_game)), "team")


def _latest_results(rows: pd.DataFrame, name: str) -> pd.DataFrame:
    rows = rows.dropna(subset=[name, "won"]).sort_values("played_at", kind="stable")
    results = pd.DataFrame(
        {
            name: rows[name],
            "evening": evening_of(rows),
            "games_ago": rows.groupby(name).cumcount(ascending=False),
            "won": rows["won"].astype(bool),
        }
    )
    recent_evenings = results["evening"].drop_duplicates().tail(_FORM_EVENINGS)
    results = results[results["games_ago"] < _FORM_GAMES]
    still_playing = results.loc[results["evening"].isin(recent_evenings), name]
    return results[results[name].isin(still_playing)].reset_index(drop=True)


def teams(rows: pd.DataFrame) -> list[Team]:
    """Return those who played these cooperative games together, the team with most games first."""
    games = defaultdict(list)
    for game_id, players in players_by_game(rows).items():
        games[tuple(sorted(players))].append(game_id)
    found = [Team(players, game_ids) for players, game_ids in games.items()]
    return sorted(found, key=lambda team: -len(team.game_ids))


def progress(results: "pd.Series[float]") -> Progress:
    """Compare the halves of at least two `results`, which are in order of play.

    A result is a pile, or 1 for a win and 0 for a loss.
    """
    half = len(results) // 2
    first = float(results.head(half).sum())
    last = float(results.tail(half).sum())
    # By how much the two totals would usually differ if the games were shuffled.
    standard_error = results.std() * sqrt(2 * half)
    return Progress(half, first, last, bool(abs(last - first) > _CLEAR * standard_error))
