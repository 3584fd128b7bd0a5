"""Duet as the rest of the engine sees it."""

from ..rules.kind import GameKind, MoveFacts, Narration
from ..text.catalogue import N_
from . import book, highlights, move_facts, narration, record, results, scorecard
from .game import Game
from .moves import Move

KIND: GameKind[Game, Move] = GameKind(
    name="duet",
    english_title=N_("Duet"),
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
    move_facts=MoveFacts(as_played=move_facts.as_played, columns=move_facts.move_columns),
    choose_highlight=highlights.choose_narrowest_game,
)
