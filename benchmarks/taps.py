"""Taps, launch and memory, beside two apps that do the least: `python -m benchmarks.taps`."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser

from scripts import rig
from scripts.scenes import fill_history

from .stopwatch import (
    TRACKERS,
    describe_machine,
    open_tablet_page,
    open_tracker,
    percentile_95,
    time_tap,
)

ONE_BUTTON = [*rig.STREAMLIT_RUN, "benchmarks/one_button.py", "--server.port"]
ONE_LINE = [sys.executable, "-m", "benchmarks.one_line"]
BASELINE = "One synced line"
DUET_WITHOUT_PAUSE = "Duet, with no pause"
ROUNDS = 5
MOVES_A_ROUND = 8
LAUNCHES = 7

# Whether the Start button, ours or the baseline's, is on the page.
_SHOWS_START = """[...document.querySelectorAll("#root *")].some((node) =>
  (node.shadowRoot ?? node).querySelector(".start, .stButton button"))"""
# Sets `window.frames_taken` to a promise of how many frames a pressed button takes to move.
_FRAMES_TO_FEEDBACK = """(button) => {
  window.frames_taken = new Promise((done) => button.addEventListener("pointerdown", () => {
    const look = (frame) => requestAnimationFrame(() =>
      getComputedStyle(button).transform !== "none" || frame > 60 ? done(frame) : look(frame + 1));
    look(1);
  }));
}"""


def report_tap_times(browser: Browser, home: Path, baseline_home: Path) -> None:
    """Print how soon a tap is confirmed in each tracker, beside the two baseline apps.

    The apps take turns, so that a slow spell of the machine falls on all of them.
    """
    with (
        rig.Server(home) as tableside,
        rig.Server(baseline_home, ONE_BUTTON) as one_button,
        rig.Server(baseline_home, ONE_LINE) as one_line,
    ):
        baselines = {
            BASELINE: (one_line, "button", "output"),
            "One button": (one_button, ".stButton button", ".stText"),
        }
        times: dict[str, list[float]] = {
            name: [] for name in (*baselines, *TRACKERS, DUET_WITHOUT_PAUSE)
        }
        page = open_tablet_page(browser)

        def open_app(name: str) -> Callable[[], list[float]]:
            """Open a tracker or a baseline app, and return a function that times two taps in it."""
            if name == DUET_WITHOUT_PAUSE:
                return open_tracker(page, tableside.url, home, "Duet", at_rest=False)
            if name in TRACKERS:
                return open_tracker(page, tableside.url, home, name)
            server, button, watched = baselines[name]
            page.goto(server.url)
            return lambda: [time_tap(page, button, watched) for _ in range(2)]

        for _ in range(ROUNDS):
            for name, laps in times.items():
                time_two_taps = open_app(name)
                time_two_taps()  # to warm up
                laps += [lap for _ in range(MOVES_A_ROUND) for lap in time_two_taps()]
        page.close()
    baseline_laps = times[BASELINE]
    for name, laps in times.items():
        print_tap_times(name, laps, baseline_laps)


def print_tap_times(name: str, laps: list[float], baseline_laps: list[float]) -> None:
    """Print an app's median and slow taps, in milliseconds and as multiples of the baseline's."""
    typical = median(laps)
    slow = percentile_95(laps)
    print(
        f"  {name:26} median {typical:5.1f} ms ({typical / median(baseline_laps):.2f}×)"
        f"   95th percentile {slow:5.1f} ms ({slow / percentile_95(baseline_laps):.2f}×)"
    )


def report_launch_time(browser: Browser, home: Path, baseline_home: Path) -> None:
    """Print how long Tableside takes to launch, beside a Streamlit app of one button."""
    our_times = []
    baseline_times = []
    for _ in range(LAUNCHES):
        our_times.append(time_launch(browser, rig.Server(home)))
        baseline_times.append(time_launch(browser, rig.Server(baseline_home, ONE_BUTTON)))
    ours = median(our_times)
    baseline = median(baseline_times)
    print(
        f"  Launch to home page        {ours:.2f} s against {baseline:.2f} s"
        f" ({ours / baseline:.2f}×)"
    )


def time_launch(browser: Browser, server: rig.Server) -> float:
    """Return the seconds from starting a server until its page shows a Start button."""
    page = open_tablet_page(browser)
    start = time.perf_counter()
    with server:
        page.goto(server.url)
        page.wait_for_function(_SHOWS_START, polling=10)
        seconds = time.perf_counter() - start
    page.close()
    return seconds


def report_press_feedback(browser: Browser, home: Path) -> None:
    """Print how many frames a button takes to look pressed when no server can answer it."""
    page = open_tablet_page(browser)
    with rig.Server(home) as server:
        time_two_taps = open_tracker(page, server.url, home, "Duet")
        time_two_taps()  # to warm up
    # The server has now stopped, and the tracker is still open.
    button = page.locator("button.bystander")
    button.evaluate(_FRAMES_TO_FEEDBACK)
    button.tap()
    print(f"Frames to press feedback, with the server stopped: {page.evaluate('frames_taken')}")
    page.close()


def report_memory_growth(browser: Browser, home: Path) -> None:
    """Print the server's memory after 200 taps and after 2,000, which would show a leak."""
    page = open_tablet_page(browser)
    megabytes = []
    with rig.Server(home) as server:
        time_two_taps = open_tracker(page, server.url, home, "Duet", at_rest=False)
        for taps in (200, 1800):
            for _ in range(taps // 2):
                time_two_taps()
            megabytes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    page.close()
    early, late = megabytes
    print(
        f"Server memory: {early:.1f} MB after 200 taps, {late:.1f} MB after 2,000"
        f" ({late / early - 1:+.1%}, target within 10%)"
    )


def main() -> None:
    """Measure launch and taps with an empty history and a long one, then feedback and memory."""
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(describe_machine(browser))
        print("Targets: a tap 2× one synced line, launch 1.3× one button, feedback in one frame")
        folder = Path(scratch)
        for games in (0, 10_000):
            home = folder / str(games)
            fill_history(home, games)
            print(f"{games:,} games in the history")
            report_launch_time(browser, home, folder / "floor")
            report_tap_times(browser, home, folder / "floor")
        report_press_feedback(browser, folder / "feedback")
        report_memory_growth(browser, folder / "memory")


if __name__ == "__main__":
    main()
