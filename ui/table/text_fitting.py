"""Estimating how wide a text is, so that the styles can size it to fit its place.

The server cannot measure a font, so it guesses a width in ems from the letters. A template passes
that to CSS as a variable, and the browser divides the width of the box by it.
"""

import math
from functools import lru_cache
from itertools import pairwise

# In characters. Longer names lose their middle or their end, but never what tells two apart.
LONGEST_NAME = 26

_WIDE_LETTERS = "mwжмфшщыю"
# From here on, Unicode is mostly Chinese, Japanese, Korean and emoji, whose signs are square.
_FIRST_SQUARE_CHARACTER = "\u2e80"
_VOWELS = "aeiouyаеёиоуыэюя"
_CANNOT_BEGIN_A_PIECE = _VOWELS + "йьъ"
_LETTERS_IN_A_PIECE = 9
_SHORTEST_END_PIECE = 3

# As in tv/screen.css.
_TV_LINE_HEIGHT = 1.15
_TV_LINE_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10)
# A TV uses a font of its own. This factor allows for a wide one, in bold.
_TV_FONT_ALLOWANCE = 1.35
_TV_SPACE_EMS = 0.45
# A word that is wider than this may be broken, so that the rest need not be tiny.
_TV_WIDEST_WHOLE_WORD_EMS = 14


# Measured: a tracker of seven players is drawn in 0.68 ms with this cache, and 0.76 ms without.
@lru_cache(maxsize=512)
def longest_word_ems(text: str) -> float:
    """Estimate the width of a text's widest word, in ems. An empty text counts as one letter.

    The styles divide a box's width by this, to choose a font size at which no word is broken.
    """
    words = text.split() or ["_"]
    widths = [sum(_letter_ems(letter) for letter in word) for word in words]
    return round(max(widths), 2)


def _letter_ems(letter: str) -> float:
    """Estimate the width of one letter, in ems. Chinese signs, emoji and the like are square."""
    if letter >= _FIRST_SQUARE_CHARACTER:
        return 1
    width = 0.66 if letter.isupper() else 0.55
    if letter.lower() in _WIDE_LETTERS:
        return 1.4 * width
    return width


def two_line_ems(name: str) -> float:
    """Estimate the least width, in ems, in which a name fits on two lines.

    It tries a break at each space. The styles size a player's name to its button by the result.
    """
    words = name.split()
    widths = []
    for cut in range(len(words)):
        # The underscores make each line measure as one word.
        first_line = "_".join(words[:cut])
        second_line = "_".join(words[cut:])
        widths.append(longest_word_ems(f"{first_line} {second_line}"))
    return min(widths)


def hyphenation_pieces(word: str) -> list[str]:
    """Cut a long word into even pieces that end on vowels, for the browser to break between.

    Browsers cannot be relied on to hyphenate, since Chromium downloads its dictionaries. A short
    word stays whole, and so does a text with a space, which can break there.
    """
    possible_cuts = [
        index
        for index in range(_SHORTEST_END_PIECE, len(word) - _SHORTEST_END_PIECE + 1)
        if word[index - 1].lower() in _VOWELS and word[index].lower() not in _CANNOT_BEGIN_A_PIECE
    ]
    if " " in word or not possible_cuts:
        return [word]
    piece_count = math.ceil(len(word) / _LETTERS_IN_A_PIECE)
    cuts = set()
    for number in range(1, piece_count):
        even_cut = len(word) * number / piece_count
        distances_and_cuts = [(abs(cut - even_cut), cut) for cut in possible_cuts]
        _distance, nearest_cut = min(distances_and_cuts)
        cuts.add(nearest_cut)
    return [word[start:end] for start, end in pairwise([0, *sorted(cuts), len(word)])]


def longest_piece_ems(word: str) -> float:
    """Estimate the width, in ems, that a word needs if it is hyphenated over several lines.

    That is the width of its widest piece with its hyphen. The styles size a card's long word by it.
    """
    pieces_as_words = "- ".join(hyphenation_pieces(word))
    return longest_word_ems(pieces_as_words)


def tv_font_size(text: str) -> str:
    """Return a CSS length: the largest type in which a text fits its box on the TV.

    "hidden bombs" is about 9 ems wide on one line, and 4.5 on two. So it fits at 11% of the box's
    width if the box is high enough for one line, or at 22% if it is high enough for two. The
    browser, which knows the box, takes the largest.
    """
    words = text.split() or [""]
    word_widths = [_TV_FONT_ALLOWANCE * longest_word_ems(word) for word in words]
    sizes = []
    for line_count in _TV_LINE_COUNTS:
        percent_of_width = 100 / _narrowest_box(word_widths, line_count)
        percent_of_height = 100 / (line_count * _TV_LINE_HEIGHT)
        sizes.append(f"min({percent_of_width:.2f}cqw, {percent_of_height:.1f}cqh)")
    return f"max({', '.join(sizes)})"


def _narrowest_box(word_widths: list[float], line_count: int) -> float:
    """Estimate the least width, in ems, in which these words wrap to at most so many lines.

    `tv_font_size` picks a font size from it. The search starts from a width that may be too small,
    and widens that by 3% until the words fit.
    """
    widest_whole_word = min(max(word_widths), _TV_WIDEST_WHOLE_WORD_EMS)
    width = max(sum(word_widths) / line_count, widest_whole_word)
    while _count_wrapped_lines(word_widths, width) > line_count:
        width *= 1.03
    return width


def _count_wrapped_lines(word_widths: list[float], box_width: float) -> int:
    """Count the lines that words of these widths take in a box, when they wrap as in a browser.

    The TV uses it to find a font size at which a clue fits. All widths are in ems. A word that does
    not fit the rest of its line starts a new one, and is broken if it is wider than the box.
    """
    line_count = 0
    room_on_line = 0.0
    for word_width in word_widths:
        if _TV_SPACE_EMS + word_width <= room_on_line:
            room_on_line -= _TV_SPACE_EMS + word_width
        else:
            lines_for_word = math.ceil(word_width / box_width)
            line_count += lines_for_word
            room_on_line = lines_for_word * box_width - word_width
    return line_count
