"""One game: its final score, what led to it, and stepping through its moves."""

from collections.abc import Mapping

import streamlit as st

from engine.play import narration
from engine.play.games import kind_of
from engine.play.journal import Journal
from engine.rules.scorecard import of_game
from engine.storage.columns import HistoryRow
from engine.text.catalogue import _
from ui.server.component import show_html
from ui.table.evening.story import Story

from .. import games_here
from ..markdown import bold
from . import cards
from .sections import review_of
from .showing import embed


def tell(rows: list[HistoryRow], journal: Journal | None, colours: Mapping[str, str]) -> None:
    story = Story(rows, journal, colours)
    if why := story.why_it_is_short():
        _scorecard("final", story)
        st.caption(why)
    elif why := story.why_its_moves_differ(games_here.home()):
        _scorecard("final", story)
        st.info(why, icon=":material/edit:")
        heading, tapped = story.as_tapped()
        with st.expander(heading):
            _in_full("tapped", tapped)
    else:
        _in_full("final", story)


def _scorecard(key: str, story: Story) -> None:
    if why := story.why_it_is_left_out():
        st.info(why)
    embed(story.scorecard(), key)


def _in_full(key: str, story: Story) -> None:
    journal = story.journal
    assert journal
    review = review_of(kind_of(journal.game).name)
    left, right = st.columns(2, gap="medium")
    with left:
        _scorecard(key, story)
        cards.show(cards.of(review.story_charts(story.states, story.colours)), "course")
    if chapters := story.chapters():
        with right:
            embed(chapters, "chapters")
    with st.expander(_("Move by move")):
        _step_through(journal, story.colours)


@st.fragment
def _step_through(journal: Journal, colours: Mapping[str, str]) -> None:
    steps, key = journal.moves, f"move-{journal.id}-{journal.position}"
    st.session_state.setdefault(key, len(steps))

    def step(by: int) -> None:
        st.session_state[key] = min(max(st.session_state[key] + by, 0), len(steps))

    with st.container(horizontal=True, vertical_alignment="center"):
        for label, icon, by in ((_("Previous"), "left", -1), (_("Next"), "right", 1)):
            st.button(
                label,
                key=f"step-{icon}",
                icon=f":material/chevron_{icon}:",
                on_click=step,
                args=[by],
            )
        move = st.slider(_("Move"), 0, len(steps), key=key, label_visibility="collapsed")
    game, told = journal.start, _("Before the first move")
    if move:
        game = steps[move - 1].after
        told = _("Move {number}: {what}", number=move, what=narration.describe(steps[move - 1]))
    st.markdown(bold(told))
    kind = kind_of(game).name
    if board := review_of(kind).board(game):
        show_html(board, "board", (f"games/{kind}/board.css",))
    else:
        embed(of_game(game, colours), "position")
