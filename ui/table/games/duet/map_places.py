"""Where the campaign's cities and routes lie on the map.

The places are chosen so that no two targets overlap. `scripts/world_map.py` then bends the world
to fit them, so run it after moving one.
"""

from typing import Literal, NamedTuple

from engine.duet.missions import MISSIONS

# The size of the map, in the units of its SVG.
WIDTH = 1000
HEIGHT = 450


class Place(NamedTuple):
    """Where a city lies on the globe, where it is drawn on the map, and where its label goes."""

    longitude: float
    latitude: float
    x: int
    y: int
    label: Literal["above", "below", "left", "right"] = "below"
    # How far the route that leads here bows to its left, as a share of its length.
    bow: float = 0.12


PLACES = {
    "Prague": Place(14.4, 50.1, 482, 116, "right"),
    "Berlin": Place(13.4, 52.5, 474, 68, "above"),
    "London": Place(-0.1, 51.5, 380, 72, "above", -0.12),
    "Montreal": Place(-73.6, 45.5, 182, 122, "above", -0.12),
    "Los Alamos": Place(-106.3, 35.9, 58, 168, "below", -0.12),
    "Washington": Place(-77.0, 38.9, 174, 168),
    "Paris": Place(2.4, 48.9, 394, 120, "left", -0.08),
    "Madrid": Place(-3.7, 40.4, 341, 182, "left", 0.05),
    "Monte Carlo": Place(7.4, 43.7, 432, 168),
    "Vatican City": Place(12.5, 41.9, 521, 186, "right"),
    "Cairo": Place(31.2, 30.0, 590, 246, "below", 0.58),
    "Baghdad": Place(44.4, 33.3, 666, 208, "above"),
    "Dubai": Place(55.3, 25.2, 701, 250),
    "Mumbai": Place(72.9, 19.1, 780, 270),
    "Casablanca": Place(-7.6, 33.6, 338, 232, "below", 0.1),
    "Bogota": Place(-74.1, 4.7, 172, 284, "below", -0.14),
    "Rio de Janeiro": Place(-43.2, -22.9, 264, 372),
    "Cape Town": Place(18.4, -33.9, 506, 404, "left", -0.2),
    "Sydney": Place(151.2, -33.9, 958, 402, "below", -0.06),
    "Tokyo": Place(139.7, 35.7, 958, 124, "above", -0.14),
    "Moscow": Place(37.6, 55.8, 606, 68, "above"),
    "Yakutsk": Place(129.7, 62.0, 884, 56, "above"),
    "Shanghai": Place(121.5, 31.2, 904, 172, "left"),
    "Hong Kong": Place(114.2, 22.3, 886, 229, "right"),
    "Bangkok": Place(100.5, 13.8, 846, 286, "right", -0.04),
    "Singapore": Place(103.8, 1.4, 860, 344, "left"),
}


def _route_path(start: Place, end: Place) -> str:
    """Return the SVG path of the curved line between two cities on the campaign's map.

    It is a quadratic curve. Its control point is the midpoint, pushed at right angles to the line
    by `end.bow` times the line's length. Each city has its own `bow`: how much the route to it
    bends.
    """
    control_x = (start.x + end.x) / 2 + end.bow * (end.y - start.y)
    control_y = (start.y + end.y) / 2 - end.bow * (end.x - start.x)
    return f"M{start.x} {start.y}Q{control_x:.0f} {control_y:.0f} {end.x} {end.y}"


# By city, the SVG path of the route that leads to it.
ROUTES = {
    mission.city: _route_path(PLACES[mission.after], PLACES[mission.city])
    for mission in MISSIONS.values()
    if mission.after
}
