import pytest
from playing import DUET_WIN, PAIR, stored
from playwright.sync_api import expect

from engine import duet
from scripts import rig
from scripts.scenes import WORDS
from ui.server import pairing

from .fingers import button, centre, choose, named, open_game, tap, touch


def test_a_board_with_a_bystander_marked_from_both_sides(page, server, games):
    open_game(page, server, stored(games, duet.Game.new(PAIR), duet.Words(WORDS)))
    tap(page, "walrus", "Agent", named(page, "Undo"))
    expect(button(page, "walrus")).to_have_attribute("aria-pressed", "true")
    tap(page, "Bystander")
    expect(button(page, "walrus, a bystander for Bo")).to_contain_text("Bo ▶")
    tap(page, "walrus", "Bystander")
    expect(button(page, "walrus, bystander")).to_be_disabled()


def test_the_chosen_giver_outlasts_everything_and_shows_everywhere(device, server, games):
    game_id = stored(games, duet.Game.new(PAIR, key=duet.Key.deal("test1")))
    tablet, television = device(is_mobile=True), device(1280, 720)
    open_game(tablet, server, game_id)
    open_game(television, server, game_id, "watch")
    tap(tablet, "A3")
    expect(tablet.get_by_text("First tap who gives the clue")).to_be_visible()
    tap(tablet, named(tablet, "Bo tap to give the clue"))
    expect(button(tablet, "Keys on phones")).to_have_count(0)
    tap(tablet, "More", "Rules")
    named(tablet, "Back to the game").tap()
    expect(tablet.get_by_role("button", name="Bo gives the clue", exact=True)).to_be_visible()
    expect(television.get_by_text("Bo gives the clue")).to_be_visible()
    tablet.reload()
    tap(tablet, "B1", named(tablet, "Undo"), "A3")
    expect(button(tablet, "A3, agent")).to_be_visible()

    tap(tablet, "More", "Show the count to the player opposite")
    tablet.reload()
    strip = tablet.locator(".strip")
    expect(strip).to_have_text("Bo gives the clue 9 tokens 1 of 15 agents", use_inner_text=True)
    expect(strip).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")


def test_a_win_offers_the_next_city(page, server, games):
    game_id = stored(games, duet.Game.new(PAIR), *DUET_WIN[:-1], mission="Prague")
    open_game(page, server, game_id)
    tap(page, "Agent")
    tap(page, named(page, "Next: Berlin"))
    expect(page.get_by_role("img", name="9 check-mark tokens and 2 bystander")).to_be_visible()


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
        expect(tablet.get_by_role("img", name=f"key: {PAIR[side]}")).to_be_visible()
        link = tablet.locator(".qr code").inner_text().replace("127.0.0.1", rig.OTHER_DEVICE)
        for forbidden in (
            link.replace(f"/{side}/", f"/{1 - side}/"),
            there,
            f"{there}/_table",
        ):
            assert phone.goto(forbidden).status == 403
        phone.goto(link)
        expect(phone.locator(".half")).to_be_visible()
        assert roles(phone) == list(key.half(side))
    tablet.get_by_role("link", name="Back to the game").click()

    touch(tablet, "touchStart", centre(button(tablet, "Bo's key")))
    expect(tablet.locator(".peek")).to_be_visible()
    assert roles(tablet) == list(key.b)
    touch(tablet, "touchEnd")
    expect(tablet.locator(".half")).to_have_count(0)
    sent_to_tv = television.request.get(
        f"{lan_server.url}/_scoreboard?game={game_id}&known="
    ).text()
    assert "walrus" in sent_to_tv
    assert not [leak for leak in ("is-agent", "/half/", key.code) if leak in sent_to_tv]
    too_soon = tablet.request.post(
        f"{lan_server.url}/_table", data={"address": f"play?game={game_id}", "dialog": "key"}
    ).text()
    assert "walrus" in too_soon
    assert "is-agent" not in too_soon and key.code not in too_soon.replace("Keys on phones", "")

    for_bo = [card for card in range(25) if key.a[card] == "agent"]
    for_ann = [card for card in range(25) if key.b[card] == "agent" and card not in for_bo]
    tap(tablet, named(tablet, "Ann tap to give"), *(WORDS[card] for card in for_bo))
    expect(tablet.get_by_text("side finished")).to_be_visible()
    expect(phones[1].locator(".covered")).to_have_count(9)
    tap(tablet, *(WORDS[card] for card in for_ann))
    expect(television.get_by_text("Score 23")).to_be_visible()
    assert roles(tablet) == []
    tap(tablet, "Reveal the key")
    expect(tablet.locator(".half")).to_have_count(2)
    assert roles(tablet) == [*key.a, *key.b]
    tap(tablet, "Close")
    expect(tablet.locator(".half:visible")).to_have_count(0)
    for phone in phones:
        expect(phone.get_by_text("This game is over")).to_be_visible()
        assert roles(phone) == []


