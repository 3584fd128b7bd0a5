"""Devices: the codes that pair a tablet or a TV, and the button that unpairs them all.

With `?game=` in its address, the codes lead straight to that game.
"""

import streamlit as st

from engine.storage import disk
from engine.text.catalogue import _
from ui.desk import frame, game_in_url, pairing_codes
from ui.desk.markdown import escape_markdown
from ui.server import lan, pairing, proxy
from ui.server.component import show_html
from ui.server.pairing import Access
from ui.table.history.scorecard import REVIEW_STYLES
from ui.table.templates import render

home = disk.home_folder()
tablet_path = "/"
tv_path = "/watch"
game_query = {}
if "game" in st.query_params:
    journal = game_in_url.open_journal()
    game_in_url.show_back_link(journal)
    tablet_path = f"/play?game={journal.id}"
    tv_path = f"/watch?game={journal.id}"
    game_query = {"game": journal.id}

show_html(render("desk/devices.html", is_serving=lan.is_serving()), "devices", REVIEW_STYLES)
if lan.is_serving():
    origin = pairing_codes.choose_origin()
    tablet, television = st.columns(2)
    with tablet.container(border=True, height="stretch", gap="xsmall"):
        st.subheader(_("A tablet or phone"))
        st.caption(_("It can see and change every game."))
        pairing_codes.show_qr(lan.pairing_link(origin, tablet_path), _("pair a device"))
        pairing_codes.show_short_code(origin)
    with television.container(border=True, height="stretch", gap="xsmall"):
        st.subheader(_("A scoreboard for a TV"))
        st.caption(_("It can only watch."))
        link = lan.pairing_link(origin, tv_path, Access.WATCH)
        pairing_codes.show_qr(link, _("the scoreboard"))
        pairing_codes.show_short_code(origin, Access.WATCH)
    with st.expander(_("Put Tableside on the home screen"), icon=":material/add_to_home_screen:"):
        st.write(
            _(
                "**iPad or iPhone:** in Safari, tap Share, then Add to Home Screen. If the new app "
                "asks for a code, type the short one from this page."
            )
        )
        st.write(_("**Android:** in Chrome, open the menu and tap Add to Home screen."))
    if origin.startswith("http:"):
        st.caption(_("This is plain HTTP, so use it only on a network that you trust."))

with st.container(horizontal=True):
    frame.show_page_link("watch", _("Use this screen as a scoreboard"), "tv", **game_query)
    may_unpair = lan.is_page_on_this_computer()
    if may_unpair and st.button(_("Unpair every device"), icon=":material/link_off:"):
        pairing.reset(home)
        frame.rerun_with_message(_("Every device is unpaired, and the old codes no longer work."))
if proxy.public_origin():
    advice = _(
        "To unpair every device, delete {file} and restart Tableside.", file=pairing.SECRET_FILE
    )
    st.caption(escape_markdown(advice))
st.caption(escape_markdown(_("Games are kept in {folder}", folder=home)))
