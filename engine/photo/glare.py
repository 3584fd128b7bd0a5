"""A last look at pale places where no word was found, with their contrast stretched."""

import numpy as np

from . import lines
from .faces import CardFace, pair_into_faces
from .lattice import SIDE, Lattice
from .lines import TextLine
from .picture import Pixels
from .placing import BoardLayout

# A place is worth a look if its darkest colour channel is this bright, beside the cards that
# were found. An agent's green and an assassin's black are not.
_LEAST_RELATIVE_PALENESS = 0.9
_MOST_PLACES = 6
# A patch is the picture of one place: its area in pixels, and its side in steps of the lattice.
_PATCH_AREA = 60_000
_PATCH_SIDE = 0.85
# How far from a patch's middle its word may lie, as a share of the patch's size.
_MOST_OFF_CENTRE = 0.35
_CONTRAST_PERCENTILES = (1, 99)


def find_faces_in_glare(pixels: Pixels, layout: BoardLayout) -> dict[int, CardFace]:
    """Look for washed-out words on the palest empty places, and return the faces found by place."""
    angle = float(np.median([face.bold.line.angle for face in layout.faces.values()]))
    places = range(SIDE * SIDE)
    regions = [_card_region(layout.lattice, place, angle) for place in places]
    paleness = [_measure_paleness(pixels, region) for region in regions]
    threshold = _LEAST_RELATIVE_PALENESS * np.median([paleness[place] for place in layout.faces])
    empty_places = [place for place in places if place not in layout.faces]
    pale_places = [place for place in empty_places if paleness[place] > threshold]
    pale_places.sort(key=lambda place: -paleness[place])

    faces = {}
    for place in pale_places[:_MOST_PLACES]:
        face = _find_washed_out_face(pixels, regions[place])
        if face:
            faces[place] = face
    return faces


def _measure_paleness(pixels: Pixels, region: TextLine) -> float:
    """Return how near to white a region is: the median of its pixels' darkest colour channel."""
    thumbnail = lines.resample(pixels, region, 8, 8)
    return float(np.median(thumbnail.min(axis=2)))


def _card_region(lattice: Lattice, place: int, angle: float) -> TextLine:
    """Return the rectangle of the picture where a place's card lies, level with text at `angle`."""
    row, column = divmod(place, SIDE)
    positions = np.array([[column, row], [column + 1, row], [column, row + 1]], float)
    middle, *neighbours = lattice.to_picture(positions)
    steps = np.abs((np.array(neighbours) - middle) @ lines.text_axes(angle).T)
    length, height = _PATCH_SIDE * steps.max(axis=0)
    return TextLine(middle, length, height, angle)


def _find_washed_out_face(pixels: Pixels, region: TextLine) -> CardFace | None:
    """Stretch the contrast of one card's region, and return the longest word near its middle."""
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
    faces = pair_into_faces(patch, central_lines)
    return max(faces, key=lambda face: face.bold.line.length, default=None)


def _stretch_contrast(patch: Pixels) -> Pixels:
    """Turn a patch grey, with the darkest part of its middle made black and the lightest white."""
    grey = patch.mean(axis=2, keepdims=True).repeat(3, axis=2)
    height, width = patch.shape[:2]
    middle = grey[height // 5 : -height // 5, width // 6 : -width // 6]
    dark, light = np.percentile(middle, _CONTRAST_PERCENTILES)
    stretched = (grey - dark) / (light - dark + 1) * 255
    return np.asarray(np.clip(stretched, 0, 255), np.uint8)
