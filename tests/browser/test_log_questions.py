"""Every kind of question about a log, answered on a tablet."""

import re

import folders
import pytest
from playwright.sync_api import expect

from engine import history
from engine.text import catalogue
from engine.text.catalogue import _, ngettext, pgettext

from .fingers import named, scroll_to_option, settle, wait_for_drawing
from .test_importing import upload

pytestmark = pytest.mark.ci

FIXTURES = folders.FIXTURES / "imports"
LOGS = {
    "no date": "Soirée,Game,Ann,Bo,Cy\n45304,Two Words,4,6,2",
    "places": "Date,Game,Ann,Bo,Cy\n2024-01-13,Two Words,2,1,3",
    "one of two": "Date,Game,Player 1,Player 2,Winner\n2024-01-13,Two Words,Ann,Bo,Bo",
    "hundreds": "Date,Game,Players,Score" + "\n2024-01-13,Two Words,Ann+Bo+Cy,40-70-30" * 2,
    "late": "Date,Time,Game,Players,Winner\n2024-01-13,23:30,Two Words,Ann+Bo+Cy,Bo\n"
    "2024-01-13,00:20,Two Words,Ann+Bo+Cy,Bob",
}
TWO_WORDS = ("Which game is this log about?", "Two Words")
SEATS = [(seat, "Who played") for seat in ("Left", "Middle", "Right")]


@pytest.fixture(params=["en", "ru"])
def page(request, device, server):
    page = device(locale=request.param, is_mobile=True)
    page.goto(f"{server.url}/import")
    with catalogue.using_language(request.param):
        yield page


def bring(page, name):
    content = LOGS[name].encode() if name in LOGS else (FIXTURES / name).read_bytes()
    upload(page, "log", content)
    expect(page.locator(".first-rows, .totals").first).to_be_visible()
    settle(page)


def import_button(page):
    return named(page, pgettext("button", "Import"))


def pick(page, subject, answer):
    """`subject` is a whole label, or the heading or value that a label quotes."""
    label = _(subject) if " " in subject else subject
    box = page.get_by_role("combobox", name=re.split("[,?]", label)[0]).first
    box.scroll_into_view_if_needed()
    wait_for_drawing(page)  # A scroll that is still under way closes the list.
    box.tap()
    option = page.get_by_role("option", name=_(answer), exact=True)
    scroll_to_option(page, option)
    option.tap()
    settle(page)


def winners_after_import(page, home):
    expect(page.locator(".totals")).to_be_visible()
    settle(page)
    import_button(page).tap()
    expect(page.locator(".totals")).to_have_count(0)
    return " ".join(sorted(history.load(home).query("won")["player"]))


@pytest.mark.parametrize(
    ("name", "answers", "winners"),
    [
        ("no date", [("The date", "Soirée")], "Bo"),
        ("places", [("What do the numbers mean?", "Places, with 1 for the winner")], "Bo"),
        (
            "one of two",
            [("If only one of two is named as the winner, what did the other get?", "A loss")],
            "Bo",
        ),
        ("kinds/snacks_column.csv", [("Pretzels", "Left out")], "Ann Bo"),
        (
            "kinds/newcomer_listed_first.csv",
            [("Where does a game end?", "A game ends where its results add up")],
            "Bo Di",
        ),
        (
            "kinds/results_on_second_sheet.xlsx",
            [TWO_WORDS, ("Nights", "Left out"), ("collected", "The score")],
            "Ann Di",
        ),
        (
            "outcomes/table_column_and_a_stray_row.csv",
            [TWO_WORDS, ("Heat", "The game's number in the log")],
            "Olaf Piet",
        ),
        ("outcomes/seat_order_as_place.csv", [TWO_WORDS, ("Position", "Left out")], "Ida Olaf Uma"),
        ("outcomes/winner_by_seat.csv", [TWO_WORDS, *SEATS], "Ida Olaf Uma"),
    ],
)
def test_import_waits_for_its_answers(page, home, name, answers, winners):
    bring(page, name)
    for subject, answer in answers:
        expect(import_button(page)).to_have_count(0)
        pick(page, subject, answer)
    assert winners_after_import(page, home) == winners


def test_a_bad_outcome_shows_its_rows_and_can_be_kept(page, home):
    bring(page, "hundreds")
    expect(page.locator(".failed-rows")).to_contain_text("40-70-30")
    expect(page.locator(".failed-rows .suspect")).to_have_text("Score" + _("The score"))
    named(page, _("It is right, carry on")).tap()
    assert winners_after_import(page, home) == "Bo Bo"


def test_the_keeper_is_typed_and_the_preview_opens_with_the_players(page, home):
    bring(page, "outcomes/played_with.csv")
    field = page.get_by_role("textbox", name=_("Or type the name"))
    field.tap()
    page.keyboard.type("<b>Ida\n")
    games = ngettext("{n} game", "{n} games", 2)
    wins = ngettext("{n} win", "{n} wins", 1)
    expect(page.locator(".totals li").first).to_have_text(f"<b>Ida {games} {wins}")
    assert winners_after_import(page, home) == "<b>Ida"


def test_the_keeper_is_chosen_among_the_known_players(page, home, tmp_path):
    (tmp_path / "old.csv").write_text("Date,Game,Players\n2024-01-13,Duet,Ida+Bo", encoding="utf-8")
    history.import_file(tmp_path / "old.csv", home)
    bring(page, "outcomes/played_with.csv")
    pick(page, "Who keeps this log?", "Ida")
    assert winners_after_import(page, home) == "Ida"


def test_the_preview_mends_a_winner_and_changes_the_small_hours(page, home):
    bring(page, "late")
    pick(page, "Bob", "Bo")
    expect(
        page.get_by_text(
            _("A game after midnight counts as the end of the evening that it is listed under.")
        )
    ).to_be_visible()
    pick(page, "When was a game after midnight played?", "Early on the date in its row")
    assert winners_after_import(page, home) == "Bo Bo"
    assert set(history.load(home)["played_at"].dt.day) == {13}
