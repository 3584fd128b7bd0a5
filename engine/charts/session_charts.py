"""Trends: who led when, who is in form, and whether the busiest teams are getting better."""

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


def trends(history: pd.DataFrame, colouring: Colouring) -> Trends:
    """Return the section's headline and charts.

    They are about the players if anyone has won a competitive game, and otherwise about teams.
    """
    history = history[_READ]
    together = history[(history["mode"] == COOPERATIVE) & history["won"].notna()]
    standings = stats.standings_over_time(history)
    if standings["leads"].any():
        headline = lead_charts.leader_in_words(standings)
        charts = lead_charts.of_standings(standings, colouring)
        charts += form_chart.of_players(stats.form(history), colouring)
    else:
        headline = _wins_together(together)
        charts = form_chart.of_teams(stats.team_form(together))
    return Trends(headline, charts + _progress_of_teams(together))


def of_history(history: pd.DataFrame, colouring: Colouring) -> list[Chart]:
    return trends(history, colouring).charts


def _wins_together(together: pd.DataFrame) -> str:
    results = per_game(together)["won"]
    if results.empty:
        return ""
    return ngettext(
        "Together you have won {wins} of {n} game.",
        "Together you have won {wins} of {n} games.",
        len(results),
        wins=spell_number(int(results.sum())),
    )


def _progress_of_teams(together: pd.DataFrame) -> list[Chart]:
    """Return a chart for each cooperative game: its win rate, or its pile where it has one."""
    charts = []
    for game, rows in together.groupby("game"):
        title = title_of(str(game))
        question = _("Are we getting better at {game}?", game=title)
        found = teams(rows)
        # Until one team has played enough for a verdict of its own, all teams count as one.
        if found and (len(found) == 1 or len(found[0].game_ids) >= 2 * FEW_GAMES):
            names = listed(found[0].players, "&")
            question = _("Are {names} getting better at {game}?", names=names, game=title)
            rows = rows[rows["game_id"].isin(found[0].game_ids)]
        piles = shared_piles(rows)
        if piles.empty:
            charts.append(win_rate_over_time(question, GREEN, per_game(rows)))
        else:
            charts.append(pile_over_time(question, piles))
    return charts
