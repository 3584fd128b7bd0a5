"""Fingers bounce, networks drop and servers die."""

from playing import PAIR, stored, won_duet
from playwright.sync_api import expect

from engine import duet
from engine.storage import pairing
from scripts import rig

from .fingers import bounce, button, drum, named, open_game, tap


def test_ten_taps_30_ms_apart_all_count(page, server, games):
    # No side has ten agents to find, so this is sudden death, where both may guess.
    game_id = stored(games, duet.Game.new(PAIR, 1), duet.Bystander("Bo"))
    open_game(page, server, game_id)
    drum(page, ["Agent for Ann"] * 5 + ["Agent for Bo"] * 5)
    expect(page.locator(".agents")).to_have_text("10")
    drum(page, ["Bo found an agent"] * 10)  # the Undo button
    expect(page.locator(".agents")).to_have_text("0")
    assert games.open(game_id).position == 21


def test_a_double_tap_on_bystander_ends_one_turn(page, server, games):
    open_game(page, server, stored(games, duet.Game.new(PAIR)))
    drum(page, ["Bystander"] * 2, gap_ms=150)
    expect(page.get_by_text("double tap")).to_be_visible()
    expect(page.locator(".tokens")).to_have_text("8")


def test_a_bounce_on_a_city_makes_no_move_in_its_game(page, server, games):
    won_duet(games, mission="Prague")
    page.goto(f"{server.url}/campaign")
    bounce(page, named(page, "Prague"), button(page, "Agent"))  # which appears in its place
    tap(page, "Home")
    assert [journal.position for journal in games.unfinished()[0]] == [0]


def test_taps_made_during_a_restart_arrive_once(page, server, games):
    game_id = stored(games, duet.Game.new(PAIR))
    open_game(page, server, game_id)
    server.kill()
    page.wait_for_timeout(8000)  # long enough for Streamlit to raise its own dialog
    drum(page, ["Agent"] * 3 + ["Stop"], gap_ms=100)
    expect(page.get_by_text("out of reach. 4 taps are waiting")).to_be_visible()
    server.start()
    expect(page.locator(".tokens")).to_have_text("8")
    expect(page.locator(".link")).to_be_empty()
    assert (games.open(game_id).position, games.open(game_id).game.agents_found) == (4, 3)
    tap(page, "Home")
    expect(named(page, "Resume Duet")).to_be_visible()


def test_other_pages_open_before_streamlit_has_reconnected(page, server, games):
    open_game(page, server, stored(games, duet.Game.new(PAIR)))
    # Streamlit's probes fail until the next page load, as they do while it backs off.
    page.evaluate(
        """() => {
        const real = window.fetch;
        window.fetch = (url, ...rest) =>
            String(url.url ?? url).includes("_stcore") ? new Promise(() => {}) : real(url, ...rest);
        window.WebSocket = class { addEventListener() {} close() {} };
        window.stuck = true;
    }"""
    )
    server.kill()
    server.start()
    tap(page, "Agent")
    button(page, "Home").click()
    expect(named(page, "Resume Duet")).to_be_visible()
    assert page.evaluate("window.stuck") is None


def test_a_tap_whose_answer_was_lost_counts_once_even_across_a_reload(page, server, games):
    game_id = stored(games, duet.Game.new(PAIR))
    open_game(page, server, game_id)
    page.route("**/_pad/*", lambda route: (route.fetch(), route.abort()))
    drum(page, ["Agent"] * 2)
    expect(page.get_by_text("2 taps are waiting")).to_be_visible()
    page.reload()
    page.unroute_all(behavior="wait")
    expect(page.locator(".agents")).to_have_text("2")
    assert games.open(game_id).position == 2


def test_other_screens_follow_and_a_stale_tap_is_refused(device, server, games):
    game_id, other_table = (stored(games, duet.Game.new(PAIR)) for _ in range(2))
    tablet, phone, television = device(), device(390, 844), device(1280, 720)
    open_game(tablet, server, game_id)
    open_game(phone, server, game_id)
    open_game(television, server, game_id, "watch")
    phone.route("**/_pad/*known*", lambda route: route.abort())
    phone.wait_for_timeout(500)
    tap(tablet, "Agent")
    expect(television.locator(".agents")).to_have_text("1")
    expect(television.locator(".pad button:enabled")).to_have_count(0)

    tap(phone, "Bystander")
    expect(phone.get_by_text("Another screen moved first")).to_be_visible()
    expect(phone.locator(".agents")).to_have_text("1")
    assert (games.open(game_id).position, games.open(other_table).position) == (1, 0)


def test_an_unpaired_device_sees_nothing_and_a_paired_one_stays_paired(page, server, games, home):
    game_id = stored(games, duet.Game.new(["Zanzibar", "Bo"]))
    there = f"http://{rig.OTHER_DEVICE}:{server.port}"
    for path in ("/", f"/play?game={game_id}", "/history", f"/_pad/{game_id}", "/?pair=guess"):
        assert page.goto(there + path).status == 403
        assert "Zanzibar" not in page.content()
    assert (
        page.evaluate(
            """() => new Promise((done) => {
            const socket = new WebSocket(`ws://${location.host}/_stcore/stream`);
            socket.onopen = socket.onerror = (event) => done(event.type);
        })"""
        )
        == "error"
    )

    page.goto(f"{there}/play?game={game_id}&pair={pairing.secret(home)}")
    tap(page, "Agent")
    assert "pair" not in page.url
    server.kill()
    server.start()
    page.reload()
    expect(page.locator(".agents")).to_have_text("1")
    pairing.reset(home)
    expect(page.get_by_text("no longer paired")).to_be_visible()


def test_the_pad_works_by_keyboard_and_keeps_the_screen_awake(page, server, games):
    page.add_init_script(
        """window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });"""
    )
    open_game(page, server, stored(games, duet.Game.new(PAIR)))
    button(page, "Agent").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".agents")).to_have_text("1")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator(".tokens")).to_have_text("8")
    assert page.evaluate("locks") == 1
    page.get_by_text("More").click()
    tap(page, "Abandon the game")
    page.wait_for_function("locks === 0")
