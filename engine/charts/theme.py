"""What all charts share: one Altair theme, their colours, and their captions.

A chart holds no look of its own, so it can be layered, joined and configured like any other.
Importing this module registers the theme, and leaves the active one alone.
Charts keep to Vega-Lite 5.6, which is what JupyterLab draws.
"""

import textwrap
from collections.abc import Mapping
from typing import Final, TypeVar

import altair as alt
import pandas as pd

# What the library's functions return. A chart's title is a question, and its subtitle the answer.
Chart = alt.Chart | alt.LayerChart
_Chart = TypeVar("_Chart", alt.Chart, alt.LayerChart)

NAME: Final = "tableside"
# These read on a light page and on a dark one.
GREEN = "#2f9e6e"
RED = "#d1495b"
BLUE = "#3d85c6"
AMBER = "#d9952b"
VIOLET = "#8e6bbf"
GREY = "#858c94"
FAINT_GREY = f"{GREY}33"
SMALL_PRINT_OPACITY = 0.72
# In pixels.
LINE_HEIGHT = 18
_WIDTH = 460
# A line of this many letters fits a chart that has been narrowed to 300 pixels.
_NOTE_LINE_LETTERS = 48


@alt.theme.register(NAME, enable=False)
def build_theme(ink: str = "#22242b", paper: str = "#faf8f3") -> alt.theme.ThemeConfig:
    """Return the theme, with text in the colour `ink` on a background of `paper`."""
    return {
        "config": {
            "background": paper,
            "padding": 12,
            "font": '"Source Sans", system-ui, sans-serif',
            "view": {"stroke": None, "continuousWidth": _WIDTH, "discreteWidth": _WIDTH},
            "text": {"color": ink, "fontSize": 16, "lineHeight": LINE_HEIGHT},
            "axis": {
                "domain": False,
                "ticks": False,
                "gridColor": FAINT_GREY,
                "labelAngle": 0,
                "labelColor": ink,
                "labelFontSize": 15,
                "labelLimit": 0,
                "labelPadding": 8,
                "labelSeparation": 10,
                "titleColor": ink,
                "titleFontSize": 14,
                "titleFontWeight": 400,
                "titleOpacity": SMALL_PRINT_OPACITY,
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


def add_caption(chart: _Chart, question: str, note: str, description: str) -> _Chart:
    """Give the chart a question as its title and a note under that, and return it.

    `description` says in words what the marks show. A screen reader reads it in their place.
    """
    lines = textwrap.wrap(note, _NOTE_LINE_LETTERS, break_long_words=False, break_on_hyphens=False)
    # Set in place, since `properties` copies every layer. Measured: that takes 2 ms a chart.
    chart.title = alt.Title(question, subtitle=lines)
    chart.description = description
    return chart


def sentence_chart(question: str, answer: str, figures: pd.DataFrame | None = None) -> alt.Chart:
    """Return a chart that is only a question and its answer, with nothing drawn.

    A single point or bar compares nothing, so such a chart becomes a sentence. `figures` are the
    numbers behind the answer, and become its `data`. Its `description` is empty, by which History
    knows that there is nothing to draw.
    """
    data = pd.DataFrame() if figures is None else figures
    blank: alt.Chart = alt.Chart(data, height=1).mark_text()
    return add_caption(blank, question, answer, description="")


def safe_name_key(column: str) -> str:
    """Return a Vega expression for a column's names with a space added: "Ann" becomes "Ann ".

    Vega groups marks in JavaScript objects, which already have keys such as "constructor". Without
    the space, a player of that name would break the chart. Use it as
    `transform_calculate(key=safe_name_key("player"))`.
    """
    return f"datum.{column} + ' '"


def colour_by_name(colours: Mapping[str, str]) -> alt.Color:
    """Return the encoding that paints each mark in the colour of its name, such as a player's.

    The chart must calculate a field `key` with `safe_name_key`, which turns "Ann" into "Ann " so
    that no name clashes with JavaScript's own, such as "constructor". So the names here get the
    space too.
    """
    scale = alt.Scale(domain=[f"{name} " for name in colours], range=list(colours.values()))
    return alt.Color("key:N", scale=scale, legend=None)
