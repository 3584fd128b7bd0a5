import os

import pytest
from playing import PAIR, stored
from playwright.sync_api import expect

from engine import duet
from engine.photo import limits
from scripts import rig
from scripts.drawn_boards import WORDS, draw_board, encode_jpeg, rotate_words

from .fingers import button, named, open_game, tap

ENGLISH = WORDS["en"]
needs_the_extra = pytest.mark.skipif(not limits.has_extra(), reason="needs the extra photo")


def open_editor(page, server, game_id):
    open_game(page, server, game_id)
    page.locator("[data-panel=board]:visible").first.tap()


def cells(page):
    return page.locator(".editor-grid button")


def shows(page, words):
    expect(cells(page).locator("b")).to_have_text(words, timeout=90_000)


def note(page):
    return page.locator(".editor-note")


def upload(page, content):
    with page.expect_file_chooser() as chooser:
        tap(page, "Take a photo")
    chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": content})


def accept(page, games, game_id):
    tap(page, "Accept")
    return accepted(page, games, game_id)


def accepted(page, games, game_id):
    expect(page.locator(".editor")).to_be_hidden()
    expect(page.locator(".pad")).to_have_attribute("data-waiting", "0")
    return list(games.open(game_id).game.board.words)


@needs_the_extra
def test_a_photo_is_corrected_accepted_and_ruled_against(tablet, server, games):
    game_id = stored(games, duet.Game.new(PAIR))
    open_game(tablet, server, game_id)
    tap(tablet, named(tablet, "Add the board"))
    upload(tablet, b"no picture at all")
    expect(note(tablet)).to_contain_text("not a picture", timeout=90_000)

    misprinted = [*ENGLISH[:7], "SNDLQE", *ENGLISH[8:]]
    picture = draw_board(misprinted)
    picture.paste((226, 208, 176), (870, 450, 1130, 522))  # Its second printing is worn away.
    upload(tablet, encode_jpeg(picture.resize((4032, 3024)), is_stored_sideways=True))
    shows(tablet, misprinted)
    expect(cells(tablet).filter(has_text="unsure")).to_have_text(["SNDLQEunsure"])

    tap(tablet, cells(tablet).nth(7))
    tablet.keyboard.type("SADDLE\n")
    expect(cells(tablet).filter(has_text="unsure")).to_have_count(0)
    assert accept(tablet, games, game_id) == ENGLISH
    assert not [path for path in server.home.rglob("*") if path.stat().st_size > 100_000]

    tap(tablet, tablet.locator("[data-panel=check]").filter(visible=True))
    tablet.keyboard.type("saddles")
    expect(tablet.locator(".check-ruling")).to_contain_text("Illegal")
    expect(tablet.locator(".check-ruling")).to_contain_text("SADDLE")


@needs_the_extra
def test_a_turned_photo_with_covered_cards_outlives_a_reload(device, server, games):
    phone = device(390, 844, is_mobile=True)
    game_id = stored(games, duet.Game.new(PAIR))
    words = ["" if place in (0, 6, 7, 13, 19, 22) else word for place, word in enumerate(ENGLISH)]
    open_editor(phone, server, game_id)
    upload(phone, encode_jpeg(draw_board(words).rotate(90, expand=True)))
    shows(phone, rotate_words(words, 1))
    expect(cells(phone).filter(has_text="blank")).to_have_count(6)
    tap(phone, "Rotate")
    shows(phone, words)
    open_editor(phone, server, game_id)
    shows(phone, words)
    assert accept(phone, games, game_id) == words

    # A later photo, from another side, fills blanks and loses no word.
    open_game(phone, server, game_id)
    tap(phone, "More", "Edit the board")
    upload(phone, encode_jpeg(draw_board([*ENGLISH[:23], "", ""]).rotate(180)))
    shows(phone, ENGLISH)
    tap(phone, "Discard changes")
    shows(phone, words)
    tap(phone, "Bring them back")
    assert accept(phone, games, game_id) == ENGLISH


def test_without_the_extra_the_page_says_what_to_install_and_typing_works(
    tablet, home, games, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['rapidocr'] = None")
    game_id = stored(games, duet.Game.new(PAIR))
    words = [word.replace(" ", "-") for word in ["<b>sun", *ENGLISH[1:]]]
    with rig.Server(home, env={"PYTHONPATH": os.fspath(tmp_path)}) as server:
        open_editor(tablet, server, game_id)
        expect(tablet.locator(".editor")).to_contain_text("requirements-photo.txt")
        expect(button(tablet, "Take a photo")).to_have_count(0)
        tap(tablet, "Type the words")
        tablet.keyboard.type("<b>sun  MEADOW KET")
        shows(tablet, ["<b>sun", "MEADOW", "KET", *[""] * 22])

        tablet.keyboard.insert_text(f"TLE {' '.join(words[3:24])} OWL spare")
        expect(note(tablet)).to_contain_text("1 word too many, starting with “spare”")
        for _letter in " spare":
            tablet.keyboard.press("Backspace")
        expect(note(tablet)).not_to_contain_text("too many")
        tap(tablet, "Done", "Accept")
        expect(note(tablet)).to_have_text("On the board more than once: “OWL”.")
        expect(cells(tablet).filter(has_text="twice")).to_have_count(2)

        tap(tablet, cells(tablet).last)
        tablet.keyboard.type("WINDMILL")
        tablet.route("**/_table", lambda route: route.abort())
        tap(tablet, "Done", "Accept")
        expect(note(tablet)).to_contain_text("Your words are kept")
        tablet.unroute_all()
        assert accepted(tablet, games, game_id) == words
