"""Games go from a pocket to the computer and back, as files."""

import json

import folders
import pytest
from playing import PAIR, stored, won_duet
from playwright.sync_api import expect

from engine import duet, history
from engine.copies import backup
from engine.storage.journals import Journals
from scripts.pocket_rig import copy_stored_files, install, wait_for_state

from .fingers import (
    named,
    open_game,
    press,
    settle,
    skip_past_bounce,
    start,
    tap,
)
from .test_importing import upload

pytestmark = pytest.mark.ci


def words_on(page, prefix, address, *selectors):
    page.goto(prefix + "rules")  # so that the last story is not taken for this one
    expect(page.locator(selectors[0])).to_have_count(0)
    page.goto(prefix + address)
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
    return [
        [" ".join(t.split()) for t in page.locator(f"{s}:visible").all_inner_texts()]
        for s in selectors
    ]


def send_home(pocket, site, desk, server):
    pocket.goto(f"{site.url}#devices")
    with pocket.expect_download() as download:
        named(pocket, "Save a backup").tap()
    expect(pocket.get_by_text("There is nothing new to back up")).to_be_visible()
    desk.goto(f"{server.url}/import")
    upload(desk, download.value.suggested_filename, download.value.path().read_bytes())


def accept(desk):
    expect(named(desk, "Import")).to_be_visible()
    settle(desk)
    named(desk, "Import").tap()
    expect(desk.get_by_role("link", name="Undo the import")).to_be_visible()


def read_a_backup(pocket, path):
    with pocket.expect_file_chooser() as chooser:
        named(pocket, "Read a backup").tap()
    chooser.value.set_files(path)


def test_games_go_home_and_come_back(device, site, server, games, home):
    pocket, desk = device(is_mobile=True), device()

    def both_show_the_same(finished, cities):
        ids = history.load(home)["game_id"].unique()
        assert len(ids) == finished
        views = {f"story?game={game_id}": (".scorecard", ".chapters") for game_id in ids}
        views |= {"history": (".scorecard", ".hero h2"), "campaign": (".campaign h2", ".city")}
        for address, selectors in views.items():
            at_home = words_on(desk, f"{server.url}/", address, *selectors)
            assert words_on(pocket, f"{site.url}#", address, *selectors) == at_home
        assert at_home[0] == [f"{cities} of 26 cities won"]
        away = history.load(copy_stored_files(pocket, home.parent / "away"))
        assert away.equals(history.load(home))

    install(pocket, site)
    site.stop()
    start(pocket, "Two Words", "Ann, Bo")
    tap(pocket, *["Ann sets", "Bo guessed", "Ann guessed"] * 3, "Home", "Campaign")
    expect(named(pocket, "Prague, open")).to_be_visible()
    named(pocket, "Start").tap()
    tap(pocket, *["Agent"] * 8, "End turn", *["Agent"] * 7, "Home")
    start(pocket, "Duet")
    tap(pocket, "Agent", "Agent")
    begun_away = pocket.url.partition("game=")[2]
    pocket.goto(f"{site.url}#devices")
    expect(pocket.get_by_text("3 games are only on this device.")).to_be_visible()
    send_home(pocket, site, desk, server)
    accept(desk)
    both_show_the_same(finished=2, cities=1)
    send_home(pocket, site, desk, server)
    expect(desk.get_by_text("There is nothing new in this file.")).to_be_visible()

    open_game(desk, server, begun_away)
    expect(desk.locator(".agents")).to_have_text("2")
    tap(desk, "Assassin")
    won_duet(games, mission="Berlin")
    begun_at_home = stored(games, duet.Game.new(PAIR), duet.Agent("Bo"))
    desk.goto(f"{server.url}/import")
    with desk.expect_download() as download:
        named(desk, "Whole backup").tap()
    read_a_backup(pocket, download.value.path())
    expect(pocket.get_by_text("This game can be resumed")).to_be_visible()
    press(pocket, "Import")
    expect(pocket.get_by_text("Added 2 games.", exact=False)).to_be_visible()

    pocket.goto(f"{site.url}#play?game={begun_at_home}")
    expect(pocket.locator(".agents")).to_have_text("1")
    tap(pocket, "Agent", "Agent", "Assassin")
    send_home(pocket, site, desk, server)
    accept(desk)
    both_show_the_same(finished=5, cities=2)
    agents = history.load(home).groupby("game_id")["agents"].first()
    assert (agents[begun_away], agents[begun_at_home]) == (2, 3)


