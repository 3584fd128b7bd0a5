"""Timing real taps inside the browser, in home folders of a chosen size."""

import platform
import statistics
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page

from engine import duet, simulation, two_words
from engine.games import Game
from engine.storage import history_file, journal_file
from engine.storage.journals import PLAYED, Journals
from scripts.scenes import SEVEN, WORDS

# From the click's own timestamp to the change of the element that shows the server's answer.
_ARM = """(shown) => {
  window.lap = new Promise((done) => {
    const state = () => shown.dataset.position ?? shown.textContent;
    const before = state();
    let tapped;
    addEventListener("click", (event) => (tapped = event.timeStamp), { capture: true, once: true });
    new MutationObserver((_, watcher) => {
      if (state() === before) return;
      watcher.disconnect();
      done(performance.now() - tapped);
    }).observe(shown, { attributes: true, characterData: true, childList: true, subtree: true });
  });
}"""
UNDO = 'footer [data-tap*="undo"]'
_KEY = duet.Key.deal("bench")
# Each tracker's game, and the buttons that make one move in it. The last one is timed.
TRACKERS: dict[str, tuple[Game, list[str]]] = {
    "Two Words, seven players": (
        two_words.Game.new(SEVEN),
        ['[aria-label="Ann sets"]', '[aria-label="Bo guessed"]'],
    ),
    "Duet": (duet.Game.new(SEVEN[:2]), ["button.agent"]),
    "Duet, refereed grid": (
        duet.Game.new(SEVEN[:2], key=_KEY),
        [f'.card[aria-label="{WORDS[_KEY.a.index("agent")]}"]'],
    ),
}


def machine(browser: Browser) -> str:
    return f"Python {platform.python_version()}, Chromium {browser.version}, {platform.machine()}"


def fill(home: Path, games: int) -> None:
    """A history of simulated games, with their journals."""
    journals = list(simulation.journals(games))
    history_file.write(home / history_file.NAME, simulation.sheet_of(journals))
    for journal in journals:
        path = Journals(home).path(PLAYED, journal.id)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(journal_file.write(journal))


def tablet(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1024, "height": 768})


def timed_tap(page: Page, button: str, shown: str = ".screen") -> float:
    """Milliseconds from the tap to the confirmed change in the page."""
    page.locator(shown).evaluate(_ARM)
    page.locator(button).click(force=True)
    return float(page.evaluate("window.lap"))


def tracker(page: Page, url: str, home: Path, name: str) -> Callable[[], list[float]]:
    """Opens a new game. Returns what times one move, and the Undo that takes it back."""
    (game, buttons), games = TRACKERS[name], Journals(home)
    game_id = games.start(game).id
    if isinstance(game, duet.Game) and game.key:
        games.play(game_id, duet.Words(WORDS))
    page.goto(f"{url}/play?game={game_id}")

    def move_and_undo() -> list[float]:
        for pick in buttons[:-1]:
            page.locator(pick).click(force=True)
        return [timed_tap(page, buttons[-1]), timed_tap(page, UNDO)]

    return move_and_undo


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]
