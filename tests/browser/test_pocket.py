"""The pocket edition: a night with no computer, and all that can befall a tablet."""

import json
import shutil
from base64 import b64encode
from hashlib import sha256
from itertools import takewhile

import pytest
from playing import PAIR, party_game, stored
from playwright.sync_api import expect

from engine import duet, history
from engine.storage.journals import Journals
from scripts import pocket_rig
from scripts.pocket_rig import NEIGHBOUR, copy_stored_files, install, wait_for_state

from .fingers import named, start, tap, wait_until
from .floor import cut_down


def agents_stored(page, home, game_id):
    return Journals(copy_stored_files(page, home.parent / "copy")).open(game_id).game.agents_found


def listed(folder):
    return json.loads((folder / "edition.json").read_bytes())["files"]


def check_clue(page, ruling, clue, card):
    tap(page, page.locator("[data-panel=check]"))
    expect(page.locator("[data-field=clue]")).to_be_focused()
    page.keyboard.type(f"{clue}\t{card}")
    expect(page.locator(f".check-ruling[data-ruling={ruling}]")).to_contain_text(
        card, ignore_case=True
    )
    tap(page, page.locator(".clue-check [data-act=close]"))


def test_both_games_are_played_with_the_site_gone(device, site, home):
    page = device(is_mobile=True, timezone_id="Asia/Kathmandu")
    cut_down(page.context)
    install(page, site)
    expect(page.locator("#toast")).to_contain_text("Ready for offline use")
    site.stop()
    page.reload()
    start(page, "Two Words", "Ann, Bo, Юля")
    for _level in range(3):
        tap(page, "Ann sets", "Bo guessed", "Bo sets", "Not guessed", "Ann guessed")
    tap(page, "Home")
    start(page, "Duet")
    tap(page, *["Agent"] * 5, "Bystander")
    page.goto("about:blank")
    page.goto(site.url)  # as from the home screen
    expect(page.locator(".agents")).to_have_text("5")
    check_clue(page, "illegal", "wood 2", "woodlouse")
    check_clue(page, "illegal", "люди 2", "человек")
    tap(page, *["Agent"] * 5, "End turn", *["Agent"] * 4, "Bystander", "Agent")
    expect(page.locator(".afterwards")).to_contain_text("Campaign: Berlin")

    games = history.load(copy_stored_files(page, home)).groupby("game")
    piles = games.get_group("two_words").set_index("player")["score"]
    assert piles.to_dict() == {"Ann": 6, "Bo": 3, "Юля": 3}
    assert games.get_group("duet")["agents"].tolist() == [15] * 3
    assert (home / "history.csv").read_text(encoding="utf-8").count("+05:45") == 6


@pytest.mark.ci
def test_a_killed_browser_loses_no_confirmed_move_and_doubles_none(browser, site, games, home):
    game_id, profile = stored(games, duet.Game.new(PAIR)), home.parent / "profile"
    possible = {0}
    for life, last_is_confirmed in enumerate([True, False, True, False, None]):
        with pocket_rig.persistent_tablet(browser, profile) as tablet:
            page = tablet.new_page()
            if life:
                page.goto(f"{site.url}#play?game={game_id}")
                wait_for_state(page, python="up")
            else:
                install(page, site, home, f"play?game={game_id}")
                site.stop()
            expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")
            found = agents_stored(page, home, game_id)
            assert found in possible
            expect(page.locator(".agents")).to_have_text(str(found))
            expect(page.locator(".refused")).to_be_hidden()
            if last_is_confirmed is not None:
                tap(page, "Agent")
                tap(page, "Agent", answered=last_is_confirmed)
                pocket_rig.kill_browser(profile)
                possible = {found + 2} if last_is_confirmed else {found + 1, found + 2}


@pytest.mark.ci
def test_a_second_tab_takes_over_and_the_first_can_take_it_back(page, site, games, home):
    game_id = stored(games, duet.Game.new(PAIR))
    install(page, site, home, f"play?game={game_id}")
    tap(page, "Agent")
    second = page.context.new_page()
    second.goto(page.url)
    expect(named(page, "Use it here")).to_be_visible()
    expect(page.locator(".pad")).to_have_count(0)
    wait_for_state(second, python="up")
    tap(second, "Agent", "Agent")
    assert agents_stored(second, home, game_id) == 3

    named(page, "Use it here").tap()
    expect(named(second, "Use it here")).to_be_visible()
    expect(page.locator(".agents")).to_have_text("3")
    tap(page, "Agent")
    assert agents_stored(page, home, game_id) == 4


