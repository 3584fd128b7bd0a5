"""The codes that bring another device to this server: one to scan, and a short one to type."""

import streamlit as st

from engine.storage import disk
from engine.storage.journal_folders import PLAYING
from engine.storage.journals import get_journals
from engine.text.catalogue import _, ngettext
from ui.server import lan, pairing, short_codes
from ui.server.pairing import Access
from ui.server.short_codes import CodeState, ShortCode
from ui.table.templates import render

from . import frame
from .markdown import escape_markdown

_POLL_SECONDS = 2


def choose_origin(lasting: bool = True) -> str:
    """Return this computer's address for a QR code, letting the user pick if it has several.

    The default is one by name, which stays the same from day to day. For a link that is needed only
    tonight, `lasting=False` prefers a numeric one, which is surer to work.
    """
    origins = lan.origins(lasting)
    if len(origins) == 1:
        return origins[0]
    captions = [
        _("Stays the same") if lan.is_by_name(origin) else _("May change") for origin in origins
    ]
    return st.radio(
        _("This computer's address. If one does not open, try another."),
        origins,
        format_func=lambda origin: escape_markdown(origin.partition("://")[2]),
        captions=captions,
        horizontal=True,
        key="origin",
    )


def show_qr(link: str, label: str) -> None:
    """Show a link as a QR code. `label` says what it opens, for a screen reader."""
    import segno  # Not at the top, since the first page loads this module. Measured: 4 ms.

    image = segno.make_qr(link).png_data_uri(scale=7, border=3)
    st.html(render("desk/qr.html", image=image, link=link, label=label))


def offer_tablet_pairing() -> None:
    """Show the QR code for a tablet, but only on the computer itself and while it serves the Wi-Fi.

    The code is collapsed while a game is in progress.
    """
    if not (lan.is_serving() and lan.is_page_on_this_computer()):
        return
    games_in_progress = get_journals(disk.home_folder()).ids(PLAYING)
    with st.expander(_("Play on a tablet: scan this code"), expanded=not games_in_progress):
        show_qr(lan.pairing_link(choose_origin()), _("pair a device"))
        frame.show_page_link("devices", _("No camera? Type a code instead"), "keyboard")


def show_short_code(origin: str, access: Access = Access.PLAY) -> None:
    """Show a code that a device with no camera can type at `origin`, to be paired with `access`."""
    token = pairing.token(disk.home_folder(), access)
    _show_code_status(short_codes.issue(token), origin, key=f"short-code-{access.name.lower()}")


@st.fragment(run_every=_POLL_SECONDS)
def _show_code_status(code: ShortCode, origin: str, key: str) -> None:
    """Show the short code that a device with no camera types to pair, or why it no longer works.

    This redraws itself every few seconds, to notice that the code was used, guessed at or has
    expired. A button then offers a new one.
    """
    with st.container(key=key, gap="xsmall"):
        if code.state is CodeState.OPEN:
            advice = _("No camera? Open {url} there, and type:", url=origin)
            terms = ngettext(
                "It works once, within {n} minute.",
                "It works once, within {n} minutes.",
                short_codes.MINUTES,
            )
            st.html(render("desk/short_code.html", advice=advice, code=code, terms=terms))
            return
        if code.state is CodeState.USED:
            st.success(_("The typed code has paired a device."))
        elif code.state is CodeState.GUESSED_AT:
            st.warning(_("Too many wrong codes were typed, so this one has ended."))
        else:
            st.info(_("The code to type has expired."))
        if st.button(_("New code"), icon=":material/refresh:", key=f"renew-{key}"):
            st.rerun()
