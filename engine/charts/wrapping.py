"""Long labels on several lines. Vega would cut them short, and names may differ only at their ends.

Vega does the wrapping, so a chart's data keeps each name whole. Python uses the same pattern to
learn how much room the lines need.
"""

import json
import re
from collections.abc import Collection
from typing import NamedTuple
from unicodedata import east_asian_width

_FEWEST_LETTERS = 5


class Fit(NamedTuple):
    """How some labels wrap."""

    # On one line, at most.
    letters: int
    # Of the longest label.
    lines: int

    def expression(self, label: str) -> str:
        """Return a Vega expression for the list of lines. `label` is such as "datum.label"."""
        line = f"regexp({json.dumps(_line_pattern(self.letters))}, 'gu')"
        return rf"split(trim(replace({label}, {line}, '$1\n')), '\n')"


def fit(labels: Collection[str], letters: int) -> Fit:
    """Wrap labels into the room of so many ordinary `letters`. Wide letters take more of it."""
    too_wide = [label for label in labels if _width(label) > letters]
    if not too_wide:
        return Fit(letters, 1)
    letter_width = max(_width(label) / len(label) for label in too_wide)
    fitting = max(round(letters / letter_width), _FEWEST_LETTERS)
    line = re.compile(_line_pattern(fitting))
    return Fit(fitting, max(len(line.findall(label)) for label in labels))


def _line_pattern(letters: int) -> str:
    """Match as many words as fit, or else one word up to a hyphen, or else as much of it."""
    words = rf"\S.{{0,{letters - 1}}}(?=\s|$)"
    up_to_a_hyphen = rf"\S{{1,{letters - 1}}}-"
    part_of_a_word = rf"\S{{{letters}}}"
    return rf"({words}|{up_to_a_hyphen}|{part_of_a_word})\s*"


def _width(label: str) -> float:
    return sum(map(_letter_width, label))


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) == "W":
        return 2
    return 1.5 if letter.isupper() else 1
