"""The scale on which every language says how closely two words are related."""

from enum import IntEnum, auto


class Kinship(IntEnum):
    """How closely two words are related, from not at all to identical.

    `ROOT` and closer make a clue illegal. The steps between `NONE` and `ROOT` make it doubtful.
    """

    NONE = 0  # art, cartoon
    SOUNDS_ALIKE = auto()  # Mafia, мафия
    SAME_NUMBER = auto()  # seven, 7
    FIRST_PART = auto()  # полночь, полдень
    LIKELY = auto()  # hem, hemlock
    ROOT = auto()  # fool, foolish
    FORM = auto()  # foot, feet
    SAME = auto()
