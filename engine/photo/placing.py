"""Which card's text lies on which of the 25 places, in the order in which the photo shows them.

`lattice.py` fits a grid to any scatter of words. This file decides whether that grid is a board,
where its edges are, and which way round it is. A word's *cell* is the nearest whole (column, row),
and its distance from there is measured in steps from card to card.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .card_texts import CardText, make_card_text
from .lattice import CARDS_PER_SIDE, MOST_DISTANCE_OFF_GRID, Lattice, fit_lattice
from .limits import PhotoRefused, RefusalCause
from .lines import median_height, picture_size
from .models import Numbers
from .picture import Pixels

# Fifteen agents and a few pairs of bystanders leave about this many words in view.
FEWEST_WORDS = 6
_FEWEST_ROWS = 3
_LEAST_WEIGHT = 0.15
_WEIGHT_WITHOUT_FAINT_COPY = 0.8
# In line heights. The least step from row to row is for cards with two printings, or with one.
_LONGEST_WORD_IN_LINE_HEIGHTS = 12
_LEAST_ROW_STEP = 2.0
_LEAST_ROW_STEP_WITH_ONE_COPY = 1.1
# Beyond these, the words are scattered, or are part of something larger than a board.
_WELL_CENTRED_DISTANCE = 0.2
_MOST_STRAYS_PER_CELL = 0.4
_MOST_WEIGHT_BESIDE_BOARD = 3
# A board shows this many cards, or else has this many words that fit the grid almost exactly.
_FEWEST_CARDS = 20
_FEWEST_EXACT_WORDS = 12
_EXACT_DISTANCE = 0.085
_LEAST_OUTLINE_OF_A_CARD = 12
# A lone line with less than this share of the usual contrast may be a stray faint printing.
_FAINT_CONTRAST_SHARE = 0.65
_MOST_BOLD_SHARE_WITH_STRAYS = 0.7
# Where a cell's colour is sampled, in steps from its middle.
_SAMPLE_OFFSETS = np.array(list(product(np.linspace(-0.55, 0.55, 12), repeat=2)))
_IS_MIDDLE_SAMPLE = np.abs(_SAMPLE_OFFSETS).max(axis=1) < 0.2
_IS_RIM_SAMPLE = np.abs(_SAMPLE_OFFSETS).max(axis=1) > 0.4


class BoardLayout(NamedTuple):
    """Where a board lies in a picture, and the text that was found on each place from 0 to 24."""

    card_texts: dict[int, CardText]
    lattice: Lattice
    # With no word in a whole outer row or column, the words could lie one step further over.
    is_place_guessed: bool


def place_card_texts(pixels: Pixels, card_texts: list[CardText], angle: float) -> BoardLayout:
    """Give each card's text its place on the board, from 0 to 24, or raise PhotoRefused.

    `angle` is the direction in which the text runs.
    """
    card_texts = [text for text in card_texts if _is_short_enough_for_a_card(text)]
    if len(card_texts) < FEWEST_WORDS:
        raise PhotoRefused(RefusalCause.NO_BOARD)
    main_texts = _without_stray_faint_lines(card_texts)
    points = _card_centres(main_texts)
    weights = _weigh_texts(main_texts)
    lattice = fit_lattice(points, weights, angle, _least_steps(main_texts))
    if lattice is None:
        raise PhotoRefused(RefusalCause.NO_BOARD)
    _require_five_by_five(lattice.to_board(points), weights)

    # If an outer row has no word, the board is where the most cards show, with or without words.
    candidates = [lattice.shifted(*shift) for shift in _possible_shifts(lattice.to_board(points))]
    lattice = max(candidates, key=lambda grid: np.nansum(_measure_card_outlines(pixels, grid)))
    lattice = _rotate_as_shown(lattice)
    _require_cards(lattice.to_board(points), _measure_card_outlines(pixels, lattice))

    if len(main_texts) < len(card_texts):
        card_texts = _readmit_fitting_strays(card_texts, main_texts, lattice)
    texts_by_place = _assign_places(card_texts, lattice)
    return BoardLayout(texts_by_place, lattice, is_place_guessed=len(candidates) > 1)


def _is_short_enough_for_a_card(text: CardText) -> bool:
    """Return whether a text in the photo is as short as a word, unlike a rule book's sentence."""
    line = text.bold.line
    return line.length < _LONGEST_WORD_IN_LINE_HEIGHTS * line.height


