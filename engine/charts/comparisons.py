"""Charts that set things side by side. Every value is printed, since a finger cannot hover."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .theme import (
    FAINT,
    LINE_HEIGHT,
    LINES,
    SOFT,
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

_THICKNESS, _GAP = 12, 12
_PALE = 0.45
# What a phone has room for.
_LETTERS_OVER_A_BAR, _LETTERS_BESIDE_A_GRID, _LETTERS_ACROSS_A_GRID = 41, 14, 36
_DIGIT_WIDTH = 12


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
    indent = max(_DIGIT_WIDTH * (len(bar.figure) + 1) if bar.figure else 0 for bar in rows)
    tracks, parts, texts, top = [], [], [], 0
    for bar in rows:
        label = wrapped(bar.label, _LETTERS_OVER_A_BAR - len(bar.figure + bar.aside))
        below = top + LINE_HEIGHT * (label.count("\n") + 1) + 2
        place = {"top": below, "bottom": below + _THICKNESS}
        tracks.append(place)
        texts += [
            {"text": text, "role": role, "y": top + LINE_HEIGHT - 3}
            for role, text in (("label", label), ("aside", bar.aside), ("figure", bar.figure))
        ]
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
    down = {"y": number("top", scale=None), "y2": {"field": "bottom"}}
    # One layer for all three texts, since the browser's time goes by layers.
    by_role = {
        "x": f"datum.role == 'label' ? 0 : width - (datum.role == 'aside' ? {indent} : 0)",
        "align": "datum.role == 'label' ? 'left' : 'right'",
        "fontWeight": "datum.role == 'figure' ? 700 : 400",
        "fontSize": "datum.role == 'aside' ? 14 : 16",
        "opacity": f"datum.role == 'aside' ? {SOFT} : 1",
    }
    printed = {"type": "text", "baseline": "alphabetic"} | {
        k: {"expr": e} for k, e in by_role.items()
    }
    rect = {"type": "rect", "cornerRadius": 2}
    layers = [
        layer(tracks, rect | {"x": 0, "x2": "width", "color": FAINT}, **down),
        layer(
            parts,
            rect,
            x=number("start", scale={"domain": [0, full], "nice": False}, axis=None),
            x2={"field": "end"},
            color=explained(legend) if legend else word("colour", scale=None),
            opacity=number("shade", scale=None),
            **down,
        ),
        layer(texts, printed, y=number("y", scale=None), text=word("text")),
    ]
    told = "; ".join(" ".join(filter(None, (b.label, b.figure, b.aside))) for b in rows)
    return titled(question, note, layers, top - _GAP, told)


def grid(question: str, columns: Sequence[str], cells: Sequence[Cell], note: str) -> Chart:
    """The higher a value, the stronger its cell."""
    rows = {cell.row: key(wrapped(cell.row, _LETTERS_BESIDE_A_GRID)) for cell in cells}
    across = {c: key(wrapped(c, _LETTERS_ACROSS_A_GRID // len(columns))) for c in columns}
    highest = max(cell.value for cell in cells) or 1
    values = [
        cell._asdict()
        | {"row": rows[cell.row], "column": across[cell.column]}
        | {"shade": 0.08 + 0.6 * cell.value / highest}
        for cell in cells
    ]

    def side(field: str, labels: Mapping[str, str], **axis: object) -> Options:
        scale = {"domain": list(labels.values()), "paddingInner": 0.08}
        return word(field, scale=scale, axis={"title": None, "labelExpr": LINES, **axis})

    # Vega places a label by its first line.
    clear = 6 + 14 * (_most_lines(across) - 1)
    x = side("column", across, orient="top", labelPadding=clear, labelFontSize=12)
    y = side("row", rows, labelOffset={"expr": f"-8 * (length({LINES}) - 1)"})
    look = {"color": word("colour", scale=None), "opacity": number("shade", scale=None)}
    layers = [
        layer(values, {"type": "rect", "cornerRadius": 4}, x=x, y=y, **look),
        layer(values, {"type": "text", "fontSize": 15}, x=x, y=y, text=word("figure")),
    ]
    told = "; ".join(f"{cell.row}, {cell.column} {cell.figure}" for cell in cells if cell.figure)
    return titled(question, note, layers, len(rows) * (_most_lines(rows) * 16 + _GAP), told)


def _most_lines(labels: Mapping[str, str]) -> int:
    return max(label.count("\n") + 1 for label in labels.values())
