"""Questions about rows of history.csv that wait, because a spreadsheet's edit of them was unclear.

Each question shows the game as Tableside has it beside the file's version, to keep or to take.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from engine.record import game_wording
from engine.record.record import Record
from engine.storage import store
from engine.storage.spreadsheet import history_file
from engine.storage.spreadsheet.findings import WaitingRows
from engine.text.catalogue import _, ngettext

from . import frame
from .markdown import bold, escape_markdown

_MOST_QUESTIONS = 10
# Rows that cannot be read may hold anything, so only this much of their players is shown.
_MOST_NAMES = 20
_MOST_LETTERS_OF_A_NAME = 60


class _Versions(NamedTuple):
    """A waiting game in words."""

    # Which game it is. Empty if neither side has readable rows.
    title: str
    in_history: str
    in_file: str


def ask_about_waiting_rows(home: Path, snapshot: store.HomeSnapshot) -> None:
    """Ask about the first few games whose rows in history.csv were edited in an unclear way.

    Such rows wait: they do not count until the user picks the history's version or the file's. With
    none, nothing is drawn.
    """
    waiting_games = snapshot.findings.waiting
    if not waiting_games:
        return
    with st.container(border=True, key="waiting-rows"):
        heading = ngettext(
            "{n} game in {file} needs your answer.",
            "{n} games in {file} need your answer.",
            len(waiting_games),
            file=history_file.NAME,
        )
        advice = _(
            "Those rows do not count until you answer. You can also fix them in the "
            "spreadsheet and save again."
        )
        st.warning(f"{bold(heading)} {advice}")
        if len(waiting_games) > 1:
            _offer_one_answer_for_all(home, waiting_games)
        for waiting in waiting_games[:_MOST_QUESTIONS]:
            _ask_about_game(home, snapshot.record, waiting)
        not_shown = len(waiting_games) - _MOST_QUESTIONS
        if not_shown > 0:
            st.caption(
                ngettext(
                    "There is {n} more game after these.",
                    "There are {n} more games after these.",
                    not_shown,
                )
            )


def _offer_one_answer_for_all(home: Path, waiting_games: Sequence[WaitingRows]) -> None:
    """Show buttons that settle all unclear edits of history.csv at once.

    One keeps the history's version of every game. The other takes the file's, where that is a valid
    result.
    """
    # `edit` is the change that would take the file's version. An impossible result has none.
    valid_ids = [waiting.id for waiting in waiting_games if waiting.edit]
    with st.container(horizontal=True):
        if st.button(_("Keep all my versions")):
            _save_answer(home, dropped=[waiting.id for waiting in waiting_games])
        if len(valid_ids) > 1 and st.button(_("Use all the file’s versions")):
            _save_answer(home, taken=valid_ids)


def _ask_about_game(home: Path, record: Record, waiting: WaitingRows) -> None:
    """Show a game as the history has it and as history.csv has it, with a button to choose each.

    The file's version has no button if it is not a valid result.
    """
    versions = _describe_versions(record, waiting)
    question = escape_markdown(waiting.why)
    if versions.title:
        question = f"{bold(versions.title)}  \n{question}"
    with st.container(border=True):
        st.markdown(question)
        history_column, file_column = st.columns(2)
        with history_column:
            st.markdown(_("**Here:** {game}", game=escape_markdown(versions.in_history)))
            is_known_game = bool(waiting.game_key)
            keep_label = _("Keep my version") if is_known_game else _("Leave it out")
            if st.button(keep_label, key=f"keep-{waiting.id}"):
                _save_answer(home, dropped=[waiting.id])
        with file_column:
            st.markdown(_("**In the file:** {game}", game=escape_markdown(versions.in_file)))
            is_valid_result = bool(waiting.edit)
            if is_valid_result and st.button(_("Use the file’s version"), key=f"take-{waiting.id}"):
                _save_answer(home, taken=[waiting.id])


def _describe_versions(record: Record, waiting: WaitingRows) -> _Versions:
    """Describe both versions of a game whose rows in history.csv were edited in an unclear way.

    The user is shown the history's version beside the file's, under a title, and picks one. The
    history may lack the game, and the file's rows may be unreadable.
    """
    game = record.game_by_key(waiting.game_key)
    is_in_history = game.counts
    history_rows = record.game_rows(game) if is_in_history else []
    file_rows = list(waiting.rows)
    any_rows = history_rows or file_rows
    title = game_wording.describe_heading(any_rows[0]) if any_rows else ""
    if history_rows and file_rows:
        in_history, in_file = game_wording.describe_two_versions(history_rows, file_rows)
        return _Versions(title, in_history, in_file)
    if history_rows:
        in_history = game_wording.describe_players_and_result(history_rows)
    else:
        in_history = _("You do not have this game")
    if file_rows:
        in_file = game_wording.describe_players_and_result(file_rows)
    else:
        in_file = _list_raw_players(waiting)
    return _Versions(title, in_history, in_file)


def _list_raw_players(waiting: WaitingRows) -> str:
    """Return the players named in unreadable rows of history.csv, as a hint at which game it is."""
    cells = [row.get("player", "") for row in waiting.cells[:_MOST_NAMES]]
    players = ", ".join(cell[:_MOST_LETTERS_OF_A_NAME] for cell in cells if cell)
    return players or _("Players unknown")


def _save_answer(home: Path, taken: Sequence[str] = (), dropped: Sequence[str] = ()) -> None:
    """Save the user's answer about unclear edits of history.csv, and redraw the page.

    `taken` are the ids of the edits that are to count, and `dropped` those of the edits to discard.
    """
    store.answer_waiting(home, taken, dropped)
    frame.rerun_with_message(
        _("Done. Your own file is kept in the folder {folder}.", folder=store.ORIGINALS)
    )
