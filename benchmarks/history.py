"""What a long history costs on a computer: `python -m benchmarks.history`."""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from engine import history
from scripts import rig, tour

from . import views
from .stopwatch import machine, tablet, tracker

# The server has loaded History's libraries by then.
_SECONDS_AFTER_LAUNCH = 10


def looking(page: Page, url: str, nearly_won: list[str]) -> None:
    page.goto(url)
    time.sleep(_SECONDS_AFTER_LAUNCH)
    views.report(
        page, lambda address: tour.visit(page, f"{url}/{address}"), views.AT_HOME, nearly_won
    )


def tapping(page: Page, url: str, home: Path) -> None:
    """The server is new, so the first taps meet the loading of History's libraries."""
    two_taps = tracker(page, url, home, "Duet")
    early, until = [], time.monotonic() + _SECONDS_AFTER_LAUNCH
    while time.monotonic() < until:
        early += two_taps()
        page.wait_for_timeout(700)
    print(f"  A tap while libraries load {median(early):.1f} ms, slowest {max(early):.0f} ms")
    later = [lap for _ in range(15) for lap in two_taps()]
    print(f"  A tap afterwards {median(later):.1f} ms, slowest {max(later):.0f} ms")


def measure(browser: Browser, home: Path, games: int) -> None:
    nearly_won = views.furnish(home, games)
    # The cache of moves is built once in a home's life, behind a progress bar.
    history.moves(home)
    page = tablet(browser)
    with rig.Server(home) as server:
        looking(page, server.url, nearly_won)
    with rig.Server(home) as server:
        tapping(page, server.url, home)
    page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(machine(browser))
        for games, target in views.TARGETS_MS.items():
            print(f"{games:,} games (target {target} ms a view)")
            measure(browser, Path(scratch) / str(games), games)


if __name__ == "__main__":
    main()
