"""The pictures in docs/images, or with a folder every screen, to look at."""

import argparse
import tempfile
from pathlib import Path

from . import rig, tour

_AT_THE_TABLE = ("two-words", "duet", "sudden-death", "board", "clue")
_AFTERWARDS = ("history", "history-duet", "history-clues", "poster")
# The name of each picture, by the name of its screen in the tour.
IN_THE_DOCS = {name: name for name in (*_AT_THE_TABLE, *_AFTERWARDS)} | {
    "story-lost": "story",
    "watch-live-clue": "tv",
}
_TALLEST_PAGE = "Math.min(4000, document.querySelector('[data-testid=stMain]')?.scrollHeight ?? 0)"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--size", default="1024x768")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--language", default="en")
    parser.add_argument("--games", type=int, default=120, help="how many the history holds")
    parser.add_argument("--whole", action="store_true", help="with what lies below the screen")
    wanted = parser.parse_args()
    width, height = map(int, wanted.size.split("x"))
    folder = wanted.folder or rig.ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        home = Path(scratch) / "home"
        ids = tour.furnish(home, wanted.games)
        page = browser.new_page(
            viewport={"width": width, "height": height},
            color_scheme="dark" if wanted.dark else "light",
            locale=wanted.language,
            has_touch=True,
        )
        with rig.Server(home) as server:
            for screen in tour.Tour(page, server.url, ids).screens():
                if name := screen if wanted.folder else IN_THE_DOCS.get(screen):
                    if wanted.whole and (tall := page.evaluate(_TALLEST_PAGE)) > height:
                        page.set_viewport_size({"width": width, "height": tall})
                        tour.rest(page)
                    page.screenshot(path=folder / f"{name}.png")
                    page.set_viewport_size({"width": width, "height": height})


if __name__ == "__main__":
    main()
