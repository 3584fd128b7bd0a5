"""How closely two words are related."""

from enum import IntEnum


class Kinship(IntEnum):
    NONE = 0
    SOUNDS_ALIKE = 1  # the same name in two alphabets
    FIRST_PART = 2  # полночь and полдень
    LIKELY = 3
    ROOT = 4
    FORM = 5
    SAME = 6
