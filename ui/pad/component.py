"""Putting the pad on a page."""

from typing import Any

import streamlit as st

from ..markup import static
from .routes import PAD_PATH, view


def pad(game_id: str, watch: bool = False) -> dict[str, Any]:
    """Fill the screen with a game. Returns where the player asked to go, if anywhere."""
    component = st.components.v2.component(
        "pad",
        js=static("pad/outbox.js", "pad/morph.js", "pad/pad.js"),
        css=static(
            "static/colours.css",
            "pad/pad.css",
            "games/two_words/tracker.css",
            "games/duet/tracker.css",
            "games/duet/board.css",
        ),
    )
    # Flat text only: for anything else Streamlit imports pandas, to see if it is a table.
    data = view(game_id, watch) | {"url": PAD_PATH + game_id, "watch": "yes" if watch else ""}
    return component(key=f"pad-{game_id}", data=data, on_go_change=lambda: None).get("go") or {}
