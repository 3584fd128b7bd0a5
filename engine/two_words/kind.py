"""Two Words as the rest of the engine sees it."""

from ..rules.kind import GameKind, MoveFacts, Narration
from ..text.catalogue import N_
from . import clue_lists, highlights, narration, results, scorecard, tracking
from .game import Game
from .moves import Move

KIND: GameKind[Game, Move] = GameKind(
    name="two_words",
    english_title=N_("Two Words"),
    state_class=Game,
    tracking=tracking.TRACKING,
    narration=Narration(
        describe_move=narration.describe,
        describe_fix=narration.describe_fix,
        progress=narration.progress,
    ),
    results=results.RESULT_RULES,
    summarize_rows=scorecard.summarize_rows,
    summarize_unfinished=scorecard.summarize_unfinished,
    clue_lists=clue_lists.CLUE_LISTS,
    move_facts=MoveFacts(as_played=tracking.as_played, columns=tracking.move_columns),
    choose_highlight=highlights.choose_biggest_pile,
    describe_standout=highlights.describe_best_guessers,
)
