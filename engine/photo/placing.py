"""Which face lies on which of the 25 places, in the order in which the photo shows them.

`lattice.py` fits a grid to any scatter of words. This file decides whether that grid is a board,
where its edges are, and which way round it is. A word's *error* is its distance, in steps, from the
middle of its *cell*, the nearest whole (column, row).
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .faces import CardFace, make_face
from .lattice import SIDE, TOLERANCE, Lattice, fit_lattice
from .limits import PhotoRefused, RefusalCause
from .lines import median_height, picture_size
from .models import Numbers
from .picture import Pixels

# Fifteen agents and a few pairs of bystanders leave about this many words in view.
FEWEST_WORDS = 6
_FEWEST_ROWS = 3
_LEAST_WEIGHT = 0.15
_WEIGHT_WITHOUT_TWIN = 0.8
# In line heights. The least step from row to row is for cards with two printings, or with one.
_LONGEST_WORD = 12
_LEAST_ROW_STEP = 2.0
_LEAST_PLAIN_ROW_STEP = 1.1
# Beyond these, the words are scattered, or are part of something larger than a board.
_MOST_USUAL_ERROR = 0.2
_MOST_STRAYS_PER_CELL = 0.4
_MOST_WEIGHT_BESIDE_BOARD = 3
# A board shows this many cards, or else has this many words that fit the grid almost exactly.
_FEWEST_CARDS = 20
_FEWEST_EXACT_WORDS = 12
_EXACT_ERROR = 0.085
_LEAST_RELIEF_OF_A_CARD = 12
# A lone line with less than this share of the usual contrast may be a stray faint printing.
_FAINT_CONTRAST_SHARE = 0.65
_MOST_BOLD_SHARE_WITH_STRAYS = 0.7
# Where a cell's colour is sampled, in steps from its middle.
_SAMPLE_OFFSETS = np.array(list(product(np.linspace(-0.55, 0.55, 12), repeat=2)))
_IS_MIDDLE_SAMPLE = np.abs(_SAMPLE_OFFSETS).max(axis=1) < 0.2
_IS_RIM_SAMPLE = np.abs(_SAMPLE_OFFSETS).max(axis=1) > 0.4


class BoardLayout(NamedTuple):
    """Where a board lies in a picture, and the face that was found on each place from 0 to 24."""

    faces: dict[int, CardFace]
    lattice: Lattice
    # With no word in a whole outer row or column, the words could lie one step further over.
    is_place_guessed: bool


def place_faces(pixels: Pixels, faces: list[CardFace], angle: float) -> BoardLayout:
    """Give each face its place on the board, or raise PhotoRefused if they form no board.

    `angle` is the direction in which the text runs.
    """
    faces = [face for face in faces if _is_short_enough_for_a_card(face)]
    if len(faces) < FEWEST_WORDS:
        raise PhotoRefused(RefusalCause.NO_BOARD)
    main_faces = _without_stray_twins(faces)
    points = _card_centres(main_faces)
    weights = _weigh_faces(main_faces)
    lattice = fit_lattice(points, weights, angle, _least_steps(main_faces))
    if lattice is None:
        raise PhotoRefused(RefusalCause.NO_BOARD)
    _require_five_by_five(lattice.to_board(points), weights)

    # If an outer row has no word, the board is where the most cards show, with or without words.
    candidates = [lattice.shifted(*shift) for shift in _possible_shifts(lattice.to_board(points))]
    lattice = max(candidates, key=lambda candidate: np.nansum(_measure_relief(pixels, candidate)))
    lattice = _rotate_as_shown(lattice)
    _require_cards(lattice.to_board(points), _measure_relief(pixels, lattice))

    if len(main_faces) < len(faces):
        faces = _readmit_fitting_strays(faces, main_faces, lattice)
    return BoardLayout(_assign_places(faces, lattice), lattice, len(candidates) > 1)


def _is_short_enough_for_a_card(face: CardFace) -> bool:
    """Return whether a face's text is as short as a word, unlike a sentence on a rule book."""
    line = face.bold.line
    return line.length < _LONGEST_WORD * line.height


def _least_steps(faces: list[CardFace]) -> Numbers:
    """Return the least distances in pixels, across and down, at which these cards can lie."""
    lines = [face.bold.line for face in faces]
    has_twins = any(face.faint for face in faces)
    row_step = _LEAST_ROW_STEP if has_twins else _LEAST_PLAIN_ROW_STEP
    return np.array([np.median([line.length for line in lines]), row_step * median_height(lines)])


