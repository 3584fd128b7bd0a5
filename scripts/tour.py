"""Every screen in turn, in any language: for the screenshots, and for tests that read them all."""

import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page

from engine.editing import edits, renames
from engine.storage.journal_folders import PLAYED
from engine.storage.journals import Journals
from ui.table.games import GAME_SCREENS

from . import rig, scenes

# Waits until no screen is on its way, and a few frames have passed with nothing new in the page.
_WAIT_UNTIL_STILL = """async () => {
  const roots = (root) => [root, ...[...root.querySelectorAll("*")].flatMap((n) => (n.shadowRoot ? roots(n.shadowRoot) : []))];
  const has = (selector) => roots(document).some((root) => root.querySelector(selector));
  const isBusy = () =>
    has("[data-testid=stSkeleton], [data-stale=true], .stVegaLiteChart:empty, .pad:not([data-waiting='0'])") ||
    (has("#root") && !(has("[data-test-script-state=notRunning]") && has(".places, .pad")));
  for (let quiet = 0, last; quiet < 4; ) {
    await new Promise((on) => setTimeout(on, 40));
    const now = roots(document).map((root) => root.querySelectorAll("*:not([hidden])").length).join();
    quiet = now === last && !isBusy() ? quiet + 1 : 0;
    last = now;
  }
}"""  # noqa: E501
# Goes to a URL as a link in the app does, which spares loading Streamlit again. Returns false if
# the page is not the connected app, or is at that URL already.
_NAVIGATE_IN_APP = """async (url) => {
  const pad = [...document.querySelectorAll(".st-key-table *")].find((node) => node.shadowRoot)?.shadowRoot.querySelector(".pad");
  if (!pad || url === location.href || !document.querySelector("[data-test-connection-state=CONNECTED]")) return false;
  history.pushState({}, "", url);
  document.querySelector("[data-testid=stMain]").scrollTop = 0;
  dispatchEvent(new PopStateEvent("popstate"));
  while (pad.isConnected) await new Promise((on) => setTimeout(on, 10));
  return true;
}"""  # noqa: E501
# Longer than the client's guard against double taps.
_SECONDS_BETWEEN_TAPS = 0.4
LOG = """Date;Game;Players;Winner;Notes
03.04.2026;Two Words;Ann, Bo, Cy;Bo;
03.04.2026;Duet;Ann, Bo;won;
04.04.2026;Duet;Ann, Bo;so-so;
05.04.2026;Chess;Ann, Bo;Ann;
31.02.2026;Duet;Ann, Bo;lost;
"""


def prepare_tour_home(home: Path, games: int) -> dict[str, str]:
    """Fill a home folder so that every screen has something to show, and return games' ids.

    It gets a simulated history with a deleted game, a renamed player and a game whose journal is
    lost. Then it gets a game in each state that a tracker can draw. The ids are by the name of that
    state, or scene, such as "sudden-death".
    """
    past_ids = scenes.fill_history(home, games)
    if len(past_ids) > 1:
        edits.delete(home, past_ids[0])
    journals = Journals(home)
    player = journals.open(past_ids[-1]).game.players[0]
    renames.rename(home, player, "Kestrel")
    journals.path(PLAYED, past_ids[-1]).unlink()
    return scenes.stage_scenes(home) | {"untracked": past_ids[-1]}


def wait_until_still(page: Page) -> None:
    """Wait until the screen has stopped changing."""
    page.evaluate(_WAIT_UNTIL_STILL)


def visit(page: Page, url: str) -> None:
    """Go to a URL of the app, without reloading the page if that can be avoided.

    That spares a tour or benchmark the wait for the whole app to load again.
    """
    if not page.evaluate(_NAVIGATE_IN_APP, url):
        page.goto(url)