def test_an_evening_is_corrected_renamed_and_undone_and_goes_to_a_pocket_and_back(
    device, site, server, home
):
    pocket, desk = device(is_mobile=True), device()
    desk.goto(server.url)
    start(desk, "Duet", "Ann, Bo")
    tap(desk, "Agent", "Assassin")
    game_id = desk.url.partition("game=")[2]
    desk.goto(f"{server.url}/edit?game={game_id}")
    desk.get_by_text("Won", exact=True).tap()
    skip_past_bounce(desk)
    named(desk, "Save").tap()
    expect(desk.get_by_text("This game was corrected")).to_be_visible()
    desk.goto(f"{server.url}/edit?task=rename&player=Ann")
    desk.get_by_label("New name").fill("Anna")
    settle(desk)
    named(desk, "Rename").tap()
    expect(desk.get_by_text("Renamed Ann to Anna")).to_be_visible()
    desk.goto(f"{server.url}/edit?task=changes")
    expect(desk.get_by_role("button", name="Undo")).to_have_count(2)
    desk.get_by_role("button", name="Undo").last.tap()
    expect(named(desk, "Redo")).to_be_visible()
    assert history.load(home)[["player", "won"]].values.tolist() == [["Anna", False], ["Bo", False]]

    install(pocket, site, address="devices")
    history.backup(backup := home.with_name("backup.zip"), home)
    read_a_backup(pocket, backup)
    press(pocket, "Import")
    expect(pocket.get_by_text("Added 1 game.")).to_be_visible()
    pocket.goto(f"{site.url}#story?game={game_id}")
    expect(pocket.locator(".scorecard")).to_contain_text("Anna")
    named(pocket, "Delete this game").tap()
    expect(named(pocket, "Bring it back")).to_be_visible()
    send_home(pocket, site, desk, server)
    expect(desk.get_by_text("This game is deleted")).to_be_visible()
    accept(desk)
    assert history.load(home).empty


def test_a_small_phone_keeps_a_preview_s_answers_and_shows_what_became_of_the_file(
    device, site, games, home, tmp_path
):
    won_duet(games, ["Marguerite", "Bo"])
    won_duet(Journals(tmp_path / "other"), ["Margurite", "Cy"])
    history.backup(backup := tmp_path / "backup.zip", tmp_path / "other")
    phone = device(375, 553, is_mobile=True)
    is_same = phone.get_by_role("switch", name="Margurite is Marguerite")

    def stored_players():
        return sorted(history.load(copy_stored_files(phone, tmp_path / "copy"))["player"])

    install(phone, site, home, "devices")
    read_a_backup(phone, backup)
    press(phone, "Cancel")
    expect(phone.get_by_text("The file was not imported")).to_be_in_viewport()
    assert stored_players() == ["Bo", "Marguerite"]

    skip_past_bounce(phone)
    read_a_backup(phone, backup)
    press(phone, is_same)
    phone.reload()
    wait_for_state(phone, python="up")
    expect(is_same).to_be_checked()
    press(phone, "Import")
    expect(phone.get_by_text("Added 1 game.")).to_be_in_viewport()
    assert stored_players() == ["Bo", "Cy", "Marguerite", "Marguerite"]

    press(phone, "Undo")
    expect(phone.get_by_text("Undone: Took in backup.zip")).to_be_in_viewport()
    assert stored_players() == ["Bo", "Marguerite"]


IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko)"
# `refusal` names the error with which the share sheet answers, if any.
SHARE_SHEET = """window.shared = [];
navigator.share = async ({ files: [file] }) => {
  if (window.refusal) throw new DOMException("", refusal);
  shared.push([file.name.split(".").pop(), (await file.text()).slice(1, 4)]);
};"""


def with_a_share_sheet(device, **options):
    page, downloads = device(is_mobile=True, **options), []
    page.on("download", lambda download: downloads.append(download))
    page.add_init_script(SHARE_SHEET)
    if options.get("user_agent") == IPAD:
        page.add_init_script("navigator.standalone = true")
    return page, downloads


def save(page, refusal, button, said):
    page.evaluate("(name) => { window.refusal = name }", refusal)
    skip_past_bounce(page)
    named(page, button).tap()
    expect(page.get_by_text(said)).to_be_visible()


