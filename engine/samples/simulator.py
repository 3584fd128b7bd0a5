"""What a game provides so that it can be among the samples, and the made-up players."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from ..play.journal import Entry, Journal
from ..rules.states import GameMove, GameState

# Each player's skill, from 0 to 1. They are birds, so that nobody takes them for their own friends.
SKILLS = {"Heron": 0.9, "Wren": 0.8, "Magpie": 0.7, "Puffin": 0.6, "Сова": 0.75, "Robin": 0.5}

State = TypeVar("State", bound=GameState)


@dataclass(frozen=True)
class Simulator(Generic[State]):
    """How the made-up players play one kind of game.

    Its functions draw only on the generator that they are given, so a seed fixes the samples.
    """

    state_class: type[State]
    # How often this game is played, relative to the others.
    popularity: float
    # Returns a new game, and its mission or "".
    set_up: Callable[[Random], tuple[State, str]]
    choose_move: Callable[[State, Random], GameMove]
    # Returns the entries of a finished game, with made-up clues among them.
    add_clues: Callable[[Journal, Random], list[Entry]]
