"""Duet as the rest of the engine sees it."""

from ..rules.kind import GameKind, MoveFacts, Narration
from ..text.catalogue import N_
from . import clue_lists, highlights, move_facts, narration, results, scorecard, tracking
from .game import Game
from .moves import Move

KIND: GameKind[Game, Move] = GameKind(
    name="duet",
    english_title=N_("Duet"),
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
    move_facts=MoveFacts(as_played=move_facts.as_played, columns=move_facts.move_columns),
    choose_highlight=highlights.choose_narrowest_game,
)
