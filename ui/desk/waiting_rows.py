"""Rows of history.csv that wait: the game as it is here beside the file's, to keep or to take."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from engine.record import game_wording
from engine.record.record import Record
from engine.storage import store
from engine.storage.spreadsheet import history_file
from engine.storage.spreadsheet.findings import Waiting
from engine.text.catalogue import _, ngettext

from . import frame
from .markdown import bold, literal

_MOST_SHOWN = 10


def draw(home: Path, stored: store.Stored) -> None:
    """Draws nothing if no row waits."""
    waiting = stored.history.waiting
    if not waiting:
        return
    with st.container(border=True, key="waiting-rows"):
        heading = ngettext(
            "{n} game in {file} needs your answer.",
            "{n} games in {file} need your answer.",
            len(waiting),
            file=history_file.NAME,
        )
        advice = _(
            "Those rows do not count until you answer. You can also fix them in the "
            "spreadsheet and save again."
        )
        st.warning(f"{bold(heading)} {advice}")
        if len(waiting) > 1:
            _offer_one_answer_for_all(home, waiting)
        for one in waiting[:_MOST_SHOWN]:
            _ask(home, stored.record, one)
        if (more := len(waiting) - _MOST_SHOWN) > 0:
            st.caption(
                ngettext(
                    "There is {n} more game after these.",
                    "There are {n} more games after these.",
                    more,
                )
            )


def _offer_one_answer_for_all(home: Path, waiting: Sequence[Waiting]) -> None:
    possible = [one.id for one in waiting if one.taking]
    with st.container(horizontal=True):
        if st.button(_("Keep all my versions")):
            _answer(home, dropped=[one.id for one in waiting])
        if len(possible) > 1 and st.button(_("Use all the file’s versions")):
            _answer(home, taken=possible)


def _ask(home: Path, record: Record, waiting: Waiting) -> None:
    title, here, in_file = _in_words(record, waiting)
    with st.container(border=True):
        st.markdown(f"{bold(title)}  \n{literal(waiting.why)}" if title else literal(waiting.why))
        ours, theirs = st.columns(2)
        ours.markdown(_("**Here:** {game}", game=literal(here)))
        label = _("Keep my version") if waiting.game_key else _("Leave it out")
        if ours.button(label, key=f"keep-{waiting.id}"):
            _answer(home, dropped=[waiting.id])
        theirs.markdown(_("**In the file:** {game}", game=literal(in_file)))
        if waiting.taking and theirs.button(_("Use the file’s version"), key=f"take-{waiting.id}"):
            _answer(home, taken=[waiting.id])


def _in_words(record: Record, waiting: Waiting) -> tuple[str, str, str]:
    """Which game it is, what we have of it, and what the file has."""
    game = record.game_by_key(waiting.game_key)
    here = record.rows_of(game) if game.counts else []
    there = list(waiting.rows)
    title = game_wording.title((here or there)[0]) if here or there else ""
    if here and there:
        was, now = game_wording.versions(here, there)
        return title, was, now
    players = ", ".join(filter(None, (row.get("player", "")[:60] for row in waiting.cells[:20])))
    in_file = game_wording.state(there) if there else players or _("Players unknown")
    return title, game_wording.state(here) if here else _("You do not have this game"), in_file


def _answer(home: Path, taken: Sequence[str] = (), dropped: Sequence[str] = ()) -> None:
    store.answer_waiting(home, taken, dropped)
    frame.finish(_("Done. Your own file is kept in the folder {folder}.", folder=store.ORIGINALS))
