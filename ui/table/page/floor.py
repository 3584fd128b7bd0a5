"""The floor: the oldest browsers that work. They get a polyfill, and older ones a sentence."""

from html import escape
from pathlib import Path

from engine.text.catalogue import _

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def script_tag() -> str:
    """Return the <script> that checks the browser's age. It goes before any other in the head."""
    too_old = _(
        "This browser is too old for Tableside. It needs Safari {safari} (on an iPad or iPhone, "
        "iPadOS or iOS {safari}), Chrome {chrome} or Firefox {firefox}, or a newer one.",
        safari=17,
        chrome=112,
        firefox=121,
    )
    return f'<script id="floor" data-too-old="{escape(too_old)}">{_SCRIPT}</script>'
