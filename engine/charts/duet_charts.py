"""How Duet goes."""

import re
from functools import partial

import pandas as pd

from .. import stats
from ..duet.missions import spell_numbers
from ..stats.duet import by_pair, duet_rows
from ..stats.grouping import per_game
from ..text.catalogue import _, listed, ngettext, spell_number
from .comparisons import bars, describe_bars
from .over_time import win_rate_over_time
from .shaping import (
    busiest,
    each,
    ranking_note,
    sentences,
    with_data,
    with_printed_rates,
    won_text,
)
from .theme import GREEN, RED, Chart, captioned, sentence


def of_history(history: pd.DataFrame) -> list[Chart]:
    rows = duet_rows(history)
    once = per_game(rows)
    return with_data(
        (
            partial(win_rate_over_time, _("Are we winning more often?"), GREEN),
            once[["played_at", "won"]].dropna(),
        ),
        (_endings, stats.duet_endings(once)),
        (_pairs, by_pair(rows, lambda players: listed(players, "&"))),
        (_missions, stats.duet_by_mission(once)),
    )


def _endings(endings: pd.DataFrame) -> Chart:
    question = _("How do games end?")
    games = int(endings["games"].sum())
    endings = endings.assign(
        ending=[_(ending) for ending in endings["ending"]],
        figure=[spell_number(count) for count in endings["games"]],
    )
    if len(endings) == 1:
        return sentence(question, _only_ending(endings["ending"].iloc[0], games), endings)
    colours = [GREEN if won else RED for won in endings["won"]]
    note = ngettext(
        "Together you have won {wins} of {n} game.",
        "Together you have won {wins} of {n} games.",
        games,
        wins=spell_number(int(endings["games"][endings["won"]].sum())),
    )
    chart = bars(endings, "ending", "games", colours)
    return captioned(chart, question, note, describe_bars(endings, "ending"))


def _only_ending(ending: str, games: int) -> str:
    if games == 1:
        return _("{ending}. That is the only game.", ending=ending)
    return _("{ending}. Every game ended that way.", ending=ending)


def _pairs(rates: pd.DataFrame) -> Chart:
    if_alone = _("Only {names} have played.", names=rates["pair"].iloc[0])
    return _ranking(_("Which pairs win?"), rates, "pair", if_alone)


def _missions(rates: pd.DataFrame) -> Chart:
    rates = rates.assign(mission=[_mission(mission) for mission in rates["mission"]])
    if_alone = _("The only mission so far is {mission}.", mission=rates["mission"].iloc[0])
    return _ranking(_("Which missions do we win?"), rates, "mission", if_alone)


def _ranking(question: str, rates: pd.DataFrame, label: str, if_alone: str) -> Chart:
    """Return a bar for each win rate. If there is only one, `if_alone` opens a sentence instead."""
    if len(rates) == 1:
        [only] = each(rates)
        return sentence(question, sentences(if_alone, won_text(only.wins, only.games)), rates)
    rates, cut_note = busiest(rates, label)
    rates = with_printed_rates(rates)
    chart = bars(rates, label, "win_rate", [GREEN] * len(rates), full=1)
    note = sentences(ranking_note(rates["win_rate"]), cut_note)
    return captioned(chart, question, note, describe_bars(rates, label))


def _mission(stored: str) -> str:
    """`stats` calls a game with no city by its turns–mistakes, which reads as a match score."""
    bank = re.fullmatch(r"(\d+)–(\d+)", stored)
    return spell_numbers(int(bank[1]), int(bank[2])) if bank else _(stored)
