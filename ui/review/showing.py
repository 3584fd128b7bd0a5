"""Putting History's HTML and its figures on the page."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

import streamlit as st

from engine.charts.figures import Figure, Race, Trend

from ..drawing import component
from ..markup import render

_SCRIPTS = ("review/links.js", "review/sharing.js", "review/review.js")
_STYLES = ("static/colours.css", "review/review.css", "review/evening.css", "review/figures.css")
_FIGURE_WIDTH = 400


def show(
    template: str, key: str, width: Literal["stretch", "content"] = "stretch", **values: object
) -> None:
    draw = component("review", _SCRIPTS, _STYLES, '<div class="drawing review"></div>')
    draw(key=key, data={"html": render(template, **values)}, width=width)


def show_figures(figures: Sequence[Figure], key: str) -> None:
    """Lines are drawn by Vega. The rest are rows of words, which HTML wraps and draws at once."""
    runs = groupby(figures, lambda figure: isinstance(figure, Trend))
    for number, (are_lines, run) in enumerate(runs):
        if not are_lines:
            show("review/figures.html", f"{key}-{number}", figures=list(run))
            continue
        with st.grid(min_column_width=_FIGURE_WIDTH):
            for place, figure in enumerate(run):
                assert isinstance(figure, Trend)
                show_lines(figure, f"{key}-{number}-{place}")


def show_lines(figure: Trend | Race, key: str) -> None:
    from engine.charts.altair_charts import unchecked_spec  # History opens without Altair.

    with st.container(border=True, gap="xsmall"):
        show("review/lines_heading.html", key, figure=figure)
        spec = unchecked_spec(figure)
        st.vega_lite_chart(spec, width="stretch", height=spec["height"], alt=figure.question)
