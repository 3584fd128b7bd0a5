"""What all charts share: one Altair theme, their colours, and their captions.

A chart holds no look of its own, so it can be layered, joined and configured like any other.
Importing this module registers the theme, and leaves the active one alone.
Charts keep to Vega-Lite 5.6, which is what JupyterLab draws.
"""

import textwrap
from collections.abc import Mapping
from typing import Any, Final, TypeVar
from unicodedata import east_asian_width

import altair as alt
import pandas as pd

Chart = alt.Chart | alt.LayerChart
_Chart = TypeVar("_Chart", alt.Chart, alt.LayerChart)

NAME: Final = "tableside"
# These read on a light page and on a dark one.
GREEN, RED, BLUE, AMBER, GREY = "#2f9e6e", "#d1495b", "#3d85c6", "#d9952b", "#858c94"
VIOLET, FAINT = "#8e6bbf", f"{GREY}33"
# The opacity of small print.
SOFT = 0.72
LINE_HEIGHT = 18
_WIDTH = 460
_LETTERS_OF_A_NOTE = 70


@alt.theme.register(NAME, enable=False)
def look(ink: str = "#22242b", paper: str = "#faf8f3") -> alt.theme.ThemeConfig:
    """Return the theme, with text in the colour `ink` on a background of `paper`."""
    return {
        "config": {
            "background": paper,
            "padding": 12,
            "font": '"Source Sans", system-ui, sans-serif',
            "view": {"stroke": None, "continuousWidth": _WIDTH, "discreteWidth": _WIDTH},
            "text": {"color": ink, "fontSize": 16, "lineBreak": "\n", "lineHeight": LINE_HEIGHT},
            "axis": {
                "domain": False,
                "ticks": False,
                "gridColor": FAINT,
                "labelAngle": 0,
                "labelColor": ink,
                "labelFontSize": 15,
                "labelLimit": 0,
                "labelPadding": 8,
                "labelSeparation": 10,
                "titleColor": ink,
                "titleFontSize": 14,
                "titleFontWeight": 400,
                "titleOpacity": SOFT,
            },
            "legend": {
                "orient": "bottom",
                "offset": 10,
                "labelColor": ink,
                "labelFontSize": 14,
                "labelLimit": 0,
                "rowPadding": 4,
                "symbolSize": 140,
                "titleColor": ink,
            },
            "title": {
                "anchor": "start",
                "color": ink,
                "fontSize": 18,
                "offset": 14,
                "subtitleColor": ink,
            },
        }
    }


def captioned(chart: _Chart, question: str, note: str, description: str) -> _Chart:
    """Return the chart with a question as its title, and a note under that.

    `description` says in words what the marks show. A screen reader reads it in their place.
    """
    lines = textwrap.wrap(note, _LETTERS_OF_A_NOTE, break_long_words=False, break_on_hyphens=False)
    # `properties` would check each of these against the whole schema, which takes milliseconds.
    chart = chart.copy(deep=False)
    chart.title = alt.Title(question, subtitle=lines)
    chart.description = description
    return chart


def sentence(question: str, answer: str, figures: pd.DataFrame | None = None) -> alt.Chart:
    """Return a chart that is only its caption, in place of one with a single point or bar.

    `figures` becomes its `data`.
    """
    blank = alt.Chart(pd.DataFrame() if figures is None else figures, height=1).mark_text()
    return captioned(blank, question, answer, description="")


def name_key(column: str) -> str:
    """Return a Vega expression for the names in a column, in a form that is safe to group by.

    Vega keeps groups in JavaScript objects, which already hold "constructor" and "__proto__".
    A space after the name avoids those. Use it as `transform_calculate(key=name_key("player"))`.
    """
    return f"datum.{column} + ' '"


def name_colours(colours: Mapping[str, str]) -> alt.Scale:
    """Return the scale that gives each `name_key` the colour of its name."""
    return alt.Scale(domain=[f"{name} " for name in colours], range=list(colours.values()))


# What follows serves only the charts that are still placed by pixel.

Options = dict[str, Any]
LINES = r"split(datum.label, '\n')"
_FEWEST_LETTERS = 5
_LETTERS_OF_A_LEGEND = 36


def titled(question: str, note: str, layers: list[alt.Chart], height: int, told: str) -> Chart:
    return captioned(alt.LayerChart(layer=layers, height=height), question, note, told)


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
