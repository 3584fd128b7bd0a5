"""Putting History's HTML and its figures on the page."""

from collections.abc import Sequence
from typing import Literal

from engine.charts.figures import Figure, Race

from ..drawing import component
from ..markup import render
from . import plots

_SCRIPTS = ("review/links.js", "review/sharing.js", "review/review.js")
_STYLES = ("static/colours.css", "review/review.css", "review/evening.css", "review/figures.css")


def show(
    template: str, key: str, width: Literal["stretch", "content"] = "stretch", **values: object
) -> None:
    draw = component("review", _SCRIPTS, _STYLES, '<div class="drawing review"></div>')
    draw(key=key, data={"html": render(template, **values)}, width=width)


def show_figures(figures: Sequence[Figure | Race], key: str) -> None:
    """As HTML, where long names wrap. Altair and Vega would take longer than all the rest."""
    if figures:
        show("review/figures.html", key, figures=figures, plots=plots)
