"""The library's figures. Each public function turns the DataFrame of `history.load` into another.

That DataFrame, always called `history` here, has a row for each player in each game. Read
`grouping.py` first: it has the ways of cutting a history that all figures share. `duet.py` and
`two_words.py` hold what only one game has. A DataFrame's values are English in every language.
"""

from .all_games import calendar, evening_standings, evenings, games, results_over_time, select
from .duet import (
    agents_per_turn,
    duet_by_mission,
    duet_by_pair,
    duet_endings,
    duet_over_time,
    sudden_death,
    tokens_left,
)
from .players import partners, records, rivals
from .trends import form, leads, standings_over_time, team_form
from .two_words import (
    cooperative_scores,
    level_strength,
    points,
    standings,
    tiers,
    who_guesses_whom,
)

__all__ = [
    "agents_per_turn",
    "calendar",
    "cooperative_scores",
    "duet_by_mission",
    "duet_by_pair",
    "duet_endings",
    "duet_over_time",
    "evening_standings",
    "evenings",
    "form",
    "games",
    "leads",
    "level_strength",
    "partners",
    "points",
    "records",
    "results_over_time",
    "rivals",
    "select",
    "standings",
    "standings_over_time",
    "sudden_death",
    "team_form",
    "tiers",
    "tokens_left",
    "who_guesses_whom",
]
