"""Trends: who led when, who is in form, and whether the busiest team is getting better."""

from typing import NamedTuple

import pandas as pd

from .. import stats
from ..evenings.careers import FEW_GAMES
from ..play.games import title_of
from ..rules.results import COOPERATIVE
from ..stats.grouping import per_game
from ..stats.trends import teams
from ..stats.two_words import shared_piles
from ..text.catalogue import _, listed, ngettext, spell_number
from . import form_chart, lead_charts
from .over_time import pile_over_time, win_rate_over_time
from .shaping import Colouring
from .theme import GREEN, Chart

_READ = ["game_id", "played_at", "game", "mode", "player", "won", "score", "levels"]


class Trends(NamedTuple):
    # The sentence that opens the section. Empty if no game has a result.
    headline: str
    charts: list[Chart]


def trends(
    history: pd.DataFrame, colouring: Colouring, player: str | None = None, is_over: bool = False
) -> Trends:
    """Return the section's headline and charts.

    If anyone has won a competitive game, they are about the players, and about one team at the
    game that is played together most. Otherwise they are all about teams.

    A `player` narrows form and teams to their games. Who leads goes by whole evenings all the
    same, as in a season's standings. `is_over` says that the history is of a period that has ended.
    """
    standings = stats.standings_over_time(history)
    history = stats.select(history[_READ], player=player)
    together = history[(history["mode"] == COOPERATIVE) & history["won"].notna()]
    most_played_first = together["game"].value_counts().index.tolist()
    if standings["leads"].any():
        headline = lead_charts.leader_in_words(standings, is_over)
        charts = lead_charts.of_standings(standings, colouring, is_over)
        charts += form_chart.of_players(stats.form(history), colouring, is_over)
        charts += [_progress_of_a_team(together, game) for game in most_played_first[:1]]
    else:
        headline = _wins_together(together)
        charts = form_chart.of_teams(stats.team_form(together), is_over)
        charts += [_progress_of_a_team(together, game) for game in most_played_first]
    return Trends(headline, charts)


def of_history(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    return trends(history, colouring).charts


def _wins_together(together: pd.DataFrame) -> str:
    results = per_game(together)["won"]
    if results.empty:
        return ""
    if len(results) == 1:
        if results.iloc[0]:
            return _("One game so far, and you won it together.")
        return _("One game so far, and you lost it. Better luck next time!")
    return ngettext(
        "Together you have won {wins} of {n} game.",
        "Together you have won {wins} of {n} games.",
        len(results),
        wins=spell_number(int(results.sum())),
    )


def _progress_of_a_team(together: pd.DataFrame, game: str) -> Chart:
    """Return the chart of one game's busiest team: its pile if it has one, else its win rate."""
    rows = together[together["game"] == game]
    question = _("Are we getting better at {game}?", game=title_of(game))
    found = teams(rows)
    # Until one team has played enough for a verdict of its own, all teams count as one.
    if found and (len(found) == 1 or len(found[0].game_ids) >= 2 * FEW_GAMES):
        names = listed(found[0].players, "&")
        question = _("Are {names} getting better at {game}?", names=names, game=title_of(game))
        rows = rows[rows["game_id"].isin(found[0].game_ids)]
    if game == "two_words" and not (piles := shared_piles(rows)).empty:
        return pile_over_time(question, piles)
    return win_rate_over_time(question, GREEN, per_game(rows))
