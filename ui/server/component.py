"""The table, and our own HTML at the desk, as Streamlit components."""

from functools import cache
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlencode

import streamlit as st

from ..table.templates import static
from . import scripts

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer

_HOST = "server/client/streamlit.js"


def head() -> str:
    """What every page has from its first moment, and keeps when another page is drawn."""
    # Not by Jinja, which is left to load while the browser starts.
    return static("page/home_screen.html").replace("{{ root }}", "/") + scripts.head(_HOST)


@cache
def _component(export: str, html: str = "", styles: tuple[str, ...] = ()) -> "ComponentRenderer":
    """Registered on first use only. Its script runs from a blob, which has no address of ours."""
    module = f'await import(location.origin + "{scripts.address(_HOST)}")'
    return st.components.v2.component(
        "-".join([export, *styles]).replace("/", "-").replace(".", "-"),
        html=html or None,
        js=f"const host = {module};\nexport default host.{export};",
        css=static(*styles) or None,
    )


def show_table(screen: str, *, rerun_on_change: bool = False, **more: object) -> None:
    """Show the table's screen of that name, for the query in this page's address.

    Taps bypass Streamlit. If the rest of the page depends on them, ask for `rerun_on_change`.
    """
    # Flat text only: for anything else Streamlit imports pandas, to see if it is a table.
    address = f"{screen}?{urlencode(st.query_params.to_dict() | more)}".removesuffix("?")
    data = {"address": address, "reruns": "yes" if rerun_on_change else ""}
    _component("showTable")(key="table", data=data)


def show_html(
    html: str,
    key: str,
    styles: tuple[str, ...],
    width: Literal["stretch", "content"] = "stretch",
    page: str = "",
) -> None:
    """One part of each page names the `page`, which then opens at its top."""
    draw = _component(
        "showAtTheDesk", '<div class="drawing review"></div>', ("colours.css", *styles)
    )
    draw(key=key, data={"html": html, "page": page}, width=width)
