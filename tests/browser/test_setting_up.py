"""Play and Campaign, by touch."""

import shutil
import time
from itertools import combinations

import pytest
from playing import PAIR, party_game, stored, won_duet
from playwright.sync_api import expect

from engine import duet, history, two_words
from engine.duet.missions import MISSIONS
from engine.record import paper_wins
from engine.storage import store

from .fingers import centre, named, open_game, skip_past_bounce, touch

SEVEN = [
    "Александра К.",
    "Александра М.",
    "Maximiliana Featherstonehaugh",
    "Bartholomew-James",
    "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren",
    "Christopher Robin",
    "Анастасия Сергеевна",
]


def field(page):
    return page.get_by_role("textbox", name="New player")


def choose(page, *targets):
    for target in targets:
        skip_past_bounce(page)
        (named(page, target) if isinstance(target, str) else target).tap()
        expect(page.locator(".pad:not([data-waiting='0'])")).to_have_count(0)


def seated(page):
    return page.locator(".chip[aria-pressed=true]")


def game_on(page, games):
    page.wait_for_url("**/play?game=*")
    return games.open(page.url.partition("game=")[2])


def test_one_tap_starts_with_the_last_players_and_a_double_tap_starts_one_game(
    tablet, server, games
):
    party_game(games)
    stored(games, duet.Game.new([["Di", "Cy"], ["Ann"]]), duet.Assassin("Ann"))
    tablet.goto(server.url)
    expect(seated(tablet)).to_have_text(["Di", "Cy", "Ann"])
    start = centre(named(tablet, "Start Duet"))
    # Stamped a second apart, which is too slow for a bounce.
    for at in (time.time(), time.time() + 1):
        touch(tablet, "touchStart", start, at=at)
        touch(tablet, "touchEnd", at=at)
    assert game_on(tablet, games).start.sides == (("Di", "Cy"), ("Ann",))
    expect(tablet.locator(".fills[data-waiting='0']")).to_be_visible()
    tablet.go_back()
    choose(tablet, "Options for Duet")
    expect(named(tablet, "Resume Duet")).to_have_count(1)
    assert len(games.ids("playing")) == 1


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)])
def test_each_card_has_its_own_table_and_the_names_stay_in_place(device, server, games, size):
    five = ["Ann", "Bo", "Christopher", "Dominique", "Marguerite"]
    party_game(games)
    won_duet(games, mission="Prague")
    stored(games, two_words.Game.new(five), two_words.Missed("Ann"))
    page = device(*size, is_mobile=True)
    page.goto(server.url)
    on_cards = [named(page, f"Change who plays {game}") for game in ("Two Words", "Duet")]
    expect(on_cards[0].locator("bdi")).to_have_text(five)
    expect(on_cards[1].locator("bdi")).to_have_text(PAIR)
    expect(page.get_by_role("region", name="Tonight")).to_be_in_viewport(ratio=1)

    choose(page, on_cards[1])
    expect(seated(page)).to_have_text(PAIR)
    chips = [page.locator(".chip", has_text=name) for name in five[2:]]
    expect(chips[-1]).to_be_in_viewport(ratio=0.9)
    places = [pytest.approx(centre(chip), abs=1) for chip in chips]
    choose(page, *chips)
    assert [centre(chip) for chip in chips] == places
    choose(page, *chips[1:])
    page.reload()
    choose(page, "Start Duet")
    assert game_on(page, games).start.sides == (("Ann", "Christopher"), ("Bo",))
    page.goto(server.url)
    choose(page, "Start Two Words")
    assert list(game_on(page, games).start.players) == five


def test_a_name_left_in_the_field_joins_the_game_that_is_started(tablet, server, games):
    party_game(games)
    won_duet(games)
    tablet.goto(server.url)
    field(tablet).fill("Di")
    choose(tablet, "Start Two Words")
    assert game_on(tablet, games).start.players == ("Ann", "Bo", "Cy", "Di")


