"""How the made-up players play Two Words, and the clues that they record."""

from dataclasses import replace
from random import Random

from .. import two_words
from ..play.journal import Entry, Journal
from ..rules.states import GameMove
from ..two_words.clue_text import join_clue_and_quest
from .phrases import QUESTS, RUSSIAN_QUESTS
from .simulator import SKILLS, Simulator

_SHARE_OF_CHEAT_CODE = 0.2
# Of the goes that nobody guesses. The setter skips the others.
_SHARE_NOT_SKIPPED = 0.7
# How often a table that records clues at all takes the trouble in one go.
_SHARE_OF_GOES_WITH_A_CLUE = 0.6


def _set_up(rng: Random) -> tuple[two_words.Game, str]:
    """Start a sample game for two to six random players, and return it with "" for its mission.

    Every game's simulator returns a mission, and Two Words has none.
    """
    player_count = rng.choice([2, 2, 3, 4, 4, 5, 6])
    players = rng.sample(list(SKILLS), player_count)
    cheat_code = rng.random() < _SHARE_OF_CHEAT_CODE
    return two_words.Game.new(players, cheat_code=cheat_code), ""


def _choose_move(game: two_words.Game, rng: Random) -> GameMove:
    """Make up the next go. Skill helps in setting and in guessing, and each level is harder.

    If nobody guesses, a pair makes a wrong guess, and in a contest the go is lost or skipped.
    """
    setter = game.setter_awaiting_retry or rng.choice(game.players_with_cards)
    ease = 0.6 if game.cooperative else 1.1
    chance_of_being_guessed = SKILLS[setter] * ease - 0.06 * game.level
    if rng.random() < chance_of_being_guessed:
        others = [player for player in game.players if player != setter]
        [guesser] = rng.choices(others, weights=[SKILLS[player] ** 2 for player in others])
        return two_words.Guessed(setter, guesser)
    if game.cooperative:
        return two_words.WrongGuess(setter)
    if rng.random() < _SHARE_NOT_SKIPPED:
        return two_words.Missed(setter)
    return two_words.Skipped(setter)


def _add_clues(journal: Journal, rng: Random) -> list[Entry]:
    """Return a finished game's entries, with a clue and its quest written on some of the goes.

    No quest is used twice, and a setter with a Russian name gives Russian clues.
    """
    entries = []
    used_quests = set()
    for step in journal.steps:
        move = step.move
        assert isinstance(step.before, two_words.Game)
        if isinstance(move, two_words.Guessed | two_words.Missed):
            levels = QUESTS if move.setter.isascii() else RUSSIAN_QUESTS
            clues_by_quest = levels[step.before.level - 1]
            quest = rng.choice([quest for quest in clues_by_quest if quest not in used_quests])
            if rng.random() < _SHARE_OF_GOES_WITH_A_CLUE:
                used_quests.add(quest)
                move = replace(
                    move, clue_and_quest=join_clue_and_quest(clues_by_quest[quest], quest)
                )
        entries.append(Entry(move, step.at))
    return entries


SIMULATOR = Simulator(
    two_words.Game, popularity=0.55, set_up=_set_up, choose_move=_choose_move, add_clues=_add_clues
)
