"""A baseline for taps.py: the least that a Streamlit app can do for a tap, tuned as ours is."""

import streamlit as st

from ui.server.streamlit_gaps import disable_nagle


def count_tap() -> None:
    """Add one to the number on screen, which is the change that the benchmark waits for."""
    st.session_state["taps"] += 1


if "taps" not in st.session_state:
    disable_nagle()
st.text(st.session_state.setdefault("taps", 0))
st.button("Start", on_click=count_tap)
