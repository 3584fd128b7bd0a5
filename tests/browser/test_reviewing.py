import zipfile

from playing import party_game, won_duet
from playwright.sync_api import expect

from engine import history

from .fingers import button, choose, named, select


def test_an_import_asks_about_columns_and_dates_then_previews(page, server, home, tmp_path):
    log = tmp_path / "log.csv"
    log.write_bytes(
        "Evening;Игра;Игроки;Итог\n01/02/2024;Дуэт;Юля+Боря;победа\n01/02/2024;Шахматы;;".encode(
            "cp1251"
        )
    )
    page.goto(f"{server.url}/transfer")
    page.locator("input[type=file]").set_input_files(log)
    expect(page.get_by_text("No column was recognised as the date")).to_be_visible()
    select(page, "Date", "Evening")
    choose(page, "Day")
    expect(page.get_by_text("1 new game")).to_be_visible()
    expect(page.get_by_text("Row 3: “Шахматы” is another game.")).to_be_visible()
    assert history.load(home).empty
    button(page, "Import").click()
    expect(page.get_by_text("Added 1 game")).to_be_visible()

    with page.expect_download() as download:
        named(page, "Whole backup").click()
    assert "2024-02-01" in zipfile.ZipFile(download.value.path()).read("history.csv").decode()
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("Thursday 1 February 2024")).to_be_visible()


def test_two_spellings_are_merged_and_the_replay_follows(page, server, games, home):
    won_duet(games)
    party_game(games, ["Annie", "Bo", "Cy"])
    page.goto(f"{server.url}/mend")
    choose(page, "Rename or merge")
    select(page, "Player", "Annie")
    page.get_by_role("textbox", name="New name").fill("ann")
    button(page, "Merge").click()
    expect(page.get_by_text("Annie is now Ann, in 1 game")).to_be_visible()

    page.get_by_role("link", name="History").click()
    select(page, "Player", "Cy")
    named(page, "Ann, Bo & Cy · Ann won").click()
    expect(page.get_by_role("heading", name="Move 9: Nobody guessed Cy's quest")).to_be_visible()
    named(page, "Previous").click()
    expect(page.get_by_role("heading", name="Move 8: Ann guessed Bo's quest")).to_be_visible()
    expect(page.get_by_text("How did the piles grow?")).to_be_visible()
    named(page, "History").click()
    expect(named(page, "Ann, Bo & Cy · Ann won")).to_be_visible()
    expect(named(page, "Duet · Ann & Bo")).to_have_count(0)  # The filter is still set.


def test_every_section_draws_its_charts(page, server):
    page.goto(f"{server.url}/history")
    choose(page, "Look around with sample games")
    for section, charts in {"Two Words": 6, "Duet": 7, "Players": 2, "Sessions": 2}.items():
        choose(page, section)
        expect(page.locator(".stVegaLiteChart svg.marks")).to_have_count(charts)
