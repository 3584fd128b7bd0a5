"""Long labels on several lines. Vega would cut them short, and names may differ only at their ends.

Vega does the wrapping, so a chart's data keeps each name whole. Python uses the same pattern to
learn how much room the lines need.
"""

import json
import re
from collections.abc import Collection
from typing import NamedTuple
from unicodedata import east_asian_width

_FEWEST_LETTERS_ON_A_LINE = 5


class Wrapping(NamedTuple):
    """How a chart's labels are broken into lines."""

    # The most letters on one line.
    letters: int
    # How many lines the longest label takes.
    lines: int

    def vega_expression(self) -> str:
        """Return the Vega expression that splits an axis label into its list of lines."""
        line = f"regexp({json.dumps(_line_pattern(self.letters))}, 'gu')"
        # Put a newline after each match of the pattern for one line, and split at the newlines.
        return rf"split(trim(replace(datum.label, {line}, '$1\n')), '\n')"


def fit_labels(labels: Collection[str], letters: int) -> Wrapping:
    """Work out how to wrap a chart's labels into a width of so many small Latin `letters`.

    Return the letters that go on a line, and the lines of the longest label, for which the chart
    leaves room. Capitals and East Asian letters are wider, so if a long label has them, fewer
    letters go on a line.
    """
    too_wide = [label for label in labels if _text_width(label) > letters]
    if not too_wide:
        return Wrapping(letters, lines=1)
    widest_mean_letter = max(_text_width(label) / len(label) for label in too_wide)
    letters_on_a_line = max(round(letters / widest_mean_letter), _FEWEST_LETTERS_ON_A_LINE)
    line = re.compile(_line_pattern(letters_on_a_line))
    most_lines = max(len(line.findall(label)) for label in labels)
    return Wrapping(letters_on_a_line, most_lines)


def _line_pattern(letters: int) -> str:
    """Return a regular expression for one line of at most so many letters.

    It takes as many whole words as fit. A longer word breaks after a hyphen, or else anywhere.
    Python counts a label's lines with it, and Vega breaks the label with it, so the two agree.
    """
    words = rf"\S.{{0,{letters - 1}}}(?=\s|$)"
    up_to_a_hyphen = rf"\S{{1,{letters - 1}}}-"
    part_of_a_word = rf"\S{{{letters}}}"
    return rf"({words}|{up_to_a_hyphen}|{part_of_a_word})\s*"


def _text_width(text: str) -> float:
    """Estimate how wide a text is drawn, where a small Latin letter counts as 1.

    It tells whether a chart's label must be wrapped. Only the browser could measure the real width.
    """
    width = 0.0
    for letter in text:
        if east_asian_width(letter) == "W":
            width += 2
        elif letter.isupper():
            width += 1.5
        else:
            width += 1
    return width
