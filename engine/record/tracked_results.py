from .untracked_games import rows_agree_with_journal as agree
from .untracked_games import rows_from_journal as history_rows

__all__ = ["agree", "history_rows"]
