"""The pocket edition, with its site gone: `python -m benchmarks.pocket`."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page

from engine import duet
from engine.storage import store
from engine.storage.journals import Journals
from scripts import pocket_rig, rig
from scripts.scenes import WORDS, fill_history
from ui.pocket import building

from .keystrokes import PAUSE_BEFORE_TYPING_MS, RUSSIAN_WORDS, time_typing
from .stopwatch import TRACKERS, UNDO, describe_machine, open_tablet_page, percentile_95, time_tap
from .taps import ONE_LINE

OPENINGS = 5
ROUNDS = 3
MOVES_A_ROUND = 6
# The baseline for opening: `window.up` is when an unchanged Pyodide has run its first line.
STOCK_PYODIDE_PAGE = """<!doctype html><script type="module">
const source = `import { loadPyodide } from "${new URL("pyodide.mjs", location)}";
  (await loadPyodide()).runPython("1"); postMessage("up");`;
const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const worker = new Worker(script, { type: "module" });
window.up = new Promise((done) => (worker.onmessage = () => done(performance.now())));
</script>"""
# Taps as soon as there is a button, as no script outside the page can. `window.opened` is when the
# tap was accepted and when it was confirmed, from the start of the navigation.
TIME_FIRST_TAP = """if (location.hash) window.opened = (async () => {
  const find = (selector) => [...document.querySelectorAll("*")]
    .map((node) => node.shadowRoot?.querySelector(selector)).find(Boolean);
  const seen = async (selector) => {
    while (!find(selector)) await new Promise((again) => setTimeout(again, 10));
    return performance.now();
  };
  await seen("button.agent");
  await new Promise(requestAnimationFrame);
  const { position } = find(".screen").dataset;
  find("button.agent").click();
  const accepted = await seen(".pad[data-waiting='1']");
  return [accepted, await seen(`.screen:not([data-position="${position}"])`)];
})()"""
# Sets `window.took`, if it is 0, to the milliseconds that the worker took to answer a request.
TIME_WORKER_ANSWERS = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...what) {
    const asked = performance.now();
    const answered = () => (window.took ||= performance.now() - asked);
    this.addEventListener("message", answered, { once: true });
    post.apply(this, what);
  };
}"""


def prepare_home(home: Path, games: int) -> dict[str, str]:
    """Store so many past games, start one for each case measured, and return their addresses.

    There is a game for each tracker whose taps are timed, and a Duet board in each language for the
    clue check. The addresses are by the case's name.
    """
    fill_history(home, games)
    journals = Journals(home)
    addresses = {}
    cases = {name: (game, moves) for name, (game, moves, _button) in TRACKERS.items()}
    for language, words in (("English", WORDS), ("Russian", RUSSIAN_WORDS.split())):
        cases[language] = duet.Game.new(["Ann", "Bo"]), [duet.Words(words)]
    for name, (game, moves) in cases.items():
        game_id = journals.start(game).id
        for move in moves:
            journals.play(game_id, move)
        addresses[name] = f"play?game={game_id}"
    return addresses


def open_app(tablet: BrowserContext, url: str, script: str = "") -> Page:
    """Open an address in a new tab and close the others, as opening the app does.

    `script` runs in the page before any of its own.
    """
    page = tablet.new_page()
    for other in tablet.pages[:-1]:
        other.close()
    page.add_init_script(script)
    page.goto(url)
    return page


def open_app_until_ready(tablet: BrowserContext, url: str, script: str = "") -> Page:
    """Open the pocket as `open_app` does, and wait until its Python is running."""
    page = open_app(tablet, url, script)
    pocket_rig.wait_for_state(page, python="up")
    return page


def report_opening_times(tablet: BrowserContext, url: str, stock_pyodide: Path) -> None:
    """Print how soon a reopened pocket accepts and confirms a tap, beside Pyodide's own start.

    `stock_pyodide` is a folder with an unchanged Pyodide.
    """
    page = open_app_until_ready(tablet, url)
    # This first opening, with a move and its undo, only warms up.
    time_tap(page, "button.agent")
    time_tap(page, UNDO)
    runs = []
    with pocket_rig.Site(stock_pyodide) as stock_site:
        for _ in range(OPENINGS):
            # The pages' scripts leave their times in `window.up` and `window.opened`, in
            # milliseconds.
            baseline = open_app(tablet, stock_site.url).evaluate("window.up")
            page = open_app(tablet, url, TIME_FIRST_TAP)
            runs.append((*page.evaluate("window.opened"), baseline))
            time_tap(page, UNDO)
    accepted, confirmed, baseline = (median(times) / 1000 for times in zip(*runs, strict=True))
    print(f"  The last screen, with a tap accepted: {accepted:.2f} s (target 1 s)")
    print(
        f"  The first confirmed tap: {confirmed:.2f} s against stock Pyodide's start,"
        f" {baseline:.2f} s ({confirmed / baseline:.2f}×, target 0.5×)"
    )


