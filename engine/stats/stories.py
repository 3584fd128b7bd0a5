"""How one tracked game went, from the chapters of its story."""

from collections.abc import Sequence

import pandas as pd

from ..duet import story as duet_story
from ..two_words import story as two_words_story
from ..two_words.game import Game, Go


def piles_by_quest(chapters: Sequence[two_words_story.Chapter]) -> pd.DataFrame:
    """Each `player`'s `cards` after each `quest` of a competitive game. Quest 0 is the start."""
    games = _after_each_quest(chapters)
    rows = []
    for player in games[-1].piles:
        piles = [0, *(game.piles.get(player, 0) for game in games)]
        rows += [(quest, player, cards) for quest, cards in enumerate(piles)]
    return pd.DataFrame(rows, columns=["quest", "player", "cards"])


def shared_pile_by_quest(chapters: Sequence[two_words_story.Chapter]) -> pd.DataFrame:
    """A pair's `cards` after each `quest`. Quest 0 is the start."""
    piles = [0, *(game.shared_pile for game in _after_each_quest(chapters))]
    return pd.DataFrame({"quest": range(len(piles)), "cards": piles})


def _after_each_quest(chapters: Sequence[two_words_story.Chapter]) -> list[Game]:
    return [chapter.after for chapter in chapters if isinstance(chapter.played, Go)]


def agents_by_token(chapters: Sequence[duet_story.Chapter]) -> pd.DataFrame:
    """The `agents` found at the start and after each chapter, beside the `tokens_spent` by then."""
    rows = [(0, 0), *((chapter.spent, chapter.agents) for chapter in chapters)]
    return pd.DataFrame(rows, columns=["tokens_spent", "agents"])
