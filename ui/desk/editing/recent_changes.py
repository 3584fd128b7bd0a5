"""The list of changes to the record, each with its way back."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from engine.errors import REFUSALS
from engine.storage import change_file, change_wording, changes, disk, snapshot, undoing
from engine.storage.change_file import Change
from engine.text.catalogue import _, ngettext, pgettext, spell_date

from .. import games_here
from ..cards import Card, show_cards
from ..markdown import literal
from .progress import progress_bar

_CHANGES_A_PAGE = 15
_MOST_SKIPPED_AS_TEXT = 20


def word_of_the_last() -> str:
    change = changes.recent(games_here.home())[0]
    return _(
        "{change}: {particulars}. Recent changes can undo it.",
        change=change_wording.heading(change),
        particulars=change_wording.particulars(change),
    )


def draw() -> None:
    home = games_here.home()
    every = changes.recent(home)
    if not every:
        st.info(_("Whatever you add, correct, delete, rename or import is listed here, with Undo."))
    listed = [change for change in every if not change.undoes]
    undone_by = {change.undoes: change for change in every if change.undoes}
    most = st.session_state.setdefault("changes-shown", _CHANGES_A_PAGE)
    for change in listed[:most]:
        # An undo and a redo are changes too. They show on the line of the one that they began with.
        last = change
        while last.id in undone_by:
            last = undone_by.pop(last.id)
        with st.container(border=True, key=f"change-{change.id}"):
            _one(home, change, last)
    if len(listed) > most and st.button(_("Show more")):
        st.session_state["changes-shown"] = most * 2
        st.rerun()


def _one(home: Path, change: Change, last: Change) -> None:
    heading = literal(change_wording.heading(change))
    times = [spell_date(change.at, "d MMM y, HH:mm")]
    if last is not change:
        when = spell_date(last.at, "d MMM y, HH:mm")
        times.append(
            _("undone {when}", when=when) if last.backwards else _("redone {when}", when=when)
        )
    cards = _cards(change)
    lines = [
        f"~~{heading}~~" if last.backwards else f"**{heading}**",
        "" if cards else literal(change_wording.particulars(change)),
        f":gray[:small[{literal(' · '.join(times))}]]",
    ]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown("  \n".join(filter(None, lines)), width="stretch")
        tapped = st.button(
            pgettext("a change", "Redo") if last.backwards else pgettext("a change", "Undo"),
            key=f"undo-{last.id}",
            icon=":material/redo:" if last.backwards else ":material/undo:",
        )
    if cards:
        show_cards(cards, f"games-{change.id}")
    _reading(change)
    if tapped:
        try:
            with progress_bar() as progress:
                undoing.undo(home, last.id, progress)
        except REFUSALS as refusal:
            st.error(literal(refusal))
        else:
            st.rerun()


def _cards(change: Change) -> list[Card]:
    """The game of a change to one game: as it was, as it became, or both."""
    if (game_id := change.details.get("game_id")) and not change.is_from_first_release:
        with suppress(*REFUSALS):
            before, after = (
                snapshot.of_bytes(disk.read(change.path / when)).readable([game_id]).get(game_id)
                for when in (change_file.BEFORE, change_file.AFTER)
            )
            if before and after:
                return [Card(before, _("Before")), Card(after, _("After"))]
            return [Card(rows) for rows in (before, after) if rows]
    return []


def _reading(change: Change) -> None:
    """What an import assumed, and what it left out."""
    if assumed := change_file.assumed(change):
        with st.expander(_("How the file was read")):
            st.text("\n".join(assumed))
    if skipped := change_file.skipped(change):
        heading = ngettext("{n} skipped row", "{n} skipped rows", len(skipped))
        folded = st.expander(heading, key=f"skipped-{change.id}", on_change="rerun")
        if folded.open and len(skipped) <= _MOST_SKIPPED_AS_TEXT:
            folded.text("\n".join(f"{where}: {why}" for where, why in skipped))
        elif folded.open:
            where, why = zip(*skipped, strict=True)
            folded.dataframe({_("Where"): where, _("Why"): why}, hide_index=True)
