"""What a long history costs: `python -m benchmarks.history`."""

import tempfile
import timeit
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pandas as pd
from playwright.sync_api import Browser, Locator, Page

from engine import duet, history
from engine.storage import history_file
from engine.storage.journals import Journals
from scripts import rig

from .stopwatch import fill, machine, tablet, timed_tap, tracker

RUNS = 5
# The first chart of each section, and how many it has.
SECTIONS = {
    "Two Words": ("Who wins most often?", 6),
    "Duet": ("Are we winning more often?", 7),
    "Players": ("Which partner brings wins?", 2),
    "Sessions": ("How have our games gone?", 2),
}
_UNTIL_DRAWN = """([title, charts]) => {
  window.lap = new Promise((done) => addEventListener("click", (event) => {
    const look = () => {
      const drawn = [...document.querySelectorAll(".stVegaLiteChart svg.marks")];
      const whole = drawn.length === charts && !document.querySelector("[data-stale=true]");
      if (whole && drawn[0].textContent.includes(title)) done(performance.now() - event.timeStamp);
      else setTimeout(look, 10);
    };
    look();
  }, { capture: true, once: true }));
}"""


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * median(timeit.repeat(work, "import gc; gc.enable()", number=1, repeat=9))


def loading(home: Path) -> None:
    ours = milliseconds(lambda: history.load(home))
    bare = milliseconds(lambda: pd.read_csv(home / history_file.NAME))
    tracemalloc.start()
    history.load(home)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(
        f"  history.load {ours:.0f} ms, read_csv {bare:.0f} ms (target {3 * bare + 50:.0f} ms),"
        f" peak {peak:.0f} MB"
    )


def drawn_after(page: Page, target: Locator, section: str) -> float:
    page.wait_for_timeout(500)
    page.evaluate(_UNTIL_DRAWN, SECTIONS[section])
    target.click()
    return float(page.evaluate("window.lap"))


def drawing(page: Page, url: str, home: Path) -> None:
    """From the tap to the last chart. The file changes before each visit, as after a game."""
    times: dict[str, list[float]] = {}
    page.goto(url)
    for _ in range(RUNS + 1):
        page.get_by_role("link", name="Play").click()
        page.get_by_role("button", name="Start").wait_for()
        page.wait_for_timeout(3000)
        (home / history_file.NAME).touch()
        link = page.get_by_role("link", name="History")
        times.setdefault("Opening History", []).append(drawn_after(page, link, "Sessions"))
        for section in SECTIONS:
            tab = page.locator(".st-key-section button").get_by_text(section, exact=True)
            times.setdefault(section, []).append(drawn_after(page, tab, section))
    for name, (first, *later) in times.items():
        print(f"  {name:16} {median(later):4.0f} ms (target 1,000); first time {first:.0f} ms")


def tapping(page: Page, url: str, home: Path) -> None:
    two_taps = tracker(page, url, home, "Duet")
    print(f"  A tap in a running game {median(t for _ in range(50) for t in two_taps()):.1f} ms")
    # The ending with most to do: a mission's win also works out the cities that it opens.
    games, endings = Journals(home), []
    for _ in range(RUNS):
        game_id = games.start(duet.Game.new(["Heron", "Wren"]), "Prague").id
        for guesser in ["Wren"] * 9 + ["Heron"] * 5:
            games.play(game_id, duet.Agent(guesser))
        page.goto(f"{url}/play?game={game_id}")
        page.locator(".screen").wait_for()
        page.wait_for_timeout(500)
        endings.append(timed_tap(page, "button.agent"))
    print(
        f"  The tap that wins a mission {median(endings):.0f} ms,"
        f" slowest {max(endings):.0f} ms (target 250)"
    )


def measure(browser: Browser, home: Path, games: int) -> None:
    fill(home, games)
    print(f"{games:,} games")
    loading(home)
    page = tablet(browser)
    with rig.Server(home) as server:
        tapping(page, server.url, home)
    with rig.Server(home) as server:
        drawing(page, server.url, home)
    page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(machine(browser))
        for games in (1_000, 10_000):
            measure(browser, Path(scratch) / str(games), games)


if __name__ == "__main__":
    main()