def _without_stray_twins(faces: list[CardFace]) -> list[CardFace]:
    """Leave out the lone faint lines, if there are many of them.

    Where cards' two printings lie too far apart to be paired, the faint ones would make false rows.
    """
    usual_contrast = np.percentile([face.bold.contrast for face in faces], 80)
    least_contrast = _FAINT_CONTRAST_SHARE * usual_contrast
    bold_faces = [face for face in faces if face.faint or face.bold.contrast > least_contrast]
    if FEWEST_WORDS <= len(bold_faces) < _MOST_BOLD_SHARE_WITH_STRAYS * len(faces):
        return bold_faces
    return faces


def _readmit_fitting_strays(
    faces: list[CardFace], main_faces: list[CardFace], lattice: Lattice
) -> list[CardFace]:
    """Return the faces that the grid was fitted to, and any others that turn out to lie on it."""
    errors = _errors(lattice.to_board(_card_centres(faces)))
    return [
        face
        for face, error in zip(faces, errors, strict=True)
        if error < _MOST_USUAL_ERROR or any(face is main_face for main_face in main_faces)
    ]


def _card_centres(faces: list[CardFace]) -> Numbers:
    """Return a point for each face, between its two printings, so either way up gives the same."""
    centres = []
    for bold, faint in faces:
        if faint is None:
            centres.append(bold.line.centre)
        else:
            _along, below = bold.line.offset_to(faint.line)
            centres.append(bold.line.centre + bold.line.down * below / 2)
    return np.array(centres)


def _weigh_faces(faces: list[CardFace]) -> Numbers:
    """Weigh each face, up to 1, by how like a typical card's it is, so that clutter counts less.

    A face loses weight for faint ink, for an odd height, and for having no twin.
    """
    contrasts = np.array([face.bold.contrast for face in faces]) + 0.01
    boldness = np.sqrt(np.minimum(1, contrasts / np.percentile(contrasts, 70)))
    heights = np.array([face.bold.line.height for face in faces])
    height_oddness = np.maximum(1, np.abs(np.log2(heights / np.median(heights))) + 0.4)
    twin_weights = np.array([1 if face.faint else _WEIGHT_WITHOUT_TWIN for face in faces])
    weights = boldness * twin_weights / height_oddness**2
    return np.asarray(np.maximum(weights, _LEAST_WEIGHT))


def _is_on_board(positions: Numbers, margin: float = 0.5) -> NDArray[np.bool_]:
    """Return for each position whether it is on the board, up to `margin` steps past its cards."""
    is_in_range = (positions > -margin) & (positions < SIDE - 1 + margin)
    return np.asarray(is_in_range.all(axis=1))


def _errors(positions: Numbers) -> Numbers:
    """Return each position's distance, in steps, from the nearest whole (column, row)."""
    return np.asarray(np.linalg.norm(positions - np.round(positions), axis=1))


def _least_error_by_cell(positions: Numbers) -> dict[tuple[int, int], float]:
    """Return, for each (column, row) of the board that has a word, how far off its best word is."""
    on_board = positions[_is_on_board(positions)]
    cells = np.round(on_board).astype(int)
    least_errors: dict[tuple[int, int], float] = {}
    for (column, row), error in zip(cells, _errors(on_board), strict=True):
        least_errors[column, row] = min(error, least_errors.get((column, row), np.inf))
    return least_errors


def _require_five_by_five(positions: Numbers, weights: Numbers) -> None:
    """Refuse words that fill too little of the grid, fit it loosely, or go on past its edges."""
    errors_by_cell = _least_error_by_cell(positions)
    columns = {column for column, _row in errors_by_cell}
    rows = {row for _column, row in errors_by_cell}
    if len(errors_by_cell) < FEWEST_WORDS or min(len(columns), len(rows)) < _FEWEST_ROWS:
        raise PhotoRefused(RefusalCause.NO_BOARD)

    is_on_board = _is_on_board(positions)
    fits_loosely = np.median(list(errors_by_cell.values())) > _MOST_USUAL_ERROR
    # A cell may hold two lines, if a card's printings were not paired.
    is_crowded = is_on_board.sum() > (2 + _MOST_STRAYS_PER_CELL) * len(errors_by_cell)
    if fits_loosely or is_crowded:
        raise PhotoRefused(RefusalCause.NO_BOARD)

    is_just_outside = _is_on_board(positions, margin=1.5) & ~is_on_board
    continues_grid = is_just_outside & (_errors(positions) < _MOST_USUAL_ERROR)
    if weights[continues_grid].sum() > _MOST_WEIGHT_BESIDE_BOARD:
        raise PhotoRefused(RefusalCause.NOT_FIVE_BY_FIVE)


