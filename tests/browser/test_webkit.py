"""WebKitGTK under Xvfb: the nearest thing to an iPad that Linux has. Its pointer is a mouse."""

import os
import shutil
import subprocess
from base64 import b64decode
from pathlib import Path

import pytest
from PIL import Image, ImageColor
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from engine import history
from engine.players.colours import PALETTE
from scripts import pocket_rig, rig

from .fingers import ADVANCE_TOUCH_CLOCK, BEYOND_A_BOUNCE_MS

pytestmark = [
    pytest.mark.ci,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # within Selenium
]
PATIENCE_SECONDS = 60
# The first shown match, in shadow roots too. `name` is an element's label, text or first line.
FIND = """
const [selector, name] = arguments;
const within = (root) => [
  ...root.querySelectorAll(selector),
  ...[...root.querySelectorAll("*")].flatMap((n) => (n.shadowRoot ? within(n.shadowRoot) : [])),
];
const names = ({ ariaLabel, innerText: text }) =>
  [ariaLabel, text.replace(/\\s+/g, " "), ...text.split("\\n")];
const found = within(document).find((node) =>
  node.offsetWidth && !node.disabled && getComputedStyle(node).visibility === "visible" &&
  (!name || names(node).some((text) => text?.trim() === name)));
if (!found) return null;
found.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = found.getBoundingClientRect();
return { x: Math.round(x + width / 2), y: Math.round(y + height / 2), text: found.innerText };
"""
NOTE_FAULTS = """window.faults = [];
for (const type of ["error", "unhandledrejection"])
  addEventListener(type, (event) => faults.push(String(event.message ?? event.reason)));"""

# A download would open a window of WebKit's own.
KEEP_THE_DOWNLOAD = "HTMLAnchorElement.prototype.click = function () { window.saved = this.href }"
READ_IT = """return fetch(saved).then((answer) => answer.bytes())
  .then((bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));"""


