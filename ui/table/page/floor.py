"""The oldest browsers that work: a polyfill for them, and a sentence for any older one."""

from html import escape
from pathlib import Path

from engine.text.catalogue import _

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def head() -> str:
    """For a page's head, before any other script."""
    too_old = _(
        "This browser is too old for Tableside. It needs Safari {safari} (on an iPad or iPhone, "
        "iPadOS or iOS {safari}), Chrome {chrome} or Firefox {firefox}, or a newer one.",
        safari=17,
        chrome=112,
        firefox=121,
    )
    return f'<script id="floor" data-too-old="{escape(too_old)}">{_SCRIPT}</script>'
