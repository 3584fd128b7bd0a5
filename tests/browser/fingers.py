"""Using the app as a scorekeeper does."""

import time
from math import dist

from playwright.sync_api import expect

# The pad takes a quicker second touch in one place for a bounce.
BEYOND_A_BOUNCE_MS = 430
BEYOND_A_BOUNCE_PX = 27
IN_VIEW = """(node) => {
  node.scrollIntoView({ block: "nearest" });
  return node.getBoundingClientRect().toJSON();
}"""


def button(page, name):
    text = page.get_by_text(name, exact=True).and_(page.locator(":not([data-undoes])"))
    by_its_text = page.locator(".pad button:not(.log *)").filter(has=text)
    return page.get_by_role("button", name=name, exact=True).or_(by_its_text).filter(visible=True)


def touch(page, kind, *points, at=None):
    """A real touch event. `points` are the fingers that are down, or for an end those lifted."""
    if not hasattr(page, "glass"):
        page.glass = page.context.new_cdp_session(page)
    event = {"type": kind, "touchPoints": list(points)}
    page.glass.send("Input.dispatchTouchEvent", event | ({"timestamp": at} if at else {}))


def centre(target, finger=0):
    box = box_of(target)
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": finger}


def box_of(target):
    return target.filter(visible=True).evaluate(IN_VIEW)


def away_from(last, box):
    """The middle, or else the spot that is least like a bounce. Also how far that is from it."""
    spots = [
        (box["x"] + box["width"] * across, box["y"] + box["height"] * down)
        for across, down in ((0.5, 0.5), (0.2, 0.25), (0.8, 0.75))
    ]
    spot = max(spots, key=lambda spot: min(dist(spot, last), BEYOND_A_BOUNCE_PX))
    return spot, dist(spot, last)


def tap(page, *names, answered=True):
    """Deliberate taps on the pad, each waited for."""
    page.wait_for_selector(".screen")
    for name in names:
        target = button(page, name) if isinstance(name, str) else name
        box = box_of(target.and_(page.locator(":not(:disabled)")))
        last, then = getattr(page, "last_touch", ((0, 0), 0))
        spot, distance = away_from(last, box)
        if distance < BEYOND_A_BOUNCE_PX:
            page.wait_for_timeout(max(0, BEYOND_A_BOUNCE_MS - 1000 * (time.time() - then)))
        touch(page, "touchStart", {"x": spot[0], "y": spot[1]})
        touch(page, "touchEnd")
        page.last_touch = spot, time.time()
        if answered:
            page.wait_for_selector(".pad:not([data-waiting='0'])", state="detached")


def press(page, name):
    """A deliberate tap on a screen that is no tracker, waited for."""
    target = button(page, name) if isinstance(name, str) else name
    expect(target).to_be_visible()
    page.wait_for_timeout(BEYOND_A_BOUNCE_MS)
    target.tap()
    page.wait_for_selector(".pad:not([data-waiting='0'])", state="detached")


def drum(page, names, gap_ms=30):
    """Touches stamped `gap_ms` apart, however slow this machine is, with no look at the screen."""
    points = {name: centre(button(page, name)) for name in set(names)}
    page.wait_for_timeout(BEYOND_A_BOUNCE_MS + len(names) * gap_ms)
    start = time.time() - len(names) * gap_ms / 1000
    for number, name in enumerate(names):
        touch(page, "touchStart", points[name], at=start + number * gap_ms / 1000)
        touch(page, "touchEnd", at=start + (number + 0.5) * gap_ms / 1000)
    page.last_touch = (points[names[-1]]["x"], points[names[-1]]["y"]), time.time()


def cut_off(page):
    """The network drops, for the pad's own requests."""
    page.route("**/_table", lambda route: route.abort())
    expect(page.locator(".link")).to_contain_text("out of reach")


def reconnect(page):
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".link")).to_be_empty()
    expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")


def named(page, start):
    return page.get_by_role("button", name=start)


def open_game(page, server, game_id, view="play"):
    page.goto(f"{server.url}/{view}?game={game_id}")
    expect(page.locator(".screen")).to_be_visible()


def settle(page):
    page.wait_for_timeout(150)
    expect(page.locator("[data-test-script-state='notRunning']")).to_be_attached()


def choose(page, *options):
    for option in options:
        page.locator(".stButtonGroup button, .stCheckbox label").filter(
            has=page.get_by_text(option, exact=True)
        ).click()
        settle(page)


def select(page, label, option):
    page.get_by_role("combobox", name=label).scroll_into_view_if_needed()
    page.wait_for_timeout(200)  # A scroll that is still under way closes the list.
    page.get_by_role("combobox", name=label).click()
    wanted = page.get_by_role("option", name=option, exact=True)
    page.get_by_role("listbox").hover()
    for _ in range(20):  # A long list draws only the options in view.
        if not wanted.count():
            page.mouse.wheel(0, 200)
            page.wait_for_timeout(100)
    wanted.click()
    settle(page)


def start(page, game, players=""):
    if players:
        page.get_by_role("textbox", name="New player").fill(players)
    page.get_by_role("button", name=f"Start {game}").tap()
    expect(page.locator(".screen")).to_be_visible()
    page.wait_for_timeout(BEYOND_A_BOUNCE_MS)


def bounce(page, target, next_screen):
    """Two touches stamped 250 ms apart. The second lands once `next_screen` is up."""
    point, now = centre(target), time.time()
    for at in (now, now + 0.25):
        touch(page, "touchStart", point, at=at)
        touch(page, "touchEnd", at=at + 0.02)
        expect(next_screen).to_be_visible()
        page.wait_for_timeout(500)
