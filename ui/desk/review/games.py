"""The games that have charts of their own.

A game need not be listed. Its section of History then shows the charts of Trends for that game
alone, and its stories have no chart.
"""

from typing import Any

from ..games.duet.review import REVIEW as DUET
from ..games.two_words.review import REVIEW as TWO_WORDS
from .game_review import GameReview

# By the game's name.
GAME_REVIEWS: dict[str, GameReview[Any]] = {"two_words": TWO_WORDS, "duet": DUET}
