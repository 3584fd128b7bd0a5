"""A game as one piece of HTML, for History and for notebooks.

Styles are inline, and text takes the page's colour, so it needs no style sheet and no theme.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import colours as palette
from .. import inline_html
from ..games import Game, Kind, kind_named, kind_of
from ..storage import disk
from ..storage.players import colours_of
from .summary import KnownRows, Summaries, Summary

_TEMPLATE = Path(__file__).with_name("scorecard.html")
# A file may hold any number, and only this many pieces are drawn.
_MOST_PIECES = 30


def of_rows(
    rows: Iterable[Mapping[str, Any]], colours: Mapping[str, str] | None = None, when: str = ""
) -> str:
    """One game's history rows, which may be the records of a DataFrame. `when` heads it."""
    known = _known(rows)
    kind = kind_named(known[0]["game"])
    return _html(kind, summary_of(known), colours, when, known[0].get("note", ""))


def summary_of(rows: Iterable[Mapping[str, Any]]) -> Summary:
    """What the scorecard of these rows says."""
    known = _known(rows)
    return _summaries(kind_named(known[0]["game"])).of_rows(known)


def of_game(game: Game, colours: Mapping[str, str] | None = None) -> str:
    """A game as it stands, finished or not. By default its players have the app's colours."""
    kind = kind_of(game)
    colours = colours or colours_of(disk.home_folder(), game.players)
    if not game.over:
        return _html(kind, _summaries(kind).of_unfinished(game), colours)
    shared = {
        "game": kind.name,
        "mode": kind.paper.mode(len(game.players)),
        "variant": kind.record.variant(game),
    }
    rows = [shared | {"player": name} | kind.record.result(game, name) for name in game.players]
    return of_rows(rows, colours)


def _known(rows: Iterable[Mapping[str, Any]]) -> KnownRows:
    return [{column: value for column, value in row.items() if _is_known(value)} for row in rows]


def _is_known(value: Any) -> bool:
    try:
        return bool(value is not None and value == value and value != "")
    except TypeError:  # pandas' NA, which is neither true nor false
        return False


def _summaries(kind: Kind) -> Summaries:
    module: Any = import_module(f"..{kind.name}.scorecard", __name__)
    summaries: Summaries = module
    return summaries


def _html(
    kind: Kind, summary: Summary, colours: Mapping[str, str] | None, when: str = "", note: str = ""
) -> str:
    shown = [*summary.team, *(pile.player for pile in summary.piles)]
    return inline_html.render(
        _TEMPLATE,
        title=kind.title,
        summary=summary,
        colours=palette.of_players(shown, sorted(shown)) | dict(colours or {}),
        when=when,
        note=note,
        most_pieces=_MOST_PIECES,
    )
