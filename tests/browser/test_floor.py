"""The oldest browsers that work, and those that are older still."""

import re

import pytest
from playwright.sync_api import expect

from scripts import rig, scenes
from ui.table.page import floor

from .floor import cut_down

WITHOUT_THE_V_FLAG = """
delete RegExp.prototype.unicodeSets;
window.RegExp = new Proxy(RegExp, {
  apply: (real, self, [pattern, flags]) => real(pattern, flags?.replace("v", "?")),
  construct: (real, [pattern, flags]) => new real(pattern, flags?.replace("v", "?")),
});
"""
WITHOUT_HAS = "CSS.supports = (condition) => !condition.includes(':has(')"


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    """The server's address, and a game in progress."""
    home = tmp_path_factory.mktemp("floor") / "home"
    scenes.fill_history(home, 10)
    game = scenes.stage_scenes(home)["board"]
    with rig.Server(home) as server:
        yield server.url, game


@pytest.fixture
def oldest(tablet):
    cut_down(tablet.context)
    return tablet


@pytest.fixture
def failing(browser):
    """A page on which Streamlit may raise errors."""
    with browser.new_context() as context:
        cut_down(context)
        yield context.new_page()


def test_the_pages_draw_in_the_oldest_browser(oldest, served):
    url, game = served
    for address, text in {
        "/": "Resume",
        f"/play?game={game}": "woodlouse",
        "/history": "Two Words",
        "/edit": "Rename",
        "/import": "Export",
        "/devices": "scoreboard",
    }.items():
        oldest.goto(url + address)
        expect(oldest.get_by_text(text).filter(visible=True).first).to_be_visible()
        expect(oldest.get_by_text(re.compile("too old|TypeError"))).to_have_count(0)


def test_without_the_polyfill_the_oldest_browser_is_blank(failing, served):
    """Every page starts from the same script. If this fails, the polyfill is needless."""
    url, _ = served
    shell = failing.request.get(url).text()
    assert shell.index(floor.script_tag()) < shell.index('<script type="module"')
    bare = shell.replace(floor.script_tag(), "")
    failing.route(f"{url}/", lambda route: route.fulfill(body=bare, content_type="text/html"))
    with failing.expect_event("pageerror") as error:
        failing.goto(url)
    assert "toArray is not a function" in error.value.message
    assert failing.locator("body").inner_text() == ""


@pytest.mark.parametrize("lack", [WITHOUT_THE_V_FLAG, WITHOUT_HAS], ids=["v", "has"])
def test_an_older_browser_is_told_what_it_needs_in_its_language(failing, served, lack):
    url, _ = served
    failing.add_init_script(lack)
    for code, sentence in {"en": "too old .* Safari 17", "ru": "слишком стар.* Safari 17"}.items():
        failing.goto(f"{url}/history?lang={code}")
        expect(failing.get_by_text(re.compile(sentence))).to_be_visible()


def test_the_check_has_no_syntax_that_old_browsers_lack():
    code = re.sub(r"//.*|/\*.*\*/", "", floor.script_tag())
    assert re.findall(r"=>|`|\?[.?]|\.\.\.|,\s*\)|\b(?:const|let|class)\b", code) == []


def test_the_cut_down_browser_ignores_late_css_and_takes_the_fallback(oldest, served):
    oldest.goto(served[0])
    oldest.evaluate("""() => {
      const styled = (text) => `<style>b { color: red; color: light-dark(blue, blue) }</style>
        <b>${text}</b>`;
      const [plain, host] = [0, 1].map(() => document.createElement("div"));
      plain.innerHTML = styled("in the page");
      host.attachShadow({ mode: "open" }).innerHTML = styled("in a shadow");
      document.body.append(plain, host);
    }""")
    for text in ("in the page", "in a shadow"):
        expect(oldest.get_by_text(text)).to_have_css("color", "rgb(255, 0, 0)")
