"""Who is in form: a row of dots for each player or team, one for each of its latest games."""

import json

import altair as alt
import pandas as pd

from ..evenings.careers import FEW_GAMES
from ..stats.grouping import win_rates
from ..text.catalogue import _, listed, ngettext
from .axes import layered
from .named_rows import BELOW_THE_HEADING, ROW_HEIGHT, headings, rows_axis
from .shaping import Colouring, each, out_of, sentences
from .theme import GREEN, Chart, captioned, name_colours, name_key

_MOST_ROWS = 8
# A five-pointed star, as an SVG path.
_STAR = "M0,-1L.29,-.4L.95,-.31L.48,.15L.59,.81L0,.5L-.59,.81L-.48,.15L-.95,-.31L-.29,-.4Z"


def of_players(form: pd.DataFrame, colouring: Colouring, is_over: bool) -> list[Chart]:
    """Return the chart of a `stats.form`, or none while nobody has played a few games."""
    rates = _best_rates(form, "player")
    if rates.empty:
        return []
    colours = colouring(rates["player"])
    return [_dots(form, "player", rates, colours, _best_player(rates), is_over)]


def of_teams(form: pd.DataFrame, is_over: bool) -> list[Chart]:
    """Return the chart of a `stats.team_form`, or none while no team has played a few games."""
    rates = _best_rates(form, "team")
    if rates.empty:
        return []
    best = each(rates)[0]
    answer = ngettext(
        "{names} won {wins} of their last {n} game.",
        "{names} won {wins} of their last {n} games.",
        best.games,
        names=best.team,
        wins=best.wins,
    )
    return [_dots(form, "team", rates, dict.fromkeys(rates["team"], GREEN), answer, is_over)]


def _best_rates(form: pd.DataFrame, name: str) -> pd.DataFrame:
    """Return the win rates, most wins first. There are none until someone has a few games."""
    rates = win_rates(form, name).sort_values(["wins", "win_rate"], ascending=False)
    has_enough_games = (rates["games"] >= FEW_GAMES).any()
    return rates if has_enough_games else rates.iloc[:0]


def _best_player(rates: pd.DataFrame) -> str:
    best = each(rates)[0]
    if not best.wins:
        return _("None of the regulars has won lately.")
    equals = rates.loc[(rates["wins"] == best.wins) & (rates["games"] == best.games), "player"]
    if len(equals) > 1:
        return ngettext(
            "{names} each won {wins} of their last {n} game.",
            "{names} each won {wins} of their last {n} games.",
            best.games,
            names=listed(equals),
            wins=best.wins,
        )
    return ngettext(
        "{name} won {wins} of their last {n} game.",
        "{name} won {wins} of their last {n} games.",
        best.games,
        name=best.player,
        wins=best.wins,
    )


def _dots(
    form: pd.DataFrame,
    name: str,
    rates: pd.DataFrame,
    colours: dict[str, str],
    answer: str,
    is_over: bool,
) -> Chart:
    shown = rates.head(_MOST_ROWS)
    figures = {getattr(row, name): out_of(row.wins, row.games) for row in each(shown)}
    results = form[form[name].isin(figures)].reset_index(drop=True)
    oldest = int(results["games_ago"].max())
    earlier = json.dumps(_("Earlier"))
    latest = json.dumps(_("Last game"))
    ends = f"datum.value ? {earlier} : {latest}"
    x = alt.X(
        "games_ago:Q",
        title=None,
        scale=alt.Scale(domain=[oldest + 0.4, -0.4], nice=False, zero=False),
        axis=alt.Axis(
            values=[oldest, 0], labelExpr=ends, labelFlush=60, labelFlushOffset=10, grid=False
        ),
    )
    colour = alt.Color("key:N", scale=name_colours(colours), legend=None)
    dots = (
        alt.Chart()
        .transform_calculate(key=name_key(name))
        .mark_point(
            filled=True,
            yOffset=BELOW_THE_HEADING,
            shape=alt.ExprRef(f"datum.won ? '{_STAR}' : 'circle'"),
            size=alt.ExprRef("datum.won ? 460 : 60"),
            opacity=alt.ExprRef("datum.won ? 1 : 0.6"),
        )
        .encode(x, colour)
    )
    names = headings(figures, not_drawn=rates[name])
    chart = layered([dots, *names], results, ROW_HEIGHT * len(figures), y=rows_axis(figures))
    answer = sentences(answer, _("Each star is a win."))
    if len(shown) < len(rates):
        cut = _("These are the top {shown} of {all}.", shown=len(shown), all=len(rates))
        answer = sentences(answer, cut)
    description = "; ".join(f"{row}: {figure}" for row, figure in figures.items())
    return captioned(chart, _question(len(rates), is_over), answer, description)


def _question(rows: int, is_over: bool) -> str:
    if is_over:
        return _("Who finished in form?") if rows > 1 else _("How did the last games go?")
    return _("Who is in form?") if rows > 1 else _("How has it gone lately?")
