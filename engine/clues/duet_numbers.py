"""The number of a Duet clue that is about to be recorded.

The game itself takes any number from zero up, since stored journals hold such numbers.
"""

import re

from ..errors import IllegalMove
from ..text.catalogue import _
from .numbers import count_in_figures, count_in_words, is_unlimited
from .spelling import fold
from .typed import split_clue

# A side of the key shows nine agents.
LARGEST_NUMBER = 9
_LONGEST_SHOWN = 12
# A dash that touches the word, as in “wood-3”, only joins the two.
_NEGATIVE = re.compile(r"(?<![^\s,:(])[-−–]\d+(?![^\s.,!)])")


def checked_number(number: int | None) -> int | None:
    """Return the number, or raise IllegalMove if no clue can have it."""
    if number is not None and number not in range(LARGEST_NUMBER + 1):
        raise _refusal(str(number))
    return number


def read_number(text: str) -> int | None:
    """Read a number that was typed alone. Ruling: “unlimited”, like nothing, sets no count."""
    text = " ".join(text.split())
    folded = " ".join(map(fold, text.split()))
    if text in ("", "∞") or is_unlimited(folded):
        return None
    number = count_in_figures(text.lower())
    if number is None and text.isalpha():
        number = count_in_words(folded)
    if number is None:
        raise _refusal(text)
    return checked_number(number)


def read_clue(text: str) -> tuple[str, int | None]:
    """Split “wood 3” into word and number. Raise IllegalMove if no clue can have the number."""
    if negative := _NEGATIVE.search(text):
        raise _refusal(negative[0])
    word, number = split_clue(text)
    return word, checked_number(number)


def _refusal(typed: str) -> IllegalMove:
    if len(typed) > _LONGEST_SHOWN:
        typed = f"{typed[:_LONGEST_SHOWN]}…"
    sentence = _("A clue's number is 0 to {most}, or “unlimited”. It cannot be “{typed}”.")
    return IllegalMove(sentence.format(most=LARGEST_NUMBER, typed=typed))
