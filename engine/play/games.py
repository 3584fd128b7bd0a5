"""The list of games, and the ways to find a game's `GameKind`.

To register a game, import its `KIND` and add it to `_KINDS`. All else about it is in the folder
of its name.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from ..duet.kind import KIND as DUET
from ..errors import IllegalMove
from ..rules.kind import GameKind
from ..rules.scorecard import Summary, drop_unknown_cells, render_scorecard
from ..rules.states import GameState
from ..text.catalogue import _, format_list, pgettext
from ..two_words.kind import KIND as TWO_WORDS

# A game's kind as shared code sees it, without knowing the classes of its state and moves.
AnyGameKind = GameKind[Any, Any]

# In the order in which screens list them.
_KINDS: tuple[AnyGameKind, ...] = (TWO_WORDS, DUET)

GAMES = {kind.name: kind for kind in _KINDS}
_KIND_BY_STATE_CLASS = {kind.state_class: kind for kind in _KINDS}


def kind_named(game_name: str) -> AnyGameKind:
    """Return the kind of game with this stored name, such as "duet", or raise IllegalMove."""
    if game_name not in GAMES:
        raise IllegalMove(_("“{name}” is not a game that Tableside knows.", name=game_name[:40]))
    return GAMES[game_name]


def kind_of(game: GameState) -> AnyGameKind:
    """Return the kind of game that a state belongs to."""
    return _KIND_BY_STATE_CLASS[type(game)]


def game_title(game_name: str) -> str:
    """Return the title, in the reader's language, of the game with this stored name."""
    return kind_named(game_name).title


def any_game_title() -> str:
    """Return all the games' titles as alternatives, for a sentence: "Two Words or Duet"."""
    # Russian puts a title in quotation marks.
    titles = [
        pgettext("a game's title in a sentence", "{title}", title=kind.title)
        for kind in GAMES.values()
    ]
    return format_list(titles, "or")


def summarize_rows(rows: Iterable[Mapping[str, Any]]) -> Summary:
    """Return what the scorecard says about one game in the history, given its rows."""
    known_rows = drop_unknown_cells(rows)
    return kind_named(known_rows[0]["game"]).summarize_rows(known_rows)


def draw_history_scorecard(
    rows: Iterable[Mapping[str, Any]], colours: Mapping[str, str] | None = None, when: str = ""
) -> str:
    """Return the scorecard of one game in the history as HTML, with `when` in its heading.

    The game's rows may be the records of a DataFrame.
    """
    known_rows = drop_unknown_cells(rows)
    kind = kind_named(known_rows[0]["game"])
    note = known_rows[0].get("note", "")
    return render_scorecard(kind.title, kind.summarize_rows(known_rows), colours, when, note)


def draw_game_scorecard(game: GameState, colours: Mapping[str, str] | None = None) -> str:
    """Return the scorecard of a tracked game as it stands, finished or not, as HTML."""
    return kind_of(game).draw_scorecard(game, colours)
