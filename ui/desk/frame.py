"""What surrounds every page: its tab, its style, the menu, and messages instead of tracebacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st

from engine.errors import REFUSALS
from ui.server.answers import own_fault
from ui.server.component import show_html
from ui.table.templates import render, static

from .markdown import literal

_AT_THE_DESK = {"history", "import", "devices", "keys"}


def draw(title: str, page: str) -> None:
    st.set_page_config(f"{title} · Tableside", layout="wide")
    st.html(f"<style>{static('server/streamlit_gaps.css', 'desk/desk.css')}</style>")
    if page not in _AT_THE_DESK:  # The table draws its own menu.
        return
    show_html(render("menu.html", here=page, has_computer=True), "menu", ("menu.css",), page=page)
    with st.container():
        if word := st.session_state.pop("word", None):
            st.success(literal(word))


def link(page: str, label: str, icon: str, **query: str) -> None:
    st.page_link(f"pages/{page}.py", label=label, icon=f":material/{icon}:", query_params=query)


def finish(message: str) -> NoReturn:
    """Draw the page afresh, under a word of what was done."""
    st.session_state["word"] = message
    st.rerun()


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal where it happened, and carry on with the page."""
    try:
        yield
    except REFUSALS as refusal:
        st.error(literal(refusal))


def apologise(error: Exception) -> bool:
    st.error(own_fault())
    return True
