"""Export: one button for each format."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from mimetypes import guess_type
from pathlib import Path

import streamlit as st
from babel import UnknownLocaleError
from babel.numbers import get_decimal_symbol
from jinja2 import Template

from engine.copies import backup
from engine.exports import bgstats
from engine.storage import store
from engine.text import catalogue
from engine.text.catalogue import _

from ...server.component import show_html
from ...table import texts

_READY = """<button class="button" data-share="file" {{ data | xmlattr }}>{{ label }}</button>
<p role="status"></p>"""


def offer(home: Path) -> None:
    first, second, third, fourth = st.columns(4)
    with first:
        about = _("Keeps every game and move. Import it to get them back.")
        _button(_("Whole backup"), about, "archive", "zip", partial(backup.as_backup, home))
    if not store.read(home).games:
        return
    with second:
        about = _("Adds your games to the BG Stats app.")
        _button(_("BG Stats"), about, "send", "bgsplay", partial(bgstats.as_file, home))
    with third:
        workbook = partial(_as_workbook, home, catalogue.language())
        _button(
            _("Excel workbook"),
            _("Lays out your games and standings for reading."),
            "book",
            "xlsx",
            workbook,
        )
    with fourth:
        separator = backup.csv_separator(_decimal_mark(st.context.locale or catalogue.language()))
        about = (
            _("Opens in any spreadsheet. Commas divide its columns.")
            if separator == ","
            else _("Opens in any spreadsheet. Semicolons divide its columns.")
        )
        _button(_("CSV"), about, "table", "csv", partial(backup.as_csv, home, separator))


def _decimal_mark(locale: str) -> str:
    with suppress(ValueError, UnknownLocaleError):
        return get_decimal_symbol(locale.replace("-", "_"))
    return "."


def _button(label: str, about: str, icon: str, ending: str, content: Callable[[], bytes]) -> None:
    name, icon = f"tableside-{date.today()}.{ending}", f":material/{icon}:"
    browser = st.context.headers.get("User-Agent", "")
    with st.container(gap=None):
        if "AppleWebKit" not in browser or "Chrome/" in browser:
            # A rerun on the tap can drop the file before the browser has fetched it.
            st.download_button(
                label, content, name, icon=icon, on_click="ignore", width="stretch", wrap=True
            )
        elif st.button(label, icon=icon, width="stretch", wrap=True):
            _offer_ready(name, content())
        st.markdown(f":small[{about}]", text_alignment="center")


def _offer_ready(name: str, content: bytes) -> None:
    """An iOS home-screen app can only share a file, and only one that is there before the tap."""
    file = {"file": name, "type": guess_type(name)[0], "bytes": b64encode(content).decode()}
    data = {f"data-{key}": value for key, value in (file | texts.about_a_file()).items()}
    html = Template(_READY, autoescape=True).render(data=data, label=_("Save the file"))
    show_html(html, f"ready-{name}", ("history/review.css",))


def _as_workbook(home: Path, language: str) -> bytes:
    from engine.exports import workbook_export  # It loads pandas.

    with catalogue.speaking(language):  # A download is made outside the page's own thread.
        return workbook_export.as_workbook(home)