def test_names_typed_quickly_are_neither_glued_nor_lost(tablet, server, games):
    tablet.goto(server.url)
    field(tablet).tap()
    tablet.keyboard.type("Sam, Tom;Uma\nRex\ncarr\n<b>x</b>\n")
    expect(seated(tablet)).to_have_text(["Sam", "Tom", "Uma", "Rex", "carr", "<b>x</b>"])
    tablet.reload()
    expect(seated(tablet)).to_have_count(6)

    # Beside a resting thumb, which stops the browser's clicks.
    thumb = {"x": 4, "y": 700, "id": 1}
    tom = centre(named(tablet, "Tom"))
    touch(tablet, "touchStart", thumb)
    touch(tablet, "touchStart", thumb, tom)
    touch(tablet, "touchEnd", tom)
    touch(tablet, "touchEnd")
    expect(seated(tablet)).to_have_count(5)

    field(tablet).tap()
    tablet.keyboard.type("Vi\nWyn")
    named(tablet, "Start Two Words").tap()
    players = ("Sam", "Uma", "Rex", "carr", "<b>x</b>", "Vi", "Wyn")
    assert game_on(tablet, games).start.players == players


def test_start_waits_for_a_refused_name_and_says_what_else_is_wrong(tablet, server, games):
    tablet.goto(server.url)
    field(tablet).fill("Ann")
    choose(tablet, "Start Two Words")
    expect(tablet.locator(".setup").get_by_role("alert")).to_contain_text("at least two players")

    field(tablet).fill("Bo, ANN")
    choose(tablet, "Start Two Words", "Start Duet")
    expect(tablet.locator(".unseated")).to_contain_text("“ANN” is not seated. Ann is at the table")
    expect(tablet.locator(".refusal:not(.unseated)")).to_be_in_viewport()
    assert games.ids("playing") == []

    choose(tablet, "Edit")
    tablet.keyboard.type(" K.")
    choose(tablet, "Options for Duet", "Move across: Bo", "Other")
    choose(tablet, tablet.get_by_role("switch", name="Tableside deals the key"))
    tablet.get_by_role("textbox", name="Turns").fill("4")
    choose(tablet, "Start Duet")
    expect(tablet.locator(".setup").get_by_role("alert")).to_contain_text("from 0 to 4")
    tablet.get_by_role("textbox", name="Mistakes").fill("2")
    tablet.get_by_role("textbox", name="Key code").fill("test1")
    choose(tablet, "Start Duet")
    expected = duet.Game.new([["Ann", "Bo"], ["ANN K."]], 4, 2, key=duet.Key.deal("test1"))
    assert game_on(tablet, games).start == expected


def test_a_home_that_cannot_be_written_is_named_and_the_names_stay(tablet, server, home):
    shutil.rmtree(home, ignore_errors=True)
    home.write_text("a file, not a folder")
    tablet.goto(server.url)
    field(tablet).fill("Ann, Bo")
    choose(tablet, "Start Duet")
    expect(tablet.locator(".refusal:not(.unseated)")).to_contain_text(
        f"Cannot write to the home folder {home}"
    )
    expect(seated(tablet)).to_have_text(PAIR)


def test_names_typed_while_the_server_is_away_are_seated_when_it_returns(tablet, server, games):
    tablet.goto(server.url)
    field(tablet).tap()
    tablet.keyboard.type("Ann\n")
    expect(seated(tablet)).to_have_count(1)
    server.kill()
    tablet.keyboard.type("Bo\nCy\n")
    server.start()
    expect(seated(tablet)).to_have_text(["Ann", "Bo", "Cy"], timeout=60_000)


