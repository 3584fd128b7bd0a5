"""A home and two pockets play, rename, merge and delete apart, and then swap their backups."""

import re

import pytest
from playwright.sync_api import expect

from engine import history
from scripts.pocket_rig import copy_stored_files, install

from .fingers import named, press, settle, skip_past_bounce, start, tap
from .test_home_and_back import accept, read_a_backup, words_on
from .test_importing import upload

pytestmark = pytest.mark.ci


def lines(locator):
    """Less the date and time of a game, which are those of this run."""
    texts = [" ".join(text.split()) for text in locator.all_inner_texts()]
    return [re.sub(r"\d+ \w+ \d{4}, [a-z ]*\d\d:\d\d · ", "", text) for text in texts]


class Device:
    """What is done in the same way at home and in a pocket."""

    def __init__(self, page, prefix):
        self.page, self.prefix = page, prefix

    def open(self, address):
        self.page.goto(self.prefix + address)

    def lose_a_duet(self, players):
        """Returns the game's id."""
        self.open("")
        expect(named(self.page, "Start Duet")).to_be_visible()
        seated = self.page.locator(".chip[aria-pressed=true]")
        while seated.count():
            press(self.page, seated.first)
        start(self.page, "Duet", players)
        tap(self.page, "Agent", "Assassin")
        return self.page.url.partition("game=")[2]

    def rename(self, old, new):
        self.open(f"edit?task=rename&player={old}")
        self.page.get_by_label("New name").fill(new)
        press(self.page, "Rename")
        expect(self.page.get_by_text(f"Renamed {old} to {new}")).to_be_visible()

    def merge(self, old, new):
        self.open(f"edit?task=rename&player={old}")
        self.page.get_by_role("link", name=new, exact=True).tap()
        press(self.page, "Merge")
        expect(named(self.page, "Undo").first).to_be_visible()

    def delete(self, game_id):
        self.open(f"story?game={game_id}")
        press(self.page, "Delete this game")
        expect(named(self.page, "Bring it back")).to_be_visible()

    def take_in(self, file):
        """Returns what the preview said, having checked that only Import changes anything."""
        before = self.stored_files()
        said = self.preview(file)
        assert self.stored_files() == before
        self.tap_import()
        assert self.stored_files() != before
        return said

    def games(self):
        return history.load(self.folder())

    def evening_on_screen(self):
        return words_on(self.page, self.prefix, "history", ".scorecard", ".standings")

    def stored_files(self):
        """Less the cache, where a pocket keeps the file that it previews."""
        folder = self.folder()
        files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}
        return {path: data for path, data in files.items() if path.parts[0] != "cache"}


class Home(Device):
    def __init__(self, page, server):
        super().__init__(page, f"{server.url}/")
        self.home = server.home

    def folder(self):
        return self.home

    def save_a_backup(self):
        self.open("import")
        with self.page.expect_download() as download:
            named(self.page, "Whole backup").tap()
        return download.value.path()

    def preview(self, file):
        self.open("import")
        upload(self.page, "backup.zip", file.read_bytes())
        expect(named(self.page, "Import")).to_be_visible()
        expect(self.page.locator(".scorecard").first).to_be_visible()
        settle(self.page)
        cards = self.page.locator(".scorecard").all()
        return {
            "counts": lines(self.page.locator(".hero")),
            "changes": lines(self.page.locator(".stAlert li")),
            "players on cards": [lines(card.locator("bdi")) for card in cards],
        }

    def tap_import(self):
        accept(self.page)


class Pocket(Device):
    def __init__(self, page, site, scratch):
        super().__init__(page, f"{site.url}#")
        self.scratch = scratch
        install(page, site)

    def folder(self):
        return copy_stored_files(self.page, self.scratch)

    def save_a_backup(self, what_is_waiting):
        self.open("devices")
        expect(self.page.locator(".ways h2").first).to_have_text(what_is_waiting)
        with self.page.expect_download() as download:
            named(self.page, "Save a backup").tap()
        expect(self.page.get_by_text("There is nothing new to back up.")).to_be_visible()
        return download.value.path()

    def choose(self, file):
        self.open("devices")
        skip_past_bounce(self.page)
        read_a_backup(self.page, file)

    def preview(self, file):
        self.choose(file)
        expect(self.page.get_by_text("Nothing has changed yet.")).to_be_visible()
        return {
            "counts": lines(self.page.locator(".hero")),
            "changes": lines(self.page.locator(".changes li")),
            "new games": lines(self.page.locator(".new-games li")),
        }

    def tap_import(self):
        press(self.page, "Import")
        expect(named(self.page, "Undo")).to_be_visible()


