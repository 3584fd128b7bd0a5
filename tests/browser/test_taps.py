"""Fingers bounce, networks drop and servers die."""

from playing import PAIR, stored, won_duet
from playwright.sync_api import expect

from engine import duet, two_words

from .fingers import bounce, button, centre, cut_off, drum, named, open_game, reconnect, tap, touch

UNTIL_STREAMLITS_DIALOG = """() => new Promise((raised) => new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  if (added.some((node) => node.textContent.includes("Connection error"))) raised();
}).observe(document.body, { childList: true }))"""


def test_ten_taps_30_ms_apart_all_count(page, server, games):
    # No side has ten agents to find, so this is sudden death, where both may guess.
    game_id = stored(games, duet.Game.new(PAIR, 1), duet.Bystander("Bo"))
    open_game(page, server, game_id)
    drum(page, ["Agent for Ann"] * 5 + ["Agent for Bo"] * 5)
    expect(page.locator(".agents")).to_have_text("10")
    drum(page, ["Undo Bo found an agent"] * 10)
    expect(page.locator(".agents")).to_have_text("0")
    assert games.open(game_id).position == 21


def test_a_double_tap_on_bystander_ends_one_turn(page, server, games):
    open_game(page, server, stored(games, duet.Game.new(PAIR)))
    drum(page, ["Bystander"] * 2, gap_ms=150)
    expect(page.get_by_text("double tap")).to_be_visible()
    expect(page.locator(".tokens")).to_have_text("8")


def test_what_lights_up_counts_or_says_why_not(tablet, server, games):
    open_game(tablet, server, stored(games, duet.Game.new(PAIR)))
    agents, agent = tablet.locator(".agents"), centre(button(tablet, "Agent"))
    for found, resting_on in enumerate([tablet.locator("h1"), button(tablet, "Assassin")], 1):
        thumb = centre(resting_on, finger=1)
        touch(tablet, "touchStart", thumb)
        touch(tablet, "touchStart", thumb, agent)
        touch(tablet, "touchEnd", agent)
        expect(agents).to_have_text(str(found))
        # The thumb must really rest: a touch cannot be dated to before its page was opened.
        tablet.wait_for_timeout(1600)
        touch(tablet, "touchEnd")
    expect(tablet.get_by_text("A finger that rests on a button is not counted")).to_be_visible()

    def slide(by):
        touch(tablet, "touchStart", agent)
        for part in (0.3, 0.6, 1):
            touch(tablet, "touchMove", agent | {"y": agent["y"] + by * part})
        touch(tablet, "touchEnd")

    slide(40)
    expect(agents).to_have_text("3")
    slide(-250)
    expect(tablet.get_by_text("slid off its button")).to_be_visible()
    expect(agents).to_have_text("3")


def test_real_taps_that_look_like_doubles_count_offline(tablet, server, games):
    game_id = stored(games, two_words.Game.new(PAIR))
    open_game(tablet, server, game_id)
    cut_off(tablet)
    tap(tablet, "Ann sets", "Wrong attempt", "Wrong attempt", answered=False)
    reconnect(tablet)
    cut_off(tablet)
    tap(tablet, "Ann guessed", named(tablet, "Undo"), "Ann guessed", answered=False)
    expect(tablet.get_by_text("3 taps are waiting")).to_be_visible()
    reconnect(tablet)
    assert [go.outcome for go in games.open(game_id).game.goes] == ["wrong", "guessed"]
    expect(tablet.locator(".refused")).to_be_hidden()


def test_offline_a_second_wrong_attempt_frees_the_seats_for_the_next_setter(tablet, server, games):
    game_id = stored(games, two_words.Game.new(PAIR), two_words.Missed("Bo"))
    open_game(tablet, server, game_id)
    expect(named(tablet, "Redo")).to_have_count(0)
    cut_off(tablet)
    tap(tablet, "Wrong attempt", "Wrong attempt", "Bo sets", "Wrong attempt", answered=False)
    tap(tablet, named(tablet, "Undo"), named(tablet, "Redo"), answered=False)
    reconnect(tablet)
    game = games.open(game_id).game
    assert (game.level, game.shared_pile, game.setter_awaiting_retry) == (2, 0, "Bo")


