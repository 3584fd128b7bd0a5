"""What can happen in Two Words."""

from dataclasses import dataclass, field

from ..rules.moves import Choice
from ..rules.states import GameMove

# What a table can decide about a disputed clue.
STANDS = "stands"
DISCARDED = "discarded"


@dataclass(frozen=True)
class Revealing(GameMove):
    """A move that ends a quest's secrecy. It holds the clue and the quest, so Undo hides both."""

    # The clue and the quest, joined by a bar, as far as they were typed in.
    clue_and_quest: str = field(default="", kw_only=True, repr=False)


@dataclass(frozen=True)
class Guessed(Revealing):
    """Someone guessed the setter's quest."""

    setter: str
    guesser: str
    # STANDS or DISCARDED, once the table has settled a dispute. Only `fixes.Settle` sets it.
    decision: str = field(default="", kw_only=True, repr=False)


@dataclass(frozen=True)
class Missed(Revealing):
    """Everyone passed, so nobody guessed the setter's quest."""

    setter: str


@dataclass(frozen=True)
class Skipped(Revealing):
    """The setter found no clue.

    If a fix changed a go to this, the move keeps that go's clue unseen, in case it is fixed back.
    """

    setter: str


@dataclass(frozen=True)
class WrongGuess(Revealing):
    """Two players only: the guesser used one of two attempts."""

    setter: str


@dataclass(frozen=True)
class Setting(Choice):
    """Says whose quest comes next. With no name, that is open again."""

    setter: str = ""


@dataclass(frozen=True)
class GaveClue(Choice):
    """The setter's go begins with this clue, or its clue is written again.

    The quest is a secret until the go is over.
    """

    setter: str
    clue_and_quest: str = field(repr=False)


@dataclass(frozen=True)
class Finished(GameMove):
    """The table stops early, and the game counts as of its last whole level."""


@dataclass(frozen=True)
class Joined(GameMove):
    """A newcomer sits down, or someone who left comes back."""

    player: str


@dataclass(frozen=True)
class Left(GameMove):
    """A player leaves the table. Their pile still counts."""

    player: str


Move = Guessed | Missed | Skipped | WrongGuess | Setting | GaveClue | Finished | Joined | Left
