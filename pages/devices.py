import streamlit as st

from engine.storage import pairing
from ui import layout, navigation
from ui.markup import literal
from ui.server import lan

journal = navigation.journal_in_url() if "game" in st.query_params else None
this_game = f"?game={journal.id}" if journal else ""
if journal:
    navigation.back_button(journal)

st.header("Devices")
if not lan.is_serving():
    st.info(
        "Only this computer can reach Tableside now. To play on a tablet, stop it and start it "
        "with `tableside --lan` or `make run LAN=1`. Games in progress will still be here."
    )
else:
    origin = lan.choose_origin()
    tablet, television = st.columns(2)
    with tablet:
        st.subheader("A tablet or phone")
        lan.show_code(
            lan.pairing_link(origin, f"/play{this_game}" if journal else "/"), "pair a device"
        )
    with television:
        st.subheader("A scoreboard for a TV")
        lan.show_code(lan.pairing_link(origin, f"/watch{this_game}"), "the scoreboard")
    st.caption(
        "Either code pairs a device, which can then see and change every game. "
        "This is plain HTTP, so use it only on a home network that you trust."
    )

with st.container(horizontal=True):
    if st.button("Use this screen as a scoreboard", icon=":material/tv:"):
        layout.go("watch", **({"game": journal.id} if journal else {}))
    if lan.is_on_the_server() and st.button("Unpair every device", icon=":material/link_off:"):
        pairing.reset(navigation.home())
        layout.finish("Every device is unpaired, and the old codes no longer work.")
st.caption(f"Games are kept in {literal(navigation.home())}")
