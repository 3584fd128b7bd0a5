"""Showing a history in Jupyter, with no internet. docs/notebook.md describes it."""

from collections.abc import Iterable
from html import escape
from typing import Any

import altair as alt
import pandas as pd

from .charts import theme
from .charts.theme import Chart
from .play.games import draw_history_scorecard
from .players import colours
from .stats.grouping import to_evening_dates
from .text.catalogue import _, format_date, format_list
from .why_we_lose import evidence, report

# JupyterLab, Notebook 7 and VS Code draw this type with scripts of their own. Altair's usual
# output fetches its scripts from the internet, and its "mimetype" is a version that they lack.
_VEGA_LITE_MIME_TYPE = "application/vnd.vegalite.v5+json"
_VEGA_LITE_SCHEMA = "https://vega.github.io/schema/vega-lite/v5.json"


class Html(str):
    """Text that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        """Return the HTML. Jupyter calls this to display the object."""
        return str(self)


def draw_charts_offline() -> None:
    """Make every Altair chart from now on, yours too, draw without the internet.

    Charts also get History's theme, unless you have enabled another.
    """
    alt.renderers.register("tableside", _render_chart)
    alt.renderers.enable("tableside")
    if alt.theme.active == "default":
        alt.theme.enable(theme.NAME)


def _render_chart(spec: dict[str, Any], **options: Any) -> dict[str, Any]:
    """Return a chart's output for Jupyter: its Vega-Lite, and a sentence for other viewers."""
    return {
        _VEGA_LITE_MIME_TYPE: spec | {"$schema": _VEGA_LITE_SCHEMA},
        "text/plain": _("A chart. Open this notebook in JupyterLab to see it."),
    }


def scorecards(history: pd.DataFrame, last: int = 6) -> Html:
    """Return the scorecards of the `last` games in a grid, the latest first."""
    games = history.drop_duplicates("game_id").sort_values("played_at", kind="stable")
    everyone = history["player"].unique().tolist()
    cards = [
        _draw_scorecard(history[history["game_id"] == game_id], everyone)
        for game_id in reversed(games["game_id"].tail(last).tolist())
    ]
    grid = "display:grid;gap:12px;grid-template-columns:repeat(auto-fill,minmax(300px,1fr))"
    return Html(f'<div style="{grid};flex:1;align-items:start">{"".join(cards)}</div>')


def _draw_scorecard(game_rows: pd.DataFrame, everyone: list[str]) -> str:
    """Return the HTML of one game's scorecard.

    `everyone` is all the history's players, so that each has the same colour on every card.
    """
    player_colours = colours.assign_colours(game_rows["player"], everyone)
    day = format_date(to_evening_dates(game_rows).iloc[0])
    rows = [
        {str(column): value for column, value in row.items()}
        for row in game_rows.to_dict("records")
    ]
    return draw_history_scorecard(rows, player_colours, day)


def why_we_lose(
    history: pd.DataFrame, moves: pd.DataFrame, pair: Iterable[str] | None = None
) -> "list[Html | Chart]":
    """Return a heading, the findings and the charts on how a pair loses at Duet.

    By default, the pair is the one with most tracked games.
    """
    game_ids_by_pair = evidence.games_by_pair(history)
    busiest_pair = next(iter(game_ids_by_pair), ())
    chosen_pair = busiest_pair if pair is None else tuple(sorted(pair))
    pair_history = history[history["game_id"].isin(game_ids_by_pair.get(chosen_pair, []))]
    pair_evidence = evidence.tally_games(pair_history, moves)
    if not pair_evidence.games:
        return [Html(_("Track a game of Duet here, move by move, to see why you lose."))]
    # The class keeps MathJax from taking a name with dollar signs for a formula.
    heading = f"<h4 class='tex2jax_ignore'>{escape(format_list(chosen_pair, '&'))}</h4>"
    return [
        Html(heading),
        Html(report.render_findings(pair_evidence)),
        *report.draw_charts(pair_evidence),
    ]
