"""The pocket's one page, with what it says before Python is up."""

import tomllib

from engine.text import catalogue
from engine.text.catalogue import _
from ui.table.page import floor
from ui.table.templates import render

from .packs import ROOT


def _page_texts() -> dict[str, object]:
    """Return the sentences that the pocket's scripts say, by key, in the present language."""
    return {
        "downloading": _("Storing Tableside on this device: {done} of {all} MB."),
        "interrupted": _("The download has stopped. It carries on once the network is back."),
        "noRoom": _("There is no room to store Tableside on this device. Free some space."),
        "starting": _("Opening Tableside…"),
        "ready": _("Ready for offline use. Tableside now opens in flight mode."),
        "mayBeCleared": _(
            "This browser may clear it when space runs short, games and all. Adding Tableside to "
            "the home screen makes that less likely."
        ),
        "onlineOnly": _(
            "This page cannot be stored for offline use. That needs an https:// address, and a "
            "window that is not private."
        ),
        "updateWaits": _("A new version is stored. It comes at a later start, between games."),
        "inSafari": _(
            "Safari clears a site, games and all, after seven days without a visit. An app on the "
            "home screen keeps them."
        ),
        "stepsTitle": _("Add Tableside to your home screen"),
        "steps": [
            _("Tap Share in Safari, then Add to Home Screen."),
            _("Open Tableside from the home screen once, while you are online."),
        ],
        "carryOver": _(
            "The app has storage of its own, so the games that are here stay behind. To carry "
            "them over, tap Save a backup here, and then Read a backup in the app."
        ),
        "toMyGames": _("Save my games"),
        "stayInSafari": _("Go on in Safari"),
        "elsewhere": _("Tableside is open in another tab or window, so this one has stopped."),
        "useHere": _("Use it here"),
        "full": _("This device’s storage is full. Free some space."),
        "refused": _(
            "This browser refuses to store the games. Leave private browsing, or let this site "
            "keep data."
        ),
        "broken": _("Tableside has stopped. Every confirmed move is saved."),
        "openAgain": _("Open it again"),
    }


def render_page(part_urls: dict[str, str], preloaded_modules: list[str]) -> str:
    """Return the pocket's index.html, with the URL of each part of the app, such as Pyodide.

    The page speaks before Python is up, so it holds its own sentences, in every language.
    """
    texts = {}
    for code in catalogue.languages():
        with catalogue.using_language(code):
            texts[code] = _page_texts()
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text(encoding="utf-8"))
    return render(
        "pocket/building/page.html",
        root="./",
        floor=floor.script_tag(),
        parts=part_urls,
        modules=preloaded_modules,
        texts=texts,
        theme=config["theme"],
    )
