"""Our own drawings on an ordinary page: the campaign's map, and a board in a replay."""

import streamlit as st

from .markup import static


def sheet(html: str, key: str) -> str | None:
    """Returns the value of the button that was just tapped in it."""
    component = st.components.v2.component(
        "sheet",
        html='<div class="sheet"></div>',
        js=static("sheet.js"),
        css=static("colours.css", "board.css", "map.css"),
    )
    return component(key=key, data={"html": html}, on_chosen_change=lambda: None).get("chosen")
