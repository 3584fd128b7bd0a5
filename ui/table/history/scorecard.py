"""A finished game's scorecard, and the style sheets of every screen that shows scorecards."""

from collections.abc import Mapping, Sequence

from engine.play.games import draw_history_scorecard
from engine.record.columns import HistoryRow
from engine.sheets.dates import NOON
from engine.text.catalogue import ngettext

from ..games import GAME_SCREENS

# History, a story, Edit, and the desk's parts of them all use these.
REVIEW_STYLES = (
    "history/review.css",
    "history/evening.css",
    *(style for game in GAME_SCREENS.values() for style in game.story_styles),
    "history/clues.css",
)


def render_scorecard(rows: Sequence[HistoryRow], colours: Mapping[str, str]) -> str:
    """Return the HTML of a game's scorecard, headed by its time and length: "19:30 · 25 min".

    A game of which only the date is known is stored at noon exactly, and shows no time.
    """
    played_at = rows[0]["played_at"]
    minutes = rows[0]["minutes"]
    heading = []
    is_time_known = (played_at.hour, played_at.minute, played_at.second) != (NOON, 0, 0)
    if is_time_known:
        heading.append(f"{played_at:%H:%M}")
    if minutes:
        heading.append(ngettext("{n} min", "{n} min", minutes))
    return draw_history_scorecard(rows, colours, " · ".join(heading))