def _least_steps(card_texts: list[CardText]) -> Numbers:
    """Return the least distances in pixels, across and down, at which these cards can lie.

    A grid that is any tighter cannot be the board. Cards that print their word twice are taller.
    """
    lines = [text.bold.line for text in card_texts]
    has_faint_copies = any(text.faint for text in card_texts)
    row_step = _LEAST_ROW_STEP if has_faint_copies else _LEAST_ROW_STEP_WITH_ONE_COPY
    return np.array([np.median([line.length for line in lines]), row_step * median_height(lines)])


def _without_stray_faint_lines(card_texts: list[CardText]) -> list[CardText]:
    """Leave out the faint lines of text that have no bold partner, if there are many of them.

    A card prints its word bold and faint. Where the two lie too far apart to have been paired, the
    faint ones would make false rows.
    """
    usual_contrast = np.percentile([text.bold.contrast for text in card_texts], 80)
    least_contrast = _FAINT_CONTRAST_SHARE * usual_contrast
    bold_texts = [text for text in card_texts if text.faint or text.bold.contrast > least_contrast]
    if FEWEST_WORDS <= len(bold_texts) < _MOST_BOLD_SHARE_WITH_STRAYS * len(card_texts):
        return bold_texts
    return card_texts


def _readmit_fitting_strays(
    card_texts: list[CardText], main_texts: list[CardText], lattice: Lattice
) -> list[CardText]:
    """Return `main_texts`, and those of the other `card_texts` that lie in the middle of a cell.

    The board's grid, `lattice`, was fitted to `main_texts` alone, since the others were too faint
    to trust. Now that the grid is known, a faint text in the middle of a cell proves to be a
    card's.
    """
    distances = _distances_off_grid(lattice.to_board(_card_centres(card_texts)))
    return [
        text
        for text, distance in zip(card_texts, distances, strict=True)
        if distance < _WELL_CENTRED_DISTANCE or any(text is main_text for main_text in main_texts)
    ]


def _card_centres(card_texts: list[CardText]) -> Numbers:
    """Return a point in the picture for each card, midway between its two copies of its word.

    That point is the same whichever way up the card lies.
    """
    centres = []
    for bold, faint in card_texts:
        if faint is None:
            centres.append(bold.line.centre)
        else:
            _along, below = bold.line.offset_to(faint.line)
            centres.append(bold.line.centre + bold.line.down * below / 2)
    return np.array(centres)


def _weigh_texts(card_texts: list[CardText]) -> Numbers:
    """Weigh each text in a photo, up to 1, by how like a card's it is, so clutter counts less.

    A text loses weight for faint ink, for an odd height, and for lacking the second, faint copy
    that cards print.
    """
    contrasts = np.array([text.bold.contrast for text in card_texts]) + 0.01
    # This is 1 for the boldest three in ten, and less for fainter ink.
    boldness = np.sqrt(np.minimum(1, contrasts / np.percentile(contrasts, 70)))
    heights = np.array([text.bold.line.height for text in card_texts])
    # This is 1 within about 1.5 times the usual height either way, and grows beyond that.
    height_oddness = np.maximum(1, np.abs(np.log2(heights / np.median(heights))) + 0.4)
    copy_weights = np.array(
        [1 if text.faint else _WEIGHT_WITHOUT_FAINT_COPY for text in card_texts]
    )
    weights = boldness * copy_weights / height_oddness**2
    return np.asarray(np.maximum(weights, _LEAST_WEIGHT))


def _is_on_board(grid_points: Numbers, margin: float = 0.5) -> NDArray[np.bool_]:
    """Return for each (column, row) whether it is on the board, or within `margin` cards of it.

    The cards' middles are at 0 to 4, so the default margin reaches the outer cards' edges.
    """
    is_in_range = (grid_points > -margin) & (grid_points < CARDS_PER_SIDE - 1 + margin)
    return np.asarray(is_in_range.all(axis=1))


