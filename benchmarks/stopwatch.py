"""Timing real taps inside the browser, in home folders of a chosen size."""

import platform
import statistics
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Page

from engine import duet, two_words
from engine.duet.moves import Giving
from engine.play.games import Game
from engine.play.journal import Move
from engine.storage.journals import Journals
from engine.two_words.moves import Setting
from scripts.scenes import SEVEN, WORDS

# From the lift of the finger to the change of the element that shows the server's answer.
_ARM = """(shown) => {
  window.lap = new Promise((done) => {
    const state = () => shown.dataset.position ?? shown.textContent;
    const before = state();
    let tapped;
    addEventListener("pointerup", (event) => (tapped = event.timeStamp), { capture: true });
    new MutationObserver((_, watcher) => {
      if (state() === before) return;
      watcher.disconnect();
      done(performance.now() - tapped);
    }).observe(shown, { attributes: true, characterData: true, childList: true, subtree: true });
  });
}"""
_UNTIL_AT_REST = """async (shown) => {
  const animations = shown.getRootNode().getAnimations();
  await Promise.allSettled(animations.map((animation) => animation.finished));
  await new Promise((done) => setTimeout(done, 100));
}"""
# How long a quick finger stays on the glass.
CONTACT_SECONDS = 0.06
UNDO = 'footer [data-tap*="undo"]'
_KEY = duet.Key.deal("bench")
# Each tracker's game, the moves that set it up, and the button that makes one more.
TRACKERS: dict[str, tuple[Game, list[Move], str]] = {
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


def machine(browser: Browser) -> str:
    return f"Python {platform.python_version()}, Chromium {browser.version}, {platform.machine()}"


def tablet(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1024, "height": 768}, has_touch=True)


@cache
def _glass(page: Page) -> CDPSession:
    return page.context.new_cdp_session(page)


def timed_tap(page: Page, button: str, shown: str = ".screen", at_rest: bool = True) -> float:
    """Milliseconds from the finger's lift to the confirmed change in the page.

    With `at_rest`, it first waits for the last tap's animations to end. DevTools stamps a touch and
    then holds it for the page's next frame, which adds up to 16 ms while anything moves.
    """
    if at_rest:
        page.locator(shown).evaluate(_UNTIL_AT_REST)
    page.locator(shown).evaluate(_ARM)
    box = page.locator(button).bounding_box()
    assert box
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    _glass(page).send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    time.sleep(CONTACT_SECONDS)
    _glass(page).send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return float(page.evaluate("window.lap"))


def tracker(
    page: Page, url: str, home: Path, name: str, at_rest: bool = True
) -> Callable[[], list[float]]:
    """Opens a new game. Returns what times one move, and the Undo that takes it back."""
    (game, moves, button), games = TRACKERS[name], Journals(home)
    game_id = games.start(game).id
    for move in moves:
        games.play(game_id, move)
    page.goto(f"{url}/play?game={game_id}")
    return lambda: [timed_tap(page, target, at_rest=at_rest) for target in (button, UNDO)]


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]
