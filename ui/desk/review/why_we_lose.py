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
    # Whose games were counted, and how many.
    basis: str
    findings: str
    charts: list[cards.Card]
    problems: list[str]


def choose_pair(pairs: list[evidence.Pair]) -> evidence.Pair:
    """Draw a choice of pair, if there is one to make. Return the pair."""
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


def heading(games: pd.DataFrame) -> str:
    """Return the heading over the findings of a pair, given that pair's games."""
    has_lost = games["won"].eq(False).any()
    return _("Why we lose") if has_lost else _("How we play")


def draw(games_shown: ShownGames, chosen: Filter, pair: evidence.Pair, games: pd.DataFrame) -> None:
    """Draw the findings of a pair. `games` are that pair's, within the filter."""
    bar = st.empty()
    answer = games_shown.once(
        ("why we lose", chosen, pair), lambda: _answer(pair, games, games_shown.home, bar)
    )
    with bar.container():  # It takes the place of the progress bar.
        for problem in answer.problems[:_PROBLEMS_SHOWN]:
            st.warning(literal(problem))
        if not answer.charts:
            st.info(_("Track a game of Duet here, move by move, to see why you lose."))
            return
        st.caption(answer.basis)
        st.html(answer.findings)
        cards.show(answer.charts, "why")


def _answer(
    pair: evidence.Pair, games: pd.DataFrame, home: Path | None, bar: DeltaGenerator
) -> _Answer:
    def progress(done: int, total: int) -> None:
        if total > _WORTH_A_PROGRESS_BAR:
            text = _("Reading game {done} of {total}. This happens only once.")
            bar.progress(
                done / total, text.format(done=spell_number(done), total=spell_number(total))
            )

    if home is None:
        loaded = moves.Loaded(moves.of_journals(simulation.samples().values(), games), [])
    else:
        loaded = moves.load(home, games, progress)
    seen = evidence.of_games(games, loaded.moves)
    basis = _basis(pair, seen.games, left_out=games["game_id"].nunique() - seen.games)
    charts = cards.of(report.figures(seen))
    return _Answer(basis, report.findings_html(seen), charts, loaded.problems)


def _basis(pair: evidence.Pair, counted: int, left_out: int) -> str:
    sentences = [
        ngettext(
            "This comes from the {n} game that {names} tracked.",
            "This comes from the {n} games that {names} tracked.",
            counted,
            names=literal(listed(pair, "&")),
        )
    ]
    if left_out:
        sentences.append(
            ngettext(
                "{n} more was not tracked, or was corrected later.",
                "{n} more were not tracked, or were corrected later.",
                left_out,
            )
        )
    return " ".join(sentences)
