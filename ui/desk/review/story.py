"""What a computer adds to a game's story: its chart, and stepping through its moves."""

from collections.abc import Mapping

import streamlit as st

from engine.errors import REFUSALS
from engine.play import narration
from engine.play.games import draw_game_scorecard, kind_of
from engine.play.journal import Journal
from engine.text.catalogue import _
from ui.server.component import show_html
from ui.server.table_routes import host
from ui.table.asking import Request, address
from ui.table.history.story_screen import story_in
from ui.table.history.view import View

from ..markdown import bold
from . import cards
from .sections import review_of
from .showing import embed


def add_charts() -> None:
    """Draw both below the story. What a correction has overruled is folded away, and says so."""
    request = Request(address("story", game=st.query_params.get("game")))
    try:
        story = story_in(View(request, host()), host())
    except REFUSALS:
        return  # The story above says what is wrong.
    if not (story and story.journal and story.states):
        return
    review = review_of(kind_of(story.journal.game).name)
    charts = cards.of(review.story_charts(story.states, story.colours))
    if story.is_corrected:
        with st.expander(_("Move by move, before the correction")):
            cards.show(charts, "course")
            _step_through(story.journal, story.colours)
    else:
        cards.show(charts, "course")
        with st.expander(_("Move by move")):
            _step_through(story.journal, story.colours)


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
        embed(draw_game_scorecard(game, colours), "position")
