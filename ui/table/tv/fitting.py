"""The largest type in which a text fits its box, whatever the size of the screen."""

import math

from ..text_fitting import ems

# As in screen.css.
_LINE_HEIGHT = 1.15
_LINE_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10)
# A TV brings its own font. This allows for a wide one, in bold.
_BOLD = 1.35
_SPACE_EMS = 0.45
# A word that is wider than this may be broken, so that the rest need not be tiny.
_WIDEST_WHOLE_WORD = 14


def font_size(text: str) -> str:
    """A CSS length, in the units of the box.

    "hidden bombs" is about 9 ems wide on one line, and 4.5 on two. So it fits at 11% of the box's
    width if the box is high enough for one line, or at 22% if it is high enough for two. The
    browser, which knows the box, takes the largest.
    """
    words = [_BOLD * ems(word) for word in text.split() or [""]]
    sizes = []
    for lines in _LINE_COUNTS:
        by_width = 100 / _least_width(words, lines)
        by_height = 100 / (lines * _LINE_HEIGHT)
        sizes.append(f"min({by_width:.2f}cqw, {by_height:.1f}cqh)")
    return f"max({', '.join(sizes)})"


def _least_width(words: list[float], lines: int) -> float:
    """About the least width, in ems, in which words of these widths take so many lines."""
    width = max(sum(words) / lines, min(max(words), _WIDEST_WHOLE_WORD))
    while _lines_taken(words, width) > lines:
        width *= 1.03
    return width


def _lines_taken(words: list[float], width: float) -> int:
    """Wrap as a browser does: a word that is too wide for any line starts one, and is broken."""
    lines = 0
    room = 0.0
    for word in words:
        if _SPACE_EMS + word <= room:
            room -= _SPACE_EMS + word
        else:
            own_lines = math.ceil(word / width)
            lines += own_lines
            room = own_lines * width - word
    return lines
