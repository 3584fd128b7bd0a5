"""The table, and our own HTML at the desk, as Streamlit components.

client/streamlit.js is their side in the browser.
"""

from functools import cache
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlencode

import streamlit as st

from ..table.templates import read_static
from . import public_files

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

_HOST_MODULE = "server/client/streamlit.js"


def page_head() -> str:
    """Return the tags that every Streamlit page gets in its head: the manifest and our scripts."""
    # A plain replace fills in the template, so that the first page need not wait for Jinja to load.
    home_screen_tags = read_static("page/home_screen.html").replace("{{ root }}", "/")
    return home_screen_tags + public_files.script_tags(_HOST_MODULE)


def show_table(screen: str, *, rerun_on_change: bool = False, **more: object) -> None:
    """Show one of the table's screens, such as "play", in this Streamlit page.

    Its address gets this page's query, and any `more` parameters. Taps bypass Streamlit, so if the
    rest of the page depends on them, ask for `rerun_on_change`.
    """
    query = urlencode(st.query_params.to_dict() | more)
    address = f"{screen}?{query}" if query else screen
    # Every value is a string: for other data Streamlit imports pandas, to see if it is a DataFrame.
    data = {"address": address, "reruns": "yes" if rerun_on_change else ""}
    draw = _register_component("showTable")
    draw(key="table", data=data)


def show_html(
    html: str,
    key: str,
    styles: tuple[str, ...],
    width: Literal["stretch", "content"] = "stretch",
    page: str = "",
) -> None:
    """Show our own HTML in a Streamlit page, with these style sheets and with working links.

    Streamlit keeps the scroll position from one page to the next. So one call on each page should
    give the `page`'s name: when that name changes, the browser scrolls to the top.
    """
    container = '<div class="drawing review"></div>'
    draw = _register_component("showAtTheDesk", container, ("colours.css", *styles))
    draw(key=key, data={"html": html, "page": page}, width=width)


@cache  # Not for speed: Streamlit expects each component to be registered once.
def _register_component(
    export: str, html: str = "", styles: tuple[str, ...] = ()
) -> "ComponentRenderer":
    """Register an export of client/streamlit.js as a component, and return what draws it."""
    name = "-".join([export, *styles]).replace("/", "-").replace(".", "-")
    # Streamlit runs this script from a blob, which has no address of ours, so the URL is absolute.
    import_host = f'await import(location.origin + "{public_files.script_url(_HOST_MODULE)}")'
    return st.components.v2.component(
        name,
        html=html or None,
        js=f"const host = {import_host};\nexport default host.{export};",
        css=read_static(*styles) or None,
    )
