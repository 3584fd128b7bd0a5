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

from .stopwatch import time_tap

ROUNDS = 3
TARGETS_MS = {1_000: 300, 10_000: 600}
SEARCH = "catan march"
# Sets `window.lap` to a promise of the milliseconds from the next tap until the screen has changed
# and is complete. If a chart's heading is given, every chart must be drawn too.
_START_STOPWATCH = """(heading) => {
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


class TimedView(NamedTuple):
    """One view of History, and how to reach it and know that it is drawn."""

    name: str
    # What to tap, on the screen of the view before it.
    button: str
    # How the heading of one of its charts begins.
    chart: str = ""


def _tab_view(title: str, chart: str = "") -> TimedView:
    """Describe the view that History's tab with this title opens.

    `chart` is how the heading of a chart there begins, if the timing must wait for charts.
    """
    return TimedView(title, f'.history-bar .tabs a:text-is("{title}")', chart)


_EVENINGS = (
    TimedView("Opening History", '.places a[href*="history"]'),
    TimedView("The evening before", '[aria-label="Previous evening"]'),
    _tab_view("Last year"),
    _tab_view("All time"),
    TimedView("The calendar", '.review a:has-text("Calendar")'),
)
_FINDING = (_tab_view("Clues"), TimedView("A search", ".search-field button"))
ON_THE_SERVER = (
    *_EVENINGS,
    _tab_view("Two Words", "Is the shared pile growing?"),
    _tab_view("Duet", "How often does a guess miss?"),
    _tab_view("Players", "Is "),
    _tab_view("Trends", "Who is in form?"),
    *_FINDING,
)
IN_THE_POCKET = (*_EVENINGS, _tab_view("Players"), *_FINDING)


def prepare_home(home: Path, games: int) -> list[str]:
    """Fill a history up to yesterday, and return the addresses of games that one tap will win."""
    yesterday = date.today() - timedelta(days=1)
    scenes.store_as_history(home, list(simulation.simulate_games(games, last_evening=yesterday)))
    journals = Journals(home)
    addresses = []
    for _ in range(ROUNDS + 1):
        # The ending with most to do: a mission's win also works out the cities that it opens.
        game_id = journals.start(duet.Game.new(["Heron", "Wren"]), "Prague").id
        # These are 14 of the 15 agents.
        for guesser in ["Wren"] * 9 + ["Heron"] * 5:
            journals.play(game_id, duet.Agent(guesser))
        addresses.append(f"play?game={game_id}")
    return addresses


def _time_view(page: Page, view: TimedView) -> float:
    """Tap the button that opens a view, and return the milliseconds until it is drawn."""
    if view.name == "A search":
        page.locator(".search-field [name=search]").fill(SEARCH)
    tour.wait_until_still(page)
    page.wait_for_timeout(300)
    page.evaluate(_START_STOPWATCH, view.chart)
    page.locator(view.button).first.tap()
    return float(page.evaluate("window.lap"))


def report_view_times(
    page: Page,
    visit: Callable[[str], object],
    views: Sequence[TimedView],
    nearly_won: Sequence[str],
) -> None:
    """Time each view of History just after a game is won, and again with nothing changed.

    `nearly_won` has the addresses of games that one tap will win, and `visit` opens an address. The
    first round is printed apart: it loads the screens' code, and reads every journal's clues.
    """
    winning_tap_times = []
    first_look: dict[str, list[float]] = defaultdict(list)
    second_look: dict[str, list[float]] = defaultdict(list)
    for address in nearly_won:
        visit(address)
        page.locator("button.agent").wait_for()
        page.wait_for_timeout(500)
        winning_tap_times.append(time_tap(page, "button.agent"))
        for times in (first_look, second_look):
            # Any screen outside History will do, so that History is opened afresh.
            visit("rules")
            page.locator(".history-bar").wait_for(state="detached")
            for view in views:
                times[view.name].append(_time_view(page, view))
    print(f"  {'The tap that wins a game':26}{median(winning_tap_times[1:]):6.0f} ms")
    print(f"  {'Median, in ms':26}after a game    again    the first ever")
    for view in views:
        first, *later = first_look[view.name]
        unchanged = median(second_look[view.name])
        print(f"  {view.name:26}{median(later):12.0f}{unchanged:9.0f}{first:18.0f}")
