"""The head of History's Duet section: a pair's findings, and the charts behind them."""

from pathlib import Path

import pandas as pd
import streamlit as st

from engine import moves, simulation
from engine.catalogue import _, listed, ngettext, spell_number
from engine.why_we_lose import evidence, report

from ..markup import literal
from .showing import show_figures

# Fewer journals than this are read before a progress bar could be.
_WORTH_A_PROGRESS_BAR = 100
_PROBLEMS_SHOWN = 3


def show(games: pd.DataFrame, home: Path | None) -> None:
    """`home` is None for the sample games."""
    by_pair = evidence.games_by_pair(games)
    if not by_pair:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="why-we-lose"):
        st.subheader(_("Why we lose"), anchor=False, width="content")
        pair = _chosen(list(by_pair))
    theirs = games[games["game_id"].isin(by_pair[pair])]
    counted = evidence.of_games(theirs, _moves(theirs, home))
    if not counted.games:
        st.info(_("This needs a game's moves. Track a game of Duet here, and it begins."))
        return
    st.caption(_basis(pair, counted.games, len(by_pair[pair]) - counted.games))
    st.html(report.findings_html(counted))
    show_figures(report.figures(counted), key="why")


def _chosen(pairs: list[evidence.Pair]) -> evidence.Pair:
    if len(pairs) == 1:
        return pairs[0]
    return st.selectbox(
        _("Pair"),
        pairs,
        format_func=lambda pair: listed(pair, "&"),
        key="losing-pair",
        persist_state="session",
        label_visibility="collapsed",
        filter_mode=None,
        width=320,
    )


def _moves(games: pd.DataFrame, home: Path | None) -> pd.DataFrame:
    if home is None:
        return moves.of_journals(simulation.samples().values(), games)
    bar = st.empty()

    def progress(done: int, total: int) -> None:
        if total > _WORTH_A_PROGRESS_BAR:
            text = _("Reading the moves, once only: game {done} of {total}")
            bar.progress(
                done / total, text.format(done=spell_number(done), total=spell_number(total))
            )

    loaded = moves.load(home, games, progress)
    bar.empty()
    for problem in loaded.problems[:_PROBLEMS_SHOWN]:
        st.warning(literal(problem))
    return loaded.moves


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