def test_a_backup_that_android_will_not_share_is_downloaded(device, site, games, home):
    won_duet(games)
    page, _downloads = with_a_share_sheet(device)
    install(page, site, home, "devices")
    with page.expect_download():
        save(page, "NotAllowedError", "Save a backup", "in this device’s downloads")
    expect(page.get_by_text("You last saved a backup")).to_be_visible()


def test_a_home_screen_app_never_downloads_and_says_what_happened(device, site, games, home):
    won_duet(games)
    page, downloads = with_a_share_sheet(device, user_agent=IPAD)
    install(page, site, home, "devices")
    save(page, "AbortError", "Save a backup", "No file was saved.")
    save(page, "NotAllowedError", "Save a backup", "The file is ready. Tap the button again")
    save(page, "NotAllowedError", "Save a backup", "could not open the share sheet")
    expect(page.get_by_text("1 game is only on this device.")).to_be_visible()
    expect(page.get_by_text("You last saved a backup")).to_have_count(0)
    save(page, "", "Save a backup", "handed to the app that you chose")
    expect(page.get_by_text("You last saved a backup")).to_be_visible()
    page.goto(f"{site.url}#history")
    save(page, "", "Save as picture", "Hold the picture to save")
    assert page.evaluate("shared") == [["zip", "K\x03\x04"], ["png", "PNG"]]
    assert downloads == []


def test_a_file_that_took_too_long_for_the_share_sheet_leaves_on_the_next_tap(
    device, site, games, home
):
    won_duet(games)
    page, _downloads = with_a_share_sheet(device, user_agent=IPAD)
    install(page, site, home, "devices")
    save(page, "NotAllowedError", "Save a backup", "The file is ready.")
    # With no worker to answer, only the file that waits can leave.
    page.evaluate("() => { Worker.prototype.postMessage = () => {} }")
    save(page, "", "Save a backup", "handed to the app that you chose")
    assert page.evaluate("shared") == [["zip", "K\x03\x04"]]


@pytest.mark.parametrize(("locale", "separator"), [("en-GB", ","), ("de-DE", ";")])
def test_the_pocket_saves_the_computer_s_csv(device, site, games, home, locale, separator):
    won_duet(games, ["=1+1", "Юля"])
    page = device(locale=locale)
    install(page, site, home, "devices")
    with page.expect_download() as download:
        named(page, "Save as CSV").tap()
    assert download.value.path().read_bytes() == backup.export_csv(home, separator)
    expect(page.get_by_text("1 game is only on this device.")).to_be_visible()


def test_a_home_screen_app_shares_the_desk_s_exports(device, server, games):
    won_duet(games)
    page, downloads = with_a_share_sheet(device, user_agent=IPAD)
    page.goto(f"{server.url}/import")
    named(page, "Whole backup").tap()
    save(page, "", "Save the file", "handed to the app that you chose")
    assert page.evaluate("shared") == [["zip", "K\x03\x04"]]
    assert downloads == []


@pytest.mark.parametrize("is_before_18_4", [True, False])
def test_a_home_screen_app_says_when_its_wake_lock_is_idle(device, server, games, is_before_18_4):
    page, _downloads = with_a_share_sheet(device, user_agent=IPAD)
    page.add_init_script("navigator.wakeLock.request = async () => ({ release() {} })")
    if is_before_18_4:
        page.add_init_script("delete globalThis.Iterator")
    open_game(page, server, stored(games, duet.Game.new(PAIR)))
    expect(page.get_by_text("Auto-Lock")).to_have_count(int(is_before_18_4))


def test_what_an_earlier_pocket_stored_opens_whole(tablet, site, home):
    release = folders.FIXTURES / "release-0017b4f"
    running = json.loads((release / "scenes.json").read_bytes())["running_away"]
    install(tablet, site, release / "pocket", "history")
    named(tablet, "Count both, as two games").tap()
    expect(tablet.get_by_text("Which version counts?")).to_have_count(0)
    stored = history.load(copy_stored_files(tablet, home)).to_csv(index=False, lineterminator="\n")
    assert stored == (release / "pocket-load.csv").read_text("utf-8")
    tablet.goto(f"{site.url}#play?game={running}")
    expect(named(tablet, "Undo")).to_be_visible()
