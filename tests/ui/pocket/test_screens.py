"""The table with no computer, and the screens that stand in for the desk there."""

import re
import subprocess
import sys
from base64 import b64decode
from dataclasses import replace
from datetime import datetime
from html import unescape

import pytest
from at_the_table import Device, asked, text_of
from copies import Copy
from playing import PAIR, party_game, stored, won_duet

from engine import duet, two_words
from engine.copies import backup, unsaved
from engine.duet.key import Key
from engine.editing import edits
from engine.imports import backups, limits
from engine.imports.backups import CopyImport
from engine.imports.report import PreviewDecisions
from engine.record import result_rows
from engine.record.hashing import digest_of_bytes
from engine.storage import store
from engine.storage.journals import get_journals
from scripts.rig import ROOT
from ui.pocket.screens import SCREENS
from ui.table.protocol import Host

NEEDS_A_COMPUTER = r"photo|picture to|another screen|on phones|every game|server|install|Edit →"


@pytest.fixture
def pocket(home):
    return Host(home, screens=SCREENS, has_computer=False)


def links(html):
    """Those within the app."""
    found = re.findall(r'(?:href|data-go)="(?!https:)([^"#?][^"]*)"', html)
    return list(map(unescape, found))


def crawled(host):
    """All that each address within reach of home shows, with its dialogs and its client's texts."""
    running = host.journals.settle_and_list_running()[0]
    shown, waiting = {}, ["./", *(f"play?game={journal.id}" for journal in running)]
    while waiting:
        if (address := waiting.pop()) in shown:
            continue
        said = asked(address, host, whole=True)
        html = said["html"] + re.sub(r"(?s)<style>.*?</style>", "", said["frame"]["html"])
        for dialog in set(re.findall(r'data-dialog="([^"]+)"', html)):
            html += asked(address, host, dialog=dialog)["html"]
        shown[address] = html + str(said["frame"]["texts"])
        waiting += links(html)
    return shown


def correct(home, game_id, change):
    was = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    edits.correct(home, game_id, change(was))


def lost(game):
    return replace(game, seats=[replace(seat, won=False, score=None) for seat in game.seats])


def evening_of_everything(games, home):
    party_game(games)
    won_duet(games, mission="Prague")
    correct(home, won_duet(games), lost)
    edits.delete(home, party_game(games))
    stored(games, two_words.Game.new(["Ann", "Bo", "Cy"]))
    stored(games, duet.Game.new(PAIR))
    stored(games, duet.Game.new(PAIR, key=Key.deal("code")))


def test_no_link_leads_to_a_dead_end_or_to_what_needs_a_computer(games, home, pocket):
    evening_of_everything(games, home)
    shown = crawled(pocket)
    screens = {address.partition("?")[0] for address in shown}
    assert screens - {"./", "play", "rules", "clue", "campaign"} == {
        "history",
        "story",
        "edit",
        "devices",
    }
    assert [address for address, html in shown.items() if 'class="dead-end"' in html] == []
    about = {a: re.findall(NEEDS_A_COMPUTER, words_in(html)) for a, html in shown.items()}
    assert [address for address, found in about.items() if found] == ["devices"]


def words_in(html):
    """Less the line that waits, hidden, for a photo that cannot be taken."""
    return text_of(html).replace("Sending the photo…", "")


def test_with_a_computer_the_same_games_do_lead_to_the_desk(games, home):
    evening_of_everything(games, home)
    shown = crawled(Host(home, is_on_the_network=True))
    ends = {a.partition("?")[0] for a, html in shown.items() if 'class="dead-end"' in html}
    assert {"devices", "keys"} <= ends


ALONE = """
import sys, threading
sys.path.append("tests")
for package in ("streamlit", "starlette", "pandas", "numpy", "pyarrow"):
    sys.modules[package] = None
threading.Thread.start = None
from at_the_table import Device
from engine.storage.disk import home_folder
from ui.pocket.screens import SCREENS
from ui.table.protocol import Host

device = Device(host=Host(home_folder(), screens=SCREENS, has_computer=False))
device.send(do="add", value="Ann, Bo")
device.tap("start", name="duet")
device.tap("giving", choice=0)
device.tap("assassin")
assert "engine.imports" not in sys.modules and "ui.table.history.scorecard" not in sys.modules
for address in ("story?" + device.address.partition("?")[2], "history", "devices"):
    device.open(address)
    assert "dead-end" not in device.html
assert "1 game is only on this device" in device.text
"""


def test_a_game_waits_for_none_of_these_screens_and_they_need_no_pandas(home):
    subprocess.run([sys.executable, "-c", ALONE], cwd=ROOT, check=True)


def test_an_empty_history_says_so_and_can_make_a_file_all_the_same(pocket):
    text = Device("history", pocket).text
    assert "No finished games yet" in text
    assert "Deleted games" not in text and "only on this device" not in text
    device = Device("devices", pocket)
    assert given(device, "Save a backup")[0].startswith(b"PK")
    assert "Save as CSV" not in device.text


def given(device, label, decimal_mark="."):
    """The bytes of that button's file, and the tap that follows it."""
    address = re.search(rf'data-gives="([^"]*)"[^>]*>{label}<', device.html)[1]
    file = asked(f"{address}&decimal_mark={decimal_mark}", device.host)["file"]
    return b64decode(file["bytes"]), file.get("tap")


