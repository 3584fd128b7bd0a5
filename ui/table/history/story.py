"""One game, as every host tells it: its final score, and what led to that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from engine.play import remarks
from engine.play.games import draw_game_scorecard
from engine.play.journal import Journal
from engine.record import tracked_results
from engine.record.columns import HistoryRow
from engine.sheets.dates import day_of
from engine.storage import store
from engine.text.catalogue import _, spell_date

from ..games import screens_for_game
from .scorecard import render_scorecard


@dataclass(frozen=True)
class Story:
    """An untracked game has only `rows`, and one that is not over has only a `journal`."""

    rows: Sequence[HistoryRow]
    journal: Journal | None
    colours: Mapping[str, str]

    @property
    def states(self) -> list[Any]:
        """The game at its start, and after each move. Empty if no move was recorded."""
        journal = self.journal
        return (
            [journal.start, *(s.after for s in journal.moves)] if journal and journal.moves else []
        )

    @property
    def starred(self) -> int | None:
        """The best clue's place in the game."""
        best = self.journal and remarks.best_clue(self.journal)
        return best.number if best else None

    def scorecard(self) -> str:
        if self.rows:
            return render_scorecard(self.rows, self.colours)
        assert self.journal
        return draw_game_scorecard(self.journal.game, self.colours)

    def chapters(self) -> str:
        if not (states := self.states):
            return ""
        draw_story = screens_for_game(states[0]).draw_story
        return draw_story(self) if draw_story else ""

    def why_it_is_left_out(self) -> str:
        is_abandoned = self.journal and self.journal.abandoned
        return _("This game was abandoned, so it does not count.") if is_abandoned else ""

    def why_it_is_short(self) -> str:
        return "" if self.states else _("No moves were recorded for this game.")

    @property
    def is_corrected(self) -> bool:
        """Whether the result in the history is another than the moves give."""
        if not (self.journal and self.journal.moves and self.rows):
            return False
        return not tracked_results.agree(self.rows, self.journal)

    def why_its_moves_differ(self, home: Path) -> str:
        if not self.is_corrected:
            return ""
        if correction := store.read_or_empty(home).game(self.rows[0]["game_id"]).correction:
            cause = _(
                "This game was corrected on {day}.", day=spell_date(day_of(correction.made_at))
            )
        else:
            cause = _("This game was changed after it was played.")
        return " ".join([cause, _("The new result is the one that counts.")])

    def as_tapped(self) -> Self:
        """Return the story that the moves alone tell."""
        return replace(self, rows=[])
