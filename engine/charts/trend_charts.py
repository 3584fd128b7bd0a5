"""History's Trends: who led when, who is in form, and whether a team is getting better."""

from typing import NamedTuple

import pandas as pd

from .. import stats
from ..play.games import game_title
from ..rules.results import COOPERATIVE
from ..stats.grouping import one_row_per_game
from ..stats.trends import group_games_by_team
from ..text.catalogue import _, format_list
from . import form_chart, lead_charts
from .chart_data import Colouring
from .games import SCORE_CHARTS
from .over_time import GAMES_FOR_A_VERDICT, win_rate_chart
from .phrases import describe_wins_together
from .theme import GREEN, Chart

_COLUMNS_READ = ["game_id", "played_at", "game", "mode", "player", "won", "score"] + [
    column for score_chart in SCORE_CHARTS.values() for column in score_chart.columns
]


class Trends(NamedTuple):
    """What the section Trends shows."""

    # The sentence that opens the section. Empty if no game has a result.
    headline: str
    charts: list[Chart]


def build_trends(
    history: pd.DataFrame, colouring: Colouring, player: str | None = None, is_over: bool = False
) -> Trends:
    """Return the headline and the charts of History's section Trends.

    If anyone has won a competitive game, the charts show who leads and who is in form, and then a
    team's progress at the most played cooperative game. Otherwise they show the teams' form, and a
    team's progress at each cooperative game.

    A `player` narrows the recent results and the teams to their games. Who leads is still counted
    from everyone's games, or the wrong player could win an evening. `is_over` says that the history
    is of a period that has ended, which is told in the past tense.
    """
    standings = stats.standings_over_time(history)
    history = stats.select(history[_COLUMNS_READ], player=player)
    cooperative = history[(history["mode"] == COOPERATIVE) & history["won"].notna()]
    # The most played first.
    team_game_names = cooperative["game"].value_counts().index.tolist()

    if standings["leads"].any():
        headline = lead_charts.describe_leaders(standings, is_over)
        charts = lead_charts.build_charts(standings, colouring, is_over)
        charts += form_chart.player_form_charts(stats.form(history), colouring, is_over)
        team_game_names = team_game_names[:1]
    else:
        headline = _describe_cooperative_results(cooperative)
        charts = form_chart.team_form_charts(stats.team_form(cooperative), is_over)
    charts += [_team_progress_chart(cooperative, game_name) for game_name in team_game_names]
    return Trends(headline, charts)


def _describe_cooperative_results(cooperative: pd.DataFrame) -> str:
    """Return the headline of Trends for players who only play together, or "" with no game."""
    results = one_row_per_game(cooperative)["won"]
    if results.empty:
        return ""
    if len(results) > 1:
        return describe_wins_together(int(results.sum()), len(results))
    if results.iloc[0]:
        return _("One game so far, and you won it together.")
    return _("One game so far, and you lost it. Better luck next time!")


def _team_progress_chart(cooperative: pd.DataFrame, game_name: str) -> Chart:
    """Return the chart "Are Ann & Bo getting better?", for the team that plays a game most.

    It shows their score if the game has a chart for that, and otherwise their win rate. If there
    are several teams and none has played enough to show a trend, it asks "Are we getting better?"
    of all their games together.
    """
    rows = cooperative[cooperative["game"] == game_name]
    title = game_title(game_name)
    teams = group_games_by_team(rows)
    has_one_team = len(teams) == 1
    has_a_regular_team = any(len(team.game_ids) >= GAMES_FOR_A_VERDICT for team in teams)
    if has_one_team or has_a_regular_team:
        busiest = teams[0]
        names = format_list(busiest.players, "&")
        question = _("Are {names} getting better at {game}?", names=names, game=title)
        rows = rows[rows["game_id"].isin(busiest.game_ids)]
    else:
        question = _("Are we getting better at {game}?", game=title)

    if game_name in SCORE_CHARTS:
        chart = SCORE_CHARTS[game_name].build(question, rows)
        if chart is not None:
            return chart
    return win_rate_chart(question, GREEN, one_row_per_game(rows))
