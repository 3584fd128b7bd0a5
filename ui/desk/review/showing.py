"""Putting History's HTML on the page."""

from typing import Literal

from ui.server.component import show_html
from ui.table.history import scorecard
from ui.table.templates import render


def embed(html: str, key: str, width: Literal["stretch", "content"] = "stretch") -> None:
    show_html(html, key, scorecard.STYLES, width)


def show(
    template: str, key: str, width: Literal["stretch", "content"] = "stretch", **values: object
) -> None:
    embed(render(template, **values), key, width)
