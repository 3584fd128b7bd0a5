"""From a keystroke in the clue check to its ruling on screen: `python -m benchmarks.keystrokes`."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from engine import duet, two_words
from engine.rules.states import GameState
from engine.storage.journals import Journals
from scripts import rig
from scripts.scenes import WORDS

from .stopwatch import describe_machine, open_tablet_page, percentile_95

TARGET_MS = 100
# About as long as a player takes to find the first letter.
PAUSE_BEFORE_TYPING_MS = 500
RUSSIAN_WORDS = (
    "мост река облако чайник поезд скрипка ветер корабль медведь зеркало огород пустыня книга "
    "самолёт подушка крепость яблоко художник молоток остров звезда рыбак лестница сахар дракон"
)
# Sets `window.lap` to a promise of the milliseconds from the next key's own timestamp to the first
# frame after its ruling is in the page.
_START_STOPWATCH = """(ruling) => {
  window.lap = new Promise((done) => {
    addEventListener("keydown", ({ timeStamp }) => {
      new MutationObserver((_, watcher) => {
        if (!ruling.querySelector(".check-heading")) return;
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now() - timeStamp));
      }).observe(ruling, { childList: true });
    }, { capture: true, once: true });
  });
}"""


def time_typing(page: Page, text: str) -> list[float]:
    """Type into the focused field, and return the milliseconds from each key to its ruling."""
    keyboard = page.context.new_cdp_session(page)
    times = []
    for letter in text:
        page.locator(".check-ruling").evaluate(_START_STOPWATCH)
        # Playwright's own keyboard sends no key for a Cyrillic letter.
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "text": letter})
        times.append(float(page.evaluate("window.lap")))
    return times


def open_clue_check(page: Page, game_url: str) -> None:
    """Open a game's clue check, and pause as a player would before typing."""
    page.goto(game_url)
    page.locator("[data-panel=check]").tap()
    page.locator(".check-ruling[data-ruling=none]").wait_for()
    page.wait_for_timeout(PAUSE_BEFORE_TYPING_MS)


def report_typing_times(page: Page, case_name: str, clues: list[str]) -> None:
    """Type each clue twice into the open clue check, and print how soon the keys were ruled on."""
    times = []
    for clue in clues * 2:
        page.locator("[data-field=clue]").fill("")
        page.locator(".check-ruling[data-ruling=none]").wait_for()
        times += time_typing(page, clue)
    print(
        f"{case_name}: median {statistics.median(times):.0f} ms (target {TARGET_MS}),"
        f" 95th percentile {percentile_95(times):.0f} ms, first key {times[0]:.0f} ms,"
        f" of {len(times)}"
    )


def main() -> None:
    """Time the clue check in Duet, on an English board and a Russian one, and in Two Words."""
    pair = ["Ann", "Bo"]
    # Each case is a game, its board's words, and the clues to type.
    cases: dict[str, tuple[GameState, list[str], list[str]]] = {
        "Duet, 25 English words": (duet.Game.new(pair), WORDS, ["lighthouse 2", "orchestra 3"]),
        "Duet, 25 Russian words": (
            duet.Game.new(pair),
            RUSSIAN_WORDS.split(),
            ["путешествие 2", "водопровод 3"],
        ),
        "Two Words": (two_words.Game.new(pair), [], ["hidden bombs", "прятать бомбы"]),
    }
    with tempfile.TemporaryDirectory() as folder, rig.chromium() as browser:
        games = Journals(Path(folder) / "home")
        print(describe_machine(browser))
        with rig.Server(games.home) as server:
            page = open_tablet_page(browser)
            for name, (game, board_words, clues) in cases.items():
                game_id = games.start(game).id
                if board_words:
                    games.play(game_id, duet.Words(board_words))
                open_clue_check(page, f"{server.url}/play?game={game_id}")
                if isinstance(game, two_words.Game):
                    page.locator("[data-field=others]").fill("Halo, Bioshock and Portal")
                    page.locator("[data-field=quest]").fill("Minesweeper")
                report_typing_times(page, name, clues)


if __name__ == "__main__":
    main()