class Tour:
    """A walk through the app. Each `show_` method opens screens in turn, and yields their names."""

    def __init__(self, page: Page, url: str, ids: dict[str, str]) -> None:
        """Prepare to walk `page` through the app at `url`, on a home from `prepare_tour_home`."""
        self.page = page
        self.url = url
        # Game ids, by the name of the scene.
        self.ids = ids
        self.last_tap_time = 0.0

    def screens(self) -> Iterator[str]:
        """Open every screen of the app in turn, and yield its name once it is fully drawn."""
        parts = (
            self.show_trackers,
            self.show_tv,
            self.show_dialogs,
            self.show_panels,
            self.show_setup,
            self.show_history,
            self.show_editing,
            self.show_import,
            self.show_other_screens,
        )
        for show_part in parts:
            for name in show_part():
                wait_until_still(self.page)
                yield name

    def _open(self, address: str, scene: str = "") -> None:
        """Go to an address in the app, such as "play". `scene` names a prepared game to open."""
        query = f"?game={self.ids[scene]}" if scene else ""
        visit(self.page, f"{self.url}/{address}{query}")

    def _tap(self, *selectors: str) -> None:
        """Tap the first visible match of each selector in turn, slowly enough for each to count."""
        for selector in selectors:
            wait_until_still(self.page)
            time.sleep(max(0, self.last_tap_time + _SECONDS_BETWEEN_TAPS - time.time()))
            self.page.locator(selector).filter(visible=True).first.tap()
            self.last_tap_time = time.time()

    def _type_in_clue_check(self, **fields: str) -> None:
        """Fill the clue check's fields, given by name, and wait for its ruling."""
        for name, text in fields.items():
            self.page.locator(f".clue-check:visible [data-field={name}]").fill(text)
        self.page.wait_for_selector(".clue-check:visible .check-heading")

    def _show_poster(self) -> None:
        """Open the poster of the evening on screen, and wait for its picture."""
        self._tap("[data-share=picture]")
        self.page.wait_for_selector(".shared img")

    def show_trackers(self) -> Iterator[str]:
        """Open the tracker of each prepared game, and yield its name, such as "sudden-death"."""
        # That game's journal was deleted, so it has no tracker.
        for scene in [scene for scene in self.ids if scene != "untracked"]:
            self._open("play", scene)
            self.page.wait_for_selector(".screen")
            yield scene

    def show_tv(self) -> Iterator[str]:
        """Open several games as a TV shows them, at a TV's size, and yield each screen's name."""
        usual_size = self.page.viewport_size
        assert usual_size
        for scene in ("live-clue", "seven", "pair", "duet", "board", "sudden-death", "won"):
            self.page.set_viewport_size({"width": 1280, "height": 720})
            self._open("watch", scene)
            self.page.wait_for_selector(".watch")
            yield f"watch-{scene}"
        self.page.set_viewport_size(usual_size)

    def show_dialogs(self) -> Iterator[str]:
        """Open a tracker's menu, its dialogs and a refusal in turn, and yield their names."""
        for scene in ("guests", "duet"):
            self._open("play", scene)
            self._tap("[data-local=menu]")
            yield f"{scene}-menu"
            self._tap("[data-dialog=players]")
            yield f"{scene}-players"
            self._tap("[data-dialog='']")
            if self.page.locator(".log-button").is_visible():  # on a phone, or beside clues
                self._tap(".log-button", ".dialog [data-dialog^='fix/']")
            else:
                self._tap("[data-dialog^='fix/']")
            yield f"{scene}-fix"
        self._tap("[data-dialog='']", "[data-local=menu]", "[data-local=strip]")
        yield "duet-strip"
        self._tap("[data-local=menu]", "[data-local=strip]")
        self._open("play", "referee-start")
        self._tap("[data-needs=choice]")
        yield "refusal"
        self._open("play", "referee-lost")
        self._tap("[data-dialog=key]")
        yield "key"
        self._open("play", "seven-over")
        self._tap("[data-dialog=remarks]", ".stars button")
        yield "remarks"

    def show_panels(self) -> Iterator[str]:
        """Open the clue check wherever it appears, and Duet's board editor. Yield their names."""
        self._open("play", "two-words")
        self._tap("[data-panel=check]")
        self._type_in_clue_check(clue="hidden mines", others="H M P", quest="Minesweeper")
        yield "clue"
        self._open("play", "board")
        self._tap("[data-panel=check]")
        self._type_in_clue_check(clue="wood 2")
        yield "clue-duet"
        self._open("play", "duet")
        self._tap("[data-panel=board]")
        yield "editor"
        self._tap("[data-act=type]")
        self.page.locator("[data-part=typed]").fill(", ".join(scenes.WORDS[:17]))
        yield "editor-typing"
        self._tap("[data-act=done]")
        yield "editor-grid"
        self._open("clue")
        self._type_in_clue_check(clue="red cars", others="Raft, Catan, Portal")
        yield "clue-page"

    def show_setup(self) -> Iterator[str]:
        """Open the first screen with each game's options, and Duet's map. Yield their names."""
        self._open("")
        yield "home"
        for game_name in ("two_words", "duet"):
            self._tap(f""".fold[data-tap*='"{game_name}"']""")
            yield f"home-{game_name.replace('_', '-')}"
        self._open("campaign", "won")
        yield "campaign"
        self._tap(""".city[data-tap*='"Prague"']""")
        yield "campaign-won-city"

    def show_history(self) -> Iterator[str]:
        """Open each view of History, the posters and several games' stories. Yield their names."""
        self._open("history")
        yield "history-tonight"
        self._show_poster()
        yield "poster-tonight"
        self._open("history?evening=2026-06-27")
        yield "history"
        self._show_poster()
        yield "poster"
        for name, query in {
            "history-calendar": "list=all",
            "history-period": "since=2026-01-01&until=2026-12-31",
            "history-search": "search=catan",
            "history-nothing-found": "search=zzz",
            "history-clues": "section=clues",
            "history-two-words": "section=two_words",
            "history-duet": "section=duet",
            "history-player": "section=players&player=Kestrel",
            "history-trends": "section=trends",
        }.items():
            self._open(f"history?{query}")
            yield name
        self._tap(".more-choices summary")
        yield "history-filter"
        for scene in ("lost", "referee-lost", "seven-over", "platinum", "untracked"):
            self._open("story", scene)
            yield f"story-{scene}"

    def show_editing(self) -> Iterator[str]:
        """Open each task of the Edit page, and two stored games' forms. Yield their names."""
        for task in ("game", "add&kind=two_words", "add&kind=duet", "rename", "changes"):
            self._open(f"edit?task={task}")
            yield f"edit-{task.replace('&kind=', '-').replace('_', '-')}"
        self._open("edit?task=rename&player=Kestrel")
        yield "edit-player"
        for scene in ("seven-over", "won"):
            self._open("edit", scene)
            yield f"edit-{scene}"

    def show_import(self) -> Iterator[str]:
        """Open the Import page empty, with a log, and with a refused file. Yield their names."""
        for name, content in (("import-log", LOG.encode()), ("import-refused", b"{}")):
            self._open("import")
            # The empty page is shown once, before the first upload.
            if name == "import-log":
                yield "import"
            wait_until_still(self.page)
            self.page.locator("input[type=file]").set_input_files(
                {"name": "log.csv", "mimeType": "text/csv", "buffer": content}
            )
            self.page.wait_for_selector("[data-testid=stAlert], [data-testid=stExpander]")
            yield name

    def show_other_screens(self) -> Iterator[str]:
        """Open the rules, devices, keys, an unknown game and an unpaired device. Yield names."""
        for game, screens in GAME_SCREENS.items():
            if not screens.lesson:
                continue
            for page in (*screens.lesson.page_titles(), "questions"):
                self._open(f"rules?of={game}&page={page}")
                yield f"rules-{game}-{page}".replace("_", "-")
        self._open("devices")
        yield "devices"
        self._open("keys", "referee")
        yield "keys"
        self._open("play?game=0")
        yield "no-such-game"
        self.page.goto(f"http://{rig.OTHER_DEVICE}:{urlsplit(self.url).port}")
        yield "unpaired"
