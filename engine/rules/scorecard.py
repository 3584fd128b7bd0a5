"""A game's scorecard: one piece of HTML that shows who played and how it went.

Each game's scorecard.py says what stands on it, as a `Summary`, and this file draws that.
Styles are inline, and text takes the page's colour, so it needs no style sheet and no theme.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ..players import colours as palette
from ..text import inline_html
from ..text.catalogue import _, pgettext

_TEMPLATE = Path(__file__).with_name("scorecard.html")
# A file may hold any number, and only this many pieces are drawn.
_MOST_PIECES = 30
# A game's history rows without their unknown cells, so read a column with `get`.
KnownRows = Sequence[Mapping[str, Any]]
# What colours the card's heading. A `contest` is a game that somebody won against the others.
# An `open` game is unfinished, or its result is unknown.
ScorecardOutcome = Literal["won", "lost", "contest", "open"]


@dataclass(frozen=True)
class Pile:
    """One competing player's score, drawn as a row of cards."""

    player: str
    cards: int | None
    won: bool = False
    remark: str = ""


@dataclass(frozen=True)
class Tally:
    """A team's count of something, drawn as `count` pieces in a row of `places` outlines."""

    label: str
    piece: Literal["card", "agent", "token"]
    count: int
    places: int | None = None


@dataclass(frozen=True)
class Summary:
    """All that a scorecard says about one game, in the reader's language."""

    outcome: ScorecardOutcome
    headline: str
    # Variants, the mission and the like, shown after the game's title.
    set_up: Sequence[str] = ()
    # The players of a cooperative game. Players who competed have `piles`.
    team: Sequence[str] = ()
    piles: Sequence[Pile] = ()
    tallies: Sequence[Tally] = ()
    remarks: Sequence[str] = ()


def render_scorecard(
    title: str, summary: Summary, colours: Mapping[str, str] | None, when: str = "", note: str = ""
) -> str:
    """Return a scorecard's HTML. A player who is not in `colours` gets one from the palette.

    `when` is a date for its heading, and `note` is the table's note about the game.
    """
    players = [*summary.team, *(pile.player for pile in summary.piles)]
    default_colours = palette.assign_colours(players, sorted(players))
    return inline_html.render(
        _TEMPLATE,
        title=title,
        summary=summary,
        colours=default_colours | dict(colours or {}),
        when=when,
        note=note,
        most_pieces=_MOST_PIECES,
    )


def team_outcome(won: bool | None) -> ScorecardOutcome:
    """Return the outcome that colours a team's scorecard. "open" stands for an unknown result."""
    if won is None:
        return "open"
    return "won" if won else "lost"


def team_headline(won: bool | None) -> str:
    """Return the headline of a cooperative game about which only `won` is known."""
    if won is None:
        return _("Result unknown")
    return pgettext("a team's result", "Won") if won else pgettext("a team's result", "Lost")


def drop_unknown_cells(rows: Iterable[Mapping[str, Any]]) -> KnownRows:
    """Return history rows without their empty cells.

    The record marks those with None or "", and a DataFrame with NaN or NA. Once they are gone, a
    scorecard can read rows from either in the same way.
    """
    return [{column: value for column, value in row.items() if _is_known(value)} for row in rows]


def _is_known(value: Any) -> bool:
    """Whether a cell has a value: not None, not "", and none of pandas' missing values."""
    try:
        # NaN and NaT are unequal to themselves.
        return bool(value is not None and value == value and value != "")
    except TypeError:  # pandas' NA is neither true nor false.
        return False


def player_names(rows: KnownRows) -> list[str]:
    """Return the players of a game's rows. An imported row may name nobody."""
    return [row["player"] for row in rows if "player" in row]
