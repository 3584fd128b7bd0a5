"""The rows and columns that best explain a scatter of words, seen in perspective.

Any card may be missing and any word may be clutter, so no point is trusted as a corner. Each
guess at one step across and one step down is grown outwards, and the best guess wins.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from .models import Numbers

SIDE = 5
# How far a word may lie from its place, in steps. Hands lay cards crookedly.
TOLERANCE = 0.42
_SEEDS = 7
_SPARSE = 19
_STEPS_IN_SPAN = (4.4, 4, 3.1)
_GROWTH = (1.5, 2.5, 3.5, 5.5, 5.5)
# Holds the fit to a flat view until the points say otherwise.
_PERSPECTIVE_DAMPING = 1.0
_GUESS_WEIGHT = 0.15
# Tangents: how far a row may stray from the text's direction, and a column from square to it.
_ROW_SLANT = 0.45
_COLUMN_SLANT = 0.75
_SLANT_COST = 2.0


class Lattice(NamedTuple):
    """A homography from the picture to (column, row), where the board spans 0 to 4."""

    matrix: Numbers

    def places(self, points: Numbers) -> Numbers:
        return _project(self.matrix, points)

    def points(self, places: Numbers) -> Numbers:
        return _project(np.linalg.inv(self.matrix), places)

    def moved(self, columns: float, rows: float) -> "Lattice":
        return Lattice(np.array([[1, 0, columns], [0, 1, rows], [0, 0, 1]]) @ self.matrix)


def fit(points: Numbers, weights: Numbers, angle: float, least_steps: Numbers) -> Lattice | None:
    """`angle` is the text's direction, and `least_steps` the room that a card's words need."""
    level = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    levelled = points @ level.T
    best, best_score = None, 0.0
    for seed, steps in _guesses(levelled, weights, least_steps):
        to_steps = np.linalg.inv(steps) @ level
        start = np.vstack([np.column_stack([to_steps, -to_steps @ points[seed]]), [0, 0, 1]])
        lattice = Lattice(_grow(_project(start, points), weights) @ start)
        score, corner = _best_window(lattice.places(points), weights)
        lattice = lattice.moved(*-corner)
        score -= _SLANT_COST * _slant(lattice, level, least_steps)
        if score > best_score:
            best, best_score = lattice, score
    return best


def _project(matrix: Numbers, points: Numbers) -> Numbers:
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    # A point beyond the horizon is sent far away.
    return projected[:, :2] / np.maximum(projected[:, 2:], 1e-6)


def _guesses(points: Numbers, weights: Numbers, least: Numbers) -> Iterator[tuple[int, Numbers]]:
    """A word near the middle, with a step across and a step down as a matrix's columns."""
    gaps = points[None] - points[:, None]
    remoteness = np.sqrt(np.linalg.norm(gaps, axis=2)) @ weights / np.sqrt(weights)
    across = [_nearest_step(each, 0, _ROW_SLANT, least[0]) for each in gaps]
    down = [_nearest_step(each, 1, _COLUMN_SLANT, least[1]) for each in gaps]
    usual = [_usual_steps(points, found, axis) for axis, found in enumerate((across, down))]
    for seed in np.argsort(remoteness)[:_SEEDS]:
        for steps in product(usual[0] + across[seed], usual[1] + down[seed]):
            yield int(seed), np.column_stack(steps)


def _usual_steps(points: Numbers, found: list[list[Numbers]], axis: int) -> list[Numbers]:
    """From the gaps between neighbours and, when few words are left, from their whole span."""
    gaps = [steps[0][axis] for steps in found if steps]
    lengths = [np.percentile(gaps, 35)] if gaps else []
    span = np.ptp(points[:, axis])
    if span and len(points) < _SPARSE:
        lengths += [span / share for share in _STEPS_IN_SPAN]
    return [length * np.eye(2)[axis] for length in lengths]


def _nearest_step(gaps: Numbers, axis: int, slant: float, least: float) -> list[Numbers]:
    """The step to the nearest neighbour along an axis, if there is one."""
    ahead, aside = np.abs(gaps[:, axis]), np.abs(gaps[:, 1 - axis])
    fitting = gaps[(ahead > least) & (aside < slant * ahead)]
    nearest = fitting[np.argsort(np.linalg.norm(fitting, axis=1))[:1]]
    return [gap * np.sign(gap[axis]) for gap in nearest]


def _grow(points: Numbers, weights: Numbers) -> Numbers:
    """Snap points to whole places and refit, taking in a wider ring each time."""
    anchors = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
    matrix: Numbers = np.eye(3)
    for reach in _GROWTH:
        places = _project(matrix, points)
        trust = weights * _closeness(places) * (np.abs(places).max(1) < reach)
        near = trust > 0
        matrix = _homography(
            np.vstack([points[near], anchors]),
            np.vstack([np.round(places[near]), anchors]),
            np.append(trust[near], [_GUESS_WEIGHT] * len(anchors)),
        )
    return matrix


def _closeness(places: Numbers) -> Numbers:
    """1 on a whole place, falling to 0 at the tolerance."""
    misses = ((places - np.round(places)) ** 2).sum(1)
    closeness: Numbers = np.maximum(0, 1 - misses / TOLERANCE**2)
    return closeness


def _homography(points: Numbers, places: Numbers, trust: Numbers) -> Numbers:
    count = len(points)
    terms = np.zeros((2, count, 8))
    for axis in (0, 1):
        terms[axis, :, 3 * axis : 3 * axis + 2] = points
        terms[axis, :, 3 * axis + 2] = 1
        terms[axis, :, 6:] = -points * places[:, axis, None]
    equations = terms.reshape(-1, 8)
    weighted = equations.T * np.tile(trust, 2)
    damping = np.diag([0] * 6 + [_PERSPECTIVE_DAMPING] * 2)
    solved = np.linalg.solve(weighted @ equations + damping, weighted @ places.T.ravel())
    return np.append(solved, 1).reshape(3, 3)


def _best_window(places: Numbers, weights: Numbers) -> tuple[float, Numbers]:
    """The five by five places that hold the most, and the first of them."""
    reach = SIDE - 1
    near = np.abs(places).max(1) < reach + 0.5
    columns, rows = (np.round(places[near]).astype(int) + reach).T
    held = np.zeros((2 * reach + 1, 2 * reach + 1))
    np.maximum.at(held, (columns, rows), (weights * np.sqrt(_closeness(places)))[near])
    sums = np.lib.stride_tricks.sliding_window_view(held, (SIDE, SIDE)).sum((2, 3))
    return float(sums.max()), np.array(np.unravel_index(sums.argmax(), sums.shape), float) - reach


def _slant(lattice: Lattice, level: Numbers, least: Numbers) -> float:
    """How far from square the lattice is. A sheared one fits the same points as the true one."""
    if abs(np.linalg.det(lattice.matrix)) < 1e-12:
        return np.inf
    middle, right, below = lattice.points(np.array([[2.0, 2], [3, 2], [2, 3]])) @ level.T
    across, down = right - middle, below - middle
    if across[0] < least[0] or down[1] < least[1]:
        return np.inf
    return float(abs(across[1] / across[0]) * 2 + abs(down[0] / down[1]))
