"""Finding an evening by touch, on a phone, on a computer and in a pocket."""

import re
from datetime import datetime, time

import pytest
from playwright.sync_api import expect

from engine.editing import edits
from engine.play.journal import now
from engine.record.result_rows import Seat, UntrackedGame
from engine.sheets.dates import evening_date
from scripts import pocket_rig

TONIGHT = evening_date(now())
LAST_YEAR = TONIGHT.year - 1


@pytest.fixture(params=["computer", "pocket"])
def phone(request, device, home):
    """At History. Ann won an evening in each month of last year, and Bo won tonight."""
    winners = {datetime(LAST_YEAR, month, 14, 20): "Ann" for month in range(1, 13)}
    winners[datetime.combine(TONIGHT, time(12))] = "Bo"
    for moment, winner in winners.items():
        seats = [Seat(winner, won=True), Seat("Cy", won=False), Seat("Di", won=False)]
        edits.enter(home, UntrackedGame("", "entered", moment, "two_words", seats))
    page = device(390, 664, is_mobile=True)
    if request.param == "computer":
        page.goto(f"{request.getfixturevalue('server').url}/history")
    else:
        pocket_rig.install(page, request.getfixturevalue("site"), home, "history")
    return page


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_last_march_is_two_taps_away_and_this_months_leader_one(phone):
    link(phone, "Calendar").tap()
    march = link(phone, f"14 March {LAST_YEAR}: Ann won the evening")
    march.tap()
    expect(phone.get_by_text(f"14 March {LAST_YEAR}")).to_be_in_viewport()
    link(phone, "Next evening").tap()
    expect(phone.get_by_text(f"14 April {LAST_YEAR}")).to_be_in_viewport()
    phone.go_back()
    expect(march).to_be_in_viewport()

    link(phone, "Evenings").tap()
    expect(phone.get_by_role("heading", name="Bo won the evening")).to_be_visible()
    link(phone, "This month").tap()
    expect(phone.get_by_role("heading", name="Bo is in the lead")).to_be_in_viewport(ratio=1)
    phone.reload()
    expect(link(phone, "This month")).to_have_attribute("aria-current", "true")


def test_the_folded_filter_and_the_search_lead_to_addresses(phone):
    phone.get_by_text("More", exact=True).tap()
    expect(link(phone, "Recent changes")).to_be_in_viewport()
    phone.get_by_label("To", exact=True).fill(f"{LAST_YEAR}-02-28")
    phone.get_by_label("Games with").select_option("Ann")
    phone.get_by_role("button", name="Show these games").tap()
    expect(phone.get_by_text("2 evenings · 2 games")).to_be_visible()
    assert phone.url.endswith(f"history?until={LAST_YEAR}-02-28&with=Ann")
    link(phone, "Show all games").tap()
    expect(phone.get_by_role("heading", name="Bo won the evening")).to_be_visible()

    phone.get_by_role("searchbox").tap()
    phone.keyboard.type("bo")
    phone.get_by_role("button", name="Find").tap()
    expect(phone).to_have_url(re.compile(r"history\?search=bo$"))
    expect(phone.locator(".history-bar.searching")).to_be_visible()
    phone.get_by_role("searchbox").fill("Ann & Cy")
    phone.keyboard.press("Enter")
    expect(phone).to_have_url(re.compile(r"history\?search=Ann\+%26\+Cy$"))
