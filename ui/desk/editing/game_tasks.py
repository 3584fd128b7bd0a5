"""Adding a game, and finding one to correct or delete."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd
import streamlit as st

from engine.errors import REFUSALS, IllegalMove, StaleTap
from engine.play.games import GAMES
from engine.stats.games import records_of
from engine.storage import change_list, changes, edits, untracked_games
from engine.text.catalogue import _, pgettext
from ui.table.asking import address

from .. import frame, games_here
from ..cards import Card, show_cards
from ..markdown import literal
from . import recent_changes
from .game_form import blank, game_form
from .game_search import matching

_GAMES_A_PAGE = 12
_FORM_AND_CARD = (2, 1)
_OPEN_FORMS = "edit-forms"


@dataclass
class _OpenForm:
    """A correction that is being typed. It outlasts whatever other screens do to the record."""

    key: str
    start: untracked_games.UntrackedGame
    # The game as another screen left it, once the player has been told.
    warned_of: untracked_games.UntrackedGame | None = None


def add(known: Sequence[str]) -> None:
    home = games_here.home()
    # The result starts afresh after each game, so that a second tap cannot add it twice.
    round_ = st.session_state.setdefault("games-added", 0)
    start = blank(_kind_being_entered(home))
    left, right = st.columns(_FORM_AND_CARD, gap="medium")
    with left:
        play, wanting = game_form("new", f"new{round_}", known, start, is_new=True)
    with right, suppress(IllegalMove):  # The button says what is wrong.
        show_cards([Card(play.rows())], "to-add")
    if st.query_params.get("kind") != play.game:
        st.query_params["kind"] = play.game
    with st.container(key="edit-bar"):
        said = st.empty()
        tapped = st.button(_("Add to the history"), type="primary", icon=":material/add:")
    # Beside the button, for on a phone the top of the page is out of sight.
    if added := st.session_state.pop("game-added", None):
        said.success(literal(added))
    if tapped:
        with said, frame.refusals():
            if wanting:
                raise IllegalMove(wanting)
            edits.enter(home, play)
            st.session_state["games-added"] += 1
            st.session_state["game-added"] = recent_changes.word_of_the_last()
            st.rerun()


def _kind_being_entered(home: Path) -> str:
    """The address keeps it through a reload, and the last game added does from day to day."""
    added = (one for one in change_list.newest_first(home) if one.change.action == changes.ADDED)
    last = [row["game"] for one in islice(added, 1) for row in one.before_and_after[1]]
    wishes = [st.query_params.get("kind"), *last, *GAMES]
    return str(st.session_state.setdefault("kind-entered", next(k for k in wishes if k in GAMES)))


def choose(games: pd.DataFrame) -> None:
    if games.empty:
        st.info(_("No finished games yet. Play one, or add one that you played without the app."))
        return
    wanted = st.text_input(
        _("Find a game by player, date or note"),
        key="edit-find",
        placeholder=_("Player, date or note"),
        label_visibility="collapsed",
        icon=":material/search:",
        live=True,
        persist_state="session",
    )
    found = matching(games, wanted)
    ids = found.iloc[::-1].sort_values("played_at", ascending=False, kind="stable")["game_id"]
    ids, most = ids.drop_duplicates(), st.session_state.setdefault("edit-shown", _GAMES_A_PAGE)
    if ids.empty:
        st.info(_("No game matches that."))
    found, edit = found[found["game_id"].isin(ids[:most])], _("Edit") + " ›"
    cards = [
        Card(records_of(found[found["game_id"] == game_id]), edit, address("mend", game=game_id))
        for game_id in ids[:most]
    ]
    show_cards(cards, "listed")
    if len(ids) > most and st.button(_("Show more")):
        st.session_state["edit-shown"] = most * 2
        st.rerun()


def correct(game_id: str, known: Sequence[str]) -> None:
    home = games_here.home()
    left, right = st.columns(_FORM_AND_CARD[::-1], gap="medium")
    with left:
        st.button(_("All games"), icon=":material/arrow_back:", on_click=_close)
        try:
            rows = edits.game_rows(home, game_id)
        except REFUSALS as refusal:
            right.error(literal(refusal))
            return
        show_cards([Card(rows)], "stored")
    stored = untracked_games.of_rows(rows)
    if game_id not in (forms := st.session_state.setdefault(_OPEN_FORMS, {})):
        forms[game_id] = _OpenForm(f"edit-{secrets.token_hex(6)}", stored)
    form: _OpenForm = forms[game_id]
    with right:
        play, wanting = game_form(form.key, form.key, known, form.start, is_new=False)
        if games_here.journals().has(game_id):
            st.caption(
                _(
                    "Changing the players or the result leaves this game out of the charts about "
                    "moves. To mend a move, open the game in the tracker."
                )
            )
            frame.link("play", _("Open in the tracker"), "casino", game=game_id)
    with st.container(key="edit-bar"):
        said = st.empty()
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            saved = st.button(pgettext("a game", "Save"), type="primary", icon=":material/check:")
            deleted = st.button(_("Delete this game"), icon=":material/delete:")
    with said, frame.refusals():
        if deleted:
            edits.delete(home, game_id)
            _close()
            frame.finish(recent_changes.word_of_the_last())
        if saved and wanting:
            raise IllegalMove(wanting)
        if saved:
            try:
                changed = edits.correct(home, game_id, play, form.start, form.warned_of == stored)
            except StaleTap:
                form.warned_of = stored
                raise
            _close()
            frame.finish(
                recent_changes.word_of_the_last() if changed else _("Nothing was changed.")
            )
    # With nothing typed there is nothing to lose, so the form follows the game.
    if play == form.start != stored and not wanting:
        del forms[game_id]
        st.rerun()


def _close() -> None:
    st.session_state.pop(_OPEN_FORMS, None)
    st.query_params.from_dict({"task": "game"})
