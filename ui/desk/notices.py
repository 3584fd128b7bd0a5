"""The notices at the top of History: what is amiss in the home folder, and buttons to settle it."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from engine.copies import conflict_copies
from engine.copies.merge import SET_ASIDE
from engine.editing import edits
from engine.record import game_wording
from engine.storage import store
from engine.storage.journals import get_journals
from engine.storage.spreadsheet import history_file
from engine.text.catalogue import _, ngettext

from . import frame
from .markdown import escape_markdown
from .waiting_rows import ask_about_waiting_rows

_MOST_LINES_IN_A_LIST = 50
_MOST_DAMAGE_WARNINGS = 5
_MOST_CONFLICT_COPIES = 5


def show_notices(home: Path) -> None:
    """Show a notice for each trouble in the home folder. If all is well, nothing is drawn."""
    journals = get_journals(home)
    journals.catch_up()
    stored = store.read_snapshot(home)
    _running_games, troubles = journals.unfinished()
    for trouble in troubles:
        st.warning(escape_markdown(trouble))
    with frame.showing_refusals():
        ask_about_waiting_rows(home, stored)
    with frame.showing_refusals():
        _report_damage(home, stored)
    _ask_about_conflict_copies(home)


def _report_damage(home: Path, stored: store.HomeSnapshot) -> None:
    """Report damaged files, and games whose rows have gone from history.csv.

    Rows may go by accident or on purpose, so the user chooses to keep those games or delete them.
    Either choice dismisses the notice.
    """
    missing_ids = store.missing_games(home)
    warnings = list(stored.damage[:_MOST_DAMAGE_WARNINGS])
    if stored.why_history_unreadable:
        warnings.insert(0, stored.why_history_unreadable)
    if not (missing_ids or warnings):
        return

    with st.container(border=True):
        for warning in warnings:
            st.warning(escape_markdown(warning))
        if missing_ids:
            _list_missing_games(home, missing_ids)
        with st.container(horizontal=True):
            chose_to_keep = st.button(_("Keep the history as it is"), type="primary")
            delete_label = ngettext("Delete {n} game", "Delete {n} games", len(missing_ids))
            chose_to_delete = missing_ids and st.button(delete_label, icon=":material/delete:")
    if chose_to_delete:
        edits.delete(home, *missing_ids)
    if chose_to_keep or chose_to_delete:
        store.dismiss_notices(home)
        frame.rerun_with_message(_("{file} is up to date again.", file=history_file.NAME))


def _list_missing_games(home: Path, game_ids: Sequence[str]) -> None:
    """Warn that history.csv has lost rows of these games, and name the games in a folded list."""
    st.warning(
        ngettext(
            "{n} game has rows missing from {file}. It is still in the history.",
            "{n} games have rows missing from {file}. They are still in the history.",
            len(game_ids),
            file=history_file.NAME,
        )
    )
    games = store.read(home).rows(game_ids[:_MOST_LINES_IN_A_LIST]).values()
    st.expander(_("Which games?")).text(
        "\n".join(game_wording.describe_game(rows) for rows in games)
    )


def _ask_about_conflict_copies(home: Path) -> None:
    """Ask what to do with each of the first few copies of our files that a sync tool has left."""
    file_names = conflict_copies.find_conflict_copies(home)
    for file_name in file_names[:_MOST_CONFLICT_COPIES]:
        with st.container(border=True), frame.showing_refusals():
            _ask_about_conflict_copy(home, file_name)
    not_shown = len(file_names) - _MOST_CONFLICT_COPIES
    if not_shown > 0:
        st.caption(
            ngettext(
                "There is {n} more copy after these.",
                "There are {n} more copies after these.",
                not_shown,
            )
        )


def _ask_about_conflict_copy(home: Path, file_name: str) -> None:
    """Say what a sync tool's copy would add to the history, and offer to add it or put it aside."""
    # Few visits to History have such a copy. Measured: these imports take 50 ms.
    from engine.imports.backups import CopyImport
    from engine.imports.report import PreviewDecisions

    copy = conflict_copies.read(home, file_name)
    preview = CopyImport(home, copy, PreviewDecisions())
    remarks = list(preview.report.assumed)
    for new_game in preview.new_games:
        remarks.append(
            _("It has a new game: {game}.", game=game_wording.describe_game(new_game.rows))
        )
    remarks += [skipped.why for skipped in preview.report.skipped]
    _show_remarks(_("{file} is a copy, perhaps left by a sync tool.", file=file_name), remarks)

    with st.container(horizontal=True):
        if st.button(_("Add it to the history"), key=f"take-{file_name}", type="primary"):
            frame.rerun_with_message(
                CopyImport.carry_out(home, copy, file_name, PreviewDecisions()).summary
            )
        if st.button(_("Put the copy aside"), key=f"aside-{file_name}"):
            conflict_copies.set_aside(home, file_name)
            frame.rerun_with_message(_("The copy is now in the folder {folder}.", folder=SET_ASIDE))


def _show_remarks(heading: str, remarks: Sequence[str]) -> None:
    """Show a warning with the remarks as bullet points, folding the rest of a long list away."""
    lines = [heading, *remarks[:_MOST_LINES_IN_A_LIST]]
    st.warning("\n- ".join(escape_markdown(line) for line in lines))
    folded = remarks[_MOST_LINES_IN_A_LIST:]
    if folded:
        label = ngettext("{n} more remark", "{n} more remarks", len(folded))
        st.expander(label).text("\n".join(folded))
