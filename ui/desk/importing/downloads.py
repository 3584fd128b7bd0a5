"""The Export panel: a button for each format that the history can be downloaded in."""

from base64 import b64encode
from collections.abc import Callable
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
from ...table import client_texts

# The table's client makes this button share or save the file in its `data-` attributes.
_SHARE_BUTTON = (
    '<button class="button" data-share="file" {{ data | xmlattr }}>{{ label }}</button>\n'
    '<p role="status"></p>'
)


def show_export_buttons(home: Path) -> None:
    """Show the button for a backup and, if the history has games, those for the other formats."""
    backup_column, bgstats_column, workbook_column, csv_column = st.columns(4)
    with backup_column:
        _show_download(
            _("Whole backup"),
            caption=_("Keeps every game and move. Import it to get them back."),
            icon=":material/archive:",
            extension="zip",
            make_file=partial(backup.make_backup, home),
        )
    if not store.read(home).games:
        return
    with bgstats_column:
        _show_download(
            _("BG Stats"),
            caption=_("Adds your games to the BG Stats app."),
            icon=":material/send:",
            extension="bgsplay",
            make_file=partial(bgstats.export_file, home),
        )
    with workbook_column:
        _show_download(
            _("Excel workbook"),
            caption=_("Lays out your games and standings for reading."),
            icon=":material/book:",
            extension="xlsx",
            make_file=partial(_make_workbook, home, catalogue.language()),
        )
    with csv_column:
        _show_csv_download(home)


def _show_csv_download(home: Path) -> None:
    """Show the CSV button. The file's separator suits spreadsheets in the browser's language."""
    separator = backup.csv_separator(_decimal_mark(st.context.locale or catalogue.language()))
    if separator == ",":
        caption = _("Opens in any spreadsheet. Commas divide its columns.")
    else:
        caption = _("Opens in any spreadsheet. Semicolons divide its columns.")
    _show_download(
        _("CSV"),
        caption=caption,
        icon=":material/table:",
        extension="csv",
        make_file=partial(backup.export_csv, home, separator),
    )


def _decimal_mark(locale: str) -> str:
    """Return the decimal mark of a browser's locale: "," for "de-DE", and "." if it is unknown.

    Where it is a comma, spreadsheets expect semicolons between a CSV's columns.
    """
    try:
        return get_decimal_symbol(locale.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return "."


def _show_download(
    label: str, caption: str, icon: str, extension: str, make_file: Callable[[], bytes]
) -> None:
    """Show one format's button and caption. The file is made only when the button is tapped.

    In Safari the tap brings up a second button, since an iOS home-screen app cannot download.
    """
    file_name = f"tableside-{date.today()}.{extension}"
    user_agent = st.context.headers.get("User-Agent", "")
    is_safari = "AppleWebKit" in user_agent and "Chrome/" not in user_agent
    with st.container(gap=None):
        if not is_safari:
            # A rerun on the tap can drop the file before the browser has fetched it.
            st.download_button(
                label,
                make_file,
                file_name,
                icon=icon,
                on_click="ignore",
                width="stretch",
                wrap=True,
            )
        elif st.button(label, icon=icon, width="stretch", wrap=True):
            _show_share_button(file_name, make_file())
        st.markdown(f":small[{caption}]", text_alignment="center")


def _show_share_button(file_name: str, content: bytes) -> None:
    """Show a second button that has the finished file inside it, for Safari.

    An iOS home-screen app can only share a file, and only one that is there before the tap.
    """
    media_type, _encoding = guess_type(file_name)
    file = {"file": file_name, "type": media_type, "bytes": b64encode(content).decode()}
    file_and_texts = file | client_texts.for_saving_a_file()
    attributes = {f"data-{key}": value for key, value in file_and_texts.items()}
    template = Template(_SHARE_BUTTON, autoescape=True)
    html = template.render(data=attributes, label=_("Save the file"))
    show_html(html, f"ready-{file_name}", ("history/review.css",))


def _make_workbook(home: Path, language: str) -> bytes:
    """Return the history as an Excel workbook, in the language of the page that offered it."""
    from engine.exports import workbook_export  # Imported late, since it loads pandas.

    # A download is made outside the page's own thread, which alone knows the language.
    with catalogue.using_language(language):
        return workbook_export.export_workbook_file(home)
