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
_EXTRA_FIXED_POINTS = (
    *((-125, 49, 12, 112), (-125, 72, 30, 10), (-75, 72, 185, 14), (-43, 60, 262, 48)),
    *((-20, 64, 300, 8), (10, 63, 450, -22), (40, 68, 600, 4), (100, 76, 800, 8)),
    *((160, 70, 985, 20), (-125, -40, 10, 420), (-70, -53, 190, 462), (-17, 15, 330, 286)),
    *((9, 4, 466, 310), (51, 11, 678, 294), (47, -25, 636, 384), (115, -34, 868, 402)),
    *((142, -11, 948, 354), (85, 48, 780, 130)),
)
# In the map's units: how far a simplified line may stray, the area of the smallest island drawn,
# and how far lines run past the map's edges.
_TOLERANCE = 0.7
_SMALLEST_ISLAND = 14
_MARGIN = 10
_SOUTHERN_LIMIT_DEGREES = -60


def _project_onto_map(degrees: Points) -> Points:
    """Convert longitudes and latitudes to the map's x and y, so that each city lands in its place.

    This is a thin-plate spline: the smoothest bending that does that for every known point. The map
    is Duet's campaign map, whose cities are not laid out to scale.
    """
    known = np.array([*(place[:4] for place in PLACES.values()), *_EXTRA_FIXED_POINTS], dtype=float)
    known_degrees = known[:, :2]
    known_on_map = known[:, 2:]
    known_terms = _spline_terms(known_degrees, known_degrees)
    # Three more equations keep the bending free of any shift or stretch, which the last three
    # terms provide.
    constraints = np.hstack([known_terms[:, -3:].T, np.zeros((3, 3))])
    weights = np.linalg.solve(
        np.vstack([known_terms, constraints]), np.vstack([known_on_map, np.zeros((3, 2))])
    )
    return np.asarray(_spline_terms(degrees, known_degrees) @ weights)


def _spline_terms(points: Points, known_points: Points) -> Points:
    """Return a thin-plate spline's terms for each point: r² log r to each known point, 1, x, y.

    Their weighted sum bends the real world to fit Duet's campaign map.
    """
    distances = np.linalg.norm(points[:, None] - known_points, axis=2)
    bending = distances**2 * np.log(distances + 1e-9)
    return np.column_stack([bending, np.ones(len(points)), points])


def _read_coasts(topojson_file: Path) -> Iterator[Points]:
    """Yield each coastline of a TopoJSON world but Antarctica's, as longitudes and latitudes."""
    world = json.loads(topojson_file.read_text(encoding="utf-8"))
    transform = world["transform"]
    # TopoJSON stores an arc as steps, and a ring as arcs' indices, where ~n means arc n backwards.
    arcs = [
        np.cumsum(steps, axis=0) * transform["scale"] + transform["translate"]
        for steps in world["arcs"]
    ]
    for polygon in world["objects"]["land"]["geometries"][0]["arcs"]:
        for ring in polygon:
            coast = np.vstack([arcs[n] if n >= 0 else arcs[~n][::-1] for n in ring])
            coast[:, 0] = np.unwrap(coast[:, 0], period=360)  # Siberia crosses the date line.
            coast[:, 0] -= 360 * round(coast[:, 0].mean() / 360)
            if coast[:, 1].max() > _SOUTHERN_LIMIT_DEGREES:
                yield coast


def _grid_lines() -> Iterator[Points]:
    """Yield a meridian and a parallel for every 15 degrees, as longitudes and latitudes.

    They are drawn as the grid of Duet's campaign map.
    """
    for longitude in range(-135, 180, 15):
        yield np.linspace((longitude, _SOUTHERN_LIMIT_DEGREES), (longitude, 85), 80)
    for latitude in range(-45, 90, 15):
        yield np.linspace((-150, latitude), (180, latitude), 160)


def _draw_css_image(lines: Iterable[Points], are_closed: bool, svg_attributes: str) -> str:
    """Draw lines of the globe on the map, simplified, as a CSS url() that holds an SVG.

    Closed lines are coasts, and the tiniest islands among them are left out.
    """
    path = ""
    far_corner = (WIDTH + _MARGIN, HEIGHT + _MARGIN)
    for line in lines:
        on_map = _project_onto_map(line).clip(-_MARGIN, far_corner).astype(np.float32)
        if are_closed and cv2.contourArea(on_map) < _SMALLEST_ISLAND:
            continue
        simplified = cv2.approxPolyDP(on_map, _TOLERANCE, are_closed)[:, 0]
        # Whole numbers of half units are the shortest to write.
        corners = (simplified * 2).round().astype(int)
        steps = " ".join(map(str, np.diff(corners, axis=0).flat)).replace(" -", "-")
        path += f"M{corners[0][0]} {corners[0][1]}l{steps}"
    return (
        "url(\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' "
        f"viewBox='0 0 {WIDTH * 2} {HEIGHT * 2}' preserveAspectRatio='none'%3E"
        f"%3Cpath {svg_attributes} d='{path}'/%3E%3C/svg%3E\")"
    )


def main() -> None:
    """Write the style sheet with the map's land and grid, from the outlines in a named file."""
    parser = argparse.ArgumentParser(prog="python -m scripts.world_map", description=__doc__)
    parser.add_argument("land", type=Path, help="land-50m.json")
    coasts = _read_coasts(parser.parse_args().land)
    land = _draw_css_image(coasts, are_closed=True, svg_attributes="fill-rule='evenodd'")
    thin_green = "fill='none' stroke='%233f8f73' opacity='.3' stroke-width='1.5'"
    grid = _draw_css_image(_grid_lines(), are_closed=False, svg_attributes=thin_green)
    _TARGET.write_text(
        "/* Written by scripts/world_map.py, from Natural Earth's public-domain outlines. */\n"
        f".world {{\n  --land: {land};\n  --grid: {grid};\n}}\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
