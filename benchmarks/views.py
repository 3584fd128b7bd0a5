"""Timing History's views in either edition, from the tap until the last chart is drawn."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page

from engine import duet
from engine.samples import simulation
from engine.storage.journals import Journals
from scripts import scenes, tour

from .stopwatch import timed_tap

ROUNDS = 3
TARGETS_MS = {1_000: 300, 10_000: 600}
SEARCH = "catan march"
# The screen has changed and is complete, and so is every chart, if one is expected.
_UNTIL_DRAWN = """(heading) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const screen = () => all("body *").map((part) => part.shadowRoot?.querySelector(".history-bar")).find(Boolean)?.parentElement;
  const before = screen()?.innerHTML;
  const isNew = () => screen() && screen().innerHTML !== before && !screen().matches("[data-growing]");
  const isCharted = () =>
    all(".asked").some((asked) => asked.textContent.startsWith(heading)) &&
    !all("[data-stale=true]").length &&
    all(".stVegaLiteChart svg .role-frame.root").length === all(".asked .note").length;
  window.lap = new Promise((done) => addEventListener("pointerup", (event) => {
    const look = () => {
      if (isNew() && (!heading || isCharted())) requestAnimationFrame(() => done(performance.now() - event.timeStamp));
      else setTimeout(look, 10);
    };
    look();
  }, { capture: true, once: true }));
}"""  # noqa: E501


class View(NamedTuple):
    name: str
    # What to tap, on the screen of the view before it.
    button: str
    # How the heading of one of its charts begins.
    chart: str = ""


def _tab(title: str, chart: str = "") -> View:
    return View(title, f'.history-bar .tabs a:text-is("{title}")', chart)


_EVENINGS = (
    View("Opening History", '.places a[href*="history"]'),
    View("The evening before", '[aria-label="Previous evening"]'),
    _tab("Last year"),
    _tab("All time"),
    View("The calendar", '.review a:has-text("Calendar")'),
)
_FINDING = (_tab("Clues"), View("A search", ".search-field button"))
AT_HOME = (
    *_EVENINGS,
    _tab("Two Words", "Is the shared pile growing?"),
    _tab("Duet", "How often does a guess miss?"),
    _tab("Players", "Is "),
    _tab("Trends", "Who is in form?"),
    *_FINDING,
)
IN_THE_POCKET = (*_EVENINGS, _tab("Players"), *_FINDING)


def furnish(home: Path, games: int) -> list[str]:
    """Fill the history up to yesterday. Return the addresses of games that one tap will end."""
    yesterday = date.today() - timedelta(days=1)
    scenes.record(home, list(simulation.journals(games, last_evening=yesterday)))
    journals = Journals(home)
    addresses = []
    for _ in range(ROUNDS + 1):
        # The ending with most to do: a mission's win also works out the cities that it opens.
        game_id = journals.start(duet.Game.new(["Heron", "Wren"]), "Prague").id
        for guesser in ["Wren"] * 9 + ["Heron"] * 5:
            journals.play(game_id, duet.Agent(guesser))
        addresses.append(f"play?game={game_id}")
    return addresses


def _time(page: Page, view: View) -> float:
    if view.name == "A search":
        page.locator(".search-field [name=search]").fill(SEARCH)
    tour.rest(page)
    page.wait_for_timeout(300)
    page.evaluate(_UNTIL_DRAWN, view.chart)
    page.locator(view.button).first.tap()
    return float(page.evaluate("window.lap"))


def report(
    page: Page, visit: Callable[[str], object], views: Sequence[View], nearly_won: Sequence[str]
) -> None:
    """Win each of the games, look at every view twice after each, and print the times.

    The first round stands apart: it loads the screens' code, and reads every journal's clues.
    """
    endings = []
    after_a_game: dict[str, list[float]] = defaultdict(list)
    again: dict[str, list[float]] = defaultdict(list)
    for address in nearly_won:
        visit(address)
        page.locator("button.agent").wait_for()
        page.wait_for_timeout(500)
        endings.append(timed_tap(page, "button.agent"))
        for times in (after_a_game, again):
            visit("rules")
            page.locator(".history-bar").wait_for(state="detached")
            for view in views:
                times[view.name].append(_time(page, view))
    print(f"  {'The tap that wins a game':26}{median(endings[1:]):6.0f} ms")
    print(f"  {'Median, in ms':26}after a game    again    the first ever")
    for view in views:
        first, *later = after_a_game[view.name]
        unchanged = median(again[view.name])
        print(f"  {view.name:26}{median(later):12.0f}{unchanged:9.0f}{first:18.0f}")
