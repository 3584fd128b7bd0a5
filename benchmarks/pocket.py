"""The pocket edition, with its site gone: `python -m benchmarks.pocket`."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page

from engine import duet
from engine.storage import store
from engine.storage.journals import Journals
from scripts import pocket_rig, rig
from scripts.scenes import WORDS, fill
from ui.pocket import building

from .keystrokes import PAUSE_BEFORE_TYPING_MS, RUSSIAN_WORDS, timed_typing
from .stopwatch import TRACKERS, UNDO, machine, p95, timed_tap
from .stopwatch import tablet as plain_tablet
from .taps import ONE_LINE

OPENINGS, ROUNDS, PAIRS_A_ROUND = 5, 3, 6
STOCK = """<!doctype html><script type="module">
const source = `import { loadPyodide } from "${new URL("pyodide.mjs", location)}";
  (await loadPyodide()).runPython("1"); postMessage("up");`;
const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const worker = new Worker(script, { type: "module" });
window.up = new Promise((done) => (worker.onmessage = () => done(performance.now())));
</script>"""
# From the start of the navigation. It taps as soon as there is a button, as no script outside can.
FIRST_TAP = """if (location.hash) window.opened = (async () => {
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
WORKER_TIMES = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...what) {
    const asked = performance.now();
    const answered = () => (window.took ||= performance.now() - asked);
    this.addEventListener("message", answered, { once: true });
    post.apply(this, what);
  };
}"""


def stage(home: Path, games: int) -> dict[str, str]:
    """So many past games, and one under way for each tracker. Returns the addresses of those."""
    fill(home, games)
    journals, addresses = Journals(home), {}
    cases = {name: (game, moves) for name, (game, moves, _) in TRACKERS.items()}
    for language, words in (("English", WORDS), ("Russian", RUSSIAN_WORDS.split())):
        cases[language] = duet.Game.new(["Ann", "Bo"]), [duet.Words(words)]
    for name, (game, moves) in cases.items():
        game_id = journals.start(game).id
        for move in moves:
            journals.play(game_id, move)
        addresses[name] = f"play?game={game_id}"
    return addresses


def opened(tablet: BrowserContext, url: str, script: str = "") -> Page:
    """In a new tab, and the only one, as when the app is opened."""
    page = tablet.new_page()
    for other in tablet.pages[:-1]:
        other.close()
    page.add_init_script(script)
    page.goto(url)
    return page


def opening(tablet: BrowserContext, url: str, stock: Path) -> None:
    pocket_rig.until(page := opened(tablet, url), python="up")
    timed_tap(page, "button.agent"), timed_tap(page, UNDO)
    runs = []
    with pocket_rig.Site(stock) as floor:
        for _ in range(OPENINGS):
            bare = opened(tablet, floor.url).evaluate("window.up")
            page = opened(tablet, url, FIRST_TAP)
            runs.append((*page.evaluate("window.opened"), bare))
            timed_tap(page, UNDO)
    accepted, confirmed, bare = (median(times) / 1000 for times in zip(*runs, strict=True))
    print(f"  The last screen, with a tap accepted: {accepted:.2f} s (target 1 s)")
    print(
        f"  The first confirmed tap: {confirmed:.2f} s against stock Pyodide's start,"
        f" {bare:.2f} s ({confirmed / bare:.2f}×, target 0.5×)"
    )


def taps(
    browser: Browser, tablet: BrowserContext, url: str, folder: Path, at: dict[str, str]
) -> None:
    """The pocket and the bare line take turns, so that a slow spell of the machine hits both."""
    pocket_rig.until(pocket := opened(tablet, url), python="up")
    with rig.Server(folder, ONE_LINE) as server:
        line = plain_tablet(browser)
        line.goto(server.url)
        for name, (*_, button) in TRACKERS.items():
            pocket.goto(f"{url}#{at[name]}")
            pocket.locator(button).wait_for()
            timed_tap(pocket, button), timed_tap(pocket, UNDO)  # to warm up
            ours: list[float] = []
            bare: list[float] = []
            for _ in range(ROUNDS):
                ours += [timed_tap(pocket, target) for target in (button, UNDO) * PAIRS_A_ROUND]
                bare += [timed_tap(line, "button", "output") for _ in range(2 * PAIRS_A_ROUND)]
            print(
                f"  {name:26} median {median(ours):5.1f} ms against one synced line's"
                f" {median(bare):5.1f} ms ({median(ours) / median(bare):.2f}×, target 2×)"
                f"   95th percentile {p95(ours):5.1f} against {p95(bare):5.1f} ms"
            )
        line.close()


def rulings(tablet: BrowserContext, url: str, at: dict[str, str]) -> None:
    """The check is opened as soon as Python is up, before the table has had time to be idle."""
    for language, clue in (("English", "lighthouse 2"), ("Russian", "путешествие 2")):
        pocket_rig.until(page := opened(tablet, f"{url}#{at[language]}"), python="up")
        page.locator("[data-panel=check]").tap()
        page.locator("[data-field=clue]:focus").wait_for()
        page.wait_for_timeout(PAUSE_BEFORE_TYPING_MS)
        first, *later = timed_typing(page, clue)
        print(
            f"  From a key to its ruling, against 25 {language} words: the first {first:.0f} ms"
            f" (target 1,000), later ones median {median(later):.0f} ms,"
            f" slowest {max(later):.0f} ms"
        )


def screens(tablet: BrowserContext, url: str, home: Path) -> None:
    """From asking the worker to its answer. The first visit loads the screen's code too."""
    pocket_rig.until(page := opened(tablet, url, WORKER_TIMES), python="up")
    game = f"game={next(iter(store.read(home).games))}"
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
    with tempfile.TemporaryDirectory() as scratch, rig.chromium() as browser:
        print(machine(browser))
        folder = Path(scratch)
        building.build(folder / "pocket")
        size = sum(file.stat().st_size for file in folder.glob("pocket/**/*") if file.is_file())
        print(f"The folder: {size / 1e6:.1f} MB (target 28)")
        (folder / "npm").mkdir()
        stock = building.fetch_pyodide(folder / "npm")
        (stock / "index.html").write_text(STOCK, encoding="utf-8")
        for games in (0, 500):
            print(f"{games} games stored")
            addresses = stage(home := folder / str(games), games)
            with pocket_rig.lasting_tablet(browser, folder / f"profile-{games}") as tablet:
                with pocket_rig.Site(folder / "pocket") as site:
                    pocket_rig.install(tablet.new_page(), site, home)
                opening(tablet, f"{site.url}#{addresses['Duet']}", stock)
                taps(browser, tablet, site.url, folder / "line", addresses)
                if games:
                    screens(tablet, site.url, home)
                else:
                    rulings(tablet, site.url, addresses)


if __name__ == "__main__":
    main()
