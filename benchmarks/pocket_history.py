"""What a long history costs in the pocket: `python -m benchmarks.pocket_history`."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from scripts import pocket_rig, rig
from ui.pocket import building

from . import views
from .stopwatch import describe_machine


def measure_history(browser: Browser, folder: Path, games: int) -> None:
    """Install the pocket built in `folder` with so many games, and time its History offline."""
    home = folder / str(games)
    nearly_won = views.prepare_home(home, games)
    with pocket_rig.persistent_tablet(browser, folder / f"profile-{games}") as tablet:
        page = tablet.new_page()
        with pocket_rig.Site(folder / "pocket") as site:
            pocket_rig.install(page, site, home)
        views.report_view_times(
            page,
            lambda address: page.goto(f"{site.url}#{address}"),
            views.IN_THE_POCKET,
            nearly_won,
        )


def main() -> None:
    """Build the pocket, and measure each size of history that has a target."""
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(describe_machine(browser))
        building.build(Path(scratch) / "pocket")
        for games, target in views.TARGETS_MS.items():
            print(f"{games:,} games (target {target} ms a view)")
            measure_history(browser, Path(scratch), games)


if __name__ == "__main__":
    main()
