"""History's sections, by their names in the address. A computer has more, since it draws charts."""

from collections.abc import Mapping

from engine.play.games import GAMES
from engine.text.catalogue import _

EVENINGS = "evenings"
PLAYERS = "players"
TRENDS = "trends"
CLUES = "clues"
# The search has a field in the bar, and no tab.
SEARCH = "search"
# Under the table's screen for each of these, a computer draws charts. Each game is a section.
WITH_CHARTS = (*GAMES, PLAYERS, TRENDS)


def tab_titles(has_computer: bool) -> dict[str, str]:
    """Return the titles of History's sections by their names, in the order of their tabs.

    The pocket has no computer to draw charts, so it lacks the sections that are all charts.
    """
    if not has_computer:
        return {EVENINGS: _("Evenings"), PLAYERS: _("Players"), CLUES: _("Clues")}
    return {
        EVENINGS: _("Evenings"),
        **{game_name: kind.title for game_name, kind in GAMES.items()},
        PLAYERS: _("Players"),
        TRENDS: _("Trends"),
        CLUES: _("Clues"),
    }


def chosen_section(query: Mapping[str, str], has_computer: bool) -> str:
    """Return the section of History that an address asks for, or Evenings if this host lacks it."""
    if "search" in query:
        return SEARCH
    section = query.get("section", "")
    return section if section in tab_titles(has_computer) else EVENINGS
