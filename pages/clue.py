import streamlit as st

from ui import layout, navigation
from ui.drawing import component
from ui.pad.panels import check

if "game" in st.query_params:
    journal = navigation.journal_in_url()
    st.session_state["panel"] = "check"
    layout.go("play", game=journal.id)

show = component(
    "clue-check",
    js=("pad/panels/check/check.js", "pad/panels/check/page.js"),
    css=("static/colours.css", *check.STYLES),
    html='<div class="drawing"></div>',
)
show(key="clue-check", data={"shell": check.shell_without_a_game()})