def test_a_penalty_is_taken_offline(tablet, server, games):
    game_id = stored(games, duet.Game.new(PAIR), duet.Bystander("Bo"))
    open_game(tablet, server, game_id)
    cut_off(tablet)
    tap(tablet, tablet.locator("[data-panel=check]"), "Illegal clue", answered=False)
    reconnect(tablet)
    assert games.open(game_id).game.tokens == 7


def test_a_refused_waiting_tap_stays_by_name_until_it_is_dismissed(tablet, server, games):
    open_game(tablet, server, stored(games, duet.Game.new(PAIR)))
    cut_off(tablet)
    tap(tablet, "Bystander", "Agent", answered=False)
    reconnect(tablet)
    tablet.reload()
    refused = tablet.get_by_text("“Agent” was not counted. Play had already moved on")
    expect(refused).to_be_visible()
    button(tablet, "Dismiss").tap()
    tablet.reload()
    expect(tablet.locator(".tokens")).to_have_text("8")
    expect(refused).to_have_count(0)


def test_a_bounce_on_a_citys_start_makes_no_move_in_its_game(page, server, games):
    won_duet(games, mission="Prague")
    page.goto(f"{server.url}/campaign")
    bounce(page, button(page, "Start"), button(page, "Agent"))  # which appears in its place
    tap(page, "Home")
    assert [journal.position for journal in games.settle_and_list_running()[0]] == [0]


def test_taps_made_during_a_restart_arrive_once(page, server, games):
    game_id = stored(games, duet.Game.new(PAIR))
    open_game(page, server, game_id)
    server.kill()
    page.evaluate(UNTIL_STREAMLITS_DIALOG)
    drum(page, ["Agent"] * 3 + ["End turn"], gap_ms=100)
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
    tap(page, "Agent", "Home")
    expect(named(page, "Resume Duet")).to_be_visible()
    assert page.evaluate("window.stuck") is None


def test_a_tap_whose_answer_was_lost_counts_once_even_across_a_reload(page, server, games):
    game_id = stored(games, duet.Game.new(PAIR))
    open_game(page, server, game_id)

    def lose_the_answer(route):
        answer = route.fetch()
        route.abort() if "tap" in route.request.post_data_json else route.fulfill(response=answer)

    page.route("**/_table", lose_the_answer)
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
    phone.route(
        "**/_table", lambda r: r.continue_() if "tap" in r.request.post_data_json else r.abort()
    )
    phone.wait_for_event("requestfailed")  # so no earlier poll is still on its way
    tap(tablet, "Agent")
    expect(television.locator(".agents")).to_have_text("1")
    expect(television.locator(".stage button:enabled")).to_have_count(0)

    tap(phone, "Bystander")
    expect(
        phone.get_by_text("“Bystander” was not counted. Another screen moved first")
    ).to_be_visible()
    expect(phone.locator(".agents")).to_have_text("1")
    assert (games.open(game_id).position, games.open(other_table).position) == (1, 0)


def test_a_screen_that_cannot_be_kept_awake_says_so_once(tablet, server, games):
    tablet.add_init_script("delete Navigator.prototype.wakeLock")
    open_game(tablet, server, stored(games, duet.Game.new(PAIR)))
    expect(tablet.get_by_text("Screen timeout")).to_be_visible()
    tablet.reload()
    expect(tablet.locator(".screen")).to_be_visible()
    expect(tablet.locator(".notice")).to_be_empty()
    tap(tablet, "More", "Full screen")
    tablet.wait_for_function("document.fullscreenElement")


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
    tap(page, "More", "Abandon the game")
    page.wait_for_function("locks === 0")
