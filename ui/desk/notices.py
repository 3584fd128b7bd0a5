"""What is amiss in the home folder, and what can be done about it."""

from pathlib import Path

import streamlit as st

from engine.copies import conflict_copies
from engine.copies.merge import SET_ASIDE
from engine.editing import edits
from engine.record import game_wording
from engine.storage import store
from engine.storage.spreadsheet import history_file
from engine.text.catalogue import _, ngettext

from . import frame, games_here, waiting_rows
from .markdown import literal

_MOST_LISTED = 50
_MOST_COPIES = 5


def draw() -> None:
    """Draws nothing if all is well."""
    home, journals = games_here.home(), games_here.journals()
    journals.catch_up()
    stored = store.stored(home)
    for trouble in journals.unfinished()[1]:
        st.warning(literal(trouble))
    with frame.refusals():
        waiting_rows.draw(home, stored)
    with frame.refusals():
        _accidents(home, stored, store.missing_games(home))
    copies = conflict_copies.names_in(home)
    for name in copies[:_MOST_COPIES]:
        with st.container(border=True), frame.refusals():
            _conflict_copy(home, name)
    if (more := len(copies) - _MOST_COPIES) > 0:
        st.caption(
            ngettext(
                "There is {n} more copy after these.",
                "There are {n} more copies after these.",
                more,
            )
        )


def _accidents(home: Path, stored: store.Stored, missing: list[str]) -> None:
    damage = [*filter(None, [stored.why_foreign]), *stored.damage[:_MOST_COPIES]]
    if not (missing or damage):
        return
    box = st.container(border=True)
    file = history_file.NAME
    for sentence in damage:
        box.warning(literal(sentence))
    if missing:
        box.warning(
            ngettext(
                "{n} game has rows missing from {file}. It is still in the history.",
                "{n} games have rows missing from {file}. They are still in the history.",
                len(missing),
                file=file,
            )
        )
        games = store.read(home).rows(missing[:_MOST_LISTED]).values()
        box.expander(_("Which games?")).text("\n".join(map(game_wording.in_full, games)))
    with box, st.container(horizontal=True):
        keeps = st.button(_("Keep the history as it is"), type="primary")
        label = ngettext("Delete {n} game", "Delete {n} games", len(missing))
        deletes = missing and st.button(label, icon=":material/delete:")
    if deletes:
        edits.delete(home, *missing)
    if keeps or deletes:
        store.dismiss_notices(home)
        frame.finish(_("{file} is up to date again.", file=file))


def _conflict_copy(home: Path, name: str) -> None:
    from engine.imports.backups import CopyImport  # Few visits need it.
    from engine.imports.report import Decisions

    other = conflict_copies.read(home, name)
    planned = CopyImport(home, other, Decisions())
    added = (game_wording.in_full(found.rows) for found in planned.new)
    news = [
        *planned.report.assumed,
        *(_("It has a new game: {game}.", game=game) for game in added),
        *(skipped.why for skipped in planned.report.skipped),
    ]
    heading = _("{file} is a copy, perhaps left by a sync tool.", file=name)
    st.warning("\n- ".join(map(literal, [heading, *news[:_MOST_LISTED]])))
    if rest := news[_MOST_LISTED:]:
        st.expander(ngettext("{n} more remark", "{n} more remarks", len(rest))).text(
            "\n".join(rest)
        )
    with st.container(horizontal=True):
        if st.button(_("Add it to the history"), key=f"take-{name}", type="primary"):
            frame.finish(CopyImport.carried_out(home, other, name, Decisions()).summary)
        if st.button(_("Put the copy aside"), key=f"aside-{name}"):
            conflict_copies.put_aside(home, name)
            frame.finish(_("The copy is now in the folder {folder}.", folder=SET_ASIDE))
