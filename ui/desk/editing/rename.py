"""Renaming a player, or merging them into another."""

from collections.abc import Callable, Sequence

import streamlit as st

from engine.players import names
from engine.storage import renames
from engine.text.catalogue import _, ngettext

from .. import frame, games_here
from ..markdown import literal


def rename_form(
    old: str, players: Sequence[str], then: Callable[[str], object] = lambda new: None
) -> None:
    """`players` is everyone in the history. `then` is told the new name before the page redraws."""
    typed = st.text_input(
        _("New name, or the player to merge into"),
        key=f"rename-{old}",
        max_chars=names.LONGEST,
        live=True,
    ).strip()
    same = [name for name in players if name != old and names.key(name) == names.key(typed)]
    new = typed if typed in same or not same else same[0]
    # The button stands above the warning, so that it does not move while the name is typed.
    tapped = st.button(_("Merge") if same else _("Rename"), type="primary", key="rename-save")
    if same:
        warning = _("The games of {old} will go to {new}. Recent changes can undo that.")
        st.info(literal(warning.format(old=old, new=new)))
    if tapped:
        with frame.refusals():
            games = renames.rename(games_here.home(), old, new)
            then(new)
            frame.finish(
                ngettext(
                    "{old} is now {new}, in {n} game.",
                    "{old} is now {new}, in {n} games.",
                    games,
                    old=old,
                    new=new,
                )
            )
