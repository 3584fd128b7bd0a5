"""Using the app as a scorekeeper does."""

import time

from playwright.sync_api import expect

# The client takes a quicker second touch in one place for a bounce.
BEYOND_A_BOUNCE_MS = 430
# The guard against bounces reads no clock but its events' `timeStamp`. This puts that forward.
ADVANCE_TOUCH_CLOCK = """(ms) => {
  if (window.touchClockLead === undefined) {
    window.touchClockLead = 0;
    const realStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    Object.defineProperty(Event.prototype, "timeStamp", {
      get() { return realStamp.call(this) + window.touchClockLead; },
    });
  }
  window.touchClockLead += ms;
}"""
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
IN_VIEW = """(node) => {
  node.scrollIntoView({ block: "nearest" });
  return node.getBoundingClientRect().toJSON();
}"""


def skip_past_bounce(page, ms=BEYOND_A_BOUNCE_MS):
    """Put the page's touch clock forward, so that the next touch is not ignored as a double tap."""
    page.evaluate(ADVANCE_TOUCH_CLOCK, ms)


def wait_for_drawing(page):
    """Wait until the browser has sent the events of a scroll or a touch, and drawn the result."""
    page.evaluate(TWO_FRAMES)


def wait_until(page, condition, seconds=60):
    """Poll a condition that Playwright cannot wait for, while the page goes on running."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        page.wait_for_timeout(50)
    return result


def button(page, name):
    """Locate the visible button with this label. Undo and the log repeat labels, so are skipped."""
    text = page.get_by_text(name, exact=True).and_(page.locator(":not([data-undoes])"))
    by_its_text = page.locator(".pad button:not(.log *)").filter(has=text)
    return page.get_by_role("button", name=name, exact=True).or_(by_its_text).filter(visible=True)


def touch(page, kind, *points, at=None):
    """Send a real touch event. `points` are the fingers that are down, or that an end lifts."""
    if not hasattr(page, "glass"):
        page.glass = page.context.new_cdp_session(page)
    event = {"type": kind, "touchPoints": list(points)}
    page.glass.send("Input.dispatchTouchEvent", event | ({"timestamp": at} if at else {}))


def centre(target, finger=0):
    """Return the middle of an element, as a point for `touch`."""
    box = box_of(target)
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": finger}


def box_of(target):
    """Scroll an element into view, and return its position and size."""
    return target.filter(visible=True).evaluate(IN_VIEW)


def tap(page, *names, answered=True):
    """Tap these buttons of a tracker in turn, and by default wait for each tap's answer."""
    page.wait_for_selector(".screen")
    for name in names:
        target = button(page, name) if isinstance(name, str) else name
        point = centre(target.and_(page.locator(":not(:disabled)")))
        skip_past_bounce(page)
        touch(page, "touchStart", point)
        touch(page, "touchEnd")
        if answered:
            page.wait_for_selector(".pad:not([data-waiting='0'])", state="detached")


def press(page, name):
    """Tap a button on a screen that is no tracker, and wait for its answer."""
    target = button(page, name) if isinstance(name, str) else name
    expect(target).to_be_visible()
    skip_past_bounce(page)
    target.tap()
    page.wait_for_selector(".pad:not([data-waiting='0'])", state="detached")


def drum(page, names, gap_ms=30):
    """Tap buttons without waiting, in touches stamped `gap_ms` apart however slow we run."""
    points = {name: centre(button(page, name)) for name in set(names)}
    skip_past_bounce(page, BEYOND_A_BOUNCE_MS + len(names) * gap_ms)
    start = time.time() - len(names) * gap_ms / 1000
    for number, name in enumerate(names):
        touch(page, "touchStart", points[name], at=start + number * gap_ms / 1000)
        touch(page, "touchEnd", at=start + (number + 0.5) * gap_ms / 1000)


def cut_off(page):
    """Drop the table's requests, as in an outage, and wait until the page says so."""
    page.route("**/_table", lambda route: route.abort())
    expect(page.locator(".link")).to_contain_text("out of reach")


def reconnect(page):
    """End the outage that `cut_off` began, and wait until the queued taps are answered."""
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".link")).to_be_empty()
    expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")


def named(page, start):
    """Locate the buttons whose label contains this text."""
    return page.get_by_role("button", name=start)


def open_game(page, server, game_id, view="play"):
    page.goto(f"{server.url}/{view}?game={game_id}")
    expect(page.locator(".screen")).to_be_visible()


def settle(page):
    """Wait for Streamlit's rerun, if the last action causes one."""
    page.wait_for_timeout(150)  # Nothing in the page says that a rerun is about to begin.
    expect(page.locator("[data-test-script-state='notRunning']")).to_be_attached()


def choose(page, *options):
    """Click these options of Streamlit's button groups or checkboxes, and wait for each rerun."""
    for option in options:
        page.locator(".stButtonGroup button, .stCheckbox label").filter(
            has=page.get_by_text(option, exact=True)
        ).click()
        settle(page)


def scroll_to_option(page, option):
    """Scroll an open list from its top until it has that option. It draws only those in view."""
    expect(page.get_by_role("option").first).to_be_visible()
    for step in (-10_000, *[150] * 30):
        if option.count():
            return
        page.get_by_role("listbox").evaluate("(list, step) => list.scrollBy(0, step)", step)
        wait_for_drawing(page)


def select(page, label, option):
    """Pick an option in one of Streamlit's select boxes, and wait for the rerun."""
    page.get_by_role("combobox", name=label).scroll_into_view_if_needed()
    wait_for_drawing(page)  # A scroll that is still under way closes the list.
    page.get_by_role("combobox", name=label).click()
    wanted = page.get_by_role("option", name=option, exact=True)
    scroll_to_option(page, wanted)
    wanted.click()
    settle(page)


def start(page, game, players=""):
    """Type any new players on the first screen, start a game, and wait for its tracker."""
    if players:
        page.get_by_role("textbox", name="New player").fill(players)
    page.get_by_role("button", name=f"Start {game}").tap()
    expect(page.locator(".screen")).to_be_visible()
    skip_past_bounce(page)


def bounce(page, target, next_screen):
    """Double-tap by accident: two touches 250 ms apart. The second lands on `next_screen`."""
    point = centre(target)
    skip_past_bounce(page, BEYOND_A_BOUNCE_MS + 300)
    first = time.time() - 0.3
    for at in (first, first + 0.25):
        touch(page, "touchStart", point, at=at)
        touch(page, "touchEnd", at=at + 0.02)
        expect(next_screen).to_be_visible()
    page.wait_for_timeout(500)  # Only time can show that the second touch does nothing.
