"""What a long history costs: `python -m benchmarks.history`."""

import gc
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

import pandas as pd
from playwright.sync_api import Browser, Locator, Page

from engine import duet, history
from engine.duet.fixes import ADD_AGENT, FixTurn
from engine.storage import edits, history_file, player_edits, untracked_games
from engine.storage.journals import Journals, journals_in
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
    "Trends": "When do we play?",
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
_FILLED_IN_A_LOG = ["game_id", "played_at", "game", "mode", "player", "won"]


def milliseconds(work: Callable[[], object], before: Callable[[], object]) -> float:
    def prepare() -> None:
        before()
        gc.enable()  # timeit turns it off.

    return 1000 * median(timeit.repeat(work, prepare, number=1, repeat=7))


def loading(home: Path, what: str) -> None:
    """The file changes before each run, so that no cache answers."""
    path = home / history_file.NAME
    ours = milliseconds(lambda: history.load(home), path.touch)
    bare = milliseconds(lambda: pd.read_csv(path), path.touch)
    print(
        f"  history.load, {what}: {ours:.0f} ms, {ours / bare:.1f} × read_csv (target 2.0 at most)"
    )


def report(what: str, target: float, runs: Iterable[Callable[[], object]]) -> None:
    """What `runs` does between two of them is not timed."""
    laps = [timeit.timeit(run, gc.enable, number=1) for run in runs]
    print(f"  {what} {median(laps):.2f} s, slowest {max(laps):.2f} s (target {target})")


def changing(home: Path) -> None:
    """Through the engine, with no page drawn."""
    games = journals_in(home)

    def fixes() -> Iterator[Callable[[], object]]:
        for _ in range(RUNS):
            game_id = games.start(duet.Game.new(["Heron", "Wren"])).id
            for move in (duet.Agent("Wren"), duet.Assassin("Wren")):
                games.play(game_id, move)
            yield partial(games.play, game_id, FixTurn(0, ADD_AGENT))

    def notes() -> Iterator[Callable[[], object]]:
        game_id = games.ids("played")[GAMES // 2]
        for run in range(RUNS):
            play = untracked_games.of_rows(edits.game_rows(home, game_id))
            yield partial(edits.correct, home, game_id, replace(play, note=f"Run {run}"))

    report("A fix after the end", 0.2, fixes())
    report("An edit", 0.2, notes())
    counts = history.load(home)["player"].value_counts()
    names = [str(counts.index[0]), *(f"Renamed {run}" for run in range(RUNS))]
    renames = (partial(player_edits.rename, home, *pair) for pair in pairwise(names))
    report(f"A rename in {counts.iloc[0]:,} games", 3, renames)
    history.backup(backup := home.with_name("backup.zip"), home)
    homes = (home.with_name(f"restored-{run}") for run in range(RUNS))
    report("A restore", 3, (partial(history.import_file, backup, empty) for empty in homes))


def thinned(home: Path) -> Path:
    """A copy with only the columns filled that a log of winners gives."""
    whole, copy = pd.read_csv(home / history_file.NAME), home.with_name("thin")
    copy.mkdir(exist_ok=True)
    thin = whole[_FILLED_IN_A_LOG].reindex(columns=whole.columns)
    thin.to_csv(copy / history_file.NAME, index=False)
    return copy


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
        f" slowest {max(endings):.0f} ms (target 100)"
    )


def measure(browser: Browser, home: Path) -> None:
    loading(home, "every column filled")
    loading(thinned(home), "few columns filled")
    # The cache of moves is built once in a home's life, behind a progress bar.
    history.moves(home)
    page = tablet(browser)
    drawing(page, home)
    with rig.Server(home) as server:
        tapping(page, server.url, home)
    changing(home)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(f"{machine(browser)}\n{GAMES:,} games")
        fill(Path(scratch) / "home", GAMES)
        measure(browser, Path(scratch) / "home")


if __name__ == "__main__":
    main()
