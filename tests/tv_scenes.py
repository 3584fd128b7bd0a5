"""What is hardest to fit on the TV, beside the usual games of `scripts.scenes`."""

from playing import stored

from engine import duet, two_words
from engine.play.journal import Abandon
from engine.storage.journals import Journals
from engine.two_words import Guessed, Missed
from engine.two_words.moves import GaveClue, Setting
from scripts.scenes import LONG_NAMES, WORDS
from ui.table.check.shown_ruling import ShownRuling

FIVE = ["Ann", "Boris", "Clara", "Дарья", "Eve"]
LONG_CLUE = ("a wholly unreasonable mouthful of words " * 3)[:100]
RULINGS = {
    "legal": ShownRuling("hidden bombs", "legal", "Legal", ()),
    "doubtful": ShownRuling("hemlock tea", "doubtful", "Doubtful", ("The table decides.",)),
    "illegal": ShownRuling(
        LONG_CLUE,
        "illegal",
        "Против правил",
        ("A clue is exactly two words, and this has 18.", "It shares a root with the quest.") * 2,
    ),
}


def party_won_by(players):
    """A whole game, in which the first player guesses every quest but their own."""
    winner, *others = players
    return [Missed(winner), *(Guessed(setter, winner) for setter in others)] * 3


def stage(home):
    """An evening of twelve people in `home`. Returns its games' ids by the name of the scene."""
    games = Journals(home)

    def five(*moves):
        return stored(games, two_words.Game.new(FIVE), *moves)

    first = Guessed("Ann", "Clara", clue_and_quest="hidden bombs|Minesweeper")
    pair = ["Ann", "Boris"]
    return {
        "five-start": five(),
        "five-between": five(first),
        "five-setting": five(first, Setting("Boris")),
        "five-clue": five(
            first, Guessed("Eve", "Clara"), GaveClue("Boris", clue_and_quest="pellet hunt")
        ),
        "long-clue": five(GaveClue("Boris", clue_and_quest=LONG_CLUE)),
        "one-long-word": five(GaveClue("Boris", clue_and_quest="Supercalifragilistic" * 5)),
        "long-last-go": five(Missed("Ann", clue_and_quest=f"{LONG_CLUE}|{LONG_CLUE}")),
        "long-duet-clue": stored(
            games,
            duet.Game.new([LONG_NAMES[4], LONG_NAMES[5]]),
            duet.Words(WORDS),
            duet.Clue(LONG_NAMES[4], "Donaudampfschifffahrtsgesellschaft", 2),
        ),
        "five-over": five(*party_won_by(FIVE)),
        "twelve-over": stored(games, two_words.Game.new(LONG_NAMES), *party_won_by(LONG_NAMES)),
        "twelve-duet": stored(games, duet.Game.new(pair), duet.Assassin("Boris")),
        "twelve-abandoned": five(Abandon()),
    }
