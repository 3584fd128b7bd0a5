"""Two folded words go to the language that can judge them.

Each language is imported on first use, to keep `import engine.clues` cheap.
"""

from .kinship import Kinship
from .spelling import alphabet, is_english, is_russian, plain, shared_start, sound


def kinship(a: str, b: str) -> Kinship:
    if plain(a) == plain(b):
        return Kinship.SAME
    if not (a[0].isalpha() and b[0].isalpha()):
        return Kinship.NONE
    if is_english(a) and is_english(b):
        from . import english

        return english.kinship(a, b)
    if is_russian(a) and is_russian(b):
        from . import russian

        return russian.kinship(a, b)
    if alphabet(a[0]) != alphabet(b[0]):
        short, long = sorted((sound(a), sound(b)), key=len)
        is_same_name = long.startswith(short) and len(short) >= (3 if short == long else 5)
        return Kinship.SOUNDS_ALIKE if is_same_name else Kinship.NONE
    if any(map(str.isdigit, a + b)):
        return Kinship.NONE
    # Another language: only the spelling can hint at a root.
    is_inside = min(len(a), len(b)) >= 4 and (a in b or b in a)
    return Kinship.LIKELY if is_inside or shared_start(a, b) >= 5 else Kinship.NONE


def is_known(word: str) -> bool:
    if is_english(word):
        from . import english

        return english.is_known(word)
    from . import russian

    return is_russian(word) and russian.is_known(word)


def warm_up() -> None:
    """Load the word data now, so that the first check does not wait. Safe from any thread."""
    kinship("colourful", "earthquakes")
    kinship("водопроводный", "переведенный")
