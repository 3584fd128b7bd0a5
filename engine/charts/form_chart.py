"""Who is in form: a row for each player or team, with a star or a dot for each recent game."""

import json

import altair as alt
import pandas as pd

from ..evenings.careers import ENOUGH_GAMES
from ..stats.grouping import win_rates
from ..text.catalogue import _, format_list, ngettext
from .chart_data import Colouring, row_tuples
from .named_rows import MARK_OFFSET, describe_rows, named_rows_chart
from .phrases import format_out_of, join_sentences
from .theme import GREEN, Chart, add_caption, colour_by_name, safe_name_key

_MOST_ROWS = 8
# A five-pointed star, as an SVG path.
_STAR = "M0,-1L.29,-.4L.95,-.31L.48,.15L.59,.81L0,.5L-.59,.81L-.48,.15L-.95,-.31L-.29,-.4Z"


def player_form_charts(form: pd.DataFrame, colouring: Colouring, is_over: bool) -> list[Chart]:
    """Return a list with the chart of a `stats.form`. It is empty while nobody has enough games."""
    rates = _rank_by_wins(form, "player")
    if not _has_enough_games(rates):
        return []
    colours = colouring(rates["player"])
    return [_form_chart(form, "player", rates, colours, _describe_best_players(rates), is_over)]


def team_form_charts(form: pd.DataFrame, is_over: bool) -> list[Chart]:
    """Return a list with the chart of a `stats.team_form`, once a team has enough games."""
    rates = _rank_by_wins(form, "team")
    if not _has_enough_games(rates):
        return []
    best = row_tuples(rates)[0]
    answer = ngettext(
        "{names} won {wins} of their last {n} game.",
        "{names} won {wins} of their last {n} games.",
        best.games,
        names=best.team,
        wins=best.wins,
    )
    colours = dict.fromkeys(rates["team"], GREEN)
    return [_form_chart(form, "team", rates, colours, answer, is_over)]


def _rank_by_wins(form: pd.DataFrame, name_column: str) -> pd.DataFrame:
    """Return the recent win rate of each player or team, the one with most wins first."""
    return win_rates(form, name_column).sort_values(["wins", "win_rate"], ascending=False)


def _has_enough_games(rates: pd.DataFrame) -> bool:
    """Return whether any player or team has played enough for their form to mean something."""
    return bool((rates["games"] >= ENOUGH_GAMES).any())


def _describe_best_players(rates: pd.DataFrame) -> str:
    """Return a sentence on the player at the top of the `rates`, and any who have done as well."""
    best = row_tuples(rates)[0]
    if not best.wins:
        return _("None of the regulars has won lately.")
    is_as_good = (rates["wins"] == best.wins) & (rates["games"] == best.games)
    best_players = rates.loc[is_as_good, "player"]
    if len(best_players) > 1:
        return ngettext(
            "{names} each won {wins} of their last {n} game.",
            "{names} each won {wins} of their last {n} games.",
            best.games,
            names=format_list(best_players),
            wins=best.wins,
        )
    return ngettext(
        "{name} won {wins} of their last {n} game.",
        "{name} won {wins} of their last {n} games.",
        best.games,
        name=best.player,
        wins=best.wins,
    )


def _form_chart(
    form: pd.DataFrame,
    name_column: str,
    rates: pd.DataFrame,
    colours: dict[str, str],
    answer: str,
    is_over: bool,
) -> Chart:
    """Return the chart of recent results, for the first few players or teams in `rates`.

    Its caption opens with `answer`.
    """
    shown = rates.head(_MOST_ROWS)
    figures = {
        name: format_out_of(wins, games)
        for name, wins, games in zip(shown[name_column], shown["wins"], shown["games"], strict=True)
    }
    results = form[form[name_column].isin(figures)].reset_index(drop=True)
    marks = _stars_and_dots(results, name_column, colours)
    chart = named_rows_chart(marks, results, figures, all_names=rates[name_column])

    note = join_sentences(answer, _("Each star is a win."))
    if len(shown) < len(rates):
        cut_note = _("These are the top {shown} of {all}.", shown=len(shown), all=len(rates))
        note = join_sentences(note, cut_note)
    return add_caption(chart, _choose_question(len(rates), is_over), note, describe_rows(figures))


def _stars_and_dots(results: pd.DataFrame, name_column: str, colours: dict[str, str]) -> alt.Chart:
    """Return the layer with a star for each win and a dot for each loss, in order of play."""
    oldest = int(results["games_ago"].max())
    left_label = json.dumps(_("Earlier"))
    right_label = json.dumps(_("Last game"))
    end_labels = f"datum.value ? {left_label} : {right_label}"
    x = alt.X(
        "games_ago:Q",
        title=None,
        scale=alt.Scale(domain=[oldest + 0.4, -0.4], nice=False, zero=False),
        axis=alt.Axis(
            values=[oldest, 0], labelExpr=end_labels, labelFlush=60, labelFlushOffset=10, grid=False
        ),
    )
    marks: alt.Chart = (
        alt.Chart()
        .transform_calculate(key=safe_name_key(name_column))
        .mark_point(
            filled=True,
            yOffset=MARK_OFFSET,
            shape=alt.ExprRef(f"datum.won ? '{_STAR}' : 'circle'"),
            size=alt.ExprRef("datum.won ? 460 : 60"),
            opacity=alt.ExprRef("datum.won ? 1 : 0.6"),
        )
    )
    return marks.encode(x, colour_by_name(colours))


def _choose_question(row_count: int, is_over: bool) -> str:
    """Return the chart's title. It asks "who" only if there are several players or teams."""
    if is_over:
        return _("Who finished in form?") if row_count > 1 else _("How did the last games go?")
    return _("Who is in form?") if row_count > 1 else _("How has it gone lately?")
