"""What a long history costs on a computer: `python -m benchmarks.history`."""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from engine import history
from scripts import rig, tour

from . import views
from .stopwatch import describe_machine, open_tablet_page, open_tracker

# The server has loaded History's libraries by then.
_SECONDS_AFTER_LAUNCH = 10


def report_views(page: Page, url: str, nearly_won: list[str]) -> None:
    """Print the time of each view of History, once the server has loaded its libraries.

    `nearly_won` has the addresses of games that one tap will win, which changes the history.
    """
    page.goto(url)
    time.sleep(_SECONDS_AFTER_LAUNCH)
    views.report_view_times(
        page, lambda address: tour.visit(page, f"{url}/{address}"), views.ON_THE_SERVER, nearly_won
    )


def report_taps_after_launch(page: Page, url: str, home: Path) -> None:
    """Print how quick taps are while a new server loads History's libraries, and afterwards."""
    time_two_taps = open_tracker(page, url, home, "Duet")
    early = []
    loaded_at = time.monotonic() + _SECONDS_AFTER_LAUNCH
    while time.monotonic() < loaded_at:
        early += time_two_taps()
        page.wait_for_timeout(700)
    print(f"  A tap while libraries load {median(early):.1f} ms, slowest {max(early):.0f} ms")
    later = [lap for _ in range(15) for lap in time_two_taps()]
    print(f"  A tap afterwards {median(later):.1f} ms, slowest {max(later):.0f} ms")


def measure_history(browser: Browser, home: Path, games: int) -> None:
    """Fill a home folder with so many games, and time views and taps, each on a new server."""
    nearly_won = views.prepare_home(home, games)
    # The cache of moves is built once in a home's life, behind a progress bar.
    history.moves(home)
    page = open_tablet_page(browser)
    with rig.Server(home) as server:
        report_views(page, server.url, nearly_won)
    with rig.Server(home) as server:
        report_taps_after_launch(page, server.url, home)
    page.close()


def main() -> None:
    """Measure each size of history that has a target."""
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(describe_machine(browser))
        for games, target in views.TARGETS_MS.items():
            print(f"{games:,} games (target {target} ms a view)")
            measure_history(browser, Path(scratch) / str(games), games)


if __name__ == "__main__":
    main()
