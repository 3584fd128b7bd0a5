import streamlit as st

from ui import navigation
from ui.markup import literal
from ui.pad.screen import half_path
from ui.server import lan

journal, game = navigation.duet_in_url()
navigation.back_button(journal)

st.header("Keys on phones")
if game.key is None:
    st.info("This game uses your own key card. To have one dealt, choose that when you start.")
elif not lan.is_serving():
    st.info(
        "Phones cannot reach this computer. Stop Tableside and start it with `tableside --lan` "
        "or `make run LAN=1`; the game will still be here. Or press and hold your key in the game."
    )
else:
    st.write("Each side scans its own code. It opens that half of the key, and nothing else.")
    origin = lan.choose_origin()
    # One at a time, or a camera could catch the other side's code.
    side = st.segmented_control(
        "Show the code for", [0, 1], format_func=lambda side: literal(game.side_name(side))
    )
    if side is not None:
        link = origin + half_path(navigation.home(), journal.id, side)
        lan.show_code(link, f"{game.side_name(side)}'s key")
