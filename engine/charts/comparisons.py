"""Charts that set things side by side. Every value is printed, since a finger cannot hover."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt

from .theme import (
    FAINT,
    LINE_HEIGHT,
    SOFT,
    Chart,
    explained,
    key,
    over,
    own_colour,
    titled,
    wrapped,
)

_THICKNESS, _GAP = 12, 12
_PALE = 0.45
# What a phone has room for, beside the values.
_LETTERS_OVER_A_BAR, _LETTERS_BESIDE_A_GRID = 27, 19
_LETTERS_ACROSS_A_GRID = 33
_DIGIT_WIDTH = 10


class Part(NamedTuple):
    value: float
    colour: str
    pale: bool = False


class Bar(NamedTuple):
    label: str
    parts: Sequence[Part]
    # The bar's value in print, and what it rests on.
    figure: str = ""
    aside: str = ""

    @property
    def length(self) -> float:
        return sum(part.value for part in self.parts)


class Cell(NamedTuple):
    row: str
    column: str
    value: float
    figure: str
    colour: str


def bars(
    question: str,
    rows: Sequence[Bar],
    note: str = "",
    full: float = 0,
    legend: Mapping[str, str] | None = None,
) -> Chart:
    """Each label stands over its bar. `full` fills a row: 1 for every rate, so that all compare.

    `legend` has each colour by what it means.
    """
    full = float(max(full, *(bar.length for bar in rows)) or 1)
    meanings = {colour: key(meaning) for meaning, colour in (legend or {}).items()}
    texts, parts, top = [], [], 0
    for bar in rows:
        label = wrapped(bar.label, _LETTERS_OVER_A_BAR)
        below = top + LINE_HEIGHT * (label.count("\n") + 1) + 2
        place = {"top": below, "bottom": below + _THICKNESS}
        texts.append({"label": label, "figure": bar.figure, "aside": bar.aside, "y": top, **place})
        start = 0.0
        for value, colour, pale in bar.parts:
            look = {
                "colour": colour,
                "meaning": meanings.get(colour),
                "shade": _PALE if pale else 1,
            }
            parts.append({"start": start, "end": start + value, **look, **place})
            start += value
        top = below + _THICKNESS + _GAP
    scale: Any = {"domain": [0, full], "nice": False}
    down = alt.Y("top:Q", scale=None), alt.Y2("bottom:Q")
    lines = over(texts).encode(alt.Y("y:Q", scale=None))
    right: dict[str, Any] = {"x": "width", "align": "right", "baseline": "top"}
    indent = max(_DIGIT_WIDTH * (len(bar.figure) + 1) if bar.figure else 0 for bar in rows)
    layers = [
        over(texts).mark_rect(x=0, x2="width", color=FAINT, cornerRadius=3).encode(*down),
        over(parts)
        .mark_rect(cornerRadius=2)
        .encode(
            alt.X("start:Q", scale=scale, axis=None),
            alt.X2("end:Q"),
            *down,
            explained(dict(legend)) if legend else own_colour(),
            alt.Opacity("shade:Q", scale=None),
        ),
        lines.mark_text(x=0, align="left", baseline="top").encode(text="label:N"),
        lines.mark_text(**right, fontWeight=700).encode(text="figure:N"),
        lines.mark_text(**right, dx=-indent, dy=2, fontSize=14, opacity=SOFT).encode(
            text="aside:N"
        ),
    ]
    told = "; ".join(" ".join(filter(None, (b.label, b.figure, b.aside))) for b in rows)
    return titled(question, note, layers, top - _GAP, told)


def grid(question: str, columns: Sequence[str], cells: Sequence[Cell], note: str) -> Chart:
    """The higher a value, the stronger its cell."""
    rows = {cell.row: key(wrapped(cell.row, _LETTERS_BESIDE_A_GRID)) for cell in cells}
    across = {c: key(wrapped(c, max(5, _LETTERS_ACROSS_A_GRID // len(columns)))) for c in columns}
    highest = max(cell.value for cell in cells) or 1
    values = [
        cell._asdict()
        | {"row": rows[cell.row], "column": across[cell.column]}
        | {"shade": 0.08 + 0.6 * cell.value / highest}
        for cell in cells
    ]

    def side(labels: Mapping[str, str], **axis: object) -> dict[str, Any]:
        return {
            "scale": {"domain": list(labels.values()), "paddingInner": 0.08},
            "axis": {"title": None, "labelExpr": r"split(datum.label, '\n')", **axis},
        }

    # Vega places a label by its first line.
    lifted = {"expr": r"-8 * (length(split(datum.label, '\n')) - 1)"}
    clear = 6 + 16 * (_most_lines(across) - 1)
    base = over(values).encode(
        alt.X("column:N", **side(across, orient="top", labelPadding=clear)),
        alt.Y("row:N", **side(rows, labelOffset=lifted)),
    )
    layers = [
        base.mark_rect(cornerRadius=4).encode(own_colour(), alt.Opacity("shade:Q", scale=None)),
        base.mark_text(fontSize=15).encode(text="figure:N"),
    ]
    told = "; ".join(f"{cell.row}, {cell.column} {cell.figure}" for cell in cells if cell.figure)
    return titled(question, note, layers, len(rows) * (_most_lines(rows) * 16 + _GAP), told)


def _most_lines(labels: Mapping[str, str]) -> int:
    return max(label.count("\n") + 1 for label in labels.values())
