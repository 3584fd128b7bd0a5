"""Showing a history in Jupyter, with no internet. docs/notebook.md describes it."""

from collections.abc import Iterable
from html import escape
from typing import Any

import altair as alt
import pandas as pd

from .charts import theme
from .charts.theme import Chart
from .play import scorecards as cards
from .players import colours
from .stats.grouping import evening_of
from .text.catalogue import _, listed, spell_date
from .why_we_lose import evidence, report

# JupyterLab, Notebook 7 and VS Code draw this type with scripts of their own. Altair's usual
# output fetches its scripts from the internet, and its "mimetype" is a version that they lack.
_VEGA_LITE = "application/vnd.vegalite.v5+json"
_SCHEMA = "https://vega.github.io/schema/vega-lite/v5.json"


class Html(str):
    """Text that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def draw_charts_offline() -> None:
    """From now on every Altair chart, yours too, is drawn without the internet.

    Charts also get History's theme, unless you have enabled another.
    """
    alt.renderers.register("tableside", _bundle)
    alt.renderers.enable("tableside")
    if alt.theme.active == "default":
        alt.theme.enable(theme.NAME)


def _bundle(spec: dict[str, Any], **options: Any) -> dict[str, Any]:
    return {
        _VEGA_LITE: spec | {"$schema": _SCHEMA},
        "text/plain": _("A chart. Open this notebook in JupyterLab to see it."),
    }


def scorecards(history: pd.DataFrame, last: int = 6) -> Html:
    """The scorecards of the `last` games, the latest first."""
    once = history.drop_duplicates("game_id").sort_values("played_at", kind="stable")
    everyone = history["player"].unique().tolist()
    drawn = []
    for game_id in once["game_id"].tail(last).iloc[::-1]:
        rows = history[history["game_id"] == game_id]
        tints = colours.of_players(rows["player"], everyone)
        day = spell_date(evening_of(rows).iloc[0])
        records = [{str(column): v for column, v in row.items()} for row in rows.to_dict("records")]
        drawn.append(cards.of_rows(records, tints, day))
    grid = "display:grid;gap:12px;grid-template-columns:repeat(auto-fill,minmax(300px,1fr))"
    return Html(f'<div style="{grid};flex:1;align-items:start">{"".join(drawn)}</div>')


def why_we_lose(
    history: pd.DataFrame, moves: pd.DataFrame, pair: Iterable[str] | None = None
) -> "list[Html | Chart]":
    """A pair's findings and charts in Duet. By default, of the pair with most tracked games."""
    by_pair = evidence.games_by_pair(history)
    chosen = next(iter(by_pair), ()) if pair is None else tuple(sorted(pair))
    seen = evidence.of_games(history[history["game_id"].isin(by_pair.get(chosen, []))], moves)
    if not seen.games:
        return [Html(_("Track a game of Duet here, move by move, to see why you lose."))]
    heading = f"<h4 class='tex2jax_ignore'>{escape(listed(chosen, '&'))}</h4>"
    return [Html(heading), Html(report.findings_html(seen)), *report.figures(seen)]