def test_the_csv_is_the_computer_s_and_counts_as_no_backup(games, home, pocket):
    party_game(games, ["=1+1", "<b>", "constructor"])
    device = Device("devices", pocket)
    assert given(device, "Save as CSV") == (backup.export_csv(home), None)
    with_semicolons, _tap = given(device, "Save as CSV", decimal_mark=",")
    assert with_semicolons == backup.export_csv(home, ";")
    assert b";'=1+1;" in with_semicolons and b";=1+1" not in with_semicolons
    assert "not understood" in asked("devices?file=constructor", pocket)["trouble"]


def test_no_file_is_made_until_it_is_asked_for(games, pocket, monkeypatch):
    party_game(games)
    monkeypatch.delattr(backup, "make_backup")
    monkeypatch.delattr(backup, "export_csv")
    assert "1 game is only on this device" in Device("devices", pocket).text


def test_games_count_as_sent_only_after_the_tap_that_follows_the_file(games, pocket, tmp_path):
    game_id = party_game(games)
    device = Device("devices", pocket)
    file, sent = given(device, "Save a backup")
    Copy(tmp_path / "other").takes_in(file)
    assert list(store.read(tmp_path / "other").games) == [game_id]
    won_duet(games)
    assert "2 games are only on this device" in Device("devices", pocket).text
    for _time in range(2):
        device.send(**sent)
        assert "1 game is only on this device" in device.text
    device.send(**given(device, "Save a backup")[1])
    assert "There is nothing new to back up" in device.text and "sent" not in device.text
    assert "only on this device" not in Device("history", pocket).text


def test_this_device_says_when_the_last_backup_was_made(pocket, home, monkeypatch):
    device = Device("devices", pocket)
    assert "You have not saved a backup" in device.text
    for day in (3, 12):
        monkeypatch.setattr(unsaved, "now", lambda d=day: datetime(2026, 5, d, 21, 30).astimezone())
        device.send(do="sent", mark="")
        assert f"You last saved a backup on {day} May 2026, 21:30." in device.text
    with (home / "saved.csv").open("a") as file:
        file.write("made by hand\n")
    assert unsaved.last_backup_time(home) is None


def read(device, data, size=None):
    tap = device.signed({"do": "choose", "name": "<b>.zip", "size": size or len(data)})
    device.take(asked("devices", device.host, upload=data, tap=tap))


def test_a_backup_is_read_and_can_be_undone(home, pocket, tmp_path):
    won_duet(get_journals(tmp_path / "other"))
    data, device = backup.make_backup(tmp_path / "other"), Device("devices", pocket)
    assert "Undo" not in device.text
    read(device, data)
    device.tap("import")
    assert "Added 1 game." in device.text and "<b>.zip" in device.text
    assert "only on this device" not in device.text
    assert asked("devices", pocket, known=device.version) == {"version": device.version}
    read(device, data)
    assert "nothing new" in device.text and len(store.read(home).games) == 1
    device.tap("take_back")
    device.send(do="take_back")
    assert "Undone" in device.text and not store.read(home).games


def test_a_backup_changes_nothing_until_its_preview_is_accepted(home, pocket, tmp_path):
    here, there = Copy(home), Copy(tmp_path / "other")
    games = [here.duet("Priya") for _game in range(14)]
    there.takes(here), there.rename("Bo", "<b>Bob"), there.duet("Pryia", "Cy")
    for game in games[1:]:
        there.delete(game)
    data, before, device = there.backup(), here.rows(), Device("devices", pocket)
    report = CopyImport(home, backups.read_backup(data, home), PreviewDecisions()).report
    read(device, data)
    device.open("devices")  # as after a reload
    assert "1 new game 13 taken out · 1 other change · 1 already here" in device.text
    assert len(report.changes) == 14 and all(line in device.text for line in report.changes)
    assert "2 more changes" in device.text and "<b>" not in device.html
    device.tap("same", name="Pryia", is_same=True)
    assert 'aria-checked="true"' in device.html and "Priya, Cy" in device.text
    stale_tap = {"do": "import", "file": digest_of_bytes(data)}
    device.tap("cancel")
    device.send(**stale_tap)
    assert here.rows() == before and not list(home.glob("cache/*"))

    read(device, data)
    device.tap("same", name="Pryia", is_same=True)
    device.tap("import")
    assert "Added 1 game. Took out 13 games." in device.text
    assert here.players() == {"Priya", "<b>Bob", "Cy"} and not list(home.glob("cache/*"))


def test_a_deletion_waits_for_a_backup(home, pocket, tmp_path):
    here, there = Copy(home), Copy(tmp_path / "other")
    game = there.duet()
    here.takes(there), here.delete(game), here.mark("Berlin")
    assert "2 changes are not backed up yet." in Device("devices", pocket).text


@pytest.mark.parametrize(
    ("data", "size", "cause"),
    [
        (b"", limits.MAX_BYTES + 1, "larger than 50 MB"),
        (b"", 0, "not a backup"),
        (b"a,b", 3, "not a backup"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(pocket, data, size, cause):
    read(device := Device("devices", pocket), data, size)
    assert cause in device.text


@pytest.mark.parametrize("address", ["devices", "story?game=x"])
@pytest.mark.parametrize("tap", [{"do": ["x"]}, {"do": "sent", "mark": 1}, {"do": "choose"}])
def test_an_odd_tap_is_refused(pocket, address, tap):
    said = asked(address, pocket, tap=tap | {"device": "a", "id": "b"})
    assert "not understood" in said.get("notice", said.get("html"))
