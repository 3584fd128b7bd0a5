"""A game as one piece of HTML, for History and for notebooks.

Styles are inline, and text takes the page's colour, so it needs no style sheet and no theme.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import colours as palette
from ..games import Game, Kind, kind_named, kind_of
from .summary import Summaries, Summary

if TYPE_CHECKING:
    from jinja2 import Template

# A file may hold any number, and only this many pieces are drawn.
_MOST_PIECES = 30


def of_rows(
    rows: Iterable[Mapping[str, Any]], colours: Mapping[str, str] | None = None, when: str = ""
) -> str:
    """One game's history rows, which may be the records of a DataFrame. `when` heads it."""
    known = [{column: value for column, value in row.items() if _is_known(value)} for row in rows]
    kind = kind_named(known[0]["game"])
    return _html(kind, _summaries(kind).of_rows(known), colours, when, known[0].get("note", ""))


def of_game(game: Game, colours: Mapping[str, str] | None = None) -> str:
    """A game as it stands, finished or not."""
    kind = kind_of(game)
    if not game.over:
        return _html(kind, _summaries(kind).of_unfinished(game), colours)
    shared = {
        "game": kind.name,
        "mode": kind.paper.mode(len(game.players)),
        "variant": kind.record.variant(game),
    }
    rows = [shared | {"player": name} | kind.record.result(game, name) for name in game.players]
    return of_rows(rows, colours)


def _is_known(value: Any) -> bool:
    try:
        return bool(value is not None and value == value and value != "")
    except TypeError:  # pandas' NA, which is neither true nor false
        return False


def _summaries(kind: Kind) -> Summaries:
    module: Any = import_module(f"..{kind.name}.scorecard", __name__)
    summaries: Summaries = module
    return summaries


@cache
def _template() -> "Template":
    import jinja2

    source = Path(__file__).with_name("scorecard.html").read_text(encoding="utf-8")
    one_line = " ".join(source.split())  # Markdown would take indented lines for code.
    return jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(
        one_line
    )


def _html(
    kind: Kind, summary: Summary, colours: Mapping[str, str] | None, when: str = "", note: str = ""
) -> str:
    shown = [*summary.team, *(pile.player for pile in summary.piles)]
    return (
        _template()
        .render(
            title=kind.title,
            summary=summary,
            colours=palette.of_players(shown, sorted(shown)) | dict(colours or {}),
            when=when,
            note=note,
            most_pieces=_MOST_PIECES,
        )
        .strip()
    )
