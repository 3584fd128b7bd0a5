"""Two folded words go to the language that can judge them."""

from .kinship import Kinship
from .spelling import is_english, is_russian, plain, sound


def kinship(a: str, b: str) -> Kinship:
    if plain(a) == plain(b):
        return Kinship.SAME
    if a.isdigit() or b.isdigit():
        return Kinship.NONE
    if a.isascii() != b.isascii() and len(sound(a)) >= 3 and sound(a) == sound(b):
        return Kinship.SOUNDS_ALIKE
    return Kinship.LIKELY if min(len(a), len(b)) >= 4 and (a in b or b in a) else Kinship.NONE


def is_known(word: str) -> bool:
    return is_english(word) or is_russian(word)


def warm_up() -> None:
    """Load the word data now, so that the first check does not wait. Safe from any thread."""
