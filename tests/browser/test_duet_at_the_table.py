import pytest
from playing import PAIR, stored
from playwright.sync_api import expect

from engine import duet
from engine.storage import pairing
from scripts import rig
from scripts.scenes import WORDS

from .fingers import button, choose, drum, named, open_game, seat, tap


def test_a_board_with_a_bystander_marked_from_both_sides(page, server, games):
    open_game(page, server, stored(games, duet.Game.new(PAIR)))
    tap(page, named(page, "Add the board"))
    field, short = page.get_by_role("textbox"), ", ".join(WORDS[:24])
    field.fill(short)
    button(page, "Put them on the board").click()
    expect(page.get_by_text("1 too few")).to_be_visible()
    expect(field).to_have_value(short)
    field.fill("\n".join(WORDS))
    button(page, "Put them on the board").click()

    tap(page, "walrus", "Bystander")
    expect(button(page, "walrus, a bystander for Bo")).to_contain_text("Bo ▶")
    tap(page, "walrus", "Bystander")
    expect(button(page, "walrus, bystander")).to_be_disabled()


def test_a_clue_is_illegal_until_its_word_is_covered(page, server, games):
    open_game(page, server, stored(games, duet.Game.new(PAIR), duet.Words(WORDS)))

    def check(ruling):
        tap(page, named(page, "Clue check, record"))
        page.get_by_role("textbox", name="Clue and number").fill("wood, two")
        expect(page.locator(".ruling")).to_contain_text(ruling)

    check("Illegal")
    named(page, "Back to the game").click()
    tap(page, "woodlouse", "Agent", "Stop")
    check("Legal")
    button(page, "Record the clue").click()
    expect(page.get_by_role("log")).to_contain_text("Bo: wood 2")

    tap(page, "comet", "Assassin", "Review")
    expect(page.locator(".card.is-assassin")).to_contain_text("comet")
    expect(
        page.get_by_role("listitem").filter(has_text="Bo gave the clue “wood 2”")
    ).to_be_visible()
    named(page, "Previous").click()
    expect(page.locator(".card.is-assassin")).to_have_count(0)


def test_winning_prague_opens_berlin_cairo_and_moscow(page, server):
    page.goto(f"{server.url}/campaign")
    seat(page, "Ann", "Bo")
    expect(page.locator(".map .open b")).to_have_text(["Prague"])
    named(page, "Prague").click()
    drum(page, ["Agent"] * 9)
    expect(page.locator(".tokens")).to_have_text("8")
    page.wait_for_timeout(500)
    tap(page, *["Agent"] * 6)
    expect(named(page, "now open")).to_contain_text(["Berlin", "Cairo", "Moscow"])
    tap(page, "Map")
    expect(page.locator(".map .open b")).to_have_text(["Berlin", "Cairo", "Moscow"])
    expect(page.locator(".map .won")).to_contain_text("1 game, best 23")
    named(page, "Berlin").click()
    expect(
        page.get_by_role("img", name="9 check-mark tokens and 2 bystander tokens")
    ).to_be_visible()


@pytest.fixture
def lan_server(browser, home):
    """The pages believe that they serve the network, but the socket stays on loopback."""
    pretend = (
        "import launcher, ui.server.lan; ui.server.lan.is_serving = lambda: True; launcher.main()"
    )
    with rig.Server(home, [rig.LAUNCHER[0], "-c", pretend, "--port"]) as server:
        yield server


def roles(page):
    return page.locator(".half .card > .tag:not(.mark)").all_text_contents()


def test_a_refereed_game_on_two_phones_and_a_tablet(device, lan_server, games, home):
    key = duet.Key.deal("phones")
    game_id = stored(games, duet.Game.new(PAIR, key=key), duet.Words(WORDS))
    there = f"http://{rig.OTHER_DEVICE}:{lan_server.port}"
    tablet, television, phones = device(), device(), [device(390, 844), device(390, 844)]
    tablet.goto(f"{there}/play?game={game_id}&pair={pairing.secret(home)}")
    open_game(television, lan_server, game_id, "watch")

    tap(tablet, "Keys on phones")
    for side, phone in enumerate(phones):
        choose(tablet, PAIR[side])
        expect(tablet.get_by_role("img", name=f"{PAIR[side]}'s key")).to_be_visible()
        link = tablet.locator(".qr code").inner_text().replace("127.0.0.1", rig.OTHER_DEVICE)
        for forbidden in (
            link.replace(f"/{side}/", f"/{1 - side}/"),
            there,
            f"{there}/_pad/{game_id}",
        ):
            assert phone.goto(forbidden).status == 403
        phone.goto(link)
        assert roles(phone) == list(key.half(side))
    named(tablet, "Back to the game").click()

    named(tablet, "Bo's key").hover()
    tablet.mouse.down()
    expect(tablet.locator(".peek")).to_be_visible()
    assert roles(tablet) == list(key.b)
    tablet.mouse.up()
    expect(tablet.locator(".half")).to_have_count(0)
    sent_to_tv = television.request.get(f"{lan_server.url}/_pad/{game_id}?watch").text()
    assert not [leak for leak in ("is-agent", "/half/", key.code) if leak in sent_to_tv]
    assert television.request.get(f"{lan_server.url}/_pad/{game_id}/key").status == 403

    for_bo = [card for card in range(25) if key.a[card] == "agent"]
    for_ann = [card for card in range(25) if key.b[card] == "agent" and card not in for_bo]
    tap(tablet, *(WORDS[card] for card in for_bo))
    expect(tablet.get_by_text("side finished")).to_be_visible()
    expect(phones[1].locator(".covered")).to_have_count(9)
    tap(tablet, *(WORDS[card] for card in for_ann))
    expect(television.get_by_text("Score 23")).to_be_visible()
    assert roles(tablet) == []
    tap(tablet, "Reveal the key")
    expect(tablet.locator(".half")).to_have_count(2)
    assert roles(tablet) == [*key.a, *key.b]
