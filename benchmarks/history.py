"""What a long history costs: `python -m benchmarks.history`."""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from engine import duet, history
from engine.storage.journals import Journals
from engine.storage.spreadsheet import history_file
from scripts import rig
from scripts.scenes import fill

from .stopwatch import machine, tablet, timed_tap, tracker

GAMES = 10_000
RUNS = 3
_SECONDS_AFTER_LAUNCH = 10
# What each section draws last: a chart under this heading, or else the list of evenings.
SECTIONS = {
    "Two Words": "Is the shared pile growing?",
    "Duet": "How often does a guess miss?",
    "Players": "Which partner brings wins in Duet?",
    "Trends": "Do we win together more often?",
    "Evenings": None,
}
_UNTIL_DRAWN = """(heading) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isListed = () => all("div").some((part) => part.shadowRoot?.querySelector(".evenings a"));
  const isCharted = () =>
    all(".asked").some((asked) => asked.textContent.startsWith(heading)) &&
    !all("[data-stale=true]").length &&
    all(".stVegaLiteChart svg .role-frame.root").length === all(".asked .note").length;
  window.lap = new Promise((done) => addEventListener("click", (event) => {
    const look = () => {
      const whole = heading ? isCharted() : isListed();
      if (whole) requestAnimationFrame(() => done(performance.now() - event.timeStamp));
      else setTimeout(look, 10);
    };
    look();
  }, { capture: true, once: true }));
}"""


def drawn_after(page: Page, target: Locator, section: str) -> float:
    page.wait_for_timeout(300)
    page.evaluate(_UNTIL_DRAWN, SECTIONS[section])
    target.click()
    return float(page.evaluate("window.lap"))


def drawing(page: Page, home: Path) -> None:
    """From the tap to the last chart. The file changes before each round, as after a game."""
    times: dict[str, list[float]] = {}
    launched = time.monotonic()
    with rig.Server(home) as server:
        page.goto(server.url)
        time.sleep(max(0, launched + _SECONDS_AFTER_LAUNCH - time.monotonic()))
        for _ in range(RUNS + 1):
            link = page.get_by_role("link", name="History")
            times.setdefault("Opening History", []).append(drawn_after(page, link, "Evenings"))
            for section in SECTIONS:
                tab = page.locator(".tabs").get_by_text(section, exact=True)
                times.setdefault(section, []).append(drawn_after(page, tab, section))
            page.get_by_role("link", name="Rules").click()
            page.locator(".tabs").wait_for(state="detached")
            (home / history_file.NAME).touch()
    first, *later = times.pop("Opening History")
    print(
        f"  First visit to History {first:.0f} ms (target 800); after a game {median(later):.0f} ms"
    )
    for name, (first, *later) in times.items():
        print(f"  {name:10} {median(later):4.0f} ms warm; first time {first:.0f} ms")
    warm, first = max(median(t[1:]) for t in times.values()), max(t[0] for t in times.values())
    print(
        f"  Slowest section {warm:.0f} ms warm (target 600);"
        f" first time {first:.0f} ms (target 1,500)"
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
        f" slowest {max(endings):.0f} ms (target 500)"
    )


def measure(browser: Browser, home: Path) -> None:
    # The cache of moves is built once in a home's life, behind a progress bar.
    history.moves(home)
    page = tablet(browser)
    drawing(page, home)
    with rig.Server(home) as server:
        tapping(page, server.url, home)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(f"{machine(browser)}\n{GAMES:,} games")
        fill(Path(scratch) / "home", GAMES)
        measure(browser, Path(scratch) / "home")


if __name__ == "__main__":
    main()
