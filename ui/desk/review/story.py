"""What a computer adds under a game's story: its chart, and a slider over its moves."""

from collections.abc import Mapping

import streamlit as st

from engine.errors import REFUSALS
from engine.play import narration
from engine.play.games import draw_game_scorecard, kind_of
from engine.play.journal import Journal
from engine.rules.states import GameState
from engine.text.catalogue import _
from ui.server.component import show_html
from ui.server.table_routes import build_host
from ui.table.games import screens_for
from ui.table.history.scorecard import REVIEW_STYLES
from ui.table.history.story_screen import load_story
from ui.table.history.view import View

from ...table.protocol import Request, address
from ..markdown import bold
from .chart_cards import build_cards, show_cards
from .games import GAME_REVIEWS


def show_chart_and_moves() -> None:
    """Draw the chart and the moves of the game in the page's address, if it has any moves.

    If the result was corrected later, the moves no longer tell it, so the chart is collapsed with
    them.
    """
    request = Request(address("story", game=st.query_params.get("game")))
    try:
        host = build_host()
        story = load_story(View(request, host), host)
    except REFUSALS:
        return  # The table's screen, higher on this page, already shows the error.
    if not (story and story.journal and story.has_moves):
        return
    review = GAME_REVIEWS.get(kind_of(story.journal.game).name)
    cards = build_cards(review.build_story_charts(story.states, story.colours)) if review else []
    if story.is_corrected:
        with st.expander(_("Move by move, before the correction")):
            show_cards(cards, key="course")
            _show_move_by_move(story.journal, story.colours)
    else:
        show_cards(cards, key="course")
        with st.expander(_("Move by move")):
            _show_move_by_move(story.journal, story.colours)


@st.fragment
def _show_move_by_move(journal: Journal, colours: Mapping[str, str]) -> None:
    """Let the user pick a move, and show what it was and how the game stood after it.

    This is a fragment, so picking another move redraws nothing else.
    """
    move_number = _pick_move(journal)
    if move_number == 0:
        game = journal.start
        caption = _("Before the first move")
    else:
        step = journal.moves[move_number - 1]
        game = step.after
        caption = _("Move {number}: {what}", number=move_number, what=narration.describe_step(step))
    st.markdown(bold(caption))
    _show_position(game, colours)


def _pick_move(journal: Journal) -> int:
    """Draw a slider with Previous and Next, and return the chosen move's number. 0 is the start."""
    move_count = len(journal.moves)
    # The journal's position is in the key, so that the slider starts afresh when the game changes.
    slider_key = f"move-{journal.id}-{journal.position}"
    st.session_state.setdefault(slider_key, move_count)

    def go_back() -> None:
        """Move the slider one move back, but not past the start."""
        st.session_state[slider_key] = max(st.session_state[slider_key] - 1, 0)

    def go_forward() -> None:
        """Move the slider one move on, but not past the last."""
        st.session_state[slider_key] = min(st.session_state[slider_key] + 1, move_count)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(_("Previous"), key="step-left", icon=":material/chevron_left:", on_click=go_back)
        st.button(_("Next"), key="step-right", icon=":material/chevron_right:", on_click=go_forward)
        return st.slider(_("Move"), 0, move_count, key=slider_key, label_visibility="collapsed")


def _show_position(game: GameState, colours: Mapping[str, str]) -> None:
    """Show how a game stands: as its board if the game can draw one, or else as its scorecard."""
    game_name = kind_of(game).name
    review = GAME_REVIEWS.get(game_name)
    board = review.render_board(game) if review else ""
    if board:
        show_html(board, "board", screens_for(game_name).story_styles)
    else:
        show_html(draw_game_scorecard(game, colours), "position", REVIEW_STYLES)
