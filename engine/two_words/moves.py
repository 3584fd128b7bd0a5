"""What can happen in Two Words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Guessed:
    setter: str
    guesser: str


@dataclass(frozen=True)
class Missed:
    """Everyone passed."""

    setter: str


@dataclass(frozen=True)
class Skipped:
    """The setter found no clue."""

    setter: str


@dataclass(frozen=True)
class WrongGuess:
    """Two players only: the guesser used one of two attempts."""

    setter: str


Move = Guessed | Missed | Skipped | WrongGuess
