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


def player_form_charts(
    form: pd.DataFrame, colouring: Colouring, is_period_over: bool
) -> list[Chart]:
    """Return the chart of each player's latest wins and losses, as a list of one chart or none.

    `form` comes from `stats.form`. There is no chart while nobody has played enough games.
    """
    rates = _rank_by_wins(form, "player")
    if not _has_enough_games(rates):
        return []
    colours = colouring(rates["player"])
    answer = _describe_best_players(rates)
    return [_form_chart(form, "player", rates, colours, answer, is_period_over)]


def team_form_charts(form: pd.DataFrame, is_period_over: bool) -> list[Chart]:
    """Return the chart of each team's latest wins and losses, as a list of one chart or none.

    `form` comes from `stats.team_form`. There is no chart while no team has played enough games.
    """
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
    return [_form_chart(form, "team", rates, colours, answer, is_period_over)]


def _rank_by_wins(form: pd.DataFrame, name_column: str) -> pd.DataFrame:
    """Return the win rate of each player or team in `form`, the one with most wins first.

    `form` has a row for each of their latest games, and `name_column` says whose it is.
    """
    return win_rates(form, name_column).sort_values(["wins", "win_rate"], ascending=False)


def _has_enough_games(rates: pd.DataFrame) -> bool:
    """Return whether any player or team has played enough for their win rate to mean something.

    If not, the caller leaves out the chart of recent results.
    """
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
    is_period_over: bool,
) -> Chart:
    """Return the chart of recent results: a row of stars (wins) and dots (losses) for each name.

    `form` has each player's or team's latest games, and `rates` their totals, the best first. Only
    the first few get a row. The caption opens with `answer`.
    """
    shown = rates.head(_MOST_ROWS)
    wins_text_by_name = {
        name: format_out_of(wins, games)
        for name, wins, games in zip(shown[name_column], shown["wins"], shown["games"], strict=True)
    }
    results = form[form[name_column].isin(wins_text_by_name)].reset_index(drop=True)
    marks = _stars_and_dots(results, name_column, colours)
    chart = named_rows_chart(marks, results, wins_text_by_name, all_names=rates[name_column])

    note = join_sentences(answer, _("Each star is a win."))
    if len(shown) < len(rates):
        cut_note = _("These are the top {shown} of {all}.", shown=len(shown), all=len(rates))
        note = join_sentences(note, cut_note)
    question = _choose_question(len(rates), is_period_over)
    return add_caption(chart, question, note, describe_rows(wins_text_by_name))


def _stars_and_dots(results: pd.DataFrame, name_column: str, colours: dict[str, str]) -> alt.Chart:
    """Return the layer with a star for each win and a dot for each loss, in order of play."""
    oldest = int(results["games_ago"].max())
    left_label = json.dumps(_("Earlier"))
    right_label = json.dumps(_("Last game"))
    # The axis has two ticks: the oldest game at the left, and 0 games ago at the right.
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


def _choose_question(row_count: int, is_period_over: bool) -> str:
    """Return the title of the chart of recent results, in the past tense for a past period.

    It asks "who" only if the chart has rows for several players or teams.
    """
    if is_period_over:
        return _("Who finished in form?") if row_count > 1 else _("How did the last games go?")
    return _("Who is in form?") if row_count > 1 else _("How has it gone lately?")
