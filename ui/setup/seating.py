"""Who is playing, and Duet's options: the part of the set-up that Home and Campaign share."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from engine import duet, names
from engine.duet.key import new_code
from engine.errors import REFUSALS, IllegalMove
from engine.storage import history_file

from .. import navigation
from ..markup import literal

_MOST_CHIPS = 14
_ONE_TAP_SECONDS = 1.5


def _known_players() -> list[str]:
    known: list[str] = []
    with suppress(*REFUSALS):  # Names can still be typed.
        known += [
            player for j in navigation.journals().unfinished()[0] for player in j.start.players
        ]
        known = history_file.regulars(navigation.home()) + known
    return known


def seat(players: list[str]) -> None:
    st.session_state["added"] = [*st.session_state.get("added", []), *players]
    st.session_state["seated"] = players


def _add_name(known: list[str]) -> None:
    seated, typed = st.session_state.get("seated", []), st.session_state["new_name"]
    try:
        name = names.clean_all([*seated, typed])[-1]
    except IllegalMove as refusal:
        st.session_state["name_refused"] = str(refusal)
        return
    seat([*seated, next((old for old in known if names.key(old) == names.key(name)), name)])
    st.session_state.update(new_name="", name_added_at=time.monotonic())


def _add_tapped(known: list[str]) -> None:
    """The tap also takes the focus from the field, which may have added the name already."""
    if time.monotonic() - st.session_state.get("name_added_at", -math.inf) > _ONE_TAP_SECONDS:
        _add_name(known)


def players() -> list[str]:
    """Chips for the regulars and a field for a newcomer. Returns those chosen, in that order."""
    known = _known_players()
    # The chips keep their places while players are chosen.
    chips = list(dict.fromkeys([*known[:_MOST_CHIPS], *st.session_state.get("added", [])]))
    chips += [name for name in st.session_state.get("seated", []) if name not in chips]
    seated: list[str] = []
    with st.container():
        if chips:
            seated = st.pills(
                "Who is playing?",
                chips,
                selection_mode="multi",
                format_func=literal,
                key="seated",
                persist_state="session",
                wrap=True,
            )
    with st.container(horizontal=True, wrap=False):
        # Leaving the field adds its name, so Start never leaves out the player typed last.
        st.text_input(
            "New player",
            key="new_name",
            placeholder="Another name" if chips else "Type a player's name",
            label_visibility="collapsed",
            autocomplete="off",
            on_change=_add_name,
            args=[[*known, *chips]],
        )
        st.button("Add", on_click=_add_tapped, args=[[*known, *chips]])
    with st.container():
        if refusal := st.session_state.pop("name_refused", None):
            st.error(literal(refusal))
    return seated


def duet_table(
    seated: list[str], first_side: list[str] | None = None
) -> Callable[[int, int], duet.Game]:
    """Ask for sides and variants. Returns what makes a game of given turns and mistakes."""
    first = seated[:1]
    if len(seated) > 2:
        first = st.pills(
            "Who shares the first side? The rest share the other.",
            seated,
            selection_mode="multi",
            default=first_side or seated[: len(seated) // 2],
            format_func=literal,
            wrap=True,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        two_clues = st.toggle("Allow two clues running", key="two_clues", persist_state="session")
        referee = st.toggle("Tableside deals the key", key="referee", persist_state="session")
        code = ""
        if referee:
            code = st.text_input(
                "Key code",
                placeholder="Key code (optional)",
                label_visibility="collapsed",
                width=200,
            )

    def game(turns: int, mistakes: int) -> duet.Game:
        sides = [first, [player for player in seated if player not in first]]
        key = duet.Key.deal(code.strip() or new_code()) if referee else None
        return duet.Game.new(sides, turns, mistakes, two_clues=two_clues, key=key)

    return game
