"""Import and export, from the file's choice to the import's undo."""

from codecs import BOM_UTF8

import folders
import pytest
from playing import won_duet
from playwright.sync_api import expect

from engine import history
from engine.text import catalogue

from .fingers import named, select, settle

LOG = """#,Date,Game,Players,Result
1,03/04/2026,Duet,Ann + Bo,Narrow win
2,03/04/2026,Duet,Ann + Bo,ouch
3,05/04/2026,Chess,Ann + Bo,won
"""


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.locator(".stFileUploader button").tap()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_a_log_is_asked_about_corrected_imported_and_undone(page, server, home):
    page.goto(f"{server.url}/import")
    upload(page, "log.csv", LOG.encode())
    expect(page.get_by_text("which comes first?")).to_be_visible()
    page.get_by_text("The day", exact=True).tap()
    expect(page.locator(".hero")).to_have_text("2 new games 1 skipped")
    expect(page.locator(".scorecard")).to_have_count(2)
    settle(page)
    select(page, "“ouch”", "A loss")
    assert history.load(home).empty
    named(page, "Import").tap()
    expect(page.get_by_text("Added 2 games.")).to_be_visible()
    games = history.load(home).drop_duplicates("game_id")
    assert [str(day.date()) for day in games["played_at"]] == ["2026-04-03"] * 2
    assert sorted(games["won"]) == [False, True]

    page.get_by_role("link", name="Undo the import").tap()
    expect(named(page, "Undo")).to_be_visible()
    page.reload()
    page.locator("summary").filter(has_text="skipped").tap()
    expect(page.get_by_text("Row 4")).to_be_visible()
    named(page, "Undo").tap()
    expect(named(page, "Redo")).to_be_visible()
    assert history.load(home).empty


KINDS = folders.FIXTURES / "imports" / "kinds"
TWO_WORDS = ("Which game is this log about?", "Two Words")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("name", "answers", "winners"),
    [
        ("snacks_column.csv", [("Pretzels", "Left out")], "Ann Bo"),
        ("match_counter.csv", [TWO_WORDS, ("Partida", "The game's number in the log")], "Ann Di"),
        (
            "newcomer_listed_first.csv",
            [("Where does a game end?", "A game ends where its results add up")],
            "Bo Di",
        ),
        (
            "results_on_second_sheet.xlsx",
            [TWO_WORDS, ("Nights", "Left out"), ("Cards collected", "The score")],
            "Ann Di",
        ),
        ("places.csv", [("What do the numbers mean?", "Places, with 1 for the winner")], "Bo"),
    ],
)
def test_import_waits_for_each_kind_of_question(
    device, server, home, language, name, answers, winners
):
    page = device(locale=language)
    page.goto(f"{server.url}/import")
    places = b"Date,Game,Ann,Bo,Cy\n2024-01-13,Two Words,2,1,3"
    upload(page, name, places if name == "places.csv" else (KINDS / name).read_bytes())
    with catalogue.using_language(language):
        button = named(page, catalogue.pgettext("button", "Import"))
        for subject, answer in answers:
            expect(page.locator(".first-rows").first).to_be_visible()
            settle(page)
            expect(button).to_have_count(0)
            select(page, catalogue._(subject).rstrip("?"), catalogue._(answer))
    button.tap()
    expect(page.locator(".scorecard")).to_have_count(0)
    assert sorted(history.load(home).query("won")["player"]) == winners.split()


def test_exports_are_downloaded_and_known_again(device, server, games):
    won_duet(games)
    page = device(locale="de-DE")
    for label, start in (("Whole backup", b"PK"), ("BG Stats", b"{"), ("CSV", b"game_id;")):
        page.goto(f"{server.url}/import")
        with page.expect_download() as download:
            named(page, label).tap()
        content = download.value.path().read_bytes()
        assert content.removeprefix(BOM_UTF8).startswith(start)
        upload(page, download.value.suggested_filename, content)
        expect(page.get_by_text("There is nothing new in this file.")).to_be_visible()


def test_a_lookalike_is_shown_with_its_pair_and_can_be_added(page, server, home, tmp_path):
    log = "Date,Game,Players,Result\n2024-01-13,Duet,Ann+{},won\n2024-01-14,Duet,Ann+Bo,{}"
    (tmp_path / "log.csv").write_text(log.format("Bo", "won"), encoding="utf-8")
    history.import_file(tmp_path / "log.csv", home)
    page.goto(f"{server.url}/import")
    upload(page, "log.csv", log.format("Bo", "lost").replace("won", "lost").encode())
    expect(page.locator(".hero")).to_have_text("0 new games 2 differ · 2 already here")
    settle(page)
    page.get_by_text("Add as another game").last.tap()
    expect(page.locator(".hero")).to_have_text("1 new game 1 differs · 1 already here")
    settle(page)
    named(page, "Import").tap()
    expect(page.get_by_text("Added 1 game.")).to_be_visible()
    assert history.load(home).drop_duplicates("game_id")["won"].tolist() == [True, True, False]