def test_three_devices_are_told_what_will_change_and_agree_in_the_end(
    device, site, server, tmp_path
):
    home = Home(device(), server)
    tablet = Pocket(device(is_mobile=True), site, tmp_path / "tablet")
    phone = Pocket(device(390, 844, is_mobile=True), site, tmp_path / "phone")

    # All three begin with the same games.
    home.lose_a_duet("Ann, Bo")
    home.lose_a_duet("Cy, Robert")
    trial_game = home.lose_a_duet("Cy, Ann")
    first_backup = home.save_a_backup()
    for pocket in (tablet, phone):
        assert pocket.take_in(first_backup) == {
            "counts": ["3 new games"],
            "changes": [],
            "new games": [
                "Duet · Ann, Bo · Lost",
                "Duet · Cy, Robert · Lost",
                "Duet · Cy, Ann · Lost",
            ],
        }

    # Each goes its own way, and uses a name that another has given up.
    home.rename("Ann", "Anna")
    home.lose_a_duet("Di, Robert")
    from_home = home.save_a_backup()

    tablet.merge("Robert", "Bo")
    tablet.lose_a_duet("Cy, Eve")
    from_tablet = tablet.save_a_backup(
        "1 game is only on this device. 1 change is not backed up yet."
    )

    phone.rename("Cy", "Cyrus")
    phone.delete(trial_game)
    phone.lose_a_duet("Flo, Ann")
    from_phone = phone.save_a_backup(
        "1 game is only on this device. 2 changes are not backed up yet."
    )

    # Home and the tablet swap, and so come to the same state.
    assert home.take_in(from_tablet) == {
        "counts": ["1 new game 1 other change · 3 already here"],
        "changes": ["Robert is merged into Bo."],
        "players on cards": [["Cy", "Eve"]],
    }
    assert tablet.take_in(from_home) == {
        "counts": ["1 new game 2 other changes · 3 already here"],
        "changes": ["Ann becomes Anna.", "Robert is the player you now call Bo."],
        "new games": ["Duet · Di, Bo · Lost"],
    }
    assert tablet.games().equals(home.games())

    # From there, both tell of the phone's file in the same words.
    same_words = {
        "counts": ["1 new game 1 taken out · 2 other changes · 2 already here"],
        "changes": [
            "This game is deleted: Duet · Cy, Anna · Lost.",
            "Cy becomes Cyrus.",
            "Ann is the player you now call Anna.",
        ],
    }
    assert home.take_in(from_phone) == same_words | {"players on cards": [["Flo", "Anna"]]}
    assert tablet.take_in(from_phone) == same_words | {"new games": ["Duet · Flo, Anna · Lost"]}

    # The phone meets the changes in the opposite order. Both files still have the trial game.
    assert phone.take_in(from_tablet) == {
        "counts": ["1 new game 2 other changes · 2 already here"],
        "changes": ["Robert is merged into Bo.", "Cy is the player you now call Cyrus."],
        "new games": ["Duet · Cyrus, Eve · Lost"],
    }
    assert phone.take_in(from_home) == {
        "counts": ["1 new game 2 other changes · 2 already here"],
        "changes": ["Ann becomes Anna.", "Robert is the player you now call Bo."],
        "new games": ["Duet · Di, Bo · Lost"],
    }

    assert home.games().groupby("game_id", sort=False)["player"].agg(list).tolist() == [
        ["Anna", "Bo"],
        ["Cyrus", "Bo"],
        ["Di", "Bo"],
        ["Cyrus", "Eve"],
        ["Flo", "Anna"],
    ]
    last_backup = home.save_a_backup()
    for pocket in (tablet, phone):
        assert pocket.games().equals(home.games())
        assert pocket.evening_on_screen() == home.evening_on_screen()
        pocket.choose(last_backup)
        expect(pocket.page.get_by_text("There is nothing new in this file.")).to_be_visible()
