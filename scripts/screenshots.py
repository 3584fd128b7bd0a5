"""The pictures in docs/images, or with a folder as argument every screen, to look at.

python -m scripts.screenshots [FOLDER [WIDTHxHEIGHT [light|dark [GAMES]]]]
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from engine import simulation
from engine.storage import history_file

from . import rig, scenes

IN_THE_DOCS = ("two-words", "duet", "sudden-death", "board", "clue", "history-duet")


def _rest(page: Page) -> None:
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-test-script-state='notRunning']", state="attached")
    page.wait_for_timeout(900)


def _choose(page: Page, option: str) -> None:
    page.locator(".stButtonGroup button").get_by_text(option, exact=True).first.click()


def screens(page: Page, url: str, ids: dict[str, str]) -> Iterator[str]:
    """Brings up each screen in turn, and yields its name."""
    for scene, game_id in ids.items():
        page.goto(f"{url}/play?game={game_id}")
        yield scene
    for scene in ("seven", "board"):
        page.goto(f"{url}/watch?game={ids[scene]}")
        yield f"watch-{scene}"
    for name, scene in {"campaign": "won", "story": "referee-lost", "words": "board"}.items():
        page.goto(f"{url}/{name}?game={ids[scene]}")
        yield name
    page.goto(f"{url}/story?game={ids['seven-over']}")
    yield "story-seven"
    for name in ("mend", "transfer", "rules", "devices", "home"):
        page.goto(f"{url}/{name.removesuffix('home')}")
        yield name
    for option in ("Ann", "Bo", "Duet", "Mission"):
        _choose(page, option)
        _rest(page)
    yield "home-duet"
    page.goto(f"{url}/clue?game={ids['two-words']}")
    for field, text in enumerate(["Minesweeper", "H M P", "hidden mines"]):
        page.get_by_role("textbox").nth(field).fill(text)
    yield "clue"
    page.goto(f"{url}/clue?game={ids['board']}")
    page.get_by_role("textbox").fill("wood 2")
    yield "clue-duet"
    page.goto(f"{url}/history")
    for section in ("Sessions", "Two Words", "Duet", "Players"):
        _choose(page, section)
        yield f"history-{section.lower().replace(' ', '-')}"


def main() -> None:
    defaults = [str(rig.ROOT / "docs" / "images"), "1024x768", "light", "120"]
    folder, size, scheme, games = [*sys.argv[1:], *defaults[len(sys.argv) - 1 :]]
    width, height = map(int, size.split("x"))
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        home = Path(scratch) / "home"
        history_file.write(
            home / history_file.NAME, simulation.sheet_of(simulation.journals(int(games)))
        )
        ids = scenes.stage(home)
        page = browser.new_page(
            viewport={"width": width, "height": height},
            color_scheme="dark" if scheme == "dark" else "light",
        )
        with rig.Server(home) as server:
            for name in screens(page, server.url, ids):
                _rest(page)
                if len(sys.argv) > 1 or name in IN_THE_DOCS:
                    page.screenshot(path=Path(folder) / f"{name}.png")


if __name__ == "__main__":
    main()