class Tablet:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(NOTE_FAULTS)

    def find(self, selector, name=""):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1)
        return wait.until(lambda d: d.execute_script(FIND, selector, name), f"{selector} {name}")

    def press(self, selector, name=""):
        self.driver.execute_script(f"({ADVANCE_TOUCH_CLOCK})({BEYOND_A_BOUNCE_MS})")
        spot, actions = self.find(selector, name), webdriver.ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(spot["x"], spot["y"]).click()
        actions.perform()

    def tap(self, *names):
        for name in names:
            self.press(".stage button", name)
            self.find(".pad[data-waiting='0']")

    def type(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def check_clue(self, ruling, *keys):
        self.press("[data-panel=check]")
        self.find("[data-field=clue]:focus")
        self.type(*keys)
        said = self.find(f".check-ruling[data-ruling={ruling}]")["text"]
        self.press(".clue-check [data-act=close]")
        return said


@pytest.fixture
def webkit(tmp_path):
    program = shutil.which("WebKitWebDriver")
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and binary and shutil.which("Xvfb")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANGUAGE": "en"}
            settings |= {"GDK_BACKEND": "x11", "XDG_CACHE_HOME": str(tmp_path / "cache")}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(binary)
            options.add_argument("--automation")
            options.add_argument("--geometry=1024x810")
            service = webdriver.WebKitGTKService(program, env=os.environ | settings)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield Tablet(driver)
                driver.save_screenshot(tmp_path / "last-screen.png")  # to look at after a failure
        finally:
            screen.terminate()


def play_both_games(webkit, in_the_middle=lambda: None):
    webkit.press(".setup input")
    webkit.type("Ann, Bo, Cy")
    webkit.press("button", "Start Two Words")
    said = webkit.check_clue("legal", "red cars", Keys.ENTER, "r c p", Keys.ENTER, "tetris")
    assert "red cars" in said
    for _level in range(3):
        webkit.tap("Ann sets", "Bo guessed", "Bo sets", "Not guessed", "Ann guessed")
    webkit.tap("Home")

    webkit.press("button", "Start Duet")
    said = webkit.check_clue("illegal", "wood 2", Keys.TAB, "woodlouse")
    assert "same root" in said
    webkit.tap(*["Agent"] * 5, "Bystander")
    in_the_middle()
    webkit.tap(*["Agent"] * 5, "End turn", *["Agent"] * 4, "Bystander", "Agent")
    webkit.find(".afterwards .main-choice")
    assert webkit.driver.execute_script("return faults") == []


def holds_both_games(home):
    games = history.load(home).groupby("game")
    piles = games.get_group("two_words").set_index("player")["score"]
    assert piles.to_dict() == {"Ann": 6, "Bo": 3, "Cy": 3}
    assert games.get_group("duet")["agents"].tolist() == [15] * 3


def draws_the_poster(webkit, folder):
    """It has the winner's name in gold, then the three piles, then Duet's agents."""
    webkit.driver.execute_script(KEEP_THE_DOWNLOAD)
    webkit.press("[data-share=picture]")
    webkit.find(".shared img")
    (folder / "poster.png").write_bytes(b64decode(webkit.driver.execute_script(READ_IT)))
    with Image.open(folder / "poster.png") as picture:
        assert picture.width == 1080
        bands = {
            (0.2, 0.35): ["#ffd257"],
            (0.4, 0.65): PALETTE[:3],
            (0.8, 0.96): ["#8fdcb4", "#0b241e"],
        }
        for (top, bottom), colours in bands.items():
            band = picture.crop((0, top * picture.height, 1080, bottom * picture.height))
            drawn = {
                colour for pixels, colour in band.convert("RGB").getcolors(1 << 24) if pixels > 999
            }
            assert set(map(ImageColor.getrgb, colours)) <= drawn


def test_one_game_of_each_kind_with_a_clue_check(webkit, home):
    with rig.Server(home) as server:
        webkit.open(f"{server.url}/?lang=en")
        play_both_games(webkit)
        webkit.open(f"{server.url}/history")
        draws_the_poster(webkit, home.parent)
    assert "Traceback" not in server.log.read_text(encoding="utf-8")
    holds_both_games(home)


# In a worker, as the pocket starts it. CPython has no address for a trampoline that it lacks.
TRAMPOLINE = """async () => {
  const { client, pyodide } = JSON.parse(document.querySelector("#edition").textContent).parts;
  const at = (path) => new URL(path, location.href);
  const script = `import { startPyodide } from "${at(client)}pocket/client/pyodide.js";
    const { _module: c, runPython } = await startPyodide("${at(pyodide)}");
    const offset = c.HEAP32[c.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
    postMessage([c.HEAP32[(c.__PyRuntime + offset) / 4], runPython("len('four')")]);`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  return new Promise((done, fail) =>
    Object.assign(worker, { onmessage: ({ data }) => done(data), onerror: fail }));
}"""


def test_only_webkit_goes_without_the_trampoline_that_crashes_ios(site, webkit, page):
    webkit.open(site.url)
    webkit.find("html[data-offline=ready][data-python=up]")
    assert webkit.driver.execute_script(f"return ({TRAMPOLINE})()") == [0, 4]
    pocket_rig.install(page, site)
    assert page.evaluate(TRAMPOLINE)[0] > 0


def test_the_pocket_plays_both_games_with_its_site_gone(site, webkit, home):
    def reload():
        assert webkit.driver.execute_script("return faults") == []
        webkit.driver.refresh()
        webkit.driver.execute_script(NOTE_FAULTS)
        assert webkit.find(".agents")["text"] == "5"
        assert "мост" in webkit.check_clue("illegal", "мосты 2", Keys.TAB, "мост").lower()

    webkit.open(site.url)
    webkit.find("html[data-offline=ready][data-python=up]")
    site.stop()
    play_both_games(webkit, reload)
    stored = webkit.driver.execute_script(f"return ({pocket_rig.SYNC_FILES_SCRIPT})()")
    holds_both_games(pocket_rig.write_home_folder(stored, home))
    webkit.driver.execute_script("location.hash = 'history'")
    draws_the_poster(webkit, home.parent)
