"""One game's story: its scorecard, and the moves that led to it. `story_screen.py` shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.play import starred_clue
from engine.play.games import draw_game_scorecard
from engine.play.journal import Journal
from engine.record import result_rows
from engine.record.columns import HistoryRow

from ..games import screens_for_game
from .scorecard import render_scorecard


@dataclass(frozen=True)
class Story:
    """What is known of one game: its rows in the history, its journal, or both.

    A game that was entered or imported has only `rows`. One that is not over has only a `journal`.
    """

    rows: Sequence[HistoryRow]
    journal: Journal | None
    colours: Mapping[str, str]

    @property
    def has_moves(self) -> bool:
        """Whether the game was tracked, and at least one move was made in it."""
        return bool(self.journal and self.journal.moves)

    @property
    def states(self) -> list[Any]:
        """The game's state at its start, and after each move. Empty if no move was recorded.

        The story's list of turns and its chart are worked out from these.
        """
        if not (self.journal and self.journal.moves):
            return []
        return [self.journal.start, *(step.after for step in self.journal.moves)]

    @property
    def starred(self) -> int | None:
        """The number of the clue that the players marked as the game's best, if they marked one.

        The game's story puts a star beside that clue.
        """
        if self.journal is None:
            return None
        best_clue = starred_clue.best_clue(self.journal)
        return best_clue.number if best_clue else None

    @property
    def is_abandoned(self) -> bool:
        """Whether the players gave the game up, so that it counts nowhere."""
        return bool(self.journal and self.journal.abandoned)

    @property
    def is_corrected(self) -> bool:
        """Whether the game's result in the history differs from the one that its moves give.

        That happens when someone edits a tracked game's result. Its story then says so, and folds
        the moves away.
        """
        if not (self.journal and self.journal.moves and self.rows):
            return False
        return not result_rows.rows_agree_with_journal(self.rows, self.journal)

    def before_correction(self) -> Self:
        """Return the story as its moves alone tell it, for "The game before the correction".

        Without the history's rows, its scorecard is drawn from the journal.
        """
        return replace(self, rows=[])

    def render_scorecard(self) -> str:
        """Return the HTML of the game's scorecard, from its result in the history.

        A game with no rows there, such as an abandoned one, is drawn as its journal left it.
        """
        if self.rows:
            return render_scorecard(self.rows, self.colours)
        assert self.journal, "a story has rows or a journal"
        return draw_game_scorecard(self.journal.game, self.colours)

    def render_moves(self) -> str:
        """Return the HTML that tells the game turn by turn, beside its scorecard.

        It is "" if no move was recorded, or if this kind of game has no `draw_story`, which is
        optional.
        """
        if not (self.journal and self.journal.moves):
            return ""
        draw_story = screens_for_game(self.journal.game).draw_story
        return draw_story(self) if draw_story else ""
