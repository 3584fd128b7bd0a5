"""What is amiss in the home folder, and what can be done about it."""

from collections.abc import Sequence

import streamlit as st

from engine.catalogue import _, ngettext
from engine.storage import history_file, recovery

from .. import layout, navigation
from ..markup import literal
from .progress import progress_bar

_MOST_PROBLEMS = 50


def draw(problems: Sequence[str], recorded: set[str]) -> None:
    """Takes the `problems` and `ids` of the loaded history. Draws nothing if all is well."""
    for trouble in navigation.journals().unfinished()[1]:
        st.warning(literal(trouble))
    if problems:
        _unreadable(problems)
    if missing := recovery.unrecorded(navigation.home(), recorded):
        _lost(missing)


def _unreadable(problems: Sequence[str]) -> None:
    heading = ngettext(
        "{n} row of {file} cannot be read",
        "{n} rows of {file} cannot be read",
        len(problems),
        file=history_file.NAME,
    )
    with st.expander(heading, icon=":material/warning:"):
        advice = _("They stay in the file until you mend them there.")
        st.text("\n".join([advice, *problems[:_MOST_PROBLEMS]]))


def _lost(missing: list[str]) -> None:
    st.warning(
        ngettext(
            "{file} lacks {n} finished game. An older or a partial copy may have been saved over it.",
            "{file} lacks {n} finished games. An older or a partial copy may have been saved over it.",
            len(missing),
            file=history_file.NAME,
        )
    )
    with st.container(horizontal=True):
        back = st.button(_("Add them back from their journals"), type="primary")
        on_purpose = st.button(_("I removed them on purpose"))
    if back:
        with progress_bar() as progress:
            troubles = recovery.record_again(navigation.home(), missing, progress)
        layout.finish(" ".join(troubles) or _("They are back."))
    if on_purpose:
        recovery.forget(navigation.home(), missing)
        layout.finish(_("They stay out of the history."))
