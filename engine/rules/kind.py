"""`GameKind`: the one value through which a game plugs into the engine.

A game builds its own in `engine/NAME/kind.py`, and is registered in `engine/play/games.py`.
mypy checks every function in it against the game's own state and moves. A field that has a
default can be left out.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ..text.catalogue import _
from .clue_lists import ClueLists
from .events import Event, Line
from .highlights import FullRows, Highlight
from .moves import Fix
from .results import ResultRules
from .scorecard import KnownRows, Summary, drop_unknown_cells, render_scorecard
from .states import GameMove, State

# The union of one game's classes of move.
Move = TypeVar("Move", bound=GameMove)


@dataclass(frozen=True, kw_only=True, eq=False)
class Tracking(Generic[State]):
    """How a tracked game is written in its journal, and what result it puts in the history."""

    # An event for each class of move and of fix.
    events: Sequence[Event]
    # The lines that store a new game's players and settings.
    set_up_lines: Callable[[State], list[Line]]
    # The events of those lines, other than `player`.
    set_up_events: Sequence[str] = ()
    # The new game that such lines describe.
    parse_set_up: Callable[[list[Line]], State]
    # A new game, with each player's name passed through a function.
    rename_players: Callable[[State, Callable[[str], str]], State]
    # One player's history columns for a finished game: `score`, `won`, and any of the game's own.
    result: Callable[[State, str], dict[str, Any]]
    # The variant that is being played, or "" for the plain game.
    variant: Callable[[State], str] = lambda game: ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Narration(Generic[State, Move]):
    """How a game is put into words for its players."""

    # A move, given the state before it: "Bo found an agent".
    describe_move: Callable[[State, Move], str]
    # How far an unfinished game has come: "level 2".
    progress: Callable[[State], str]
    # A fix, given the state before it: "Fixed turn 3".
    describe_fix: Callable[[State, Fix[State]], str] = lambda before, fix: ""


@dataclass(frozen=True, kw_only=True, eq=False)
class MoveFacts(Generic[State]):
    """What `history.moves` says about a move. Each function gets the state before the move."""

    # The move to list in its place, where what was entered is not what happened.
    as_played: Callable[[State, GameMove], GameMove] = lambda before, move: move
    # The move's values for the game's own columns in `engine/moves/replay.py`.
    columns: Callable[[State, GameMove], dict[str, Any]] = lambda before, move: {}


@dataclass(frozen=True, kw_only=True, eq=False)
class GameKind(Generic[State, Move]):
    """All that the engine knows about one game, such as Duet."""

    # As stored in files, and the name of the game's folders.
    name: str
    english_title: str
    # The class of the game's state, which holds its rules.
    state_class: type[State]
    tracking: Tracking[State]
    narration: Narration[State, Move]
    results: ResultRules
    # What the scorecard says of a game in the history, given its rows.
    summarize_rows: Callable[[KnownRows], Summary]
    # What the scorecard says of a game that is still being played.
    summarize_unfinished: Callable[[State], Summary]
    clue_lists: ClueLists[State] = field(default_factory=ClueLists)
    move_facts: MoveFacts[State] = field(default_factory=MoveFacts)
    # Which of an evening's cooperative games, given the earliest first, its poster singles out.
    choose_highlight: Callable[[Sequence[FullRows]], Highlight | None] = lambda games: None
    # A line under a result on who stood out, or "". A first win or a run of wins comes before it.
    describe_standout: Callable[[FullRows], str] = lambda rows: ""

    @property
    def title(self) -> str:
        """The game's title in the reader's language."""
        return _(self.english_title)

    def rename_in_move(self, move: GameMove, new_name: Callable[[str], str]) -> GameMove:
        """Return the move with each player's name passed through `new_name`.

        The move goes through its journal row, whose columns tell which fields are names. A move
        that no journal event of this game stores, such as `Abandon`, names nobody.
        """
        for event in self.tracking.events:
            if event.move is type(move):
                renamed: GameMove = event.to_move(event.to_line(move).renamed(new_name))
                return renamed
        return move

    def summarize(self, game: State) -> Summary:
        """Return what the scorecard says of a game as it stands, finished or not."""
        if game.over:
            return self.summarize_rows(drop_unknown_cells(self._result_rows(game)))
        return self.summarize_unfinished(game)

    def draw_scorecard(self, game: State, colours: Mapping[str, str] | None = None) -> str:
        """Return the scorecard of a game as it stands, finished or not, as HTML."""
        return render_scorecard(self.title, self.summarize(game), colours)

    def _result_rows(self, game: State) -> Iterable[dict[str, Any]]:
        """Yield a finished game's history rows, with the columns that follow from its state.

        That is enough to draw its scorecard as that of a game in the history.
        """
        mode = self.results.mode(len(game.players))
        variant = self.tracking.variant(game)
        for player in game.players:
            result = self.tracking.result(game, player)
            yield {"mode": mode, "variant": variant, "player": player, **result}
