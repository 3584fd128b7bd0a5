"""Draws the land under the campaign's map, bent so that each city lies at its place.

The outlines are Natural Earth's, which are in the public domain: `npm pack world-atlas@2.0.2`
holds them as land-50m.json. They are written as a style sheet, which is sent once for each visit.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from ui.table.games.duet import map_places
from ui.table.games.duet.map_places import HEIGHT, PLACES, WIDTH

Points = NDArray[np.float64]

_TARGET = Path(map_places.__file__).with_name("map_land.css")
# Longitude, latitude, x and y of points that hold the world in shape far from any city.
_TACKS = (
    *((-125, 49, 12, 112), (-125, 72, 30, 10), (-75, 72, 185, 14), (-43, 60, 262, 48)),
    *((-20, 64, 300, 8), (10, 63, 450, -22), (40, 68, 600, 4), (100, 76, 800, 8)),
    *((160, 70, 985, 20), (-125, -40, 10, 420), (-70, -53, 190, 462), (-17, 15, 330, 286)),
    *((9, 4, 466, 310), (51, 11, 678, 294), (47, -25, 636, 384), (115, -34, 868, 402)),
    *((142, -11, 948, 354), (85, 48, 780, 130)),
)
# In the map's units.
_TOLERANCE, _SMALLEST_ISLAND, _MARGIN = 0.7, 14, 10


def _bent(degrees: Points) -> Points:
    """A thin-plate spline: the smoothest bending that takes each known point to its place."""
    known = np.array([*(place[:4] for place in PLACES.values()), *_TACKS], dtype=float)

    def terms(points: Points) -> Points:
        far = np.linalg.norm(points[:, None] - known[:, :2], axis=2)
        return np.column_stack([far**2 * np.log(far + 1e-9), np.ones(len(points)), points])

    top = terms(known[:, :2])
    system = np.vstack([top, np.hstack([top[:, -3:].T, np.zeros((3, 3))])])
    weights = np.linalg.solve(system, np.vstack([known[:, 2:], np.zeros((3, 2))]))
    return np.asarray(terms(degrees) @ weights)


def _coasts(file: Path) -> Iterator[Points]:
    world = json.loads(file.read_text(encoding="utf-8"))
    scale, shift = world["transform"]["scale"], world["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in world["arcs"]]
    for polygon in world["objects"]["land"]["geometries"][0]["arcs"]:
        for ring in polygon:
            coast = np.vstack([arcs[n] if n >= 0 else arcs[~n][::-1] for n in ring])
            coast[:, 0] = np.unwrap(coast[:, 0], period=360)  # Siberia crosses the date line.
            coast[:, 0] -= 360 * round(coast[:, 0].mean() / 360)
            if coast[:, 1].max() > -60:
                yield coast


def _grid() -> Iterator[Points]:
    yield from (np.linspace((east, -60), (east, 85), 80) for east in range(-135, 180, 15))
    yield from (np.linspace((-150, north), (180, north), 160) for north in range(-45, 90, 15))


def _image(lines: Iterable[Points], closed: bool, look: str) -> str:
    path = ""
    for line in lines:
        drawn = _bent(line).clip(-_MARGIN, (WIDTH + _MARGIN, HEIGHT + _MARGIN)).astype(np.float32)
        if not closed or cv2.contourArea(drawn) >= _SMALLEST_ISLAND:
            # Whole numbers of half units are the shortest to write.
            corners = (cv2.approxPolyDP(drawn, _TOLERANCE, closed)[:, 0] * 2).round().astype(int)
            steps = " ".join(map(str, np.diff(corners, axis=0).flat)).replace(" -", "-")
            path += f"M{corners[0][0]} {corners[0][1]}l{steps}"
    return (
        "url(\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' "
        f"viewBox='0 0 {WIDTH * 2} {HEIGHT * 2}' preserveAspectRatio='none'%3E"
        f"%3Cpath {look} d='{path}'/%3E%3C/svg%3E\")"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.world_map", description=__doc__)
    parser.add_argument("land", type=Path, help="land-50m.json")
    land = _image(_coasts(parser.parse_args().land), True, "fill-rule='evenodd'")
    grid = _image(_grid(), False, "fill='none' stroke='%233f8f73' opacity='.3' stroke-width='1.5'")
    _TARGET.write_text(
        "/* Written by scripts/world_map.py, from Natural Earth's public-domain outlines. */\n"
        f".world {{\n  --land: {land};\n  --grid: {grid};\n}}\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