def _distances_off_grid(grid_points: Numbers) -> Numbers:
    """Return how far each word's (column, row) is from the middle of the nearest card.

    The middles are at whole numbers, so (2.1, 0) is 0.1 off. A word that is far off is probably
    clutter, or shows that the grid fits badly.
    """
    return np.asarray(np.linalg.norm(grid_points - np.round(grid_points), axis=1))


def _least_distance_by_cell(grid_points: Numbers) -> dict[tuple[int, int], float]:
    """Map each cell of the board that has a word to how far its best-centred word is off centre.

    `grid_points` are the words' (column, row). A photo is refused as no board if too few cells have
    a word, or if the distances are large.
    """
    on_board = grid_points[_is_on_board(grid_points)]
    cells = np.round(on_board).astype(int)
    least_distances: dict[tuple[int, int], float] = {}
    for (column, row), distance in zip(cells, _distances_off_grid(on_board), strict=True):
        least_distances[column, row] = min(distance, least_distances.get((column, row), np.inf))
    return least_distances


def _require_five_by_five(grid_points: Numbers, weights: Numbers) -> None:
    """Refuse words that fill too little of the grid, fit it loosely, or go on past its edges.

    `grid_points` are the words' (column, row), and `weights` say how card-like each word is.
    """
    distances_by_cell = _least_distance_by_cell(grid_points)
    columns = {column for column, _row in distances_by_cell}
    rows = {row for _column, row in distances_by_cell}
    if len(distances_by_cell) < FEWEST_WORDS or min(len(columns), len(rows)) < _FEWEST_ROWS:
        raise PhotoRefused(RefusalCause.NO_BOARD)

    is_on_board = _is_on_board(grid_points)
    fits_loosely = np.median(list(distances_by_cell.values())) > _WELL_CENTRED_DISTANCE
    # A cell may hold two lines, if a card's printings were not paired.
    is_crowded = is_on_board.sum() > (2 + _MOST_STRAYS_PER_CELL) * len(distances_by_cell)
    if fits_loosely or is_crowded:
        raise PhotoRefused(RefusalCause.NO_BOARD)

    is_just_outside = _is_on_board(grid_points, margin=1.5) & ~is_on_board
    continues_grid = is_just_outside & (_distances_off_grid(grid_points) < _WELL_CENTRED_DISTANCE)
    if weights[continues_grid].sum() > _MOST_WEIGHT_BESIDE_BOARD:
        raise PhotoRefused(RefusalCause.NOT_FIVE_BY_FIVE)


def _possible_shifts(grid_points: Numbers) -> list[tuple[int, int]]:
    """Return each (columns, rows) by which the words can slide and all stay on the board.

    There are several if an outer row or column shows no word, as when agents cover it. The caller
    then picks the one under which the most cards show. `grid_points` are the words' (column, row).
    """
    is_placed = _is_on_board(grid_points) & (
        _distances_off_grid(grid_points) < MOST_DISTANCE_OFF_GRID
    )
    columns, rows = np.round(grid_points[is_placed]).astype(int).T
    column_shifts = range(-columns.min(), CARDS_PER_SIDE - columns.max())
    row_shifts = range(-rows.min(), CARDS_PER_SIDE - rows.max())
    return list(product(column_shifts, row_shifts))