def test_seven_long_names_leave_start_in_sight_and_are_shown_whole(tablet, server, games):
    for players in (PAIR, SEVEN[:3], SEVEN[1:], SEVEN):
        stored(games, two_words.Game.new(players), two_words.Missed(players[0]))
    tablet.goto(server.url)
    for width, height in [(1024, 650), (768, 1024), (375, 553), (390, 664)]:
        tablet.set_viewport_size({"width": width, "height": height})
        for name in ("Start Two Words", "Start Duet"):
            expect(named(tablet, name)).to_be_in_viewport(ratio=0.99)
        expect(seated(tablet)).to_have_text(SEVEN)
        spilling = tablet.locator(".setup button").evaluate_all(
            """(all) => all.filter((b) => b.scrollWidth > b.clientWidth + 1
                || b.getBoundingClientRect().right > innerWidth).map((b) => b.innerText)"""
        )
        assert spilling == []
        cut_off = tablet.locator(".own-table .names").evaluate_all(
            "(all) => all.filter((names) => names.scrollHeight > names.clientHeight + 1).length"
        )
        assert cut_off == 0, width
    choose(tablet, "All 4 unfinished games")
    expect(named(tablet, "Resume")).to_have_count(4)
    choose(tablet, named(tablet, "Resume").filter(has_text="Ann"))
    assert game_on(tablet, games).start.players == ("Ann", "Bo")


def test_a_city_under_way_resumes_and_a_paper_win_takes_two_taps(device, server, games, home):
    won_duet(games, mission="Prague")
    berlin = stored(games, duet.Game.new(PAIR, 11, 2), duet.Agent("Bo"), mission="Berlin")
    party_game(games)
    phone = device(390, 664, is_mobile=True)
    phone.goto(f"{server.url}/campaign")
    expect(named(phone, "Berlin, under way")).to_be_in_viewport(ratio=1)
    expect(named(phone, "Resume")).to_be_in_viewport(ratio=1)

    choose(phone, "Cairo", "Mark as won on paper", "Moscow", "Mark as won on paper")
    expect(phone.get_by_role("heading", level=2)).to_have_text("3 of 26 cities won")
    choose(phone, "Take back the mark")
    expect(named(phone, "Baghdad, open")).to_be_visible()
    expect(named(phone, "Bangkok, far off")).to_be_visible()
    assert [win.city for win in paper_wins.list_paper_wins(store.read(home))] == ["Cairo"]
    assert "Cairo" not in set(history.load(home)["mission"].dropna())

    choose(phone, "Berlin", "Resume")
    assert game_on(phone, games).id == berlin
    phone.goto(f"{server.url}/campaign")
    choose(phone, "Baghdad", "Start")
    journal = game_on(phone, games)
    assert (journal.mission, journal.start) == ("Baghdad", duet.Game.new(PAIR, 8, 5))
    assert len(games.ids("playing")) == 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_two_cities_share_a_fingertip(device, server, games, language):
    for city in MISSIONS:  # A won city has the longest label.
        won_duet(games, mission=city)
    page = device(locale=language)
    page.goto(f"{server.url}/campaign")
    expect(page.locator(".city")).to_have_count(26)
    for width, height in ((1024, 768), (901, 700), (768, 1024), (744, 700), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.locator(".city").evaluate_all(
            "(all) => all.map((city) => [city.ariaLabel, city.getBoundingClientRect().toJSON()])"
        )
        assert min(round(box[side]) for _, box in boxes for side in ("width", "height")) >= 56
        for (one, a), (other, b) in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) <= 0, (width, one, other)


def test_play_again_starts_one_game_and_an_opened_city_that_is_under_way_resumes(
    tablet, server, games
):
    open_game(tablet, server, finished := party_game(games))
    again = centre(named(tablet, "Play again"))
    for at in (time.time() - 1, time.time()):
        touch(tablet, "touchStart", again, at=at)
        touch(tablet, "touchEnd", at=at)
    tablet.wait_for_url(lambda url: finished not in url)
    assert games.ids("playing") == [game_on(tablet, games).id]

    berlin = stored(games, duet.Game.new(PAIR, 11, 2), duet.Agent("Bo"), mission="Berlin")
    open_game(tablet, server, won_duet(games, mission="Prague"))
    choose(tablet, "Next: Berlin")
    tablet.wait_for_url(f"**/play?game={berlin}")
