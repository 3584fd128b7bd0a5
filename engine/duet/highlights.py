"""Duet's highlight on an evening's poster: the game that came nearest to ending the other way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..rules.highlights import FullRows, Highlight
from ..rules.scorecard import drop_unknown_cells
from ..text.catalogue import _, ngettext
from .game import AGENTS
from .scorecard import summarize_rows


@dataclass(frozen=True)
class DuetHighlight(Highlight):
    """A game of Duet as the poster's panel shows it."""

    # How near it came to ending the other way, such as "1 token to spare". Empty if not known.
    margin: str = ""
    city: str = ""


def choose_narrowest_game(games: Sequence[FullRows]) -> DuetHighlight | None:
    """Choose the Duet for an evening's poster: the one nearest to ending the other way.

    `games` holds each game's rows, the earliest game first. A tie goes to a win, and then to the
    later game. If no margin is known, an only game is still shown, but of several none stands out.
    """
    with_margin = [game for game in reversed(games) if _margin(game[0]) is not None]
    if with_margin:
        narrowest = min(with_margin, key=lambda game: (_margin(game[0]), not game[0]["won"]))
    elif len(games) == 1:
        narrowest = games[0]
    else:
        return None
    return DuetHighlight(
        summarize_rows(drop_unknown_cells(narrowest)),
        heading=_("The narrowest Duet") if len(with_margin) > 1 else "",
        margin=_describe_margin(narrowest[0]),
        city=_(narrowest[0]["mission"]),
    )


def _margin(row: Mapping[str, Any]) -> int | None:
    """Return the tokens that a win had to spare, or the agents that a loss lacked.

    Return None if that was not recorded, or if an imported row holds an impossible number.
    """
    tokens: int | None = row["tokens_left"]
    agents: int | None = row["agents"]
    if row["won"] and tokens is not None and tokens >= 0:
        return tokens
    if row["won"] is False and agents is not None and 0 <= agents < AGENTS:
        return AGENTS - agents
    return None


def _describe_margin(row: Mapping[str, Any]) -> str:
    """Return a game's margin in words, such as "2 agents short", or "" if it is not known."""
    margin = _margin(row)
    if margin is None:
        return ""
    if not row["won"]:
        return ngettext("{n} agent short", "{n} agents short", margin)
    if margin == 0:
        return _("Not a token to spare")
    return ngettext("{n} token to spare", "{n} tokens to spare", margin)
