"""Altair charts of a history, shared by the app and the notebook.

Each function takes the DataFrame of `history.load`, and returns the charts that it has data for.
"""

from .duet_charts import duet
from .player_charts import player
from .session_charts import sessions
from .two_words_charts import two_words

__all__ = ["duet", "player", "sessions", "two_words"]
