"""The top of History's Duet section: why one pair loses, and the charts behind those findings."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import moves
from engine.evenings.filters import Filter
from engine.samples import simulation
from engine.text.catalogue import _, format_list, format_number, ngettext
from engine.why_we_lose import evidence, report

from ...markdown import escape_markdown
from ...review.chart_cards import ChartCard, build_cards, show_cards
from ...review.shown_games import ShownGames

# Up to this many journals are read before a progress bar could be seen.
_MOST_GAMES_WITHOUT_A_PROGRESS_BAR = 100
_MOST_PROBLEMS_SHOWN = 3


class _PairAnalysis(NamedTuple):
    """One pair's findings, ready to show."""

    # A sentence on whose games were counted, and how many.
    basis: str
    findings_html: str
    cards: list[ChartCard]
    # A sentence for each journal that could not be read.
    problems: list[str]


def choose_pair(pairs: list[evidence.Pair]) -> evidence.Pair:
    """Return the pair to analyse, drawing a menu of them if there are several."""
    if len(pairs) == 1:
        return pairs[0]
    return st.selectbox(
        _("Pair"),
        pairs,
        format_func=lambda pair: format_list(pair, "&"),
        key="pair",
        placeholder=_("Choose"),
        bind="query-params",
        label_visibility="collapsed",
        filter_mode=None,
        width=320,
    )


def choose_heading(pair_games: pd.DataFrame) -> str:
    """Return "Why we lose", or "How we play" for a pair that has lost none of these games."""
    has_lost = pair_games["won"].eq(False).any()
    return _("Why we lose") if has_lost else _("How we play")


def show_findings(
    shown_games: ShownGames, game_filter: Filter, pair: evidence.Pair, pair_games: pd.DataFrame
) -> None:
    """Draw what a pair's moves in Duet say about why they lose, in sentences and charts.

    `pair_games` are the history's rows of the pair's games that pass the filter.
    """
    # A progress bar stands here while the moves are read, and the findings then replace it.
    place = st.empty()
    analysis = shown_games.cached(
        ("why we lose", game_filter, pair),
        lambda: _analyse_pair(pair, pair_games, shown_games.home, place),
    )
    with place.container():
        for problem in analysis.problems[:_MOST_PROBLEMS_SHOWN]:
            st.warning(escape_markdown(problem))
        if not analysis.cards:
            st.info(_("Track a game of Duet here, move by move, to see why you lose."))
            return
        st.caption(analysis.basis)
        st.html(analysis.findings_html)
        show_cards(analysis.cards, key="why")


def _analyse_pair(
    pair: evidence.Pair, games: pd.DataFrame, home: Path | None, progress_place: DeltaGenerator
) -> _PairAnalysis:
    """Read the moves of a pair's games of Duet, and work out why they lose, ready to show.

    `home` is None for the simulated sample games, whose journals are in memory. A progress bar is
    drawn in `progress_place`.
    """

    def show_progress(done: int, total: int) -> None:
        """Draw how many journals have been read, if there are enough for that to take a while."""
        if total > _MOST_GAMES_WITHOUT_A_PROGRESS_BAR:
            text = _(
                "Reading game {done} of {total}. This happens only once.",
                done=format_number(done),
                total=format_number(total),
            )
            progress_place.progress(done / total, text)

    if home is None:
        sample_moves = moves.from_journals(simulation.sample_journals().values(), games)
        loaded = moves.LoadedMoves(sample_moves, problems=[])
    else:
        loaded = moves.load(home, games, show_progress)
    pair_evidence = evidence.tally_games(games, loaded.moves)
    left_out = games["game_id"].nunique() - pair_evidence.games
    return _PairAnalysis(
        basis=_describe_basis(pair, pair_evidence.games, left_out),
        findings_html=report.render_findings(pair_evidence),
        cards=build_cards(report.draw_charts(pair_evidence)),
        problems=loaded.problems,
    )


def _describe_basis(pair: evidence.Pair, counted: int, left_out: int) -> str:
    """Return, as Markdown, how many of a pair's games "Why we lose" counted, and how many not."""
    sentences = [
        ngettext(
            "This comes from the {n} game that {names} tracked.",
            "This comes from the {n} games that {names} tracked.",
            counted,
            names=escape_markdown(format_list(pair, "&")),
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
