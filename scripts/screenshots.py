"""Take the pictures in docs/images or, given a folder, a picture of every screen."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import Page, ViewportSize

from . import rig, tour

_AT_THE_TABLE = ("two-words", "duet", "sudden-death", "board", "clue")
_AFTERWARDS = ("history", "history-duet", "history-clues", "poster")
# The name of each picture, by the name of its screen in the tour.
IN_THE_DOCS = {name: name for name in (*_AT_THE_TABLE, *_AFTERWARDS)} | {
    "story-lost": "story",
    "watch-live-clue": "tv",
}
_PAGE_HEIGHT = "Math.min(4000, document.querySelector('[data-testid=stMain]')?.scrollHeight ?? 0)"


def parse_arguments() -> argparse.Namespace:
    """Parse the command line: where the pictures go, and what device and history they show."""
    parser = argparse.ArgumentParser(prog="python -m scripts.screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--size", default="1024x768")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--language", default="en")
    parser.add_argument("--games", type=int, default=120, help="how many the history holds")
    parser.add_argument("--whole", action="store_true", help="with what lies below the screen")
    return parser.parse_args()


def save_screenshot(page: Page, path: Path, size: ViewportSize, is_whole: bool) -> None:
    """Save a picture of a page of this size. With `is_whole`, include all that scrolls too."""
    if is_whole:
        page_height = page.evaluate(_PAGE_HEIGHT)
        if page_height > size["height"]:
            page.set_viewport_size({"width": size["width"], "height": page_height})
            tour.wait_until_still(page)
    page.screenshot(path=path)
    page.set_viewport_size(size)


def main() -> None:
    """Tour the app on a made-up history, and save the docs' pictures, or one of every screen."""
    arguments = parse_arguments()
    width, height = map(int, arguments.size.split("x"))
    size = ViewportSize(width=width, height=height)
    folder = arguments.folder or rig.ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        home = Path(scratch) / "home"
        ids = tour.prepare_tour_home(home, arguments.games)
        page = browser.new_page(
            viewport=size,
            color_scheme="dark" if arguments.dark else "light",
            locale=arguments.language,
            has_touch=True,
        )
        with rig.Server(home) as server:
            for screen in tour.Tour(page, server.url, ids).screens():
                name = screen if arguments.folder else IN_THE_DOCS.get(screen)
                if name:
                    save_screenshot(page, folder / f"{name}.png", size, arguments.whole)


if __name__ == "__main__":
    main()