BROKEN_PIECES = """(pieces) => pieces
  .filter((piece) => {
    const text = new Range();
    text.selectNodeContents(piece);
    const lines = new Set([...text.getClientRects()].map((box) => Math.round(box.top)));
    return lines.size > 1 && !piece.innerText.includes(" ");
  })
  .map((piece) => piece.innerText)"""
WIDE_WORDS = [
    *("QUEEN", "MAMMOTH", "COMMANDER", "HOMEWORK", "AMBULANCE", "WASHINGTON", "Wednesday", "moon"),
    *(
        "OHOHO",
        "ДОЖДЬ",
        "ШАМПУНЬ",
        "МОЛОДОЖЁН",
        "подушка",
        "ЗЕМЛЕТРЯСЕНИЕ",
        "ДОСТОПРИМЕЧАТЕЛЬНОСТЬ",
    ),
]


def test_a_phones_key_breaks_no_word_in_any_font(device, lan_server, games, home):
    words = duet.Words([*WIDE_WORDS, *WORDS[len(WIDE_WORDS) :]])
    game_id = stored(games, duet.Game.new(PAIR, key=duet.Key.deal("phones")), words)
    phone = device(390, 844)
    phone.goto(f"{lan_server.url}/keys?game={game_id}")
    choose(phone, PAIR[0])
    phone.goto(phone.locator(".qr code").inner_text())
    pieces = phone.locator(".half .word span")
    expect(pieces.first).to_have_text("QUEEN")
    for font in ("system-ui", "Arial, sans-serif", "DejaVu Sans, sans-serif"):
        phone.locator(".half").evaluate("(half, font) => half.style.fontFamily = font", font)
        for width in (430, 390, 360, 320):
            phone.set_viewport_size({"width": width, "height": 700})
            assert pieces.evaluate_all(BROKEN_PIECES) == [], (font, width)


def test_the_lessons_stop_is_in_view_on_a_small_phone(device, server):
    phone = device(375, 667, is_mobile=True)
    phone.goto(f"{server.url}/rules?of=duet&page=turn")
    for word in ("HARBOUR", "LIGHTHOUSE"):
        expect(phone.locator(".guide")).to_contain_text(word)
        phone.locator(".pointed").tap()
    expect(phone.locator(".guide")).to_contain_text("Tap End turn")
    stop, paging = (phone.locator(part).bounding_box() for part in ("button.pointed", ".paging"))
    assert stop["y"] + stop["height"] <= paging["y"]


def test_covers_follow_a_skipped_word_and_blank_cards_take_one_tap(tablet, server, games):
    true = [*WORDS[:10], "?", *WORDS[11:]]
    skipped = [word.strip("?") for word in [*true[:1], *true[2:], "?"]]
    moves = duet.Words(skipped), duet.Agent("Bo"), duet.Agent("Bo", 2), duet.Bystander("Bo", 3)
    open_game(tablet, server, stored(games, duet.Game.new(PAIR), *moves))
    tap(tablet, "More", "Edit the board", "Type the words")
    tablet.get_by_role("textbox", name="The words, row by row").fill(", ".join(true))
    expect(tablet.locator(".editor-grid [data-place='1']")).to_contain_text("harbour")
    expect(tablet.locator(".editor-grid .is-covered")).to_contain_text("walrus")
    tap(tablet, "Done", "Accept")
    tap(tablet, named(tablet, "Cover 1 blank card"))
    tablet.reload()
    for card in ("walrus, agent", "compass, a bystander for Bo", "A3, agent"):
        expect(button(tablet, card)).to_be_visible()
