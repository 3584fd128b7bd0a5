"""The library's charts on the page, each on a card."""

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

from .showing import embed

# A chart as Vega-Lite's JSON.
Spec = dict[str, Any]

# What Vega-Lite takes from a layer as readily as from the chart around it.
_PARTS_OF_A_LAYER = ("data", "transform", "mark", "encoding", "layer", "resolve", "name")


def _json_rows(frame: Any) -> Spec:
    """Return a DataFrame as a chart's data. Altair's own way takes ten times as long."""
    return {"values": json.loads(frame.to_json(orient="records", date_format="iso"))}


# Altair's settings are shared by every visitor's thread, so these are set once and never put back.
# For the same reason the theme is never enabled: `_page_config` applies it to each chart.
alt.data_transformers.register("json_rows", _json_rows)
alt.data_transformers.enable("json_rows")
# Altair would validate each part of a chart as it is made. The tests validate them instead.
disable_debug_mode()


class Card(NamedTuple):
    # As HTML, since Vega cannot fit a title to a phone.
    heading: str
    # None where a sentence is the whole answer.
    spec: Spec | None


def of(charts: Iterable[Chart]) -> list[Card]:
    """Return a card for each chart that `theme.captioned` or `theme.sentence` has made.

    This is the slow step, so keep the cards for as long as the games stay the same.
    """
    return [_card(chart) for chart in charts]


def _card(chart: Chart) -> Card:
    question = escape(chart.title["text"])
    note = escape(" ".join(chart.title["subtitle"]))
    title = f'<div role="heading" aria-level="3">{question}</div>'
    if not chart.description:
        return Card(f'<div class="asked">{title}<p class="answer">{note}</p></div>', None)
    return Card(f'<div class="asked">{title}<p class="note">{note}</p></div>', _page_spec(chart))


def _page_spec(chart: Chart) -> Spec:
    spec = chart.to_dict(validate=False)
    del spec["title"]
    datasets = spec.pop("datasets")
    # On every run, Streamlit sends the outermost data through pandas and Arrow. A layer's data
    # stays JSON, so the whole chart becomes one layer.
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
    """Replace the name of a dataset with its rows, in a layer and in those inside it."""
    if "name" in layer.get("data", {}):
        layer["data"] = {"values": datasets[layer["data"]["name"]]}
    for inner in layer.get("layer", []):
        _inline_data(inner, datasets)


def _page_config() -> Spec:
    # In the page's own ink, a chart follows a change between light and dark with no rerun.
    config: Spec = dict(theme.look(ink="currentColor", paper="transparent")["config"])
    # The chart's description is read aloud in place of its parts, and a finger cannot hover.
    config["mark"] = {"aria": False, "tooltip": False}
    config["axis"]["aria"] = False
    config["legend"]["aria"] = False
    return config


def answer(sentence: str) -> None:
    """Show the sentence that opens a section."""
    text = sentence or _("None of these games has a result yet.")
    embed(f'<header class="hero crowned"><h2>{escape(text)}</h2></header>', "answer")


def show(cards: Sequence[Card], key: str) -> None:
    if not cards:
        return
    with st.container(key=f"charts-{key}"):
        for card in cards:
            with st.container(border=True, height="stretch"):
                st.html(card.heading)
                if card.spec is not None:
                    st.vega_lite_chart(spec=card.spec, width="stretch", theme=None)
