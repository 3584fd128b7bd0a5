"""How closely two words are related."""

from enum import IntEnum


class Kinship(IntEnum):
    NONE = 0
    SOUNDS_ALIKE = 1  # the same name in two alphabets
    LIKELY = 2
    ROOT = 3
    FORM = 4
    SAME = 5
