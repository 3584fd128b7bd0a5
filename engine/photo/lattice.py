"""Fitting the rows and columns that best explain a scatter of words, seen in perspective.

A *point* is a word's (x, y) in the picture. Its *grid point* is its (column, row) on the board,
where cards lie at whole numbers: a word at (2.1, 0.0) is a little off the middle of the top row.
A *step* is the distance from one card to the next.

Any card may be missing and any word may be clutter, so no point is trusted as a corner. Instead, a
guess takes one word as its *seed*, with a step across and a step down. Each guess is grown outwards
and scored, and the best wins.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from .lines import text_axes
from .models import Numbers

CARDS_PER_SIDE = 5
# How far a word may lie from a card's middle, in steps. Hands lay cards crookedly.
MOST_DISTANCE_OFF_GRID = 0.42
_SEED_COUNT = 7
# With fewer words than this, the step is also guessed from the span of all of them, as holding
# each of these numbers of steps.
_FEWEST_WORDS_ON_A_FULL_BOARD = 19
_STEPS_IN_SPAN = (4.4, 4, 3.1)
# How many steps from the seed each round of growing reaches.
_RING_RADII = (1.5, 2.5, 3.5, 5.5, 5.5)
# Holds the fit to a flat view until the points say otherwise.
_PERSPECTIVE_DAMPING = 1.0
_ANCHOR_WEIGHT = 0.15
# Tangents: how far a row may stray from the text's direction, and a column from square to it.
_MOST_ROW_SLANT = 0.45
_MOST_COLUMN_SLANT = 0.75
_SLANT_COST = 2.0
# The axes of a levelled point.
_ACROSS = 0
_DOWN = 1


class Lattice(NamedTuple):
    """A homography from the picture to (column, row), where the board spans 0 to 4."""

    matrix: Numbers

    def to_board(self, points: Numbers) -> Numbers:
        """Convert pixels of the picture to (column, row) on the board, which need not be whole."""
        return _project(self.matrix, points)

    def to_picture(self, grid_points: Numbers) -> Numbers:
        """Convert (column, row) points on the board to pixels of the picture."""
        return _project(np.linalg.inv(self.matrix), grid_points)

    def shifted(self, columns: float, rows: float) -> "Lattice":
        """Return the same grid with `columns` and `rows` added to each point's column and row.

        That slides the five by five board over the words in the photo.
        """
        return Lattice(np.array([[1, 0, columns], [0, 1, rows], [0, 0, 1]]) @ self.matrix)


def fit_lattice(
    points: Numbers, weights: Numbers, angle: float, least_steps: Numbers
) -> Lattice | None:
    """Return the five by five grid that best fits the words' `points` in a photo, or None.

    Any word may be missing or be clutter, so many guesses are tried. Each starts from one word, the
    seed, and a step to the next card across and down. `weights` say how much each word counts,
    `angle` is the text's direction, and `least_steps` is the room in pixels that a card's words
    need, across and down.
    """
    levelling = text_axes(angle)
    best_lattice = None
    best_score = 0.0
    for seed, steps in _guess_seeds_and_steps(points @ levelling.T, weights, least_steps):
        flat_guess = _flat_homography(points[seed], np.linalg.inv(steps) @ levelling)
        correction = _grow_from_seed(_project(flat_guess, points), weights)
        lattice = Lattice(correction @ flat_guess)
        score, (first_column, first_row) = _find_best_window(lattice.to_board(points), weights)
        lattice = lattice.shifted(-first_column, -first_row)
        score -= _SLANT_COST * _measure_slant(lattice, levelling, least_steps)
        if score > best_score:
            best_lattice = lattice
            best_score = score
    return best_lattice


def _flat_homography(origin: Numbers, linear_map: Numbers) -> Numbers:
    """Return a first guess, with no perspective, at the homography from a photo to the board.

    It takes the pixel `origin` to (0, 0). `linear_map` is the 2 × 2 matrix that turns an offset in
    pixels into one in columns and rows.
    """
    translation = -linear_map @ origin
    return np.vstack([np.column_stack([linear_map, translation]), [0, 0, 1]])


def _project(matrix: Numbers, points: Numbers) -> Numbers:
    """Apply a 3 × 3 homography to an array of 2D points."""
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    # A point beyond the horizon is sent far away.
    return projected[:, :2] / np.maximum(projected[:, 2:], 1e-6)


def _guess_seeds_and_steps(
    points: Numbers, weights: Numbers, least_steps: Numbers
) -> Iterator[tuple[int, Numbers]]:
    """Yield first guesses at a board's grid: a central word's index, and a matrix of two steps.

    The matrix's columns are the vectors to the next card across and to the next down. Each is
    either typical of the whole board, or leads to that word's nearest neighbour. `points` are the
    words' centres, rotated so that the text is level. `least_steps` is the room that a card needs.
    """
    # offsets[i, j] leads from point i to point j.
    offsets = points[None] - points[:, None]
    # This is lowest for a card-like word that lies near the other card-like words.
    remoteness = np.sqrt(np.linalg.norm(offsets, axis=2)) @ weights / np.sqrt(weights)
    steps_across = [_step_to_neighbour(row, _ACROSS, least_steps[_ACROSS]) for row in offsets]
    steps_down = [_step_to_neighbour(row, _DOWN, least_steps[_DOWN]) for row in offsets]
    typical_across = _typical_steps(points, steps_across, _ACROSS)
    typical_down = _typical_steps(points, steps_down, _DOWN)
    for seed in np.argsort(remoteness)[:_SEED_COUNT]:
        for steps in product(typical_across + steps_across[seed], typical_down + steps_down[seed]):
            yield int(seed), np.column_stack(steps)


def _typical_steps(
    points: Numbers, neighbour_steps: list[list[Numbers]], axis: int
) -> list[Numbers]:
    """Return guesses at the vector from card to card along one axis, for the board as a whole.

    Each is tried as the spacing of the board's grid. One comes from `neighbour_steps`, where each
    word has a list with the vector to its neighbour, or an empty one. When few words are left,
    neighbours are often missing, so more guesses come from the span of all the words' `points`.
    """
    lengths = []
    gaps = [steps[0][axis] for steps in neighbour_steps if steps]
    if gaps:
        # A missing card doubles a gap, so one below the median is taken.
        lengths.append(np.percentile(gaps, 35))
    span = np.ptp(points[:, axis])
    if span and len(points) < _FEWEST_WORDS_ON_A_FULL_BOARD:
        lengths += [span / step_count for step_count in _STEPS_IN_SPAN]
    unit_vector = np.eye(2)[axis]
    return [length * unit_vector for length in lengths]


def _step_to_neighbour(offsets: Numbers, axis: int, least_step: float) -> list[Numbers]:
    """Return a list with the vector from a word to its nearest neighbour along an axis, or [].

    That is a guess at the cards' spacing. `offsets` lead from the word to all the words, and any
    within `least_step` is too near to be another card. The vector is made to point right or down.
    """
    most_slant = _MOST_ROW_SLANT if axis == _ACROSS else _MOST_COLUMN_SLANT
    ahead = np.abs(offsets[:, axis])
    aside = np.abs(offsets[:, 1 - axis])
    in_line = offsets[(ahead > least_step) & (aside < most_slant * ahead)]
    if not len(in_line):
        return []
    nearest = in_line[np.argsort(np.linalg.norm(in_line, axis=1))[0]]
    return [nearest * np.sign(nearest[axis])]


def _grow_from_seed(rough_grid_points: Numbers, weights: Numbers) -> Numbers:
    """Return the homography that corrects a first guess at each word's (column, row) on the board.

    The guess is best near the word that it was made from, the seed, at (0, 0). So the words there
    are snapped to whole numbers and the homography is refitted, with a wider ring of words each
    time.
    """
    # Four made-up words beside the seed hold the fit to the guess while real words are few.
    anchors = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
    matrix: Numbers = np.eye(3)
    for reach in _RING_RADII:
        grid_points = _project(matrix, rough_grid_points)
        is_in_reach = np.abs(grid_points).max(axis=1) < reach
        trust = weights * _closeness(grid_points) * is_in_reach
        is_used = trust > 0
        matrix = _fit_homography(
            sources=np.vstack([rough_grid_points[is_used], anchors]),
            targets=np.vstack([np.round(grid_points[is_used]), anchors]),
            weights=np.append(trust[is_used], [_ANCHOR_WEIGHT] * len(anchors)),
        )
    return matrix


def _closeness(grid_points: Numbers) -> Numbers:
    """Score each word's (column, row) by how well it fits the grid, whose cards are whole numbers.

    The score is 1 at a card's middle, and falls to 0 at a distance of MOST_DISTANCE_OFF_GRID.
    """
    squared_errors = ((grid_points - np.round(grid_points)) ** 2).sum(axis=1)
    closeness: Numbers = np.maximum(0, 1 - squared_errors / MOST_DISTANCE_OFF_GRID**2)
    return closeness


def _fit_homography(sources: Numbers, targets: Numbers, weights: Numbers) -> Numbers:
    """Return the homography that best maps 2D sources to targets, by weighted least squares.

    The matrix's last entry is 1. Each pair gives two linear equations in the other eight, of which
    the last two are the perspective and are damped towards 0.
    """
    terms = np.zeros((2, len(sources), 8))
    for axis in (0, 1):
        terms[axis, :, 3 * axis : 3 * axis + 2] = sources
        terms[axis, :, 3 * axis + 2] = 1
        terms[axis, :, 6:] = -sources * targets[:, axis, None]
    equations = terms.reshape(-1, 8)
    weighted = equations.T * np.tile(weights, 2)
    damping = np.diag([0] * 6 + [_PERSPECTIVE_DAMPING] * 2)
    entries = np.linalg.solve(weighted @ equations + damping, weighted @ targets.T.ravel())
    return np.append(entries, 1).reshape(3, 3)


def _find_best_window(grid_points: Numbers, weights: Numbers) -> tuple[float, Numbers]:
    """Find the five by five block of a grid that holds the most words, and so is the board.

    `grid_points` are the words' (column, row), counted from one word that the block must include.
    Return the block's score, and the (column, row) of its first card. A cell scores its best word.
    """
    reach = CARDS_PER_SIDE - 1
    is_in_reach = np.abs(grid_points).max(axis=1) < reach + 0.5
    columns, rows = (np.round(grid_points[is_in_reach]).astype(int) + reach).T
    word_scores = weights * np.sqrt(_closeness(grid_points))
    # The block may reach four cells either way from that word, so this grid is nine by nine.
    cell_scores = np.zeros((2 * reach + 1, 2 * reach + 1))
    np.maximum.at(cell_scores, (columns, rows), word_scores[is_in_reach])
    windows = np.lib.stride_tricks.sliding_window_view(
        cell_scores, (CARDS_PER_SIDE, CARDS_PER_SIDE)
    )
    window_scores = windows.sum(axis=(2, 3))
    best_corner = np.unravel_index(window_scores.argmax(), window_scores.shape)
    return float(window_scores.max()), np.array(best_corner, float) - reach


def _measure_slant(lattice: Lattice, levelling: Numbers, least_steps: Numbers) -> float:
    """Return how far a grid's rows and columns lean from the text, or inf if cards cannot fit it.

    This is taken off the grid's score, since a sheared grid fits the same words as the true one.
    `levelling` is the rotation that makes the text level, and `least_steps` the pixels that a card
    needs across and down.
    """
    if abs(np.linalg.det(lattice.matrix)) < 1e-12:
        return np.inf
    middle, right, below = lattice.to_picture(np.array([[2.0, 2], [3, 2], [2, 3]])) @ levelling.T
    across = right - middle
    down = below - middle
    if across[0] < least_steps[0] or down[1] < least_steps[1]:
        return np.inf
    row_slant = abs(across[1] / across[0])
    column_slant = abs(down[0] / down[1])
    return float(2 * row_slant + column_slant)
