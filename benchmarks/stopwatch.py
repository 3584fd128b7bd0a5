"""Timing real taps inside the browser, for the benchmarks that drive a page."""

import platform
import statistics
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Page

from engine import duet, two_words
from engine.duet.moves import Giving
from engine.rules.states import GameMove, GameState
from engine.storage.journals import Journals
from engine.two_words.moves import Setting
from scripts.scenes import SEVEN, WORDS

# Sets `window.lap` to a promise of the milliseconds from the finger's next lift until the watched
# element shows the server's answer.
_START_STOPWATCH = """(watched) => {
  window.lap = new Promise((done) => {
    const state = () => watched.dataset.position ?? watched.textContent;
    const before = state();
    let tapped;
    addEventListener("pointerup", (event) => (tapped = event.timeStamp), { capture: true });
    new MutationObserver((_, watcher) => {
      if (state() === before) return;
      watcher.disconnect();
      done(performance.now() - tapped);
    }).observe(watched, { attributes: true, characterData: true, childList: true, subtree: true });
  });
}"""
_WAIT_FOR_ANIMATIONS = """async (watched) => {
  const animations = watched.getRootNode().getAnimations();
  await Promise.allSettled(animations.map((animation) => animation.finished));
  await new Promise((done) => setTimeout(done, 100));
}"""
# How long a quick finger stays on the glass.
CONTACT_SECONDS = 0.06
UNDO = 'footer [data-tap*="undo"]'
_KEY = duet.Key.deal("bench")
# Each tracker's game, the moves that set it up, and the button that makes one more.
TRACKERS: dict[str, tuple[GameState, list[GameMove], str]] = {
    "Two Words, seven players": (
        two_words.Game.new(SEVEN),
        [Setting("Ann")],
        '[aria-label="Bo guessed"]',
    ),
    "Duet": (duet.Game.new(SEVEN[:2]), [], "button.agent"),
    "Duet, refereed grid": (
        duet.Game.new(SEVEN[:2], key=_KEY),
        [duet.Words(WORDS), Giving("Ann")],
        f'.card[aria-label="{WORDS[_KEY.a.index("agent")]}"]',
    ),
}


def describe_machine(browser: Browser) -> str:
    """Return the line that heads a benchmark's figures: versions and processor type."""
    return f"Python {platform.python_version()}, Chromium {browser.version}, {platform.machine()}"


def open_tablet_page(browser: Browser) -> Page:
    """Open a blank page with a tablet's size and touch screen."""
    return browser.new_page(viewport={"width": 1024, "height": 768}, has_touch=True)


# The cache gives each page one session, so that none is opened while a tap is being timed.
@cache
def _devtools_session(page: Page) -> CDPSession:
    """Return the DevTools connection through which touches are sent to a page."""
    return page.context.new_cdp_session(page)


def time_tap(page: Page, button: str, watched: str = ".screen", at_rest: bool = True) -> float:
    """Tap a button, and return the milliseconds from the lift until `watched` changes.

    Both are CSS selectors. With `at_rest`, the last tap's animations are first allowed to end:
    DevTools stamps a touch and then holds it for the page's next frame, which adds up to 16 ms
    while anything moves.
    """
    if at_rest:
        page.locator(watched).evaluate(_WAIT_FOR_ANIMATIONS)
    page.locator(watched).evaluate(_START_STOPWATCH)
    box = page.locator(button).bounding_box()
    assert box
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    _devtools_session(page).send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]}
    )
    time.sleep(CONTACT_SECONDS)
    _devtools_session(page).send(
        "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []}
    )
    return float(page.evaluate("window.lap"))


def open_tracker(
    page: Page, url: str, home: Path, name: str, at_rest: bool = True
) -> Callable[[], list[float]]:
    """Start the game that TRACKERS has under `name`, such as "Duet", and open it in the page.

    Return a function that times two taps: one move, and the Undo that takes it back. With
    `at_rest`, each tap waits until the animations of the one before have ended.
    """
    game, moves, button = TRACKERS[name]
    games = Journals(home)
    game_id = games.start(game).id
    for move in moves:
        games.play(game_id, move)
    page.goto(f"{url}/play?game={game_id}")
    return lambda: [time_tap(page, target, at_rest=at_rest) for target in (button, UNDO)]


def percentile_95(times: list[float]) -> float:
    """Return the time that 95 in 100 of the measured times stay under."""
    return statistics.quantiles(times, n=20)[-1]
