"""How the made-up players play Duet, and the clues and board that they record."""

from random import Random

from .. import duet
from ..duet import clue_sheet
from ..duet.board import CARDS
from ..duet.game import Ending
from ..duet.missions import MISSIONS
from ..duet.moves import LastingWords
from ..play.journal import Entry, Journal
from ..rules.states import GameMove
from .phrases import THEMES
from .simulator import SKILLS, Simulator

# Few enough that each pair has many games to learn from.
_DUET_PLAYERS = list(SKILLS)[:4]
_SHARE_WITHOUT_A_MISSION = 0.5


def _set_up(rng: Random) -> tuple[duet.Game, str]:
    """Start a game for a random pair with a random key, and return it with its mission or ""."""
    pair = rng.sample(_DUET_PLAYERS, 2)
    six_digits = str(rng.random())[2:8]
    key = duet.Key.deal(six_digits)
    if rng.random() < _SHARE_WITHOUT_A_MISSION:
        turns = rng.choice([9, 9, 10, 11])
        return duet.Game.new(pair, turns, key=key), ""
    mission = MISSIONS[rng.choice(["Prague", "Prague", "Berlin", "Cairo", "Moscow", "London"])]
    return duet.Game.new(pair, mission.turns, mission.mistakes, key=key), mission.city


def _choose_move(game: duet.Game, rng: Random) -> GameMove:
    """Make up the next move: a stop after a few agents, or a guess, which skill makes safer."""
    assert game.key
    giver_side = rng.choice(game.givers)
    guesser_side = 1 - giver_side
    guesser = game.sides[guesser_side][0]
    if game.turn and game.turn.agents >= rng.choice([1, 2, 2, 3, 3, 4]):
        return duet.Stop(guesser)

    chance_of_agent = 0.72 + 0.18 * SKILLS[guesser]
    if game.sudden_death:
        chance_of_agent -= 0.15
    finds_agent = rng.random() < chance_of_agent
    guessable_cards = [
        card
        for card in range(CARDS)
        if not game.board.covered(card) and (card, guesser_side) not in game.board.marks
    ]
    givers_key = game.key.half(giver_side)
    # Chance has decided whether the guess finds an agent, and a card is picked to match.
    fitting_cards = [
        card for card in guessable_cards if (givers_key[card] == "agent") == finds_agent
    ]
    return duet.Guess(guesser, rng.choice(fitting_cards or guessable_cards))


def _add_clues(journal: Journal, rng: Random) -> list[Entry]:
    """Return a finished game's entries, with the board first and a clue before each turn.

    The sample games then show what a table that records its clues would see.
    """
    board, clues_by_turn = _make_up_board_and_clues(journal, rng)
    entries = [Entry(LastingWords(board), journal.started_at)]
    for step in journal.steps:
        assert isinstance(step.before, duet.Game)
        turn_index = len(step.before.ended_turns)
        if turn_index in clues_by_turn:
            # The clue takes no time, so that the game's timings stay as they were.
            entries.append(Entry(clues_by_turn.pop(turn_index), entries[-1].at))
        entries.append(Entry(step.move, step.at))
    return entries


def _make_up_board_and_clues(
    journal: Journal, rng: Random
) -> tuple[list[str], dict[int, duet.Clue]]:
    """Return 25 words and a clue for each turn that fit a finished game.

    Each turn's clue is a theme, and the agents that it found get that theme's words. The other
    cards get words of unused themes.
    """
    game = journal.game
    assert isinstance(game, duet.Game)
    unused_themes = rng.sample(list(THEMES), len(THEMES))
    agent_cards_by_turn = clue_sheet.agents_by_turn(journal.steps)
    words_by_card: dict[int | None, str] = {}
    clues_by_turn = {}
    for turn_index, turn in enumerate(game.ended_turns):
        theme = unused_themes.pop()
        words = rng.sample(THEMES[theme], turn.agents)
        words_by_card.update(zip(agent_cards_by_turn.get(turn_index, ()), words, strict=True))
        # If the turn did not end in a stop, the clue was for one more agent than was found.
        number = turn.agents if turn.ending is Ending.STOP else turn.agents + 1
        giver = game.sides[turn.giver][0]
        clues_by_turn[turn_index] = duet.Clue(giver, theme, number)
    unused_words = [word for theme in unused_themes for word in THEMES[theme]]
    filler_words = rng.sample(unused_words, CARDS)
    board = [words_by_card.get(card, filler_words[card]) for card in range(CARDS)]
    return board, clues_by_turn


SIMULATOR = Simulator(
    duet.Game, popularity=0.45, set_up=_set_up, choose_move=_choose_move, add_clues=_add_clues
)
