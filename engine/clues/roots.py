"""Two folded words go to the language that can judge them.

Each language is imported on first use, to keep `import engine.clues` cheap.
"""

from .kinship import Kinship
from .numbers import are_one_number
from .spelling import alphabet, as_ruled, is_english, is_russian, shared_start, sound

# How many letters two words must share for spelling alone to count.
_SAME_NAME = 3
_SAME_START = 5
_INSIDE = 4


def kinship(a: str, b: str) -> Kinship:
    if as_ruled(a) == as_ruled(b):
        return Kinship.SAME
    if are_one_number(a, b):
        return Kinship.SAME_NUMBER
    if not (a[0].isalpha() and b[0].isalpha()):
        return Kinship.NONE
    if is_english(a) and is_english(b):
        from . import english

        return english.kinship(a, b)
    if is_russian(a) and is_russian(b):
        from . import russian

        return russian.kinship(a, b)
    if alphabet(a[0]) != alphabet(b[0]):
        return Kinship.SOUNDS_ALIKE if _sound_alike(a, b) else Kinship.NONE
    if any(map(str.isdigit, a + b)):
        return Kinship.NONE
    # Another language: only the spelling can hint at a root.
    is_inside = min(len(a), len(b)) >= _INSIDE and (a in b or b in a)
    return Kinship.LIKELY if is_inside or shared_start(a, b) >= _SAME_START else Kinship.NONE


def _sound_alike(a: str, b: str) -> bool:
    """The same name in two alphabets, with or without an ending: танковые and Tanks."""
    short, long = sorted((sound(a), sound(b)), key=len)
    if long.startswith(short) and len(short) >= _SAME_START:
        return True
    shared = {sound(stem) for stem in _stems(a)} & {sound(stem) for stem in _stems(b)}
    return any(len(stem) >= _SAME_NAME for stem in shared)


def _stems(word: str) -> set[str]:
    if is_russian(word):
        from .russian_cuts import stems

        return stems(word)
    return {word, word.removesuffix("s"), word.removesuffix("ing")}


def is_known(word: str) -> bool:
    if is_english(word):
        from . import english

        return english.is_known(word)
    from . import russian

    return is_russian(word) and russian.is_known(word)


def warm_up() -> None:
    """Load the word data now, so that the first check does not wait. Safe from any thread."""
    kinship("colourful", "earthquakes")
    kinship("водопроводный", "самолетом")
