"""How Duet goes."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd

from .. import stats
from ..duet.game import AGENTS
from ..duet.missions import spell_numbers
from ..duet.story import Chapter
from ..stats.duet import by_pair, duet_rows
from ..stats.grouping import per_game
from ..text.catalogue import _, listed, ngettext, spell_number
from .comparisons import bars
from .shaping import (
    busiest,
    count_bar,
    each,
    games_text,
    ranking_note,
    rate_bar,
    sentences,
    wins_over_time,
    with_data,
    won_text,
)
from .theme import GREEN, GREY, RED, Chart, sentence
from .timelines import Lane, race


def of_history(history: pd.DataFrame) -> list[Chart]:
    rows = duet_rows(history)
    once = per_game(rows)
    return with_data(
        (
            partial(wins_over_time, _("Are we winning more often?"), GREEN),
            stats.duet_over_time(once),
        ),
        (_endings, stats.duet_endings(once)),
        (_pairs, by_pair(rows, lambda players: listed(players, "&"))),
        (_missions, stats.duet_by_mission(once)),
    )


def of_story(chapters: Sequence[Chapter], turns: int) -> Chart:
    """Against tokens, not turns, since a bystander or an illegal clue can cost an extra one."""
    found = [(0, 0), *((chapter.spent, chapter.agents) for chapter in chapters)]
    lanes = [
        Lane(_("Agents found"), GREEN, found),
        Lane(_("The pace needed"), GREY, [(0, 0), (turns, AGENTS)], is_target=True),
    ]
    note = _(
        "On average, each token had to bring {pace} agents.",
        pace=spell_number(AGENTS / turns, "0.#"),
    )
    return race(_("Did we keep the pace?"), _("Tokens spent"), lanes, note)


def _endings(endings: pd.DataFrame) -> Chart:
    question, games = _("How do games end?"), endings["games"].sum()
    if len(endings) == 1:
        answer = ngettext(
            "{ending}, in {n} game so far.",
            "{ending}, in all {n} games so far.",
            games,
            ending=_(endings["ending"].iloc[0]),
        )
        return sentence(question, answer)
    rows = [count_bar(_(row.ending), row.games, GREEN if row.won else RED) for row in each(endings)]
    return bars(question, rows, games_text(games))


def _pairs(rates: pd.DataFrame) -> Chart:
    alone = _("Only {names} have played.", names=rates["pair"].iloc[0])
    return _ranking(_("Which pairs win?"), alone, rates, "pair", str)


def _missions(rates: pd.DataFrame) -> Chart:
    alone = _("The only mission so far is {mission}.", mission=_mission(rates["mission"].iloc[0]))
    return _ranking(_("Which missions do we win?"), alone, rates, "mission", _mission)


def _ranking(
    question: str, alone: str, rates: pd.DataFrame, by: str, label: Callable[[str], str]
) -> Chart:
    """`alone` opens the answer if there is only one row."""
    rates, cut = busiest(rates, by)
    if len(rates) == 1:
        only = each(rates)[0]
        return sentence(question, sentences(alone, won_text(only.wins, only.games)))
    rows = [rate_bar(label(getattr(row, by)), row, GREEN) for row in each(rates)]
    return bars(question, rows, sentences(ranking_note(rates), cut), full=1)


def _mission(stored: str) -> str:
    """`stats` calls a game with no city by its turns–mistakes, which reads as a match score."""
    bank = re.fullmatch(r"(\d+)–(\d+)", stored)
    return spell_numbers(int(bank[1]), int(bank[2])) if bank else _(stored)