@pytest.mark.ci
def test_a_tap_waits_while_storage_is_full(browser, site, games, home):
    game_id = stored(games, duet.Game.new(PAIR))
    with pocket_rig.persistent_tablet(browser, home.parent / "profile") as tablet:
        install(page := tablet.new_page(), site, home, f"play?game={game_id}")
    # In a new browser, since Chromium goes on for a while with the room that it last measured.
    with pocket_rig.persistent_tablet(browser, home.parent / "profile") as tablet:
        page = tablet.new_page()
        tools = tablet.new_cdp_session(page)
        tools.send("Storage.overrideQuotaForOrigin", {"origin": site.origin, "quotaSize": 1})
        page.goto(f"{site.url}#play?game={game_id}")
        wait_for_state(page, python="up")
        tap(page, "Agent", "Agent", answered=False)
        expect(page.locator(".link")).to_contain_text("full")
        expect(page.locator(".pad")).to_have_attribute("data-waiting", "2")
        expect(page.locator(".agents")).to_have_text("0")
        assert agents_stored(page, home, game_id) == 0

        tools.send("Storage.overrideQuotaForOrigin", {"origin": site.origin})
        expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")
        expect(page.locator(".link")).to_be_empty()
        expect(page.locator(".agents")).to_have_text("2")
        assert agents_stored(page, home, game_id) == 2


@pytest.mark.ci
def test_a_broken_first_download_carries_on(page, site):
    files = listed(site.folder)
    largest = max(files, key=lambda name: files[name]["size"])
    site.broken = {largest}
    page.goto(site.url)
    expect(page.locator("#notice")).to_contain_text("The download has stopped")
    expect(page.locator("html")).not_to_have_attribute("data-offline", "ready")
    page.goto("about:blank")
    finished = set(takewhile(largest.__ne__, files))
    assert finished and finished <= set(site.asked)

    site.broken, site.asked = set(), []
    install(page, site)
    assert largest in site.asked
    assert finished & set(site.asked) == set()
    site.stop()
    page.reload()
    start(page, "Duet", "Ann, Bo")


def next_edition(folder, copy):
    """Returns the name of a file that only the new edition has."""
    shutil.copytree(folder, copy)
    page = (copy / "index.html").read_text(encoding="utf-8")
    (copy / "index.html").write_text(page.replace("<title", '<meta name="next"><title', 1), "utf-8")
    (copy / "next.txt").write_text("Only in the next edition.", "utf-8")
    edition = json.loads((copy / "edition.json").read_bytes())
    for name in ("index.html", "next.txt"):
        data = (copy / name).read_bytes()
        digest = b64encode(sha256(data).digest()).decode()
        edition["files"][name] = {"sha256": digest, "size": len(data)}
    (copy / "edition.json").write_text(json.dumps(edition), "utf-8")
    return "next.txt"


@pytest.mark.ci
def test_an_update_is_whole_and_waits_for_the_game_to_end(page, site, games, home):
    def launch():
        page.reload()
        wait_for_state(page, python="up")
        return "next" if page.locator("meta[name=next]").count() else "first"

    party_game(games)
    install(page, site, home)
    added = next_edition(site.folder, home.parent / "next")
    site.folder, site.broken = home.parent / "next", {added}
    launch()
    wait_until(page, lambda: added in site.asked)
    assert launch() == "first"
    expect(page.locator("html")).not_to_have_attribute("data-update", "waiting")

    start(page, "Duet")
    tap(page, "Agent")
    site.broken = set()
    assert launch() == "first"
    wait_for_state(page, update="waiting")
    site.stop()
    assert launch() == "first"
    tap(page, "Agent", "Assassin")

    assert launch() == "next"
    expect(page.locator(".evening")).to_contain_text("Cy")
    tap(page, named(page, "Undo"))
    expect(page.locator(".agents")).to_have_text("2")
    assert history.load(copy_stored_files(page, home))["score"].tolist() == [6, 3, 3]


def test_safari_on_ios_shows_the_home_screen_steps_and_never_says_ready(tablet, site):
    tablet.add_init_script("navigator.standalone = false")
    tablet.goto(site.url)
    expect(tablet.locator("#notice")).to_contain_text("Add to Home Screen")
    expect(named(tablet, "Save my games")).to_have_count(0)
    named(tablet, "Go on in Safari").tap()
    wait_for_state(tablet, offline="ready", python="up")
    expect(tablet.locator("#status")).to_contain_text("seven days")
    expect(tablet.get_by_text("Ready for offline use")).to_have_count(0)

    start(tablet, "Duet", "Ann, Bo")
    tap(tablet, "Agent")
    tablet.goto("about:blank")
    tablet.goto(site.url)
    expect(tablet.locator("#notice")).to_contain_text("the games that are here stay behind")
    named(tablet, "Save my games").tap()
    expect(named(tablet, "Save a backup")).to_be_visible()


# Python hears nothing until `letPythonHear()`.
SLOW_START = """const post = Worker.prototype.postMessage, held = [];
Worker.prototype.postMessage = function (data) { held.push([this, data]); };
window.letPythonHear = () => {
  Worker.prototype.postMessage = post;
  for (const [worker, data] of held) worker.postMessage(data);
};"""


