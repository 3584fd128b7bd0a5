"""Our own HTML, scripts and styles on a Streamlit page."""

from functools import cache
from typing import TYPE_CHECKING

import streamlit as st

from .markup import static

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer


@cache
def component(
    name: str,
    js: tuple[str, ...] = (),
    css: tuple[str, ...] = (),
    html: str | None = None,
    isolate_styles: bool = True,
) -> "ComponentRenderer":
    """A component, registered on first use only. `js` and `css` are files, named from ui/."""
    return st.components.v2.component(
        name,
        html=html,
        js=static(*js) or None,
        css=static(*css) or None,
        isolate_styles=isolate_styles,
    )


def drawing(html: str, key: str, css: str) -> None:
    """Show `html` in the styles of the file `css`, apart from the page's."""
    name = "drawing-" + css.removesuffix(".css").replace("/", "-")
    show = component(
        name, ("static/drawing.js",), ("static/colours.css", css), '<div class="drawing"></div>'
    )
    show(key=key, data={"html": html})
