"""Charts that run through time. As many values are printed as fit, and a tap shows any other."""

import itertools
from collections.abc import Container, Sequence
from statistics import fmean
from typing import NamedTuple

import altair as alt

from ..text.catalogue import spell_number
from .theme import (
    GREY,
    LINE_HEIGHT,
    Chart,
    Options,
    explained,
    key,
    layer,
    number,
    titled,
    word,
    wrapped,
)

_HEIGHT, _MOST_TICKS = 210, 6
# Of a bold digit, with room for a percent sign among them.
_LETTER_WIDTH = 10
_LETTERS_OF_A_LANE, _LETTERS_OF_A_READING = 34, 42
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right")
# Equal counts would hide each other, so each lane is moved by this share of the height.
_NUDGE = 0.01
_PERIODS = word(
    "when",
    sort=None,
    title=None,
    scale={"type": "band", "paddingInner": 0},
    axis={"labelOverlap": "greedy"},
)


class Point(NamedTuple):
    when: str
    value: float
    figure: str
    # The value in a phrase, with what it rests on.
    said: str


class Band(NamedTuple):
    name: str
    low: float
    value: float
    colour: str


class Lane(NamedTuple):
    name: str
    colour: str
    # A moment is a number, or the name of a period.
    points: Sequence[tuple[float | str, int]]
    # A dashed line to measure the others by.
    is_target: bool = False


def trend(
    question: str, points: Sequence[Point], colour: str, note: str, bands: Sequence[Band] = ()
) -> Chart:
    """Of a share, or else of a value that moves through `bands`."""
    up = _up([0, 1], format="%", values=[0, 0.5, 1])
    layers = []
    if bands:
        floors = [int(band.low + 1) for band in bands]
        up = _up([bands[0].low, bands[-1].value], values=floors, grid=False)
        up["scale"]["clamp"] = True  # A file may hold any value.
        rows = [band._asdict() | {"meaning": key(band.name)} for band in bands]
        tints = explained({band.name: band.colour for band in reversed(bands)})
        behind = {"type": "rect", "opacity": 0.25}
        layers = [layer(rows, behind, y=up, y2={"field": "low"}, color=tints)]
    mark = {
        "type": "line",
        "color": colour,
        "strokeWidth": 3,
        "point": {"color": colour, "size": 60},
    }
    line = layer([point._asdict() for point in points], mark, x=_PERIODS, y=up)
    values = _values(points, up, _dips(points, *up["scale"]["domain"]))
    return titled(question, note, [*layers, line, *values], _HEIGHT, _told(points))


def _dips(points: Sequence[Point], bottom: float, top: float) -> set[int]:
    """Where the line would cross a value printed above it, and there is room below."""
    values = [point.value for point in points]
    return {
        n
        for n, value in enumerate(values)
        if value < fmean(values[max(n - 1, 0) : n + 2]) and value > bottom + (top - bottom) / 8
    }


def race(question: str, across: str | None, lanes: Sequence[Lane], note: str = "") -> Chart:
    """Counts that grow, through periods or else through what `across` names."""
    highest = max(1, *(count for lane in lanes for _when, count in lane.points))
    runners = sum(not lane.is_target for lane in lanes)
    colours, values = {}, []
    for n, lane in enumerate(lanes):
        name = wrapped(f"{lane.name}: {spell_number(lane.points[-1][1])}", _LETTERS_OF_A_LANE)
        colours[name] = lane.colour
        nudge = 0 if lane.is_target else (n - (runners - 1) / 2) * _NUDGE * highest
        look = {"meaning": key(name), "target": lane.is_target}
        values += [{"when": when, "value": count + nudge, **look} for when, count in lane.points]
    along = _PERIODS
    if across:
        last = max(float(lane.points[-1][0]) for lane in lanes)
        along = number("when", title=across, axis=_whole_numbers(last), scale={"nice": False})
    up = _up([0, highest], **_whole_numbers(highest))
    place = {"x": along, "y": up, "color": explained(colours)}
    shape = word("meaning", scale={"domain": list(map(key, colours)), "range": _SHAPES}, title=None)
    dashes = {"expr": "datum.target ? [6, 6] : [1, 0]"}
    dots = {"type": "point", "filled": True, "size": 70, "opacity": 1}
    layers = [
        layer(values, {"type": "line", "strokeWidth": 3, "strokeDash": dashes}, **place),
        layer(values, dots, shape=shape, **place),
    ]
    return titled(question, note, layers, _HEIGHT, "; ".join(colours))


def _whole_numbers(highest: float) -> Options:
    """Listed, since the Vega of JupyterLab puts ticks between them and rounds their labels."""
    steps = (n * 10**power for power in itertools.count() for n in (1, 2, 5))
    step = next(step for step in steps if highest / step <= _MOST_TICKS)
    return {"values": list(range(0, int(highest) + 1, step)), "format": "d"}


def _up(ends: list[float], **axis: object) -> Options:
    return number("value", title=None, scale={"domain": ends, "nice": False}, axis=axis)


def _values(points: Sequence[Point], up: Options, dips: Container[int]) -> list[alt.Chart]:
    """The printed values, and above them the whole of the period that was tapped last."""
    readings = [wrapped(f"{p.when}: {p.said}", _LETTERS_OF_A_READING) for p in points]
    rows = [
        point._asdict() | {"ago": len(points) - n, "reading": reading, "dips": n - 1 in dips}
        for n, (point, reading) in enumerate(zip(points, readings, strict=True), 1)
    ]
    needed = len(points) * (_LETTER_WIDTH * max(len(point.figure) for point in points) + 6)
    fitting = {"expr": f"datum.ago % ceil({needed} / max(width, 1)) ? 0 : 1"}
    above = -26 - LINE_HEIGHT * max(reading.count("\n") + 1 for reading in readings)

    def if_tapped(opacity: float) -> Options:
        return {"condition": {"param": "tapped", "empty": False, "value": opacity}, "value": 0}

    column = layer(rows, {"type": "rect", "color": GREY}, x=_PERIODS, opacity=if_tapped(0.15))
    select = {"type": "point", "fields": ["ago"], "on": "rect:click", "clear": False}
    column.params = [alt.SelectionParameter(name="tapped", select=select, value=[{"ago": 0}])]
    text = {"type": "text", "fontSize": 14}
    value = text | {"dy": {"expr": "datum.dips ? 15 : -13"}, "fontWeight": 700, "opacity": fitting}
    whole = text | {"align": "left", "baseline": "top", "x": 0, "y": above}
    return [
        layer(rows, value, x=_PERIODS, y=up, text=word("figure")),
        layer(rows, whole, text=word("reading"), opacity=if_tapped(1)),
        column,
    ]


def _told(points: Sequence[Point]) -> str:
    return " ".join(f"{point.when}: {point.said}" for point in points)
