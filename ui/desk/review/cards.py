"""The library's charts on the page, each on a card."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

import streamlit as st

from engine.charts import theme
from engine.charts.theme import Chart
from engine.text.catalogue import _

from .showing import embed


class _Written(Chart):
    """`st.altair_chart` calls `to_dict` on every run, which would write and validate it anew."""

    def __init__(self, spec: dict[str, Any]) -> None:
        super().__init__()
        object.__setattr__(self, "spec", spec)

    def to_dict(self, *args: Any, **options: Any) -> dict[str, Any]:
        return dict(self.spec)


class Card(NamedTuple):
    # As HTML, since Vega cannot fit a title to a phone.
    heading: str
    # None where a sentence is the whole answer.
    chart: Chart | None


def of(charts: Iterable[Chart]) -> list[Card]:
    return [_card(chart.to_dict(validate=False)) for chart in charts]


def _card(spec: dict[str, Any]) -> Card:
    question, note = escape(spec.pop("title")["text"]), escape(spec.pop("usermeta")["note"])
    chart, look = (_for_the_page(spec), "note") if spec["description"] else (None, "answer")
    title = f'<div role="heading" aria-level="3">{question}</div>'
    return Card(f'<div class="asked">{title}<p class="{look}">{note}</p></div>', chart)


def _for_the_page(spec: dict[str, Any]) -> Chart:
    # Streamlit would send each of these few rows through pandas and Arrow, on every run.
    rows = spec.pop("datasets")
    for layer in spec["layer"]:
        layer["data"] = {"values": rows[layer["data"]["name"]]}
    # In the page's own ink it follows a change between light and dark, with no rerun.
    return _Written(spec | {"config": theme.config(ink="currentColor", paper="transparent")})


def answer(sentence: str) -> None:
    """The sentence that opens a section."""
    said = sentence or _("No game with a result is here yet.")
    embed(f'<header class="hero crowned"><h2>{escape(said)}</h2></header>', "answer")


def show(cards: Sequence[Card], key: str) -> None:
    if not cards:
        return
    with st.container(key=f"charts-{key}"):
        for card in cards:
            with st.container(border=True, height="stretch"):
                st.html(card.heading)
                if card.chart is not None:
                    st.altair_chart(card.chart, width="stretch", theme=None)