def _measure_card_outlines(pixels: Pixels, lattice: Lattice) -> Numbers:
    """Measure how much each cell's middle differs from its rim, which shows that a card is there.

    That holds for a covered card with no word too. The result is a distance in RGB for each
    [column, row], or NaN where the cell lies outside the picture.
    """
    size = picture_size(pixels)
    outlines = np.full((CARDS_PER_SIDE, CARDS_PER_SIDE), np.nan)
    for cell in product(range(CARDS_PER_SIDE), repeat=2):
        points = lattice.to_picture(cell + _SAMPLE_OFFSETS)
        is_visible = np.asarray(((points >= 0) & (points < size)).all(axis=1))
        is_visible_rim = is_visible & _IS_RIM_SAMPLE
        if not is_visible[_IS_MIDDLE_SAMPLE].all() or not is_visible_rim.any():
            continue
        xs, ys = np.clip(points, 0, size - 1).astype(int).T
        colours = pixels[ys, xs].astype(float)
        middle_colour = np.median(colours[_IS_MIDDLE_SAMPLE], axis=0)
        outlines[cell] = np.linalg.norm(colours[is_visible_rim] - middle_colour, axis=1).mean()
    return outlines


def _require_cards(grid_points: Numbers, outlines: Numbers) -> None:
    """Refuse a photo whose words fit a grid but show no sign of being a board of cards.

    Any few words fit some grid. On a board their `grid_points` (column, row) fit it almost exactly,
    or most cells hold a card. `outlines` says how much each cell looks like a card, or is NaN if it
    is out of view. More than a row's worth of cells out of view is refused too.
    """
    if np.isnan(outlines).sum() > CARDS_PER_SIDE:
        raise PhotoRefused(RefusalCause.NO_BOARD)
    distances_by_cell = _least_distance_by_cell(grid_points)
    has_many_words = len(distances_by_cell) >= _FEWEST_EXACT_WORDS
    if has_many_words and np.median(list(distances_by_cell.values())) < _EXACT_DISTANCE:
        return
    has_card = outlines > _LEAST_OUTLINE_OF_A_CARD
    for cell, distance in distances_by_cell.items():
        has_card[cell] |= distance < _WELL_CENTRED_DISTANCE
    words_on_board = _is_on_board(grid_points).sum()
    is_crowded = words_on_board > (1 + _MOST_STRAYS_PER_CELL) * len(distances_by_cell)
    if has_card.sum() < _FEWEST_CARDS or is_crowded:
        raise PhotoRefused(RefusalCause.NO_BOARD)


def _rotate_as_shown(lattice: Lattice) -> Lattice:
    """Renumber a grid by quarter turns, until its rows run from left to right in the photo."""
    quarter_turn = np.array([[0, 1, 0], [-1, 0, CARDS_PER_SIDE - 1], [0, 0, 1]])
    rotations = [np.linalg.matrix_power(quarter_turn, count) for count in range(4)]
    return max((Lattice(rotation @ lattice.matrix) for rotation in rotations), key=_uprightness)


def _uprightness(lattice: Lattice) -> float:
    """Score a grid, up to 2, by how nearly its rows run rightwards and its columns downwards.

    Of a board's four quarter turns the highest scoring is used, so the words come as the photo
    shows them.
    """
    # These are the middles of the board's four edges, in the photo.
    left, right, top, bottom = lattice.to_picture(np.array([[0.0, 2], [4, 2], [2, 0], [2, 4]]))
    across = right - left
    down = bottom - top
    return float(across[0] / np.linalg.norm(across) + down[1] / np.linalg.norm(down))


def _assign_places(card_texts: list[CardText], lattice: Lattice) -> dict[int, CardText]:
    """Return the text on each place of the board, from 0 to 24, that has any.

    Of several on one place, the best centred and most card-like wins.
    """
    grid_points = lattice.to_board(_card_centres(card_texts))
    is_on_board = _is_on_board(grid_points)
    # A small distance and a great weight both bring a text forward.
    best_first = np.argsort(_distances_off_grid(grid_points) - _weigh_texts(card_texts))
    candidates_by_place = defaultdict(list)
    for index in best_first:
        if is_on_board[index]:
            column, row = np.round(grid_points[index]).astype(int)
            candidates_by_place[int(row * CARDS_PER_SIDE + column)].append(card_texts[index])

    texts_by_place = {}
    for place, candidates in candidates_by_place.items():
        if candidates[0].faint:
            texts_by_place[place] = candidates[0]
        else:
            # Two lone lines on one place are a card whose printings lie unusually far apart.
            texts_by_place[place] = make_card_text([text.bold for text in candidates])
    return texts_by_place
