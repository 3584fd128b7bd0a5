"""Filling a home folder with made-up games, for tests, benchmarks and screenshots.

A *scene* is a game in one of the states that a tracker can draw, such as sudden death.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine import duet, two_words
from engine.duet import Agent, Bystander, Clue, Stop
from engine.play.journal import Abandon, Journal
from engine.rules.states import GameMove, GameState
from engine.samples import simulation
from engine.storage import journal_file, store
from engine.storage.journal_folders import PLAYED
from engine.storage.journals import Journals
from engine.two_words import Guessed, Joined, Left, Missed, WrongGuess
from engine.two_words.moves import GaveClue, Setting

LONG_NAMES = [
    "Александра К.",
    "Александра М.",
    "Maximiliana",
    "Wolfgang Amadeus",
    "Anne-Marie de la Fontaine-Dubois the Elder",
    "Anne-Marie de la Fontaine-Dubois the Younger",
    "Константинополис",
]
SEVEN = ["Ann", "Bo", "Cy", "Дарья", "Maximiliana", "Fen", "Gus"]
WORDS = [
    "lantern", "harbour", "ice cream", "walrus", "compass",
    "woodlouse", "trombone", "glacier", "biscuit", "meadow",
    "pirouette", "chimney", "satchel", "volcano", "acorn",
    "lighthouse", "pebble", "tadpole", "orchard", "velvet",
    "kettle", "avalanche", "puzzle", "saddle", "comet",
]  # fmt: skip
LONG_WORDS = [
    "ДОСТОПРИМЕЧАТЕЛЬНОСТЬ",
    "ЭЛЕКТРИЧЕСТВО",
    "МОРСКАЯ СВИНКА",
    "ЗЕМЛЕТРЯСЕНИЕ",
    "ШИМПАНЗЕ",
]
_PAIR = ["Ann", "Bo"]
_KEY = duet.Key.deal("scenes")
# The clue and the quest that are recorded with some goes, by the go's index.
_RECORDED_CLUES = {0: "hidden bombs|Minesweeper", 8: "wooden sheep|Catan"}


class Scene(NamedTuple):
    """A new game, and the moves that bring it to a state worth looking at."""

    game: GameState
    moves: Sequence[GameMove] = ()
    mission: str = ""


def _party_goes(players: list[str], go_count: int) -> list[GameMove]:
    """Make up goes of Two Words for a screenshot or test, the same ones every time.

    The players set in turn. Only the second and third ever guess, so that the piles differ.
    """
    moves: list[GameMove] = []
    for go in range(go_count):
        setter = players[go % len(players)]
        # The index runs 1, 2, 2, 1, 2, 2 and so on.
        guesser = players[(go * go + 1) % 3]
        if setter == guesser:
            moves.append(Missed(setter))
        else:
            moves.append(Guessed(setter, guesser, clue_and_quest=_RECORDED_CLUES.get(go, "")))
    return moves


def _pair_goes(successes: int) -> list[GameMove]:
    """Return the six goes of Two Words for Ann and Bo, for a screenshot or test.

    The first `successes` goes are guessed, and the rest are missed.
    """
    moves: list[GameMove] = []
    for go, (setter, guesser) in enumerate([("Ann", "Bo"), ("Bo", "Ann")] * 3):
        moves.append(Guessed(setter, guesser) if go < successes else Missed(setter))
    return moves


def fill_history(home: Path, games: int) -> list[str]:
    """Give a home folder a history of so many simulated games, and return their ids."""
    return store_as_history(home, list(simulation.simulate_games(games)))


def store_as_history(home: Path, journals: Sequence[Journal]) -> list[str]:
    """Store finished games, with their journals, as a home's whole history. Return their ids."""
    store.write(home, simulation.build_record_with_remarks(journals).changes.values())
    for journal in journals:
        path = Journals(home).path(PLAYED, journal.id)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(journal_file.write(journal))
    return [journal.id for journal in journals]


def stage_scenes(home: Path) -> dict[str, str]:
    """Play a game into each state that a tracker can draw, and return the ids by the state's name.

    Tests and screenshots then open each such scene, "sudden-death" for one, in this home folder.
    """
    games = Journals(home)
    scenes = _awkward_scenes() | _two_words_scenes() | _duet_scenes() | _refereed_duet_scenes()
    ids = {}
    for name, scene in scenes.items():
        ids[name] = games.start(scene.game, scene.mission).id
        for move in scene.moves:
            games.play(ids[name], move)
    return ids


def _awkward_scenes() -> dict[str, Scene]:
    """Return named games that are hardest to lay out: with long names, or with changing players."""
    guests = [*_party_goes(SEVEN[:4], 5), Joined("Fen"), Left("Cy")]
    one, other = LONG_NAMES[:2]
    nearly_won: list[GameMove] = [
        *[Agent(other)] * 6,
        Stop(other),
        *[Agent(one)] * 6,
        Bystander(one),
    ]
    return {
        "long-names": Scene(
            two_words.Game.new(LONG_NAMES), [*_party_goes(LONG_NAMES, 12), Setting(LONG_NAMES[5])]
        ),
        "long-names-over": Scene(
            two_words.Game.new(LONG_NAMES), [Missed(name) for name in LONG_NAMES * 3]
        ),
        "guests": Scene(two_words.Game.new(SEVEN[:4]), guests),
        "pair-start": Scene(two_words.Game.new(LONG_NAMES[4:6])),
        "finishing": Scene(duet.Game.new([one, other], 30, 20), [*nearly_won, duet.Words(WORDS)]),
        "referee-start": Scene(duet.Game.new([LONG_NAMES[:3], LONG_NAMES[3:]], key=_KEY)),
    }


