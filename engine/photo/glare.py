"""A last look at pale places where no word was found, with their contrast stretched."""

import numpy as np

from . import lines
from .card_texts import CardText, pair_into_card_texts
from .lattice import CARDS_PER_SIDE, Lattice
from .lines import TextLine
from .picture import Pixels
from .placing import BoardLayout

# A place is worth a look if its darkest colour channel is this bright, beside the cards that
# were found. An agent's green and an assassin's black are not.
_LEAST_RELATIVE_PALENESS = 0.9
_MOST_PLACES = 6
# A patch is the picture of one place: its area in pixels, and its side in steps of the lattice.
_PATCH_AREA = 60_000
_PATCH_SIDE_IN_STEPS = 0.85
# How far from a patch's middle its word may lie, as a share of the patch's size.
_MOST_OFF_CENTRE = 0.35
_CONTRAST_PERCENTILES = (1, 99)


def find_texts_in_glare(pixels: Pixels, layout: BoardLayout) -> dict[int, CardText]:
    """Look again where the board is pale and has no word, since glare may have washed one out.

    Return the texts that are found, by their place on the board, from 0 to 24.
    """
    angle = float(np.median([text.bold.line.angle for text in layout.card_texts.values()]))
    places = range(CARDS_PER_SIDE * CARDS_PER_SIDE)
    regions = [_card_region(layout.lattice, place, angle) for place in places]
    paleness = [_measure_paleness(pixels, region) for region in regions]
    usual_paleness = np.median([paleness[place] for place in layout.card_texts])
    threshold = _LEAST_RELATIVE_PALENESS * usual_paleness
    empty_places = [place for place in places if place not in layout.card_texts]
    pale_places = [place for place in empty_places if paleness[place] > threshold]
    pale_places.sort(key=lambda place: -paleness[place])

    card_texts = {}
    for place in pale_places[:_MOST_PLACES]:
        text = _find_washed_out_text(pixels, regions[place])
        if text:
            card_texts[place] = text
    return card_texts


def _measure_paleness(pixels: Pixels, region: TextLine) -> float:
    """Return how near to white a region is: the median of its pixels' darkest colour channel.

    A card under glare is pale in every channel, unlike a green agent that covers a word.
    """
    thumbnail = lines.resample(pixels, region, 8, 8)
    return float(np.median(thumbnail.min(axis=2)))


def _card_region(lattice: Lattice, place: int, angle: float) -> TextLine:
    """Return the rectangle of the picture that holds the card at `place`, from 0 to 24.

    The rectangle is tilted to `angle`, the direction in which the board's text runs.
    """
    row, column = divmod(place, CARDS_PER_SIDE)
    grid_points = np.array([[column, row], [column + 1, row], [column, row + 1]], float)
    middle, *neighbours = lattice.to_picture(grid_points)
    # How far the next cards lie along the text and across it, which gives a card's size.
    steps = np.abs((np.array(neighbours) - middle) @ lines.text_axes(angle).T)
    length, height = _PATCH_SIDE_IN_STEPS * steps.max(axis=0)
    return TextLine(middle, length, height, angle)


def _find_washed_out_text(pixels: Pixels, region: TextLine) -> CardText | None:
    """Find a word that glare has faded in one card's region, by stretching the contrast there.

    The longest text near the middle is returned, unread, or None if there is none.
    """
    scale = (_PATCH_AREA / (region.length * region.height)) ** 0.5
    width = round(region.length * scale)
    height = round(region.height * scale)
    patch = _stretch_contrast(lines.resample(pixels, region, width, height))
    size = np.array([width, height])
    central_lines = [
        line
        for line in lines.find_level_lines(patch)
        if (np.abs(line.centre - size / 2) < _MOST_OFF_CENTRE * size).all()
    ]
    card_texts = pair_into_card_texts(patch, central_lines)
    return max(card_texts, key=lambda text: text.bold.line.length, default=None)


def _stretch_contrast(patch: Pixels) -> Pixels:
    """Turn a patch grey, with the darkest part of its middle made black and the lightest white.

    That brings out a card's word where glare has nearly washed it out.
    """
    grey = patch.mean(axis=2, keepdims=True).repeat(3, axis=2)
    height, width = patch.shape[:2]
    middle = grey[height // 5 : -height // 5, width // 6 : -width // 6]
    dark, light = np.percentile(middle, _CONTRAST_PERCENTILES)
    stretched = (grey - dark) / (light - dark + 1) * 255
    return np.asarray(np.clip(stretched, 0, 255), np.uint8)
