"""Charts that run through time. As many values are printed as fit, and a tap shows any other."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt

from ..text.catalogue import spell_number
from .theme import GREY, LINE_HEIGHT, Chart, explained, key, over, titled, wrapped

_HEIGHT = 210
_LETTERS_OF_A_LANE, _LETTERS_OF_A_READING = 34, 42
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right")
# Equal counts would hide each other, so each lane is moved by this share of the height.
_NUDGE = 0.012


class Point(NamedTuple):
    when: str
    value: float
    figure: str
    # What the value rests on.
    aside: str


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
        behind = over([band._asdict() | {"meaning": key(band.name)} for band in bands])
        tints = explained({band.name: band.colour for band in reversed(bands)})
        layers = [behind.mark_rect(opacity=0.25).encode(up, tints, y2="low:Q")]
    dots: Any = {"color": colour, "size": 60}
    line = _over(points).mark_line(color=colour, strokeWidth=3, point=dots).encode(up)
    return titled(question, note, [*layers, line, *_values(points, up)], _HEIGHT, _told(points))


def columns(
    question: str, counts: Mapping[str, Mapping[str, int]], colours: dict[str, str], note: str
) -> Chart:
    """`counts` has each period's, by what they count. `colours` go by the same words."""
    totals, parts = [], []
    for when, of in counts.items():
        total, said = 0, []
        for meaning in filter(of.__contains__, colours):
            start, total = total, total + of[meaning]
            parts.append({"when": when, "meaning": key(meaning), "low": start, "value": total})
            said.append(f"{meaning}: {spell_number(of[meaning])}")
        totals.append(Point(when, total, spell_number(total), " · ".join(said)))
    up = _up([0, max(point.value for point in totals)], labels=False, grid=False)
    stacks = (
        over(parts)
        .mark_bar(width={"band": 0.8})
        .encode(_periods(), up, explained(colours), y2="low:Q")
    )
    return titled(question, note, [stacks, *_values(totals, up)], _HEIGHT, _told(totals))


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
    whole: Any = {"tickMinStep": 1, "tickCount": 5, "format": "d"}
    exact: Any = {"nice": False}
    along = alt.X("when:Q", title=across, axis=whole, scale=exact) if across else _periods()
    base = over(values).encode(along, _up([0, highest], **whole), explained(colours))
    shapes: Any = {"domain": list(map(key, colours)), "range": _SHAPES}
    dashes: Any = {"expr": "datum.target ? [6, 6] : [1, 0]"}
    layers = [
        base.mark_line(strokeWidth=3, strokeDash=dashes),
        base.mark_point(filled=True, size=70, opacity=1).encode(
            alt.Shape("meaning:N", scale=shapes, title=None)
        ),
    ]
    return titled(question, note, layers, _HEIGHT, "; ".join(colours))


def _periods() -> alt.X:
    axis: Any = {"labelOverlap": "greedy", "labelFlush": True}
    gapless: Any = {"paddingInner": 0}
    return alt.X("when:O", sort=None, title=None, axis=axis, scale=gapless)


def _up(ends: list[float], **axis: Any) -> alt.Y:
    """A value beyond either end, which a file may hold, is drawn at that end."""
    options: dict[str, Any] = {
        "scale": {"domain": ends, "nice": False, "clamp": True},
        "axis": axis,
    }
    return alt.Y("value:Q", title=None, **options)


def _over(points: Sequence[Point]) -> alt.Chart:
    rows = [
        point._asdict() | {"ago": len(points) - n, "reading": _reading(point)}
        for n, point in enumerate(points, 1)
    ]
    chart: alt.Chart = over(rows).encode(_periods())
    return chart


def _reading(point: Point) -> str:
    return wrapped(f"{point.when} · {point.figure} · {point.aside}", _LETTERS_OF_A_READING)


def _values(points: Sequence[Point], up: alt.Y) -> list[alt.Chart]:
    """The printed values, and above them the whole of the period that was tapped last."""
    needed = len(points) * (7 * max(len(point.figure) for point in points) + 4)
    fitting: Any = {"expr": f"datum.ago % ceil({needed} / max(width, 1)) ? 0 : 1"}
    select: Any = {"type": "point", "fields": ["ago"], "on": "rect:click", "clear": False}
    tapped = alt.param("tapped", select=select, value=[{"ago": 0}])

    def shown(opacity: float) -> Any:
        return {"condition": {"param": "tapped", "empty": False, "value": opacity}, "value": 0}

    base, lines = _over(points), max(_reading(point).count("\n") + 1 for point in points)
    values = base.mark_text(dy=-13, fontSize=14, fontWeight=700, opacity=fitting)
    above = base.mark_text(align="left", baseline="top", y=-26 - lines * LINE_HEIGHT, fontSize=14)
    return [
        values.encode(up, text="figure:N"),
        above.encode(x=alt.value(0), text="reading:N", opacity=shown(1)),
        base.mark_rect(color=GREY).encode(opacity=shown(0.15)).add_params(tapped),
    ]


def _told(points: Sequence[Point]) -> str:
    return "; ".join(f"{point.when} {point.figure} ({point.aside})" for point in points)
