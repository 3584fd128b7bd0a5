"""A game as one piece of HTML. Each game's scorecard.py says what stands on it.

Styles are inline, and text takes the page's colour, so it needs no style sheet and no theme.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import singledispatch
from pathlib import Path
from typing import Any, Literal

from ..players import colours as palette
from ..text import inline_html

_TEMPLATE = Path(__file__).with_name("scorecard.html")
# A file may hold any number, and only this many pieces are drawn.
_MOST_PIECES = 30
# A game's history rows, holding only what is known: ask with `get`.
KnownRows = Sequence[Mapping[str, Any]]
# A `contest` is one that somebody won against the others.
Outcome = Literal["won", "lost", "contest", "open"]


@dataclass(frozen=True)
class Pile:
    player: str
    cards: int | None
    won: bool = False
    remark: str = ""


@dataclass(frozen=True)
class Tally:
    """Pieces laid out in a line: `count` of them, in `places` for them."""

    label: str
    piece: Literal["card", "agent", "token"]
    count: int
    places: int | None = None


@dataclass(frozen=True)
class Summary:
    outcome: Outcome
    headline: str
    # Variants, the mission and the like, shown after the game's title.
    set_up: Sequence[str] = ()
    # Those who played together. Those who competed have `piles`.
    team: Sequence[str] = ()
    piles: Sequence[Pile] = ()
    tallies: Sequence[Tally] = ()
    remarks: Sequence[str] = ()


@singledispatch
def titled_summary(game: object) -> tuple[str, Summary]:
    """Each game's scorecard.py registers here, so that its rules need not import it."""
    raise TypeError(game)


def of_game(game: object, colours: Mapping[str, str] | None = None) -> str:
    return drawn(*titled_summary(game), colours)


def drawn(
    title: str, summary: Summary, colours: Mapping[str, str] | None, when: str = "", note: str = ""
) -> str:
    shown = [*summary.team, *(pile.player for pile in summary.piles)]
    return inline_html.render(
        _TEMPLATE,
        title=title,
        summary=summary,
        colours=palette.of_players(shown, sorted(shown)) | dict(colours or {}),
        when=when,
        note=note,
        most_pieces=_MOST_PIECES,
    )


def known(rows: Iterable[Mapping[str, Any]]) -> KnownRows:
    return [{column: value for column, value in row.items() if _is_known(value)} for row in rows]


def _is_known(value: Any) -> bool:
    try:
        return bool(value is not None and value == value and value != "")
    except TypeError:  # pandas' NA, which is neither true nor false
        return False


def named_in(rows: KnownRows) -> list[str]:
    return [row["player"] for row in rows if "player" in row]
