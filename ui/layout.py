"""What surrounds every page: its tab, its style, the menu, and messages instead of tracebacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NoReturn

import streamlit as st
from starlette.responses import FileResponse
from starlette.routing import Route

from engine.errors import REFUSALS

from .markup import STATIC, literal, static

_MENU = {
    "home": ("Play", "casino"),
    "clue": ("Clue check", "spellcheck"),
    "campaign": ("Campaign", "route"),
    "history": ("History", "insights"),
    "rules": ("Rules", "menu_book"),
    "devices": ("Devices", "devices"),
}
_WHOLE_SCREEN = {"play", "watch"}
# In place of Streamlit's own. As `page_icon`, a file would load NumPy for the first page, and a
# Material icon would be fetched from an outside host.
ICON_ROUTE = Route("/favicon.png", lambda _: FileResponse(STATIC / "icon.svg"))


def draw(title: str, page: str) -> None:
    st.set_page_config(f"{title} · Tableside", layout="wide")
    st.html(STATIC / "app.css")
    st.html(f"<script>{static('static/bounce.js')}</script>", unsafe_allow_javascript=True)
    if page not in _WHOLE_SCREEN:
        with st.container(horizontal=True, gap="xxsmall", key="menu"):
            for name, (label, icon) in _MENU.items():
                st.page_link(f"pages/{name}.py", label=label, icon=f":material/{icon}:")
        with st.container():
            if word := st.session_state.pop("word", None):
                message, kind = word
                (st.success if kind == "success" else st.error)(literal(message))


def go(page: str, **query: object) -> NoReturn:
    st.switch_page(f"pages/{page}.py", query_params={k: str(v) for k, v in query.items()})


def leave_word(message: object, kind: Literal["success", "error"] = "success") -> None:
    """A message for the top of the next page that is drawn."""
    st.session_state["word"] = message, kind


def finish(message: str) -> NoReturn:
    """Draw the page afresh, under a word of what was done."""
    leave_word(message)
    st.rerun()


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal where it happened, and carry on with the page."""
    try:
        yield
    except REFUSALS as refusal:
        st.error(literal(refusal))


def apologise(error: Exception) -> bool:
    st.error(
        "Tableside ran into a fault of its own. Every confirmed move is saved: reload to go on. "
        "The details are in the terminal that started it."
    )
    return True
