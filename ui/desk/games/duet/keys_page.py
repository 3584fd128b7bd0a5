"""The page "Keys on phones": a QR code that shows each side its own half of Duet's key."""

import streamlit as st

from engine.duet import Game
from engine.duet.kind import KIND
from engine.storage import disk
from engine.text.catalogue import _
from ui.server import lan
from ui.server.table_routes import side_link_path

from ... import game_in_url, pairing_codes
from ...markdown import escape_markdown


def show_page() -> None:
    """Draw "Keys on phones": QR codes by which each side of a Duet sees its half of the key.

    The game is the one in the page's address. If it can have no such codes, the page says why.
    """
    journal = game_in_url.open_journal()
    game = journal.game
    if not isinstance(game, Game):
        game_in_url.stop_page(_("This page is for a game of {title}.", title=KIND.title))
    game_in_url.show_back_link(journal)

    st.header(_("Keys on phones"))
    if game.key is None:
        st.info(
            _(
                "This game uses your own key card. To have one dealt, open Duet's options before "
                "you start, and switch on “Tableside deals the key”."
            )
        )
    elif not journal.running:
        st.info(
            _(
                "This game is over, so phones no longer show its key. Go back to it to reveal the "
                "key."
            )
        )
    elif not lan.is_serving():
        st.info(
            _(
                "Phones cannot reach this computer. Stop Tableside and start it with "
                "`tableside --lan` or `make run LAN=1`; the game will still be here. Or press and "
                "hold your key in the game."
            )
        )
    else:
        _show_code_for_one_side(journal.id, game)


def _show_code_for_one_side(game_id: str, game: Game) -> None:
    """Let the user pick a side, and show the QR code of that side's half of the key.

    Only one code is shown at a time, or a camera could catch the other side's.
    """
    st.write(_("Each side scans its own code. It opens that half of the key, and nothing else."))
    origin = pairing_codes.choose_origin(lasting=False)
    side = st.segmented_control(
        _("Show the code for"),
        [0, 1],
        format_func=lambda side: escape_markdown(game.side_name(side)),
        wrap=True,
    )
    if side is not None:
        link = origin + side_link_path(disk.home_folder(), game_id, side)
        label = _("This side's half of the key: {side}", side=game.side_name(side))
        pairing_codes.show_qr(link, label)
