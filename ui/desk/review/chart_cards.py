"""The library's charts on a Streamlit page, each on a card under its question."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

import altair as alt
import streamlit as st
from altair.utils.schemapi import disable_debug_mode

from engine.charts import theme
from engine.charts.theme import Chart
from engine.text.catalogue import _
from ui.server.component import show_html
from ui.table.history.scorecard import REVIEW_STYLES

# A chart, or a part of one, as Vega-Lite's JSON.
Spec = dict[str, Any]

# What Vega-Lite takes from a layer as readily as from the chart around it.
_PARTS_OF_A_LAYER = ("data", "transform", "mark", "encoding", "layer", "resolve", "name")


def _to_json_rows(table: Any) -> Spec:
    """Return a DataFrame as the JSON rows that a chart carries to the browser.

    Altair calls this in place of its own, slower conversion. Measured: five charts become cards in
    15 ms with this, and in 35 ms with Altair's.
    """
    return {"values": json.loads(table.to_json(orient="records", date_format="iso"))}


# Altair's settings are shared by every visitor's thread, so these are set once and never put back.
# For the same reason the theme is never enabled: `_page_config` applies it to each chart.
alt.data_transformers.register("json_rows", _to_json_rows)
alt.data_transformers.enable("json_rows")
# Altair would validate each part of a chart as it is made, and the tests validate them instead.
# Measured: that saves 27 ms on five charts.
disable_debug_mode()


class ChartCard(NamedTuple):
    """A chart that is ready for the page."""

    # Its question and caption as HTML, since Vega cannot fit a title to a phone.
    heading: str
    # None where a sentence is the whole answer.
    spec: Spec | None


def build_cards(charts: Iterable[Chart]) -> list[ChartCard]:
    """Turn each chart into a `ChartCard`: its heading as HTML, and its drawing as JSON.

    Those can be cached, and shown again at little cost.
    """
    return [_build_card(chart) for chart in charts]


def _build_card(chart: Chart) -> ChartCard:
    """Split a chart into its heading as HTML, and its drawing as Vega-Lite's JSON.

    Vega cannot fit a title to a phone, and HTML can. A chart that is only a sentence has no
    drawing.
    """
    question = escape(chart.title["text"])
    caption = escape(" ".join(chart.title["subtitle"]))
    title = f'<div role="heading" aria-level="3">{question}</div>'
    is_only_a_sentence = not chart.description
    if is_only_a_sentence:
        heading = f'<div class="asked">{title}<p class="answer">{caption}</p></div>'
        return ChartCard(heading, spec=None)
    heading = f'<div class="asked">{title}<p class="note">{caption}</p></div>'
    return ChartCard(heading, _page_spec(chart))


def _page_spec(chart: Chart) -> Spec:
    """Return a chart's Vega-Lite JSON for History, in the page's theme and as wide as its card.

    The title is left out, since the card shows it as HTML.
    """
    spec = chart.to_dict(validate=False)
    del spec["title"]
    datasets = spec.pop("datasets")
    # On every run, Streamlit converts a chart's top-level data through pandas and Arrow, but leaves
    # a layer's data alone. To save that time, the whole chart is wrapped in one layer.
    layer = {part: spec.pop(part) for part in _PARTS_OF_A_LAYER if part in spec}
    _inline_data(layer, datasets)
    return spec | {
        "layer": [layer],
        "width": "container",
        "autosize": {"type": "fit-x", "contains": "padding"},
        "padding": dict.fromkeys(("left", "top", "right", "bottom"), 2),
        "config": _page_config(),
    }


def _inline_data(layer: Spec, datasets: dict[str, Any]) -> None:
    """Replace the name of a dataset with its rows, in a layer and in the layers inside it.

    Altair keeps all rows in the chart's `datasets`, which Streamlit would convert again on every
    run.
    """
    if "name" in layer.get("data", {}):
        layer["data"] = {"values": datasets[layer["data"]["name"]]}
    for inner_layer in layer.get("layer", []):
        _inline_data(inner_layer, datasets)


def _page_config() -> Spec:
    """Return the charts' theme as Vega-Lite's `config`, adjusted for the app's pages."""
    # In the page's own ink, a chart follows a change between light and dark with no rerun.
    config: Spec = dict(theme.build_theme(ink="currentColor", paper="transparent")["config"])
    # The chart's description is read aloud in place of its parts, and a finger cannot hover.
    config["mark"] = {"aria": False, "tooltip": False}
    config["axis"]["aria"] = False
    config["legend"]["aria"] = False
    return config


def show_headline(headline: str) -> None:
    """Show the banner that opens a section. With no headline, it says that there is no result."""
    text = headline or _("None of these games has a result yet.")
    html = f'<header class="hero crowned"><h2>{escape(text)}</h2></header>'
    show_html(html, "answer", REVIEW_STYLES)


def show_cards(cards: Sequence[ChartCard], key: str) -> None:
    """Show charts in a grid, each in a box under its heading.

    desk.css makes the grid of any container whose key begins with "charts-".
    """
    if not cards:
        return
    with st.container(key=f"charts-{key}"):
        for card in cards:
            with st.container(border=True, height="stretch"):
                st.html(card.heading)
                if card.spec is not None:
                    st.vega_lite_chart(spec=card.spec, width="stretch", theme=None)
