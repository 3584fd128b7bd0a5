from .games import draw_history_scorecard as of_rows
from .games import summarize_rows as summary_of

__all__ = ["of_rows", "summary_of"]
