"""Codes on a page, which bring another device to this server: to scan, or to type."""

import streamlit as st

from engine.storage import disk
from engine.storage.journal_folders import PLAYING
from engine.text.catalogue import _, ngettext
from ui.server import lan, short_codes
from ui.server.short_codes import ShortCode, State
from ui.table.templates import render

from ..server import pairing
from ..server.pairing import Access
from . import frame, games_here
from .markdown import literal

_LOOK_AGAIN_SECONDS = 2


def choose_origin(lasting: bool = True) -> str:
    """For a link that is needed tonight only, pass `lasting=False`."""
    origins = lan.origins(lasting)
    if len(origins) == 1:
        return origins[0]
    by_name, by_number = _("Stays the same"), _("May change")
    return st.radio(
        _("This computer's address. If one does not open, try another."),
        origins,
        format_func=lambda origin: literal(origin.partition("://")[2]),
        captions=[by_name if lan.is_by_name(origin) else by_number for origin in origins],
        horizontal=True,
        key="origin",
    )


def show_qr(link: str, label: str) -> None:
    """`label` says what it opens, for a screen reader."""
    import segno

    image = segno.make_qr(link).png_data_uri(scale=7, border=3)
    st.html(render("desk/qr.html", image=image, link=link, label=label))


def offer_to_a_tablet() -> None:
    """On the computer's own screen, while other devices can reach it."""
    if not (lan.is_serving() and lan.is_on_the_server()):
        return
    is_playing = games_here.journals().ids(PLAYING)
    with st.expander(_("Play on a tablet: scan this code"), expanded=not is_playing):
        show_qr(lan.pairing_link(choose_origin()), _("pair a device"))
        frame.link("devices", _("No camera? Type a code instead"), "keyboard")


def show_short_code(origin: str, access: Access = Access.PLAY) -> None:
    token = pairing.token(disk.home_folder(), access)
    _follow(short_codes.issue(token), origin, key=f"short-code-{access.name.lower()}")


@st.fragment(run_every=_LOOK_AGAIN_SECONDS)
def _follow(code: ShortCode, origin: str, key: str) -> None:
    """Says what became of the code. It never makes a new one unasked."""
    with st.container(key=key, gap="xsmall"):
        if code.state is State.OPEN:
            advice = _("No camera? Open {url} there, and type:", url=origin)
            terms = ngettext(
                "It works once, within {n} minute.",
                "It works once, within {n} minutes.",
                short_codes.MINUTES,
            )
            st.html(render("desk/short_code.html", advice=advice, code=code, terms=terms))
            return
        if code.state is State.USED:
            st.success(_("The typed code has paired a device."))
        elif code.state is State.GUESSED_AT:
            st.warning(_("Too many wrong codes were typed, so this one has ended."))
        else:
            st.info(_("The code to type has expired."))
        if st.button(_("New code"), icon=":material/refresh:", key=f"renew-{key}"):
            st.rerun()
