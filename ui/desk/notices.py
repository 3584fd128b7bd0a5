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
    """Show a notice for each trouble in the home folder. If all is well, nothing is drawn.

    The troubles are unreadable journals, unclear edits of history.csv, damaged files, and a sync
    tool's conflicting copies.
    """
    journals = get_journals(home)
    journals.catch_up()  # A sync tool may have brought finished games that the record lacks.
    snapshot = store.read_snapshot(home)
    _running_games, troubles = journals.settle_and_list_running()
    for trouble in troubles:
        st.warning(escape_markdown(trouble))
    with frame.showing_refusals():
        ask_about_waiting_rows(home, snapshot)
    with frame.showing_refusals():
        _report_damage(home, snapshot)
    _ask_about_conflict_copies(home)


def _report_damage(home: Path, snapshot: store.HomeSnapshot) -> None:
    """Report damaged files, and games whose rows have gone from history.csv.

    Rows may go by accident or on purpose, so the user chooses to keep those games or delete them.
    Either choice dismisses the notice.
    """
    missing_ids = store.missing_games(home)
    warnings = list(snapshot.damage[:_MOST_DAMAGE_WARNINGS])
    if snapshot.why_history_unreadable:
        warnings.insert(0, snapshot.why_history_unreadable)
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
    """Warn that history.csv has lost rows of these games, and name them in a collapsed list."""
    st.warning(
        ngettext(
            "{n} game has rows missing from {file}. It is still in the history.",
            "{n} games have rows missing from {file}. They are still in the history.",
            len(game_ids),
            file=history_file.NAME,
        )
    )
    games = store.read(home).rows(game_ids[:_MOST_LINES_IN_A_LIST]).values()
    descriptions = [game_wording.describe_game(rows) for rows in games]
    st.expander(_("Which games?")).text("\n".join(descriptions))


def _ask_about_conflict_copies(home: Path) -> None:
    """Ask what to do with each of the first few duplicate files that a sync tool has left.

    Such a tool keeps both files when two computers have changed the same one.
    """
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
    """Say what a sync tool's duplicate file would add to the history, and ask what to do with it.

    The user merges it into the history, or has it moved to another folder.
    """
    # Few visits to History have such a copy. Measured: these imports take 50 ms.
    from engine.imports.backups import CopyImport
    from engine.imports.report import PreviewDecisions

    copy = conflict_copies.read(home, file_name)
    preview = CopyImport(home, copy, PreviewDecisions())
    # The remarks say what a merge would assume, add and skip.
    remarks = list(preview.report.assumed)
    for new_game in preview.new_games:
        remarks.append(
            _("It has a new game: {game}.", game=game_wording.describe_game(new_game.rows))
        )
    remarks += [skipped.why for skipped in preview.report.skipped]
    _show_remarks(_("{file} is a copy, perhaps left by a sync tool.", file=file_name), remarks)

    with st.container(horizontal=True):
        if st.button(_("Add it to the history"), key=f"take-{file_name}", type="primary"):
            report = CopyImport.carry_out(home, copy, file_name, PreviewDecisions())
            frame.rerun_with_message(report.summary)
        if st.button(_("Put the copy aside"), key=f"aside-{file_name}"):
            conflict_copies.set_aside(home, file_name)
            frame.rerun_with_message(_("The copy is now in the folder {folder}.", folder=SET_ASIDE))


def _show_remarks(heading: str, remarks: Sequence[str]) -> None:
    """Show a warning with the remarks as bullet points. The rest of a long list is collapsed."""
    lines = [heading, *remarks[:_MOST_LINES_IN_A_LIST]]
    st.warning("\n- ".join(escape_markdown(line) for line in lines))
    overflow = remarks[_MOST_LINES_IN_A_LIST:]
    if overflow:
        label = ngettext("{n} more remark", "{n} more remarks", len(overflow))
        st.expander(label).text("\n".join(overflow))
