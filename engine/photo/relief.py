"""Whether anything lies on a place: a card, even one with no word, differs from its rim."""

from itertools import product

import numpy as np

from .lattice import SIDE, Lattice
from .models import Numbers
from .picture import Pixels

# Where a place's colour is sampled, in steps from its middle.
_SPOTS = np.array(list(product(np.linspace(-0.55, 0.55, 12), repeat=2)))
_IS_MIDDLE = np.abs(_SPOTS).max(1) < 0.2
_IS_RIM = np.abs(_SPOTS).max(1) > 0.4


def relief(pixels: Pixels, lattice: Lattice) -> Numbers:
    """A distance in RGB for each [column, row], or NaN where that lies outside the picture."""
    size = np.array(pixels.shape[1::-1])
    reliefs = np.full((SIDE, SIDE), np.nan)
    for place in product(range(SIDE), repeat=2):
        points = lattice.points(place + _SPOTS)
        is_seen = np.asarray(((points >= 0) & (points < size)).all(1))
        columns, rows = np.clip(points, 0, size - 1).astype(int).T
        colours = pixels[rows, columns].astype(float)
        if is_seen[_IS_MIDDLE].all() and (is_seen & _IS_RIM).any():
            middle = np.median(colours[_IS_MIDDLE], axis=0)
            reliefs[place] = np.linalg.norm(colours[is_seen & _IS_RIM] - middle, axis=1).mean()
    return reliefs
