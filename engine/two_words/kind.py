"""Two Words as the rest of the engine sees it."""

from ..rules.kind import GameKind, MoveFacts, Narration
from ..text.catalogue import N_
from . import book, highlights, narration, record, results, scorecard
from .game import Game
from .moves import Move

KIND: GameKind[Game, Move] = GameKind(
    name="two_words",
    english_title=N_("Two Words"),
    rules=Game,
    record=record.TRACKING,
    narration=Narration(
        describe_move=narration.describe,
        describe_fix=narration.describe_fix,
        progress=narration.progress,
    ),
    results=results.RESULT_RULES,
    summarize_rows=scorecard.summarize_rows,
    summarize_unfinished=scorecard.summarize_unfinished,
    book=book.CLUE_LISTS,
    move_facts=MoveFacts(as_played=record.as_played, columns=record.move_columns),
    choose_highlight=highlights.choose_biggest_pile,
    describe_standout=highlights.describe_best_guessers,
)
