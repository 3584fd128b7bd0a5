"""A game in every state that the pad draws, to look at and to check the layout of."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from engine import duet, two_words
from engine.duet import Agent, Bystander, Clue, Stop
from engine.play.games import Game
from engine.play.journal import Abandon, Journal, Move
from engine.samples import simulation
from engine.storage import journal_file, store
from engine.storage.journal_folders import PLAYED
from engine.storage.journals import Journals
from engine.two_words import Guessed, Joined, Left, Missed, WrongGuess
from engine.two_words.moves import Gave, Setting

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
_SAID = {0: "hidden bombs|Minesweeper", 8: "wooden sheep|Catan"}


def _party(players: list[str], goes: int) -> list[Move]:
    moves: list[Move] = []
    for go in range(goes):
        setter, guesser = players[go % len(players)], players[(go * go + 1) % 3]
        said = _SAID.get(go, "")
        moves.append(
            Missed(setter) if setter == guesser else Guessed(setter, guesser, clue_and_quest=said)
        )
    return moves


def _pair(successes: int) -> list[Move]:
    goes = [("Ann", "Bo"), ("Bo", "Ann")] * 3
    return [Guessed(*go) if n < successes else Missed(go[0]) for n, go in enumerate(goes)]


def fill(home: Path, games: int) -> list[str]:
    """A history of simulated games, with their journals. Returns their ids."""
    return record(home, list(simulation.journals(games)))


def record(home: Path, journals: Sequence[Journal]) -> list[str]:
    """These finished games as the whole history. Returns their ids."""
    store.write(home, simulation.record_with_remarks(journals).changes.values())
    for journal in journals:
        path = Journals(home).path(PLAYED, journal.id)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(journal_file.write(journal))
    return [journal.id for journal in journals]


def stage(home: Path) -> dict[str, str]:
    """Start the games in `home`. Returns their ids by the name of the scene."""
    games = Journals(home)

    def play(game: Game, moves: Iterable[Move] = (), mission: str = "") -> str:
        game_id = games.start(game, mission).id
        for move in moves:
            games.play(game_id, move)
        return game_id

    pair, key = ["Ann", "Bo"], duet.Key.deal("scenes")
    opening: list[Move] = [
        *(Clue("Ann", "sea", 2), Agent("Bo", 1), Agent("Bo", 15), Stop("Bo")),
        *(Clue("Bo", "cold", 3), Agent("Ann", 7), Bystander("Ann", 3)),
        *(Clue("Ann", "music", 1), Bystander("Bo", 10), Clue("Bo", "tea", 2), Agent("Ann", 20)),
    ]
    no_cards = [type(m)(m.guesser) if isinstance(m, Agent | Bystander) else m for m in opening]
    win = [*[Agent("Bo")] * 9, *[Agent("Ann")] * 6]
    guesses = [duet.Guess("Bo", key.a.index(role)) for role in ("agent", "bystander")]
    words, long_words = duet.Words(WORDS), duet.Words(LONG_WORDS + WORDS[5:])
    one, other = long_pair = LONG_NAMES[:2]
    nearly: list[Move] = [*[Agent(other)] * 6, Stop(other), *[Agent(one)] * 6, Bystander(one)]
    guests = [*_party(SEVEN[:4], 5), Joined("Fen"), Left("Cy")]
    clues = ["railway", "thunderstorm", "sea", "путешествие", "tea", "winter", "music", "farm"]
    nine_clues: list[Move] = [words]
    for turn, word in enumerate(clues):
        giver, guesser = pair[turn % 2], pair[1 - turn % 2]
        found = [Agent(guesser, 2 * turn + n) for n in range(1 + turn // 2 % 2)]
        nine_clues += [Clue(giver, word, 2 + turn % 3 // 2), *found, Stop(guesser)]
    nine_clues.append(Clue("Ann", "breakfast", 2))
    return {
        "long-names": play(
            two_words.Game.new(LONG_NAMES), [*_party(LONG_NAMES, 12), Setting(LONG_NAMES[5])]
        ),
        "long-names-over": play(two_words.Game.new(LONG_NAMES), map(Missed, LONG_NAMES * 3)),
        "guests": play(two_words.Game.new(SEVEN[:4]), guests),
        "pair-start": play(two_words.Game.new(LONG_NAMES[4:6])),
        "finishing": play(duet.Game.new(long_pair, 30, 20), [*nearly, words]),
        "referee-start": play(duet.Game.new([LONG_NAMES[:3], LONG_NAMES[3:]], key=key)),
        "two-words": play(two_words.Game.new(SEVEN[:4]), _party(SEVEN[:4], 10)),
        "live-clue": play(
            two_words.Game.new(SEVEN[:5]), [*_party(SEVEN[:5], 7), Gave("Cy", "wooden sheep")]
        ),
        "seven": play(two_words.Game.new(SEVEN, cheat_code=True), _party(SEVEN, 17)),
        "seven-over": play(two_words.Game.new(SEVEN), _party(SEVEN, 21)),
        "pair": play(two_words.Game.new(pair), [*_pair(2)[:3], WrongGuess("Bo")]),
        "platinum": play(two_words.Game.new(pair), _pair(6)),
        "game-over": play(two_words.Game.new(pair), _pair(1)),
        "abandoned": play(two_words.Game.new(pair), [Abandon()]),
        "duet-start": play(duet.Game.new([SEVEN[:2], SEVEN[3:5]], 11)),
        "duet": play(duet.Game.new(pair, 9, 5), no_cards, "Cairo"),
        "sudden-death": play(duet.Game.new(pair, 3), no_cards[:9]),
        "won": play(duet.Game.new(pair), win, "Prague"),
        "lost": play(duet.Game.new(pair), [*no_cards, duet.Assassin("Ann")]),
        "board": play(duet.Game.new(pair), [words, *opening]),
        "clue-sheet": play(duet.Game.new(pair), nine_clues),
        "board-russian": play(duet.Game.new(pair), [*no_cards, long_words]),
        "board-sudden-death": play(duet.Game.new(pair, 3), [words, *opening[:9]]),
        "referee": play(duet.Game.new(pair, key=key), guesses),
        "referee-sudden-death": play(duet.Game.new(pair, 1, key=key), [words, *guesses]),
        "referee-lost": play(
            duet.Game.new(pair, key=key), [words, duet.Guess("Bo", key.a.index("assassin"))]
        ),
    }
