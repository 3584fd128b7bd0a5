"""Our own drawings on an ordinary page: the campaign's map, and a board in a replay."""

import streamlit as st

from .markup import static


def drawing(html: str, key: str) -> str | None:
    """Returns the value of the button that was just tapped in it."""
    component = st.components.v2.component(
        "drawing",
        html='<div class="drawing"></div>',
        js=static("static/drawing.js"),
        css=static("static/colours.css", "games/duet/board.css", "games/duet/map.css"),
    )
    return component(key=key, data={"html": html}, on_chosen_change=lambda: None).get("chosen")
