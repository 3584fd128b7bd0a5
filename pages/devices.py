import streamlit as st

from engine.text.catalogue import _
from ui.desk import codes, frame, games_here
from ui.desk.markdown import literal
from ui.desk.review.showing import show
from ui.server import lan, pairing, proxy
from ui.server.pairing import Access

journal = games_here.journal_in_url() if "game" in st.query_params else None
this_game = f"?game={journal.id}" if journal else ""
if journal:
    games_here.back_button(journal)

show("desk/devices.html", "devices", is_serving=lan.is_serving())
if lan.is_serving():
    origin = codes.choose_origin()
    tablet, television = st.columns(2)
    with tablet.container(border=True, height="stretch", gap="xsmall"):
        st.subheader(_("A tablet or phone"))
        st.caption(_("It can see and change every game."))
        path = f"/play{this_game}" if journal else "/"
        codes.show_qr(lan.pairing_link(origin, path), _("pair a device"))
        codes.show_short_code(origin)
    with television.container(border=True, height="stretch", gap="xsmall"):
        st.subheader(_("A scoreboard for a TV"))
        st.caption(_("It can only watch."))
        link = lan.pairing_link(origin, f"/watch{this_game}", Access.WATCH)
        codes.show_qr(link, _("the scoreboard"))
        codes.show_short_code(origin, Access.WATCH)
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
    watched = {"game": journal.id} if journal else {}
    frame.link("watch", _("Use this screen as a scoreboard"), "tv", **watched)
    if lan.is_on_the_server() and st.button(_("Unpair every device"), icon=":material/link_off:"):
        pairing.reset(games_here.home())
        frame.finish(_("Every device is unpaired, and the old codes no longer work."))
if proxy.public_origin():
    advice = _("To unpair every device, delete {file} and restart Tableside.", file=pairing.NAME)
    st.caption(literal(advice))
st.caption(literal(_("Games are kept in {folder}", folder=games_here.home())))
