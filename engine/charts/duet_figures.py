"""How Duet goes."""

import re
from collections.abc import Sequence

import pandas as pd

from .. import stats
from ..duet.game import AGENTS
from ..duet.missions import spell_numbers
from ..duet.story import Chapter
from ..stats.duet import agents_per_token, by_pair, duet_rows
from ..stats.grouping import per_game
from ..text.catalogue import _, listed, ngettext, spell_number
from .figures import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    RED,
    Bars,
    Figure,
    Lane,
    Point,
    Race,
    Sentence,
    Trend,
)
from .shaping import (
    busiest,
    count_bar,
    each,
    games_text,
    percent,
    period_names,
    ranking_note,
    rate_bar,
    sentences,
    with_data,
    won_text,
)


def of_history(history: pd.DataFrame) -> list[Figure]:
    rows = duet_rows(history)
    once = per_game(rows)
    return with_data(
        (_over_time, stats.duet_over_time(once)),
        (_pace, agents_per_token(once)),
        (_endings, stats.duet_endings(once)),
        (_tokens, stats.tokens_left(once)),
        (_sudden_death, stats.sudden_death(once)),
        (_pairs, by_pair(rows, lambda players: listed(players, "&"))),
        (_missions, stats.duet_by_mission(once)),
    )


def of_story(chapters: Sequence[Chapter], turns: int) -> Race:
    """Against tokens, not turns, since a bystander or an illegal clue can cost an extra one."""
    found = [(0, 0), *((chapter.spent, chapter.agents) for chapter in chapters)]
    lanes = [
        Lane(_("Agents found"), GREEN, found),
        Lane(_("The pace needed"), GREY, [(0, 0), (turns, AGENTS)], is_target=True),
    ]
    note = _("The mission needed {pace} agents a token.", pace=spell_number(AGENTS / turns, "0.#"))
    return Race(_("Did we keep the pace?"), _("Tokens spent"), lanes, note)


def _over_time(rates: pd.DataFrame) -> Figure:
    question = _("Are we winning more often?")
    overall = won_text(rates["wins"].sum(), rates["games"].sum())
    if len(rates) == 1:
        return Sentence(question, sentences(overall, _("It is too soon for a trend.")))
    points = [
        Point(when, row.win_rate, percent(row.win_rate), row.games)
        for when, row in zip(period_names(rates), each(rates), strict=True)
    ]
    return Trend(question, points, GREEN, overall, is_share=True)


def _pace(paces: pd.DataFrame) -> Figure:
    question = _("How many agents does a token find?")
    overall = ngettext(
        "{pace} agents a token, in {n} game.",
        "{pace} agents a token, over {n} games.",
        paces["games"].sum(),
        pace=spell_number(paces["agents"].sum() / paces["tokens"].sum(), "0.0#"),
    )
    if len(paces) == 1:
        return Sentence(question, overall)
    points = [
        Point(when, row.per_token, spell_number(row.per_token, "0.00"), row.games)
        for when, row in zip(period_names(paces), each(paces), strict=True)
    ]
    return Trend(question, points, BLUE, overall)


def _endings(endings: pd.DataFrame) -> Figure:
    question, games = _("How do games end?"), endings["games"].sum()
    if len(endings) == 1:
        answer = ngettext(
            "{ending}, in {n} game so far.",
            "{ending}, in all {n} games so far.",
            games,
            ending=_(endings["ending"].iloc[0]),
        )
        return Sentence(question, answer)
    bars = [count_bar(_(row.ending), row.games, GREEN if row.won else RED) for row in each(endings)]
    return Bars(question, bars, games_text(games))


def _tokens(wins: pd.DataFrame) -> Figure:
    question = _("How many tokens does a win leave?")
    if len(wins) == 1:
        answer = ngettext(
            "Every win so far has left {n} token.",
            "Every win so far has left {n} tokens.",
            wins["tokens_left"].iloc[0],
        )
        return Sentence(question, answer)
    bars = [
        count_bar(ngettext("{n} token", "{n} tokens", row.tokens_left), row.games, AMBER)
        for row in each(wins)
    ]
    return Bars(question, bars, ngettext("{n} win", "{n} wins", wins["games"].sum()))


def _sudden_death(rates: pd.DataFrame) -> Figure:
    question = _("Do we survive sudden death?")
    overall = ngettext(
        "Survived {wins} of {n} time.",
        "Survived {wins} of {n} times.",
        rates["games"].sum(),
        wins=spell_number(int(rates["wins"].sum())),
    )
    if len(rates) == 1:
        return Sentence(question, overall)
    bars = [
        rate_bar(ngettext("{n} agent to go", "{n} agents to go", row.to_find), row, GREEN)
        for row in each(rates)
    ]
    return Bars(question, bars, overall, full=1)


def _pairs(rates: pd.DataFrame) -> Figure:
    question = _("Which pairs win?")
    rates, cut = busiest(rates, "pair")
    if len(rates) == 1:
        only = each(rates)[0]
        opening = _("Only {names} have played.", names=only.pair)
        return Sentence(question, sentences(opening, won_text(only.wins, only.games)))
    return Bars(
        question,
        [rate_bar(row.pair, row, GREEN) for row in each(rates)],
        sentences(ranking_note(rates), cut),
        full=1,
    )


def _missions(rates: pd.DataFrame) -> Figure:
    question = _("Which missions do we win?")
    rates, cut = busiest(rates, "mission")
    if len(rates) == 1:
        only = each(rates)[0]
        opening = _("The only mission so far is {mission}.", mission=_mission(only.mission))
        return Sentence(question, sentences(opening, won_text(only.wins, only.games)))
    bars = [rate_bar(_mission(row.mission), row, GREEN) for row in each(rates)]
    return Bars(question, bars, sentences(ranking_note(rates), cut), full=1)


def _mission(stored: str) -> str:
    """`stats` calls a game with no city by its turns–mistakes, which reads as a match score."""
    bank = re.fullmatch(r"(\d+)–(\d+)", stored)
    return spell_numbers(int(bank[1]), int(bank[2])) if bank else _(stored)
