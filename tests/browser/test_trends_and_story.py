"""Trends and a story's chart, as a phone draws them."""

from itertools import pairwise

import pytest
from copies import Copy
from playing import party_game
from playwright.sync_api import expect

from engine import history

NAMES = ["<b>", "=1+1", "constructor"]


def chart_under(page, question):
    card = page.locator("[class*=st-key-charts-] > *").filter(has_text=question)
    return card.locator(".stVegaLiteChart")


def import_wins(home, tmp_path, winners):
    """Each evening has one game of NAMES."""
    rows = [
        f"{day},{day} 20:00,two_words,{name},{name == winner}\n"
        for day, winner in winners.items()
        for name in NAMES
    ]
    (tmp_path / "games.csv").write_text("game_id,played_at,game,player,won\n" + "".join(rows))
    assert not history.import_file(tmp_path / "games.csv", home).skipped


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Pacific/Kiritimati"])
def test_time_is_to_scale_in_any_zone_and_level_lines_keep_their_names_apart(
    device, server, home, tmp_path, zone
):
    import_wins(
        home, tmp_path, dict(zip(["2024-03-01", "2024-03-21", "2024-04-30"], NAMES, strict=True))
    )
    page = device(390, 844, is_mobile=True, timezone_id=zone, locale="ru")
    page.goto(f"{server.url}/history?section=trends")

    ends = chart_under(page, "Кто выиграл больше вечеров?").locator(".role-mark text")
    expect(ends).to_have_text([f"{name} · 1" for name in NAMES])
    boxes = [end.bounding_box() for end in ends.all()]
    assert all(lower["y"] - upper["y"] >= 17 for upper, lower in pairwise(boxes))

    days = chart_under(page, "Кто когда лидировал?").locator(".role-axis-label text")
    expect(days).to_have_text(["1 мар.2024", "21 мар.", "30 апр."])
    first, second, third = days.evaluate_all("days => days.map(day => day.getScreenCTM().e)")
    assert (third - second) / (second - first) == pytest.approx(2, abs=0.05)
    expect(chart_under(page, "Кто сейчас в ударе?").locator(".role-mark path")).to_have_count(9)


def test_a_storys_chart_and_moves_go_and_come_back_with_the_game(tablet, server, games):
    tablet.goto(f"{server.url}/story?game={party_game(games, NAMES)}")
    lines = tablet.locator(".mark-line path")
    moves = tablet.get_by_text("Move by move")
    for _time in range(2):
        expect(lines).to_have_count(3)
        expect(moves).to_be_visible()
        tablet.get_by_role("button", name="Delete this game").tap()
        expect(lines).to_have_count(0)
        expect(moves).to_have_count(0)
        tablet.get_by_role("button", name="Bring it back").tap()

    expect(lines).to_have_count(3)
    tablet.get_by_role("button", name="Delete this game").tap()
    expect(lines).to_have_count(0)
    tablet.reload()
    tablet.get_by_role("button", name="Bring it back").tap()
    expect(lines).to_have_count(3)


def test_a_corrected_storys_chart_is_folded_away_and_labelled(tablet, server, games, home):
    game_id = party_game(games)
    Copy(home).correct(game_id, [3, 6, 3])
    tablet.goto(f"{server.url}/story?game={game_id}")
    expect(tablet.locator(".scorecard").first).to_contain_text("Bo won")
    folded = tablet.get_by_text("Move by move, before the correction")
    expect(folded).to_be_visible()
    expect(tablet.get_by_text("How did the piles grow?")).to_be_hidden()
    folded.tap()
    expect(tablet.get_by_text("Ann · 6")).to_be_visible()
    assert tablet.locator(".stVegaLiteChart svg.marks").bounding_box()["width"] > 600


def test_a_tap_spells_out_the_nearest_point(device, server, home, tmp_path):
    log = "Date,Game,Players,Result\n2024-01-05,Duet,Ann+Bo,won\n2024-02-05,Duet,Ann+Bo,lost\n"
    (tmp_path / "log.csv").write_text(log)
    history.import_file(tmp_path / "log.csv", home)
    page = device(390, 844, is_mobile=True)
    page.goto(f"{server.url}/history?section=trends")
    chart = chart_under(page, "Are Ann & Bo getting better at Duet?")
    reading = chart.locator("text[opacity='1']").filter(has_text="Won")
    expect(reading).to_have_text("5 Feb 2024Won 0 of 1 game.")
    chart.tap(position={"x": 100, "y": 170})
    expect(reading).to_have_text("5 Jan 2024Won 1 of 1 game.")
