"""Pairing lines of text into the texts of cards.

A card shows its word in two *printings*: bold, and faint and upside down for the player
opposite. The two are *twins*. Either may be hidden or missed, and some boards print only one.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from .lines import TextLine, cut_strip, touches_edge
from .picture import Pixels

# How far apart the two printings lie, in line heights.
_LEAST_DISTANCE_OF_COPIES = 0.5
_MOST_DISTANCE_OF_COPIES = 2.3
# A printing with this share of its twin's contrast is no fainter than the twin.
_CONTRAST_SHARE_IF_AS_BOLD = 0.9
# Stacked neighbours for each pair made: 1 for twins, and 2 for five rows.
_MOST_STACKED_PAIRS_PER_CARD = 1.4
_PAPER_AND_INK_PERCENTILES = (80, 4)


class Printing(NamedTuple):
    """One printed copy of a card's word, not yet read."""

    line: TextLine
    # The line's pixels, cut out level.
    strip: Pixels
    # How much darker the ink is than the paper, from 0 to 1.
    contrast: float
    # Whether the line reaches the picture's edge, so that letters may be missing.
    is_cut_off: bool


class CardText(NamedTuple):
    """The printings of one card's word. If only one was found, it counts as the bold one."""

    bold: Printing
    faint: Printing | None = None


def pair_into_card_texts(pixels: Pixels, lines: list[TextLine]) -> list[CardText]:
    """Group a photo's lines of text by card, since a card prints its word twice, bold and faint.

    Each line is paired with one just above or below it. A line with none is a card's text alone.
    """
    printings = [_measure_printing(pixels, line) for line in lines]
    stacked_pairs = _find_stacked_pairs(lines)
    paired_indices: set[int] = set()
    paired_texts = []
    for one, other in stacked_pairs:
        if one not in paired_indices and other not in paired_indices:
            paired_indices |= {one, other}
            paired_texts.append(make_card_text([printings[one], printings[other]]))
    if _are_close_rows(paired_texts, len(stacked_pairs)):
        return [CardText(printing) for printing in printings]
    unpaired = [printing for index, printing in enumerate(printings) if index not in paired_indices]
    return paired_texts + [CardText(printing) for printing in unpaired]


def _find_stacked_pairs(lines: list[TextLine]) -> list[tuple[int, int]]:
    """Return the indices of every two lines that may be one card's two copies of its word.

    Such lines lie one above the other. The closest pair is first.
    """
    pairs = []
    for one, other in combinations(range(len(lines)), 2):
        distance = _distance_if_same_card(lines[one], lines[other])
        if distance is not None:
            pairs.append((distance, one, other))
    return [(one, other) for _distance, one, other in sorted(pairs)]


def _are_close_rows(paired_texts: list[CardText], stacked_pair_count: int) -> bool:
    """Return whether lines that were paired as one card's are really words in tightly spaced rows.

    If so, the pairing is dropped and each line is a card of its own. A card's copies of its word
    come in twos, and one is fainter. Rows lie in longer stacks, and all are equally bold.
    `stacked_pair_count` counts every two lines that lie one above the other.
    """
    has_long_stacks = stacked_pair_count > _MOST_STACKED_PAIRS_PER_CARD * len(paired_texts)
    equally_bold_count = sum(
        faint.contrast > _CONTRAST_SHARE_IF_AS_BOLD * bold.contrast
        for bold, faint in paired_texts
        if faint
    )
    return has_long_stacks and equally_bold_count > len(paired_texts) / 2


def make_card_text(printings: list[Printing]) -> CardText:
    """Make a card's text from its lines: the boldest, and the next as its faint copy."""
    boldest_first = sorted(printings, key=lambda printing: -printing.contrast)
    return CardText(*boldest_first[:2])


def _measure_printing(pixels: Pixels, line: TextLine) -> Printing:
    """Cut a line out of the picture, and measure how boldly it is printed.

    A card prints its word twice, and boldness tells the main copy from the faint one.
    """
    strip = cut_strip(pixels, line)
    grey_middle = strip[len(strip) // 5 : -len(strip) // 5].mean(axis=2)
    paper, ink = np.percentile(grey_middle, _PAPER_AND_INK_PERCENTILES)
    contrast = float((paper - ink) / (paper + 1))
    return Printing(line, strip, contrast, touches_edge(pixels, line))


def _distance_if_same_card(one: TextLine, other: TextLine) -> float | None:
    """Return how far apart two lines are, in line heights, or None if they cannot be one card's.

    A card's two copies of its word lie one above the other, so a sideways offset counts for little.
    """
    along, below = one.offset_to(other)
    height = (one.height + other.height) / 2
    is_stacked = abs(along) < (one.length + other.length) / 2 + height / 2
    if is_stacked and _LEAST_DISTANCE_OF_COPIES < abs(below) / height < _MOST_DISTANCE_OF_COPIES:
        return (abs(below) + abs(along) / 4) / height
    return None
