"""The charts of History's Duet section: the win rate, the endings, the pairs and the missions."""

import re

import pandas as pd

from .. import stats
from ..duet.missions import format_turns_and_mistakes
from ..stats.duet import duet_rows, win_rates_by_pair
from ..stats.grouping import one_row_per_game
from ..text.catalogue import _, format_list, format_number
from .chart_data import add_rate_labels, keep_busiest, row_tuples
from .comparisons import bar_chart, describe_bars
from .over_time import win_rate_chart
from .phrases import describe_wins, describe_wins_together, explain_ranking, join_sentences
from .theme import GREEN, RED, Chart, add_caption, sentence_chart


def build_charts(history: pd.DataFrame) -> list[Chart]:
    """Return Duet's charts, leaving out any for which the history has no data."""
    rows = duet_rows(history)
    games = one_row_per_game(rows)
    if games["won"].isna().all():
        return []
    charts = [
        win_rate_chart(_("Are we winning more often?"), GREEN, games),
        _endings_chart(stats.duet_endings(games)),
    ]
    pair_rates = win_rates_by_pair(rows, lambda players: format_list(players, "&"))
    if not pair_rates.empty:
        charts.append(_pairs_chart(pair_rates))
    mission_rates = stats.duet_by_mission(games)
    if not mission_rates.empty:
        charts.append(_missions_chart(mission_rates))
    return charts


def _endings_chart(endings: pd.DataFrame) -> Chart:
    """Return a bar for each row of `stats.duet_endings`: green for a win and red for a loss.

    If all games ended alike, a sentence takes the place of the single bar.
    """
    question = _("How do games end?")
    games = int(endings["games"].sum())
    endings = endings.assign(
        ending=[_(ending) for ending in endings["ending"]],
        figure=[format_number(count) for count in endings["games"]],
    )
    if len(endings) == 1:
        answer = _describe_only_ending(endings["ending"].iloc[0], games)
        return sentence_chart(question, answer, endings)
    colours = [GREEN if won else RED for won in endings["won"]]
    chart = bar_chart(endings, "ending", "games", colours)
    wins = int(endings["games"][endings["won"]].sum())
    note = describe_wins_together(wins, games)
    return add_caption(chart, question, note, describe_bars(endings, "ending"))


def _describe_only_ending(ending: str, games: int) -> str:
    """Return the sentence that replaces the chart of endings when all games ended alike."""
    if games == 1:
        return _("{ending}. That is the only game.", ending=ending)
    return _("{ending}. Every game ended that way.", ending=ending)


def _pairs_chart(rates: pd.DataFrame) -> Chart:
    """Return a bar chart of each pair's win rate at Duet, or a sentence if there is one pair."""
    only_one_sentence = _("Only {names} have played.", names=rates["pair"].iloc[0])
    return _ranking_chart(_("Which pairs win?"), rates, "pair", only_one_sentence)


def _missions_chart(rates: pd.DataFrame) -> Chart:
    """Return a bar chart of each mission's win rate, or a sentence if there is one mission.

    `rates` come from `stats.duet_by_mission`.
    """
    rates = rates.assign(mission=[_name_mission(mission) for mission in rates["mission"]])
    only_one_sentence = _("The only mission so far is {mission}.", mission=rates["mission"].iloc[0])
    return _ranking_chart(_("Which missions do we win?"), rates, "mission", only_one_sentence)


def _name_mission(mission: str) -> str:
    """Return a mission of `stats.duet_by_mission` in the reader's language.

    A mission is a city, or else its turns and mistakes, such as "10–10". That would read as the
    score of a match, so it becomes "10 turns, 10 mistakes".
    """
    bank = re.fullmatch(r"(?P<turns>\d+)–(?P<mistakes>\d+)", mission)
    if bank:
        return format_turns_and_mistakes(int(bank["turns"]), int(bank["mistakes"]))
    return _(mission)


def _ranking_chart(
    question: str, rates: pd.DataFrame, name_column: str, only_one_sentence: str
) -> Chart:
    """Return a bar chart of the win rates of some pairs or missions, titled with `question`.

    A single bar would compare nothing, so one rate becomes text: `only_one_sentence`, and its wins.
    """
    if len(rates) == 1:
        [only] = row_tuples(rates)
        answer = join_sentences(only_one_sentence, describe_wins(only.wins, only.games))
        return sentence_chart(question, answer, rates)
    rates, cut_note = keep_busiest(rates, name_column)
    rates = add_rate_labels(rates)
    chart = bar_chart(rates, name_column, "win_rate", [GREEN] * len(rates), full=1)
    note = join_sentences(explain_ranking(rates["win_rate"]), cut_note)
    return add_caption(chart, question, note, describe_bars(rates, name_column))
