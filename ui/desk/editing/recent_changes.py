"""The list of changes to the record, each with its way back."""

from pathlib import Path

import streamlit as st

from engine.storage import change_list, edits, merge_list
from engine.storage.change_list import Listed
from engine.storage.changes import COPY_TAKEN, Change
from engine.text.catalogue import _, ngettext, pgettext, spell_date

from .. import frame, games_here
from ..cards import Card, show_cards
from ..markdown import literal

_CHANGES_A_PAGE = 15
_MOST_SKIPPED_AS_TEXT = 20


def word_of_the_last() -> str:
    last = change_list.newest_first(games_here.home())[0]
    return _("{change}. Recent changes can undo it.", change=last.in_full)


def draw() -> None:
    home = games_here.home()
    # An undo and a redo are changes too. They show on the line of the one that they began with.
    listed = [one for one in change_list.newest_first(home) if not one.change.undoes]
    if not listed:
        st.info(_("Whatever you add, correct, delete, rename or import is listed here, with Undo."))
    most = st.session_state.setdefault("changes-shown", _CHANGES_A_PAGE)
    for one in listed[:most]:
        with st.container(border=True, key=f"change-{one.change.id}"), frame.refusals():
            _one(home, one)
    if len(listed) > most and st.button(_("Show more")):
        st.session_state["changes-shown"] = most * 2
        st.rerun()


def _one(home: Path, one: Listed) -> None:
    change, heading, (before, after) = one.change, literal(one.heading), one.before_and_after
    cards = [Card(rows) for rows in (before, after) if rows]
    if before and after:
        cards = [Card(before, _("Before")), Card(after, _("After"))][before == after :]
    lines = [
        f"~~{heading}~~" if one.is_undone else f"**{heading}**",
        "" if cards else literal(one.particulars),
        f":gray[:small[{spell_date(one.at, 'd MMM y, HH:mm')}]]",
    ]
    has_a_way_back = change.action != COPY_TAKEN or merge_list.can_take_back(home, change)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown("  \n".join(filter(None, lines)), width="stretch")
        tapped = has_a_way_back and st.button(
            pgettext("a change", "Redo") if one.is_undone else pgettext("a change", "Undo"),
            key=f"undo-{one.next_to_undo}",
            icon=":material/redo:" if one.is_undone else ":material/undo:",
        )
    if cards:
        show_cards(cards, f"games-{change.id}")
    _reading(change)
    if tapped:
        edits.undo(home, one.next_to_undo)
        st.rerun()


def _reading(change: Change) -> None:
    """What an import assumed, and what it left out."""
    if assumed := change.details("assumed"):
        with st.expander(_("How the file was read")):
            st.text("\n".join(map("".join, assumed)))
    if skipped := change.details("skipped"):
        heading = ngettext("{n} skipped row", "{n} skipped rows", len(skipped))
        folded = st.expander(heading, key=f"skipped-{change.id}", on_change="rerun")
        if folded.open and len(skipped) <= _MOST_SKIPPED_AS_TEXT:
            folded.text("\n".join(map(": ".join, skipped)))
        elif folded.open:
            where, why = [row[0] for row in skipped], [row[-1] for row in skipped]
            folded.dataframe({_("Where"): where, _("Why"): why}, hide_index=True)
