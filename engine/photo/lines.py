"""Finding the lines of text in a picture, and cutting each out level. Nothing is read here.

Points are (x, y) in pixels, and angles are in radians.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from . import models
from .models import Numbers
from .picture import Pixels

# Sizes of picture that the detector is given, in pixels of area. Its time grows with them.
_QUICK_AREAS = (350_000, 1_700_000)
_CLOSE_AREA_RANGE = (700_000, 2_000_000)
_ENOUGH_LINES = 12
# The close search scales the picture so that a typical line is this many pixels high.
_CLEAR_HEIGHT = 16
_MOST_ENLARGEMENT = 2
# These are in line heights.
_MARGIN_ROUND_TEXT = 9
_WIDEST_WORD_GAP = 0.1
_MOST_OFFSET_IN_ONE_LINE = 0.35
_END_PADDING = 0.25
_TALLEST_SQUARE_BOX = 1.5
# A box less oblong than this does not tell which way its text runs.
_LEAST_OBLONG_RATIO = 1.4
_MOST_SKEW = math.radians(35)


@dataclass(frozen=True, eq=False)
class TextLine:
    """A tilted rectangle in a picture: the box round a line of text, or a region to search."""

    centre: Numbers
    length: float
    height: float
    angle: float

    @property
    def along(self) -> Numbers:
        """The unit vector that points along the line."""
        return np.array([math.cos(self.angle), math.sin(self.angle)])

    @property
    def down(self) -> Numbers:
        """The unit vector that points across the line, from its top to its bottom."""
        return np.array([-math.sin(self.angle), math.cos(self.angle)])

    def scaled(self, factor: float) -> "TextLine":
        """Return where this line lies in a copy of the picture that is `factor` times as large.

        A photo with small text is decoded again at a larger size, and its lines are carried over.
        """
        return TextLine(
            self.centre * factor, self.length * factor, self.height * factor, self.angle
        )

    def offset_to(self, other: "TextLine") -> tuple[float, float]:
        """Return how far along this line, and how far below it, the other's centre lies.

        Both are in pixels. They tell whether two lines are side by side, or one above the other.
        """
        step = other.centre - self.centre
        return float(step @ self.along), float(step @ self.down)


def text_axes(angle: float) -> Numbers:
    """Return the rotation matrix that makes text at `angle` level. Its rows are along and down."""
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])


def find_lines_quickly(pixels: Pixels) -> tuple[list[TextLine], float]:
    """Return the lines found in a reduced copy of a picture, and the angle at which most run.

    A larger copy is tried if the first shows few lines.
    """
    for area in _QUICK_AREAS:
        lines = _detect_lines(pixels, _whole_picture(pixels), area)
        if len(lines) >= _ENOUGH_LINES:
            break
    angle = _dominant_angle(lines)
    return _keep_lines_at_angle(lines, angle), angle


def find_lines_closely(pixels: Pixels, rough_lines: list[TextLine], angle: float) -> list[TextLine]:
    """Search a picture again, level with its text and only around the lines already found.

    That finds faint and far words. `rough_lines` and `angle` come from `find_lines_quickly`, and a
    rough line that the second search misses is kept.
    """
    region = _region_around(rough_lines, angle, pixels)
    clear_area = region.length * region.height * (_CLEAR_HEIGHT / median_height(rough_lines)) ** 2
    area = float(np.clip(clear_area, *_CLOSE_AREA_RANGE))
    lines = _keep_lines_at_angle(_detect_lines(pixels, region, area), angle)
    missed = [rough for rough in rough_lines if not any(_overlap(rough, line) for line in lines)]
    return _join_words(lines + missed)


def find_level_lines(patch: Pixels) -> list[TextLine]:
    """Return the lines of text in a small, level picture of one card, searched at full size.

    This is the second look at a card whose word glare has washed out.
    """
    height, width = patch.shape[:2]
    lines = _detect_lines(patch, _whole_picture(patch), width * height)
    return _join_words(_keep_lines_at_angle(lines, 0))


def _whole_picture(pixels: Pixels) -> TextLine:
    """Return the rectangle that covers all of a picture, as a region to search for text.

    A TextLine serves for any rectangle.
    """
    height, width = pixels.shape[:2]
    return TextLine(np.array([width / 2, height / 2]), width, height, 0)


def picture_size(pixels: Pixels) -> Numbers:
    """Return a picture's width and height, in the order of a point's x and y."""
    height, width = pixels.shape[:2]
    return np.array([width, height], float)


def median_height(lines: list[TextLine]) -> float:
    """Return the height of a typical line of text, in pixels.

    Other distances in a photo are measured in that unit, so that its scale does not matter.
    """
    return float(np.median([line.height for line in lines]))


def cut_strip(pixels: Pixels, line: TextLine) -> Pixels:
    """Cut a line out as a level strip of the height that readers want, with room at each end."""
    length = line.length + 2 * _END_PADDING * line.height
    width = round(models.STRIP_HEIGHT * length / line.height)
    padded = TextLine(line.centre, length, line.height, line.angle)
    return resample(pixels, padded, width, models.STRIP_HEIGHT)


def touches_edge(pixels: Pixels, line: TextLine) -> bool:
    """Return whether an end of a line reaches the picture's edge, which may cut its word short.

    Such a word is trusted less, and may be marked for the players to check.
    """
    centre_to_end = line.along * (line.length + line.height / 4) / 2
    ends = np.array([line.centre - centre_to_end, line.centre + centre_to_end])
    return bool((ends < 0).any() or (ends > picture_size(pixels)).any())


def resample(pixels: Pixels, region: TextLine, width: int, height: int) -> Pixels:
    """Cut a tilted region out of a picture, as a level picture of the given size."""
    # Warping skips pixels when it shrinks, so it is done large and then averaged down.
    oversampling = max(1, round(region.height / height))
    large_width = width * oversampling
    large_height = height * oversampling
    across = region.along * region.length
    down = region.down * region.height
    corner = region.centre - (across + down) / 2
    large = cv2.warpAffine(
        pixels,
        np.column_stack([across / large_width, down / large_height, corner]),
        (large_width, large_height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return np.asarray(cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _detect_lines(pixels: Pixels, region: TextLine, area: float) -> list[TextLine]:
    """Run the text detector on a region scaled to about `area` pixels, and return its lines.

    The lines are given in the whole picture's coordinates. Any centred outside it are dropped.
    """
    extent = np.array([region.length, region.height])
    scale = min(math.sqrt(area / extent.prod()), _MOST_ENLARGEMENT)
    strides = np.maximum(1, np.round(extent * scale / models.DETECTOR_STRIDE))
    size = strides * models.DETECTOR_STRIDE
    scaled_boxes = models.find_boxes(resample(pixels, region, int(size[0]), int(size[1])))
    offsets_from_centre = (scaled_boxes / size - 0.5) * extent
    boxes = region.centre + offsets_from_centre @ text_axes(region.angle)
    centres = boxes.mean(axis=1)
    is_inside = ((centres >= 0) & (centres <= picture_size(pixels))).all(axis=1)
    return [_box_to_line(box) for box in boxes[is_inside]]


def _box_to_line(corners: Numbers) -> TextLine:
    """Convert the four corners of a box from the text detector to a line along its longer side."""
    top_left, top_right, bottom_right, bottom_left = corners
    across = (top_right - top_left + bottom_right - bottom_left) / 2
    down = (bottom_left - top_left + bottom_right - top_right) / 2
    short_side, long_side = sorted((across, down), key=lambda side: math.hypot(*side))
    return TextLine(
        centre=corners.mean(axis=0),
        length=math.hypot(*long_side),
        height=math.hypot(*short_side),
        angle=math.atan2(long_side[1], long_side[0]),
    )


def _skew(angle: float, reference: float) -> float:
    """Return the rotation from `reference` to `angle`, where a half turn counts as none.

    A line's box looks the same upside down, so the result is within a quarter turn either way.
    """
    return (angle - reference + math.pi / 2) % math.pi - math.pi / 2


def _dominant_angle(lines: list[TextLine]) -> float:
    """Return the angle at which most of a photo's text runs, which is that of the board's rows.

    It is the angle of the line that is least skewed from the others. Nearly square boxes show no
    direction, and are left out.
    """
    angles = [line.angle for line in lines if line.length > _LEAST_OBLONG_RATIO * line.height]
    if not angles:
        return 0
    median = min(angles, key=lambda angle: sum(abs(_skew(angle, other)) for other in angles))
    # This gives the same direction as an angle within a quarter turn of level.
    return _skew(median, 0)


def _keep_lines_at_angle(lines: list[TextLine], angle: float) -> list[TextLine]:
    """Return the lines that run roughly at `angle`, all made to point the same way.

    A nearly square box, round a very short word, has no clear direction and is given this one.
    """
    aligned = []
    for line in lines:
        skew = _skew(line.angle, angle)
        if abs(skew) < _MOST_SKEW:
            aligned.append(TextLine(line.centre, line.length, line.height, angle + skew))
        elif line.length < _LEAST_OBLONG_RATIO * line.height:
            aligned.append(TextLine(line.centre, line.length, line.length, angle))
    if not aligned:
        return []
    # A ring on the cloth passes for a huge O, so a box that is both tall and square is dropped.
    tallest = _TALLEST_SQUARE_BOX * median_height(aligned)
    return [
        line
        for line in aligned
        if line.height < tallest or line.length > _LEAST_OBLONG_RATIO * line.height
    ]


def _region_around(lines: list[TextLine], angle: float, pixels: Pixels) -> TextLine:
    """Return the rectangle at `angle` round all the lines, with what margin the picture allows.

    Searching only there lets the text detector see the board at a larger scale.
    """
    axes = text_axes(angle)
    height, width = pixels.shape[:2]
    picture_corners = np.array([[0, 0], [width, 0], [0, height], [width, height]]) @ axes.T
    centres = np.array([line.centre for line in lines]) @ axes.T
    margin = _MARGIN_ROUND_TEXT * median_height(lines)
    low = np.maximum(centres.min(axis=0) - margin, picture_corners.min(axis=0))
    high = np.minimum(centres.max(axis=0) + margin, picture_corners.max(axis=0))
    return TextLine((low + high) / 2 @ axes, high[0] - low[0], high[1] - low[1], angle)


def _overlap(one: TextLine, other: TextLine) -> bool:
    """Return whether two lines' boxes cover the same text.

    That tells which lines from a first search of a photo a second search has found again.
    """
    along, below = one.offset_to(other)
    return (
        abs(along) < (one.length + other.length) / 2
        and abs(below) < max(one.height, other.height) / 2
    )


def _join_words(lines: list[TextLine]) -> list[TextLine]:
    """Join the lines that continue each other, since “ICE” and “CREAM” may be detected apart."""
    joined: list[TextLine] = []
    for line in sorted(lines, key=lambda line: -line.length):
        for index, longer in enumerate(joined):
            if _is_continuation(longer, line):
                joined[index] = _extend_line(longer, line)
                break
        else:
            joined.append(line)
    return joined


def _is_continuation(line: TextLine, other: TextLine) -> bool:
    """Return whether the other box is level with a line, and overlaps or nearly touches it.

    If so, the two are joined into one card's text, as ICE and CREAM are.
    """
    along, below = line.offset_to(other)
    gap = abs(along) - (line.length + other.length) / 2
    height = min(line.height, other.height)
    return abs(below) < _MOST_OFFSET_IN_ONE_LINE * height and gap < _WIDEST_WORD_GAP * height


def _extend_line(line: TextLine, other: TextLine) -> TextLine:
    """Return a line lengthened so that it covers the other too.

    This joins two words of one card that were detected apart, such as ICE and CREAM.
    """
    along, _below = line.offset_to(other)
    start = min(-line.length / 2, along - other.length / 2)
    end = max(line.length / 2, along + other.length / 2)
    centre = line.centre + line.along * (start + end) / 2
    return TextLine(centre, end - start, line.height, line.angle)
