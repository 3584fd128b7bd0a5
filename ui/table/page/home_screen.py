"""What makes Tableside an app on a home screen. Addresses are relative to the app's root."""

from engine.text.catalogue import _, language

from ..templates import FOLDER

MANIFEST = "manifest.webmanifest"
_APP_ICON_SIZES = (192, 512)
ICONS = {
    "apple-touch-icon.png": FOLDER / "icons/icon-180.png",
    **{f"icon-{size}.png": FOLDER / f"icons/icon-{size}.png" for size in _APP_ICON_SIZES},
}
_PAPER = "#faf8f3"


def manifest(root: str) -> dict[str, object]:
    icons = [
        {"src": f"{root}icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": use}
        for n in _APP_ICON_SIZES
        for use in ("any", "maskable")
    ]
    return {
        "name": "Tableside",
        "short_name": "Tableside",
        "description": _("A table assistant for Two Words: Games and Codenames Duet."),
        "lang": language(),
        "start_url": root,
        "scope": root,
        "display": "fullscreen",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
