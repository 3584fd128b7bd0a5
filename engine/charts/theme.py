"""The look that all charts share. They keep to Vega-Lite 5.6, which is what JupyterLab draws.

Marks and channels are dicts: Altair validates and copies each of its own objects as it is made,
which took longer than all the counting. The tests validate every chart.
"""

import textwrap
from collections.abc import Mapping
from typing import Any
from unicodedata import east_asian_width

import altair as alt

Chart = alt.LayerChart
Options = dict[str, Any]

# These read on a light page and on a dark one.
GREEN, RED, BLUE, AMBER, GREY = "#2f9e6e", "#d1495b", "#3d85c6", "#d9952b", "#858c94"
VIOLET, FAINT = "#8e6bbf", f"{GREY}33"
SOFT = 0.72
LINE_HEIGHT = 18
# The lines of a `wrapped` label, on an axis or in a legend.
LINES = r"split(datum.label, '\n')"
_FEWEST_LETTERS = 5
_LETTERS_OF_A_NOTE = 70
_LETTERS_OF_A_LEGEND = 36


def config(ink: str = "#22242b", paper: str = "#faf8f3") -> Options:
    labels = {"labelColor": ink, "labelFontSize": 14, "labelLimit": 0}
    titles = {"titleColor": ink, "titleFontSize": 14, "titleFontWeight": 400, "titleOpacity": SOFT}
    return {
        "background": paper,
        "font": '"Source Sans", system-ui, sans-serif',
        "view": {"stroke": None},
        # A chart's description is read aloud instead, and a finger cannot hover.
        "mark": {"aria": False, "tooltip": False},
        "text": {"color": ink, "fontSize": 16, "lineBreak": "\n", "lineHeight": LINE_HEIGHT},
        "axis": {
            **labels,
            "aria": False,
            **titles,
            "domain": False,
            "ticks": False,
            "gridColor": FAINT,
        },
        "axisX": {"labelAngle": 0, "labelPadding": 8, "labelSeparation": 10, "grid": False},
        "axisY": {"labelPadding": 8},
        "legend": {
            **labels,
            "aria": False,
            "orient": "bottom",
            "offset": 10,
            "symbolSize": 140,
            "rowPadding": 4,
        },
        "title": {
            "anchor": "start",
            "color": ink,
            "fontSize": 18,
            "subtitleColor": ink,
            "offset": 14,
        },
    }


def titled(question: str, note: str, layers: list[alt.Chart], height: int, told: str) -> Chart:
    """`told` is what the marks show, in words."""
    options: Options = {
        "title": {"text": question, "subtitle": textwrap.wrap(note, _LETTERS_OF_A_NOTE)},
        "autosize": {"type": "fit-x", "contains": "padding"},
        "padding": dict.fromkeys(("left", "top", "right", "bottom"), 2),
        "config": config(),
        # A page can wrap the note for itself.
        "usermeta": {"note": note},
    }
    return Chart(layer=layers, width="container", height=height, description=told, **options)


def sentence(question: str, answer: str) -> Chart:
    """In place of a chart that would have one point or one bar."""
    return titled(question, answer, [layer([], {"type": "text"})], 1, "")


def layer(rows: list[Options], mark: Options, **channels: Any) -> alt.Chart:
    parts: Options = {"mark": mark, "encoding": alt.FacetedEncoding(**channels)}
    return alt.Chart({"values": tuple(rows)}, **parts)  # A list would be copied again and again.


def number(field: str, **options: object) -> Options:
    return {"field": field, "type": "quantitative", **options}


def word(field: str, **options: object) -> Options:
    return {"field": field, "type": "nominal", **options}


def wrapped(label: str, letters: int) -> str:
    """Vega would cut a long label short, and two names may differ only at their ends."""
    widths = [2 if east_asian_width(c) == "W" else 1.5 if c.isupper() else 1 for c in label]
    fitting = round(letters * len(label) / sum(widths)) if label else letters
    return "\n".join(textwrap.wrap(label, max(fitting, _FEWEST_LETTERS)))


def key(label: str) -> str:
    """Vega looks labels up in JavaScript objects, which already hold "constructor" and its kin."""
    return f"{label}\N{WORD JOINER}"


def explained(colours: Mapping[str, str]) -> Options:
    """Colours by a row's `meaning`, which is a `key`, over a legend that fits a phone."""
    columns = max(1, _LETTERS_OF_A_LEGEND // (max(map(len, colours)) + 4))
    scale = {"domain": list(map(key, colours)), "range": list(colours.values())}
    return word("meaning", scale=scale, legend={"columns": columns, "labelExpr": LINES}, title=None)
