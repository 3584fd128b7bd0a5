"""History's addresses. All that is chosen there stands in one, so a reload or Back keeps it."""

from datetime import date

import streamlit as st

from ui.table.asking import address
from ui.table.evening.drawing import day_in

# Which games are looked at. These stay as they are from one section to the next.
_FILTER = ("with", "since", "until")
_LASTING = (*_FILTER, "samples")


def history(**chosen: object) -> str:
    """An address relative to any page. What is None or empty is left out."""
    lasting = {name: st.query_params.get(name) for name in _LASTING}
    return address("history", **lasting | chosen)


def unfiltered(section: str) -> str:
    return history(section=section, **dict.fromkeys(_FILTER))


def day(name: str) -> date | None:
    return day_in(st.query_params.to_dict(), name)
