"""History's addresses. All that is chosen there stands in one, so a reload or Back keeps it."""

import streamlit as st

from ui.table.asking import address
from ui.table.history.view import FILTER, LASTING


def history(**chosen: object) -> str:
    """An address relative to any page. What is None or empty is left out."""
    lasting = {name: st.query_params.get(name) for name in LASTING}
    return address("history", **lasting | chosen)


def unfiltered(section: str) -> str:
    return history(section=section, **dict.fromkeys(FILTER))