def _possible_shifts(positions: Numbers) -> list[tuple[int, int]]:
    """Return each (columns, rows) by which the words can slide and all stay on the board."""
    is_placed = _is_on_board(positions) & (_errors(positions) < TOLERANCE)
    columns, rows = np.round(positions[is_placed]).astype(int).T
    column_shifts = range(-columns.min(), SIDE - columns.max())
    row_shifts = range(-rows.min(), SIDE - rows.max())
    return list(product(column_shifts, row_shifts))


def _measure_relief(pixels: Pixels, lattice: Lattice) -> Numbers:
    """Measure how much each cell's middle differs from its rim, which shows that a card is there.

    That holds for a covered card with no word too. The result is a distance in RGB for each
    [column, row], or NaN where the cell lies outside the picture.
    """
    size = picture_size(pixels)
    relief = np.full((SIDE, SIDE), np.nan)
    for cell in product(range(SIDE), repeat=2):
        points = lattice.to_picture(cell + _SAMPLE_OFFSETS)
        is_visible = np.asarray(((points >= 0) & (points < size)).all(axis=1))
        is_visible_rim = is_visible & _IS_RIM_SAMPLE
        if not is_visible[_IS_MIDDLE_SAMPLE].all() or not is_visible_rim.any():
            continue
        xs, ys = np.clip(points, 0, size - 1).astype(int).T
        colours = pixels[ys, xs].astype(float)
        middle_colour = np.median(colours[_IS_MIDDLE_SAMPLE], axis=0)
        relief[cell] = np.linalg.norm(colours[is_visible_rim] - middle_colour, axis=1).mean()
    return relief


def _require_cards(positions: Numbers, relief: Numbers) -> None:
    """Refuse a grid that shows no sign of being a board of cards.

    Any few words fit some grid. On a board they fit it almost exactly, or lie among other cards,
    which `relief` shows for each cell. At most a row's worth of cells may be out of view.
    """
    if np.isnan(relief).sum() > SIDE:
        raise PhotoRefused(RefusalCause.NO_BOARD)
    errors_by_cell = _least_error_by_cell(positions)
    has_many_words = len(errors_by_cell) >= _FEWEST_EXACT_WORDS
    if has_many_words and np.median(list(errors_by_cell.values())) < _EXACT_ERROR:
        return
    has_card = relief > _LEAST_RELIEF_OF_A_CARD
    for cell, error in errors_by_cell.items():
        has_card[cell] |= error < _MOST_USUAL_ERROR
    is_crowded = _is_on_board(positions).sum() > (1 + _MOST_STRAYS_PER_CELL) * len(errors_by_cell)
    if has_card.sum() < _FEWEST_CARDS or is_crowded:
        raise PhotoRefused(RefusalCause.NO_BOARD)


def _rotate_as_shown(lattice: Lattice) -> Lattice:
    """Renumber a grid by quarter turns, until its rows run from left to right in the photo."""
    quarter_turn = np.array([[0, 1, 0], [-1, 0, SIDE - 1], [0, 0, 1]])
    rotations = [np.linalg.matrix_power(quarter_turn, count) for count in range(4)]
    return max((Lattice(rotation @ lattice.matrix) for rotation in rotations), key=_uprightness)


def _uprightness(lattice: Lattice) -> float:
    """Score a grid, up to 2, by how nearly its rows run rightwards and its columns downwards."""
    left, right, top, bottom = lattice.to_picture(np.array([[0.0, 2], [4, 2], [2, 0], [2, 4]]))
    across = right - left
    down = bottom - top
    return float(across[0] / np.linalg.norm(across) + down[1] / np.linalg.norm(down))


def _assign_places(faces: list[CardFace], lattice: Lattice) -> dict[int, CardFace]:
    """Return one face for each place that has any, preferring the well-centred and card-like."""
    positions = lattice.to_board(_card_centres(faces))
    is_on_board = _is_on_board(positions)
    best_first = np.argsort(_errors(positions) - _weigh_faces(faces))
    candidates_by_place = defaultdict(list)
    for index in best_first:
        if is_on_board[index]:
            column, row = np.round(positions[index]).astype(int)
            candidates_by_place[int(row * SIDE + column)].append(faces[index])

    faces_by_place = {}
    for place, candidates in candidates_by_place.items():
        if candidates[0].faint:
            faces_by_place[place] = candidates[0]
        else:
            # Two lone lines on one place are a card whose printings lie unusually far apart.
            faces_by_place[place] = make_face([face.bold for face in candidates])
    return faces_by_place
