"""History's sections. A computer has more, since only it can draw charts."""

from collections.abc import Mapping

from engine.play.games import GAMES
from engine.text.catalogue import _

EVENINGS = "evenings"
PLAYERS = "players"
TRENDS = "trends"
CLUES = "clues"
# It has a field in the bar, and no tab.
SEARCH = "search"
# Under the table's screen for each of these, a computer draws charts.
WITH_CHARTS = (*GAMES, PLAYERS, TRENDS)


def titles(has_computer: bool) -> dict[str, str]:
    """By name, in the order of their tabs."""
    if not has_computer:
        return {EVENINGS: _("Evenings"), PLAYERS: _("Players"), CLUES: _("Clues")}
    return {
        EVENINGS: _("Evenings"),
        **{name: kind.title for name, kind in GAMES.items()},
        PLAYERS: _("Players"),
        TRENDS: _("Trends"),
        CLUES: _("Clues"),
    }


def in_query(query: Mapping[str, str], has_computer: bool) -> str:
    """The section that an address asks for. One that this edition lacks gives the evenings."""
    if "search" in query:
        return SEARCH
    asked = query.get("section", "")
    return asked if asked in titles(has_computer) else EVENINGS