def tap_while_starting(page, *names):
    page.add_init_script(SLOW_START)
    page.reload()
    tap(page, *names, answered=False)
    said = f"Opening Tableside… {len(names)} taps are waiting."
    expect(page.locator(".starting")).to_have_text(said)
    page.evaluate("letPythonHear()")
    wait_for_state(page, python="up")
    expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")
    expect(page.locator(".link")).to_be_empty()


@pytest.mark.ci
def test_taps_made_while_it_starts_count_in_order(page, site, games, home):
    game_id = stored(games, duet.Game.new(PAIR))
    install(page, site, home, f"play?game={game_id}")
    tap_while_starting(page, "Agent", "End turn", "Agent", "Agent", "Bystander", "Agent")
    expect(page.locator(".refused")).to_be_hidden()
    game = Journals(copy_stored_files(page, home.parent / "copy")).open(game_id).game
    assert [(turn.giver, turn.agents) for turn in game.turns_so_far] == [(0, 1), (1, 2), (0, 1)]


def test_a_waiting_tap_is_not_given_to_anyone_in_sudden_death(page, site, games, home):
    misses = [duet.Bystander(name) for name in ["Bo", "Ann"] * 4]
    game_id = stored(games, duet.Game.new(PAIR), *misses)
    install(page, site, home, f"play?game={game_id}")
    tap_while_starting(page, "Bystander", "Agent")
    expect(page.locator(".refused")).to_contain_text("“Agent” was not counted")
    assert agents_stored(page, home, game_id) == 0


def shows_games(page, url, said):
    page.goto("about:blank")
    page.goto(f"{url}#devices")
    wait_for_state(page, offline="ready", python="up")
    expect(page.locator(".ways h2").first).to_contain_text(said)


def change_notes(page, change):
    page.goto(page.url.partition("/games/")[0] + "/blank")
    page.evaluate(f"""() => new Promise((done) => {{
      indexedDB.open("tableside").onsuccess = ({{ target: {{ result }} }}) => {{
        const work = result.transaction("notes", "readwrite"), notes = work.objectStore("notes");
        {change};
        work.oncomplete = () => done(result.close());
      }};
    }})""")


@pytest.mark.ci
def test_two_pockets_of_one_origin_share_no_games_and_no_taps(page, site, games, home):
    party_game(games)
    install(page, site, home)
    waiting = json.dumps({"address": "./", "tap": {"do": "add", "id": "a", "device": "b"}})
    page.evaluate("(tap) => localStorage.setItem('tablesideTap.1.a', tap)", waiting)
    shows_games(page, site.url + NEIGHBOUR, "There is nothing new")
    assert page.evaluate("localStorage.getItem('tablesideTap.1.a')") == waiting
    page.evaluate("localStorage.clear()")
    page.goto(f"{site.url}{NEIGHBOUR}#./")
    for _game in range(2):
        start(page, "Duet", "" if _game else "Di, Ed")
        tap(page, "Assassin", "Home")
    site.stop()
    shows_games(page, site.url + NEIGHBOUR, "2 games are only")
    shows_games(page, site.url, "1 game is only")


def test_a_released_pocket_keeps_its_games_though_a_neighbour_comes_first(page, site, games, home):
    party_game(games)
    install(page, site, home)
    change_notes(page, f"notes.delete('taken'); notes.delete('{site.url}')")  # as it was released
    page.evaluate("(name) => caches.delete(name)", site.url)
    shows_games(page, site.url + NEIGHBOUR, "There is nothing new")
    shows_games(page, site.url, "1 game is only")


@pytest.mark.parametrize(
    "clearing",
    [
        "await caches.delete(name)",
        """const cache = await caches.open(name);
        for (const { url } of await cache.keys())
          if (!/html$/.test(url)) await cache.delete(url)""",
    ],
    ids=["whole", "in part"],
)
def test_a_start_online_mends_a_cleared_cache(page, site, games, home, clearing):
    party_game(games)
    install(page, site, home)
    page.goto(f"{site.origin}/blank")
    page.evaluate(f"async () => {{ for (const name of await caches.keys()) {{ {clearing} }} }}")
    shows_games(page, site.url, "1 game is only")
    count = "async (name) => (await (await caches.open(name)).keys()).length"
    wait_until(page, lambda: page.evaluate(count, site.url) >= len(listed(site.folder)))
    site.stop()
    shows_games(page, site.url, "1 game is only")


def test_the_licences_are_read_offline_from_this_device(tablet, site):
    install(tablet, site, address="devices")
    site.stop()
    tablet.get_by_text("Licences").tap()
    text = tablet.frame_locator(".licences iframe").locator("body")
    for terms in (
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Emscripten authors",
        "SIL OPEN FONT LICENSE",
        "Attribution-ShareAlike 3.0",
        "WordNet",
        "Pallets",
    ):
        expect(text).to_contain_text(terms)
    assert sum(file["size"] for file in listed(site.folder).values()) < 28_000_000
