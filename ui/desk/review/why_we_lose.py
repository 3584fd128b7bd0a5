"""The head of History's Duet section: a pair's findings, and the charts behind them."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import moves
from engine.samples import simulation
from engine.text.catalogue import _, listed, ngettext, spell_number
from engine.why_we_lose import evidence, report

from ..markdown import literal
from . import cards
from .shown_games import Filter, ShownGames

# Fewer journals than this are read before a progress bar could be.
_WORTH_A_PROGRESS_BAR = 100
_PROBLEMS_SHOWN = 3


class _Answer(NamedTuple):
    games: int
    findings: str
    charts: list[cards.Card]
    problems: list[str]


def draw(games_shown: ShownGames, chosen: Filter) -> None:
    games = games_shown.games(chosen)
    by_pair = games_shown.once(("pairs", chosen), lambda: evidence.games_by_pair(games))
    if not by_pair:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(_("Why we lose"), anchor=False, width="content")
        pair = _chosen(list(by_pair))
    bar = st.empty()
    answer = games_shown.once(
        ("why we lose", chosen, pair),
        lambda: _answer(games[games["game_id"].isin(by_pair[pair])], games_shown.home, bar),
    )
    with bar.container():  # It takes the place of the progress bar.
        for problem in answer.problems[:_PROBLEMS_SHOWN]:
            st.warning(literal(problem))
        if answer.games:
            st.caption(_basis(pair, answer.games, len(by_pair[pair]) - answer.games))
            st.html(answer.findings)
            cards.show(answer.charts, "why")
        else:
            st.info(_("This needs a game's moves. Track a game of Duet here, and it begins."))
    st.subheader(_("All games of Duet"), anchor=False)


def _chosen(pairs: list[evidence.Pair]) -> evidence.Pair:
    if len(pairs) == 1:
        return pairs[0]
    return st.selectbox(
        _("Pair"),
        pairs,
        format_func=lambda pair: listed(pair, "&"),
        key="pair",
        placeholder=_("Choose"),
        bind="query-params",
        label_visibility="collapsed",
        filter_mode=None,
        width=320,
    )


def _answer(games: pd.DataFrame, home: Path | None, bar: DeltaGenerator) -> _Answer:
    def progress(done: int, total: int) -> None:
        if total > _WORTH_A_PROGRESS_BAR:
            text = _("Reading the moves, once only: game {done} of {total}")
            bar.progress(
                done / total, text.format(done=spell_number(done), total=spell_number(total))
            )

    if home is None:
        loaded = moves.Loaded(moves.of_journals(simulation.samples().values(), games), [])
    else:
        loaded = moves.load(home, games, progress)
    seen = evidence.of_games(games, loaded.moves)
    return _Answer(
        seen.games, report.findings_html(seen), cards.of(report.figures(seen)), loaded.problems
    )


def _basis(pair: evidence.Pair, counted: int, left_out: int) -> str:
    sentences = [
        ngettext(
            "{names}: from the moves of {n} game.",
            "{names}: from the moves of {n} games.",
            counted,
            names=literal(listed(pair, "&")),
        )
    ]
    if left_out:
        sentences.append(
            ngettext(
                "{n} more has no moves, or a result that was edited since.",
                "{n} more have no moves, or a result that was edited since.",
                left_out,
            )
        )
    return " ".join(sentences)
