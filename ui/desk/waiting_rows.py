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


def ask_about_waiting_rows(home: Path, stored: store.HomeSnapshot) -> None:
    """Show a question for each of the first games whose rows wait. With none, nothing is drawn."""
    waiting_games = stored.findings.waiting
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
            _ask_about_game(home, stored.record, waiting)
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
    """Show buttons to keep all the history's versions, or to take all the file's valid ones."""
    valid_ids = [waiting.id for waiting in waiting_games if waiting.edit]
    with st.container(horizontal=True):
        if st.button(_("Keep all my versions")):
            _save_answer(home, dropped=[waiting.id for waiting in waiting_games])
        if len(valid_ids) > 1 and st.button(_("Use all the file’s versions")):
            _save_answer(home, taken=valid_ids)


def _ask_about_game(home: Path, record: Record, waiting: WaitingRows) -> None:
    """Show one game's two versions side by side, each with a button that chooses it.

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
            keep_label = _("Keep my version") if waiting.game_key else _("Leave it out")
            if st.button(keep_label, key=f"keep-{waiting.id}"):
                _save_answer(home, dropped=[waiting.id])
        with file_column:
            st.markdown(_("**In the file:** {game}", game=escape_markdown(versions.in_file)))
            if waiting.edit and st.button(_("Use the file’s version"), key=f"take-{waiting.id}"):
                _save_answer(home, taken=[waiting.id])


def _describe_versions(record: Record, waiting: WaitingRows) -> _Versions:
    """Put into words which game waits, what the history has of it, and what the file has."""
    game = record.game_by_key(waiting.game_key)
    history_rows = record.game_rows(game) if game.counts else []
    file_rows = list(waiting.rows)
    any_rows = history_rows or file_rows
    title = game_wording.describe_heading(any_rows[0]) if any_rows else ""
    if history_rows and file_rows:
        in_history, in_file = game_wording.describe_two_versions(history_rows, file_rows)
        return _Versions(title, in_history, in_file)
    in_history = (
        game_wording.describe_players_and_result(history_rows)
        if history_rows
        else _("You do not have this game")
    )
    in_file = (
        game_wording.describe_players_and_result(file_rows)
        if file_rows
        else _list_raw_players(waiting)
    )
    return _Versions(title, in_history, in_file)


def _list_raw_players(waiting: WaitingRows) -> str:
    """Return the players' cells of rows that cannot be read, as a hint at which game they are."""
    cells = [row.get("player", "") for row in waiting.cells[:_MOST_NAMES]]
    players = ", ".join(cell[:_MOST_LETTERS_OF_A_NAME] for cell in cells if cell)
    return players or _("Players unknown")


def _save_answer(home: Path, taken: Sequence[str] = (), dropped: Sequence[str] = ()) -> None:
    """Take the file's version of some waiting games, drop that of others, and redraw the page."""
    store.answer_waiting(home, taken, dropped)
    frame.rerun_with_message(
        _("Done. Your own file is kept in the folder {folder}.", folder=store.ORIGINALS)
    )
