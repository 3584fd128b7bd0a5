"""Evenings of games: who won one, who leads a season of them, and each player's career.

An evening runs from 6:00 to 6:00, so a game after midnight belongs to the day before. Read
`standings.py` first: it has the rule for who wins an evening. `from_record.py` applies it to the
record, and `wording.py`, `message.py` and `poster.py` present the result.

The tap that ends a game shows the evening, so nothing here imports pandas.
"""

from .from_record import load_evening_with_game
from .standings import Evening, Standing, Team
from .wording import headline, summary_facts

__all__ = ["Evening", "Standing", "Team", "headline", "load_evening_with_game", "summary_facts"]
