"""Clues for a made-up game that has been played already. They change no result and take no time."""

import random
from dataclasses import replace

from .. import duet, two_words
from ..duet import clue_sheet
from ..duet.board import CARDS
from ..duet.game import Ending
from ..duet.moves import LastingWords
from ..play.journal import Entry, Journal
from ..two_words.said import joined
from .phrases import QUESTS, RUSSIAN_QUESTS, THEMES

# How often a table that records clues at all takes the trouble in a go of Two Words.
_SHARE_OF_GOES = 0.6


def with_clues(played: Journal, chance: random.Random) -> Journal:
    """The same game, as a table that records its clues would have entered it."""
    if isinstance(played.game, duet.Game):
        entries = _duet_entries(played, played.game, chance)
    else:
        entries = _two_words_entries(played, chance)
    journal = Journal(
        played.id,
        played.set_up,
        played.started_at,
        played.mission,
        first_players=played.first_players,
    )
    for entry in entries:
        journal = journal.add(entry)
    return journal


def _two_words_entries(played: Journal, chance: random.Random) -> list[Entry]:
    entries = []
    used_quests = set()
    for step in played.steps:
        move = step.move
        assert isinstance(step.before, two_words.Game)
        if isinstance(move, two_words.Guessed | two_words.Missed):
            levels = QUESTS if move.setter.isascii() else RUSSIAN_QUESTS
            clues = levels[step.before.level - 1]
            quest = chance.choice([quest for quest in clues if quest not in used_quests])
            if chance.random() < _SHARE_OF_GOES:
                used_quests.add(quest)
                move = replace(move, said=joined(clues[quest], quest))
        entries.append(Entry(move, step.at))
    return entries


def _duet_entries(played: Journal, game: duet.Game, chance: random.Random) -> list[Entry]:
    """Each turn gets a theme for its clue, and the cards that it found get the theme's words."""
    themes = chance.sample(list(THEMES), len(THEMES))
    found = clue_sheet.agents_by_turn(played.steps)
    words_by_card: dict[int | None, str] = {}
    clues = {}
    for number, turn in enumerate(game.log):
        theme = themes.pop()
        words = chance.sample(THEMES[theme], turn.agents)
        words_by_card.update(zip(found.get(number, ()), words, strict=True))
        meant = turn.agents if turn.ending is Ending.STOP else turn.agents + 1
        clues[number] = duet.Clue(game.sides[turn.giver][0], theme, meant)
    other_words = chance.sample([word for theme in themes for word in THEMES[theme]], CARDS)
    board = [words_by_card.get(card, other_words[card]) for card in range(CARDS)]

    entries = [Entry(LastingWords(board), played.started_at)]
    for step in played.steps:
        assert isinstance(step.before, duet.Game)
        if clue := clues.pop(len(step.before.log), None):
            entries.append(Entry(clue, entries[-1].at))
        entries.append(Entry(step.move, step.at))
    return entries
