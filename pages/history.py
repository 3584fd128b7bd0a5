from typing import Any

import streamlit as st

from engine import stats
from engine.games import GAMES, title_of
from engine.paper import COMPETITIVE, COOPERATIVE
from engine.phrases import count
from engine.storage import edits
from ui import layout, navigation
from ui.editing.game_form import YEARS
from ui.markup import literal
from ui.review import past
from ui.review.sections import SECTIONS

with st.container(horizontal=True, horizontal_alignment="distribute"):
    section = st.segmented_control(
        "Section",
        list(SECTIONS),
        default="Sessions",
        required=True,
        key="section",
        persist_state="session",
        label_visibility="collapsed",
    )
    with st.container(horizontal=True, width="content"):
        st.page_link("pages/mend.py", label="Mend", icon=":material/edit:")
        st.page_link("pages/transfer.py", label="Import and export", icon=":material/swap_vert:")

for trouble in navigation.journals().unfinished()[1]:
    st.warning(literal(trouble))
games, problems, recorded = past.own_history()
if problems:
    with st.expander(
        f"{count(len(problems), 'row')} of history.csv cannot be read", icon=":material/warning:"
    ):
        st.text("\n".join(["They stay in the file until you mend them there.", *problems[:50]]))
if missing := edits.unrecorded(navigation.home(), recorded):
    st.warning(
        f"history.csv lacks {count(len(missing), 'finished game')}. "
        "A spreadsheet may have saved an older copy over it."
    )
    with st.container(horizontal=True):
        if st.button("Add them back from their journals", type="primary"):
            layout.finish(
                " ".join(edits.record_again(navigation.home(), missing)) or "They are back."
            )
        if st.button("I removed them on purpose"):
            edits.forget(navigation.home(), missing)
            layout.finish("They stay out of the history.")

if games.empty:
    st.info("No finished games yet. Play one, or bring in a log that you already keep.")
    if not st.toggle("Look around with sample games", key="samples", persist_state="session"):
        st.stop()
    st.warning("Sample games: simulated, not yours, and never saved to your history.")
    games = past.sample_history()


def kept(name: str) -> dict[str, Any]:
    """A filter stays set while a game is looked at."""
    return {"key": f"filter-{name}", "persist_state": "session"}


with st.grid(min_column_width=160):
    game = st.selectbox(
        "Game",
        list(GAMES),
        None,
        title_of,
        placeholder="Both",
        filter_mode=None,
        **kept("game"),
    )
    mode = st.selectbox(
        "Mode",
        [COMPETITIVE, COOPERATIVE],
        None,
        str.capitalize,
        placeholder="Any",
        filter_mode=None,
        **kept("mode"),
    )
    player = st.selectbox(
        "Player", past.players_of(games), None, placeholder="Anyone", **kept("player")
    )
    since = st.date_input("From", None, *YEARS, format="YYYY-MM-DD", **kept("since"))
    until = st.date_input("To", None, *YEARS, format="YYYY-MM-DD", **kept("until"))

games = stats.select(games, game=game, mode=mode, player=player, since=since, until=until)
if games.empty:
    st.info("No game matches these filters.")
else:
    SECTIONS[section](games, player)
