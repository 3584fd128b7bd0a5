"""What surrounds every page: its tab's title, its styles, the menu, and messages for the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st

from engine.errors import REFUSALS
from ui.server.component import show_html
from ui.table.templates import read_static, render

from ..server.responses import internal_error_message
from .markdown import escape_markdown

# The other pages are screens of the table, which draws its own menu.
_PAGES_WITH_THE_DESKS_MENU = {"history", "import", "devices", "keys"}
# The key in Streamlit's session state under which a message waits for the page's next run.
_PENDING_MESSAGE = "pending-message"


def draw_frame(title: str, page: str) -> None:
    """Set the tab's title and the styles. On a desk page, draw the menu and any pending message."""
    st.set_page_config(f"{title} · Tableside", layout="wide")
    st.html(f"<style>{read_static('server/streamlit_gaps.css', 'desk/desk.css')}</style>")
    if page not in _PAGES_WITH_THE_DESKS_MENU:
        return
    show_html(render("menu.html", here=page, has_computer=True), "menu", ("menu.css",), page=page)
    with st.container():
        message = st.session_state.pop(_PENDING_MESSAGE, None)
        if message:
            st.success(escape_markdown(message))


def show_page_link(page: str, label: str, icon: str, **query: str) -> None:
    """Show a link to another page of the app, with the Material icon of that name."""
    st.page_link(f"pages/{page}.py", label=label, icon=f":material/{icon}:", query_params=query)


def rerun_with_message(message: str) -> NoReturn:
    """End an action: draw the page afresh, under a message that says what was done."""
    st.session_state[_PENDING_MESSAGE] = message
    st.rerun()


@contextmanager
def showing_refusals() -> Iterator[None]:
    """Show an expected error from the block as a message in its place, and go on with the page.

    `REFUSALS` are the errors whose text is written for the user, such as an unreadable file.
    """
    try:
        yield
    except REFUSALS as refusal:
        st.error(escape_markdown(refusal))


def apologise(error: Exception) -> bool:
    """Show an apology when a page crashes. Returning True keeps Streamlit's traceback off it."""
    st.error(internal_error_message())
    return True
