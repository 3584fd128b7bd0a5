"""The games of this server's home folder, as pages reach them."""

import secrets
from pathlib import Path
from typing import NoReturn

import streamlit as st

from engine import duet
from engine.duet.key import new_code
from engine.duet.missions import MISSIONS
from engine.errors import REFUSALS
from engine.games import Game
from engine.journal import Action, Journal
from engine.storage import disk
from engine.storage.journals import Journals, journals_in

from . import layout
from .markup import literal


def home() -> Path:
    return disk.home_folder()


def journals() -> Journals:
    return journals_in(home())


def dead_end(why: object) -> NoReturn:
    st.error(literal(why))
    if st.button("Back to the games", type="primary"):
        layout.go("home")
    st.stop()


def journal_in_url() -> Journal:
    game_id = st.query_params.get("game", "")
    try:
        return journals().open(game_id) if game_id else dead_end("The address names no game.")
    except REFUSALS as refusal:
        dead_end(refusal)


def duet_in_url() -> tuple[Journal, duet.Game]:
    journal = journal_in_url()
    if not isinstance(journal.game, duet.Game):
        dead_end("This page is for a game of Duet.")
    return journal, journal.game


def start(game: Game, mission: str = "") -> NoReturn:
    layout.go("play", game=journals().start(game, mission).id)


def start_again(journal: Journal, city: str = "") -> NoReturn:
    """The same table and variant, in `city` if one is given."""
    game = journal.start
    if isinstance(game, duet.Game):
        bank = MISSIONS.get(city, game)
        key = duet.Key.deal(new_code()) if game.key else None
        game = duet.Game.new(
            game.sides, bank.turns, bank.mistakes, two_clues=game.two_clues, key=key
        )
    start(game, city or journal.mission)


def play_and_return(journal: Journal, *actions: Action, seen: int | None = None) -> NoReturn:
    device = st.session_state.setdefault("device", f"page{secrets.token_hex(4)}")
    for action in actions:
        journals().play(journal.id, action, seen, device)
    layout.go("play", game=journal.id)


def back_button(journal: Journal) -> None:
    if st.button("Back to the game", icon=":material/arrow_back:"):
        layout.go("play", game=journal.id)
