"""How closely two words are related."""

from enum import IntEnum, auto


class Kinship(IntEnum):
    NONE = 0
    SOUNDS_ALIKE = auto()  # the same name in two alphabets
    SAME_NUMBER = auto()  # seven and 7
    FIRST_PART = auto()  # полночь and полдень
    LIKELY = auto()
    ROOT = auto()
    FORM = auto()
    SAME = auto()
