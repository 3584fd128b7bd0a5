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
from scripts.scenes import fill

from .stopwatch import TRACKERS, machine, p95, tablet, timed_tap, tracker

ONE_BUTTON = [*rig.STREAMLIT_RUN, "benchmarks/one_button.py", "--server.port"]
ONE_LINE = [sys.executable, "-m", "benchmarks.one_line"]
LIMIT = "One synced line"
DRUMMED = "Duet, with no pause"
ROUNDS, PAIRS_A_ROUND, LAUNCHES = 5, 8, 7

_SHOWS_START = """[...document.querySelectorAll("#root *")].some((node) =>
  (node.shadowRoot ?? node).querySelector(".start, .stButton button"))"""
_FRAMES_TO_FEEDBACK = """(button) => {
  window.frames_taken = new Promise((done) => button.addEventListener("pointerdown", () => {
    const look = (frame) => requestAnimationFrame(() =>
      getComputedStyle(button).transform !== "none" || frame > 60 ? done(frame) : look(frame + 1));
    look(1);
  }));
}"""


def latency(browser: Browser, home: Path, floor_home: Path) -> None:
    """The apps take turns, so that a slow spell of the machine falls on all of them."""
    with (
        rig.Server(home) as ours,
        rig.Server(floor_home, ONE_BUTTON) as floor,
        rig.Server(floor_home, ONE_LINE) as limit,
    ):
        others = {
            LIMIT: (limit, "button", "output"),
            "One button": (floor, ".stButton button", ".stText"),
        }
        times: dict[str, list[float]] = {name: [] for name in (*others, *TRACKERS, DRUMMED)}
        page = tablet(browser)

        def open_app(name: str) -> Callable[[], list[float]]:
            if name == DRUMMED:
                return tracker(page, ours.url, home, "Duet", at_rest=False)
            if name in TRACKERS:
                return tracker(page, ours.url, home, name)
            server, button, shown = others[name]
            page.goto(server.url)
            return lambda: [timed_tap(page, button, shown) for _ in range(2)]

        for _ in range(ROUNDS):
            for name, taken in times.items():
                two_taps = open_app(name)
                two_taps()  # to warm up
                taken += [lap for _ in range(PAIRS_A_ROUND) for lap in two_taps()]
        page.close()
    base = times[LIMIT]
    for name, taken in times.items():
        print(
            f"  {name:26} median {median(taken):5.1f} ms ({median(taken) / median(base):.2f}×)"
            f"   95th percentile {p95(taken):5.1f} ms ({p95(taken) / p95(base):.2f}×)"
        )


def launch(browser: Browser, home: Path, floor_home: Path) -> None:
    def once(server: rig.Server) -> float:
        page, start = tablet(browser), time.perf_counter()
        with server:
            page.goto(server.url)
            page.wait_for_function(_SHOWS_START, polling=10)
            taken = time.perf_counter() - start
        page.close()
        return taken

    runs = [
        (once(rig.Server(home)), once(rig.Server(floor_home, ONE_BUTTON))) for _ in range(LAUNCHES)
    ]
    ours, floor = map(median, zip(*runs, strict=True))
    print(f"  Launch to home page        {ours:.2f} s against {floor:.2f} s ({ours / floor:.2f}×)")


def feedback(browser: Browser, home: Path) -> None:
    page = tablet(browser)
    with rig.Server(home) as server:
        tracker(page, server.url, home, "Duet")()
    button = page.locator("button.bystander")
    button.evaluate(_FRAMES_TO_FEEDBACK)
    button.tap()
    print(f"Frames to press feedback, with the server stopped: {page.evaluate('frames_taken')}")
    page.close()


def memory(browser: Browser, home: Path) -> None:
    page, resident = tablet(browser), []
    with rig.Server(home) as server:
        two_taps = tracker(page, server.url, home, "Duet", at_rest=False)
        for taps in (200, 1800):
            for _ in range(taps // 2):
                two_taps()
            resident.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    page.close()
    early, late = resident
    print(
        f"Server memory: {early:.1f} MB after 200 taps, {late:.1f} MB after 2,000"
        f" ({late / early - 1:+.1%}, target within 10%)"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(machine(browser))
        print("Targets: a tap 2× one synced line, launch 1.3× one button, feedback in one frame")
        folder = Path(scratch)
        for games in (0, 10_000):
            home = folder / str(games)
            fill(home, games)
            print(f"{games:,} games in the history")
            launch(browser, home, folder / "floor")
            latency(browser, home, folder / "floor")
        feedback(browser, folder / "feedback")
        memory(browser, folder / "memory")


if __name__ == "__main__":
    main()
