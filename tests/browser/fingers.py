"""Using the app as a scorekeeper does."""

import time

from playwright.sync_api import expect

# The pad takes a quicker second touch in one place for a bounce.
BEYOND_A_BOUNCE_MS = 430


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).or_(
        page.locator(".pad button").filter(has=page.get_by_text(name, exact=True))
    )


def tap(page, *names):
    """Deliberate taps on the pad, each waited for."""
    expect(page.locator(".screen")).to_be_visible()
    for name in names:
        target = button(page, name) if isinstance(name, str) else name
        box = target.bounding_box()
        centre = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        last = getattr(page, "last_touch", (-99, -99))
        if abs(centre[0] - last[0]) + abs(centre[1] - last[1]) < 60:
            page.wait_for_timeout(BEYOND_A_BOUNCE_MS)
        page.last_touch = centre
        target.click()
        expect(page.locator(".pad:not([data-waiting='0'])")).to_have_count(0)


def drum(page, names, gap_ms=30):
    """Real touches in quick succession, without waiting for the screen."""
    boxes = {name: button(page, name).bounding_box() for name in set(names)}
    for name in names:
        page.mouse.click(boxes[name]["x"] + 30, boxes[name]["y"] + 25)
        page.wait_for_timeout(gap_ms)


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
    page.get_by_role("combobox", name=label).click()
    wanted = page.get_by_role("option", name=option, exact=True)
    page.get_by_role("listbox").hover()
    for _ in range(20):  # A long list draws only the options in view.
        if not wanted.count():
            page.mouse.wheel(0, 200)
            page.wait_for_timeout(100)
    wanted.click()
    settle(page)


def seat(page, *names):
    for number, name in enumerate(names, 1):
        page.get_by_role("textbox", name="New player").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".st-key-seated button")).to_have_count(number)
        expect(page.get_by_role("textbox", name="New player")).to_have_value("")
        settle(page)


def bounce(page, target, next_screen):
    """Two touches stamped 250 ms apart. The second lands once `next_screen` is up."""
    box, browser, now = target.bounding_box(), page.context.new_cdp_session(page), time.time()
    touch = {"x": box["x"] + 30, "y": box["y"] + 25, "button": "left", "clickCount": 1}
    for at in (now, now + 0.25):
        for kind in ("mousePressed", "mouseReleased"):
            browser.send("Input.dispatchMouseEvent", touch | {"type": kind, "timestamp": at})
        expect(next_screen).to_be_visible()
        page.wait_for_timeout(500)
