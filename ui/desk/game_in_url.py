"""For a page about one game: the game that `?game=` names, and the way back to it."""

from typing import NoReturn

import streamlit as st

from engine.errors import REFUSALS
from engine.play.journal import Journal
from engine.storage import disk
from engine.storage.journals import get_journals
from engine.text.catalogue import _

from . import frame
from .markdown import escape_markdown


def open_journal() -> Journal:
    """Return the journal of the game in the page's address. Without one, stop the page."""
    game_id = st.query_params.get("game", "")
    if not game_id:
        stop_page(_("The address names no game."))
    try:
        return get_journals(disk.home_folder()).open(game_id)
    except REFUSALS as refusal:
        stop_page(str(refusal))


def stop_page(reason: str) -> NoReturn:
    """End the page here, with an error and a link back to the games."""
    st.error(escape_markdown(reason))
    frame.show_page_link("home", _("Back to the games"), "arrow_back")
    st.stop()


def show_back_link(journal: Journal) -> None:
    """Show the link that returns to this game's tracker."""
    frame.show_page_link("play", _("Back to the game"), "arrow_back", game=journal.id)