def report_tap_times(
    browser: Browser, tablet: BrowserContext, url: str, folder: Path, addresses: dict[str, str]
) -> None:
    """Print how soon each tracker confirms a tap, beside a server that syncs one line.

    The two take turns, so that a slow spell of the machine falls on both. `addresses` has each
    tracker's game, and `folder` is where that baseline server writes.
    """
    pocket_page = open_app_until_ready(tablet, url)
    with rig.Server(folder, ONE_LINE) as server:
        baseline_page = open_tablet_page(browser)
        baseline_page.goto(server.url)
        for name, (*_, button) in TRACKERS.items():
            pocket_page.goto(f"{url}#{addresses[name]}")
            pocket_page.locator(button).wait_for()
            # These two taps only warm up.
            time_tap(pocket_page, button)
            time_tap(pocket_page, UNDO)
            pocket_times: list[float] = []
            baseline: list[float] = []
            for _ in range(ROUNDS):
                pocket_times += [
                    time_tap(pocket_page, target) for target in (button, UNDO) * MOVES_A_ROUND
                ]
                baseline += [
                    time_tap(baseline_page, "button", "output") for _ in range(2 * MOVES_A_ROUND)
                ]
            print_tap_times(name, pocket_times, baseline)
        baseline_page.close()


def print_tap_times(name: str, pocket_times: list[float], baseline: list[float]) -> None:
    """Print a tracker's median and slow taps in the pocket, beside those of the baseline."""
    typical = median(pocket_times)
    slow = percentile_95(pocket_times)
    print(
        f"  {name:26} median {typical:5.1f} ms against one synced line's"
        f" {median(baseline):5.1f} ms ({typical / median(baseline):.2f}×, target 2×)"
        f"   95th percentile {slow:5.1f} against {percentile_95(baseline):5.1f} ms"
    )


def report_ruling_times(tablet: BrowserContext, url: str, addresses: dict[str, str]) -> None:
    """Print how soon each key of a clue is ruled on, in English and in Russian.

    The check is opened as soon as Python is up, before the word data has loaded in idle time.
    """
    for language, clue in (("English", "lighthouse 2"), ("Russian", "путешествие 2")):
        page = open_app_until_ready(tablet, f"{url}#{addresses[language]}")
        page.locator("[data-panel=check]").tap()
        page.locator("[data-field=clue]:focus").wait_for()
        page.wait_for_timeout(PAUSE_BEFORE_TYPING_MS)
        first, *later = time_typing(page, clue)
        print(
            f"  From a key to its ruling, against 25 {language} words: the first {first:.0f} ms"
            f" (target 1,000), later ones median {median(later):.0f} ms,"
            f" slowest {max(later):.0f} ms"
        )


def report_screen_times(tablet: BrowserContext, url: str, home: Path) -> None:
    """Print how long the worker takes to draw the story, editing and device screens.

    The first visit to each is shown apart, since it loads the screen's code too.
    """
    page = open_app_until_ready(tablet, url, TIME_WORKER_ANSWERS)
    first_game_id = next(iter(store.read(home).games))
    game = f"game={first_game_id}"
    addresses = [f"story?{game}", f"edit?{game}", "devices"]
    addresses += [f"edit?task={task}" for task in ("game", "add", "rename", "changes")]
    times: dict[str, list[float]] = {address: [] for address in addresses}
    for address in addresses * (ROUNDS + 1):
        page.evaluate("(address) => { window.took = 0; location.hash = address; }", address)
        times[address].append(page.wait_for_function("window.took").json_value())
    for address, (first, *later) in times.items():
        name = address.replace(game, "game=…")
        print(f"  {name:26} median {median(later):4.0f} ms (target 150), the first {first:.0f} ms")


def main() -> None:
    """Build the pocket, and measure it offline with no games stored and with 500."""
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(describe_machine(browser))
        folder = Path(scratch)
        building.build(folder / "pocket")
        size = sum(file.stat().st_size for file in folder.glob("pocket/**/*") if file.is_file())
        print(f"The folder: {size / 1e6:.1f} MB (target 28)")
        (folder / "npm").mkdir()
        stock_pyodide = building.fetch_pyodide(folder / "npm")
        (stock_pyodide / "index.html").write_text(STOCK_PYODIDE_PAGE, encoding="utf-8")
        for games in (0, 500):
            print(f"{games} games stored")
            home = folder / str(games)
            addresses = prepare_home(home, games)
            with pocket_rig.persistent_tablet(browser, folder / f"profile-{games}") as tablet:
                with pocket_rig.Site(folder / "pocket") as site:
                    pocket_rig.install(tablet.new_page(), site, home)
                report_opening_times(tablet, f"{site.url}#{addresses['Duet']}", stock_pyodide)
                report_tap_times(browser, tablet, site.url, folder / "line", addresses)
                if games:
                    report_screen_times(tablet, site.url, home)
                else:
                    report_ruling_times(tablet, site.url, addresses)


if __name__ == "__main__":
    main()
