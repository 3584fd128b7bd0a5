"""The floor: the oldest browsers that work. They get a polyfill, and older ones a sentence."""

from html import escape
from pathlib import Path

from engine.text.catalogue import _

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def script_tag() -> str:
    """Return the <script> that tells a browser's user if that browser is too old for Tableside.

    It also adds a polyfill for the oldest ones that work, so it goes before any other script.
    """
    too_old = _(
        "This browser is too old for Tableside. It needs Safari {safari} (on an iPad or iPhone, "
        "iPadOS or iOS {safari}), Chrome {chrome} or Firefox {firefox}, or a newer one.",
        safari=17,
        chrome=112,
        firefox=121,
    )
    return f'<script id="floor" data-too-old="{escape(too_old)}">{_SCRIPT}</script>'
