"""History's addresses. All that is chosen there stands in one, so a reload or Back keeps it."""

from datetime import date
from urllib.parse import urlencode

import streamlit as st

# Which games are looked at. These stay as they are from one section to the next.
_FILTER = ("with", "since", "until")
_LASTING = (*_FILTER, "samples")


def history(**chosen: object) -> str:
    """An address relative to any page. What is None or empty is left out."""
    lasting = {name: st.query_params.get(name) for name in _LASTING}
    query = urlencode({name: value for name, value in (lasting | chosen).items() if value})
    return f"history?{query}" if query else "history"


def unfiltered(section: str) -> str:
    return history(section=section, **dict.fromkeys(_FILTER))


def story(game_id: str) -> str:
    return f"story?{urlencode({'game': game_id})}"


def day(name: str) -> date | None:
    try:
        return date.fromisoformat(st.query_params.get(name, ""))
    except ValueError:
        return None


def page(name: str, pages: int) -> int:
    """Counted from 0. A number that is no page gives the nearest."""
    try:
        return max(0, min(int(st.query_params.get(name, 0)), pages - 1))
    except ValueError:
        return 0
