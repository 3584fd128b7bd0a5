"""What makes Tableside an app on a home screen. Addresses are relative to the app's root."""

from engine.text.catalogue import _, language

from ..templates import FOLDER

MANIFEST = "manifest.webmanifest"
_APP_ICON_SIZES = (192, 512)
ICONS = {
    "apple-touch-icon.png": FOLDER / "icons/icon-180.png",
    **{f"icon-{size}.png": FOLDER / f"icons/icon-{size}.png" for size in _APP_ICON_SIZES},
}
_BACKGROUND_COLOUR = "#faf8f3"


def build_manifest(root: str) -> dict[str, object]:
    """Return the web app manifest, in the present language, for an app served at `root`."""
    icons = [
        {
            "src": f"{root}icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in _APP_ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    return {
        "name": "Tableside",
        "short_name": "Tableside",
        "description": _("A table assistant for Two Words: Games and Codenames Duet."),
        "lang": language(),
        "start_url": root,
        "scope": root,
        "display": "fullscreen",
        "background_color": _BACKGROUND_COLOUR,
        "theme_color": _BACKGROUND_COLOUR,
        "icons": icons,
    }