def _two_words_scenes() -> dict[str, Scene]:
    """Return games of Two Words for parties and for a pair, under way and over.

    Tests and screenshots open each by its name.
    """
    new_game = two_words.Game.new
    live_clue = [*_party_goes(SEVEN[:5], 7), GaveClue("Cy", "wooden sheep")]
    return {
        "two-words": Scene(new_game(SEVEN[:4]), _party_goes(SEVEN[:4], 10)),
        "live-clue": Scene(new_game(SEVEN[:5]), live_clue),
        "seven": Scene(new_game(SEVEN, cheat_code=True), _party_goes(SEVEN, 17)),
        "seven-over": Scene(new_game(SEVEN), _party_goes(SEVEN, 21)),
        "pair": Scene(new_game(_PAIR), [*_pair_goes(2)[:3], WrongGuess("Bo")]),
        "platinum": Scene(new_game(_PAIR), _pair_goes(6)),
        "game-over": Scene(new_game(_PAIR), _pair_goes(1)),
        "abandoned": Scene(new_game(_PAIR), [Abandon()]),
    }


def _duet_scenes() -> dict[str, Scene]:
    """Return games of Duet at each stage, with and without the board's words.

    Tests and screenshots open each by its name.
    """
    new_game = duet.Game.new
    opening: list[GameMove] = [
        *(Clue("Ann", "sea", 2), Agent("Bo", 1), Agent("Bo", 15), Stop("Bo")),
        *(Clue("Bo", "cold", 3), Agent("Ann", 7), Bystander("Ann", 3)),
        *(Clue("Ann", "music", 1), Bystander("Bo", 10), Clue("Bo", "tea", 2), Agent("Ann", 20)),
    ]
    no_cards = [_without_card(move) for move in opening]
    win = [*[Agent("Bo")] * 9, *[Agent("Ann")] * 6]
    words = duet.Words(WORDS)
    long_words = duet.Words(LONG_WORDS + WORDS[5:])
    return {
        "duet-start": Scene(new_game([SEVEN[:2], SEVEN[3:5]], 11)),
        "duet": Scene(new_game(_PAIR, 9, 5), no_cards, "Cairo"),
        "sudden-death": Scene(new_game(_PAIR, 3), no_cards[:9]),
        "won": Scene(new_game(_PAIR), win, "Prague"),
        "lost": Scene(new_game(_PAIR), [*no_cards, duet.Assassin("Ann")]),
        "board": Scene(new_game(_PAIR), [words, *opening]),
        "clue-sheet": Scene(new_game(_PAIR), [words, *_nine_turns_with_clues()]),
        "board-russian": Scene(new_game(_PAIR), [*no_cards, long_words]),
        "board-sudden-death": Scene(new_game(_PAIR, 3), [words, *opening[:9]]),
    }


def _without_card(move: GameMove) -> GameMove:
    """Return a move of Duet without the card that was guessed.

    That is how players enter it if they have not given the app the board's words.
    """
    if isinstance(move, Agent | Bystander):
        return type(move)(move.guesser)
    return move


def _nine_turns_with_clues() -> list[GameMove]:
    """Return eight whole turns of Duet and a ninth clue, for a screenshot or test.

    They fill the tracker's list of the clues given so far.
    """
    clues = ["railway", "thunderstorm", "sea", "путешествие", "tea", "winter", "music", "farm"]
    numbers = [2, 2, 3, 2, 2, 3, 2, 2]
    agents_found = [1, 1, 2, 2, 1, 1, 2, 2]
    moves: list[GameMove] = []
    for turn, word in enumerate(clues):
        giver = _PAIR[turn % 2]
        guesser = _PAIR[1 - turn % 2]
        moves.append(Clue(giver, word, numbers[turn]))
        first_card = 2 * turn
        moves += [Agent(guesser, first_card + offset) for offset in range(agents_found[turn])]
        moves.append(Stop(guesser))
    return [*moves, Clue("Ann", "breakfast", 2)]


def _refereed_duet_scenes() -> dict[str, Scene]:
    """Return games of Duet in which the app holds the key, and so judges each guess.

    Tests and screenshots open each by its name.
    """
    words = duet.Words(WORDS)
    agent, bystander, assassin = (
        duet.Guess("Bo", _KEY.a.index(role)) for role in ("agent", "bystander", "assassin")
    )
    return {
        "referee": Scene(duet.Game.new(_PAIR, key=_KEY), [agent, bystander]),
        "referee-sudden-death": Scene(duet.Game.new(_PAIR, 1, key=_KEY), [words, agent, bystander]),
        "referee-lost": Scene(duet.Game.new(_PAIR, key=_KEY), [words, assassin]),
    }
