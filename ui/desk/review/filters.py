"""History's one filter: who played, and when."""

from datetime import date

import streamlit as st

from engine.text.catalogue import _, spell_date

from .shown_games import Filter

_EARLIEST, _LATEST = date(1971, 1, 1), date(2200, 12, 31)


def choose(players: list[str], by_player: bool) -> Filter:
    """Without `by_player` only the dates are offered, for a section that has its own player."""
    with st.popover(_("Filter"), icon=":material/filter_list:", key="filter"):
        player = None
        if by_player:
            player = st.selectbox(
                _("Games with"),
                players,
                None,
                placeholder=_("Anyone"),
                key="with",
                bind="query-params",
            )
        since, until = (
            st.date_input(
                label, None, _EARLIEST, _LATEST, key=key, format="YYYY-MM-DD", bind="query-params"
            )
            for key, label in (("since", _("From")), ("until", _("To")))
        )
    return Filter(player, since, until)


def in_words(chosen: Filter) -> list[str]:
    parts = [_("With {name}", name=chosen.player)] if chosen.player else []
    if chosen.since:
        parts.append(_("From {day}", day=spell_date(chosen.since)))
    if chosen.until:
        parts.append(_("Until {day}", day=spell_date(chosen.until)))
    return parts
