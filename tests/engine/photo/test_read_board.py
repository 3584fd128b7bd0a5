import csv
import io
import random
import socket
import subprocess
import sys

import pytest
from folders import ROOT
from PIL import Image, ImageDraw
from sizes import sized

from engine import photo
from engine.photo import limits
from engine.photo.limits import PhotoRefused, RefusalCause
from engine.photo.scan_result import Scan, ScannedCard
from engine.photo.worker import PhotoWorker
from scripts.drawn_boards import WORDS, draw_board, encode_jpeg, rotate_words, slant_photo

pytestmark = pytest.mark.skipif(not limits.has_extra(), reason="needs the extra photo")
ENGLISH, RUSSIAN = WORDS["en"], WORDS["ru"]
REAL = ROOT.parent / "shared" / "photos"
OTHER_ALPHABETS = {
    "greek": "ΜΕΛΙ ΠΟΡΤΑ ΚΟΤΑ ΜΕΤΡΟ ΠΑΡΚΟ ΤΟΜΑΤΑ ΚΑΡΤΑ ΛΑΜΠΑ ΧΟΡΟΣ ΓΑΛΑ ΚΡΕΜΑ ΦΟΡΜΑ ΟΠΕΡΑ "
    "ΗΛΙΟΣ ΑΛΟΓΟ ΠΕΤΡΑ ΧΕΡΙ ΜΑΤΙ ΤΥΡΙ ΔΑΣΟΣ ΝΗΣΙ ΠΛΟΙΟ ΚΕΡΙ ΑΥΓΟ ΦΙΔΙ",
    "hebrew": "בית ספר שמש ירח מים חתול כלב עץ פרח דלת חלון לחם חלב סוס דג הר ים כוכב מלך "
    "גשר ענן תפוח שולחן אור חול",
}


def scan(picture, language="en"):
    from engine.photo.scanning import scan_photo

    return scan_photo(picture if isinstance(picture, bytes) else encode_jpeg(picture), language)


def words_of(found):
    return [card.word for card in found.cards]


def covering(places):
    return ["" if place in places else word for place, word in enumerate(ENGLISH)]


def refusal(picture, language="en"):
    with pytest.raises(PhotoRefused) as raised:
        scan(picture, language)
    return raised.value.cause


def test_a_tablets_photo_is_read_with_no_network_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", None)
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "table.jpg"
    path.write_bytes(encode_jpeg(draw_board(ENGLISH).resize((4032, 3024)), is_stored_sideways=True))
    assert photo.read_board(path) == ENGLISH
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("quarters", sized([1], in_ci=[1, 2, 3]))
def test_rows_are_as_the_photo_shows_them_from_any_side(quarters):
    words = covering({0, 3, 4, 7, 11, 12, 18, 20, 24})
    picture = slant_photo(draw_board(words).rotate(90 * quarters, expand=True))
    found = scan(picture)
    assert words_of(found) == rotate_words(words, quarters)
    assert not found.is_place_guessed


def test_cards_may_lie_either_way_up():
    words = ["SNOW", "MOON", *ENGLISH[2:]]
    assert words_of(scan(draw_board(words, upside_down={0, 5, 6, 13, 21}).rotate(12))) == words


@pytest.mark.parametrize("places", [range(5), *sized([], in_ci=[range(4, 25, 5)])])
def test_a_covered_outer_row_is_found_by_its_cards_and_owned_as_a_guess(places):
    found = scan(draw_board(covering(places)))
    assert words_of(found) == covering(places)
    assert found.is_place_guessed


def test_a_word_half_under_a_token_is_not_given_as_a_sure_other_word():
    picture = draw_board([*ENGLISH[:12], "WINDMILL", *ENGLISH[13:24], "ANCHOR"])
    ImageDraw.Draw(picture).rectangle((1012, 765, 1130, 830), fill=(190, 170, 120))
    assert scan(picture).cards[12] == ("WINDMILL", False)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_russian_cards_are_read_as_russian_whatever_was_expected(language):
    from engine.photo.readers import has_tesseract

    if not has_tesseract():
        pytest.skip("needs Tesseract with Russian")
    assert words_of(scan(draw_board(RUSSIAN).rotate(180), language)) == RUSSIAN[::-1]


def test_without_tesseract_russian_cards_get_advice_and_no_lookalikes(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusal(draw_board(RUSSIAN)) is RefusalCause.NO_TESSERACT
    with pytest.raises(ValueError, match="tesseract-ocr-rus"):
        photo.read_board(tmp_path / "any.jpg", language="ru")


def test_close_rows_are_not_taken_for_a_cards_two_printings():
    picture = Image.new("RGB", (1500, 420), "white")
    for place, word in enumerate(ENGLISH):
        spot = 190 + place % 5 * 280, 100 + place // 5 * 55
        ImageDraw.Draw(picture).text(spot, word, "black", anchor="mm", font_size=34, stroke_width=1)
    assert words_of(scan(picture)) == ENGLISH


@pytest.mark.parametrize("language", ["ru", *sized([], in_ci=["en"])])
def test_a_greek_board_is_refused_as_greek(language):
    assert (
        refusal(draw_board(OTHER_ALPHABETS["greek"].split()), language)
        is RefusalCause.OTHER_ALPHABET
    )


def test_a_greek_board_does_not_ask_for_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusal(draw_board(OTHER_ALPHABETS["greek"].split())) is RefusalCause.OTHER_ALPHABET


def test_no_word_in_another_alphabet_is_sure():
    try:
        cards = scan(draw_board(OTHER_ALPHABETS["hebrew"].split()), "ru").cards
    except PhotoRefused:
        cards = ()
    assert [card.word for card in cards if card.is_sure] == []


def test_english_cards_are_read_for_a_russian_speaker():
    assert words_of(scan(draw_board(ENGLISH), "ru")) == ENGLISH


def test_pictures_with_no_board_are_refused():
    scattered = Image.new("RGB", (1200, 900), "white")
    chance = random.Random(1)
    for word in ENGLISH[:14]:
        spot = chance.randrange(1000), chance.randrange(850)
        ImageDraw.Draw(scattered).text(spot, word, "black", font_size=28)
    corner = draw_board(ENGLISH).crop((0, 0, 1160, 860))
    for picture in (Image.new("RGB", (800, 600), "tan"), scattered, corner):
        assert refusal(picture) is RefusalCause.NO_BOARD


def test_files_that_are_no_photo_are_refused_by_cause():
    whole = encode_jpeg(Image.effect_noise((400, 400), 50))
    vast = io.BytesIO()
    Image.new("1", (9000, 9000)).save(vast, "PNG")
    assert refusal(b"") is refusal(b"word,word") is RefusalCause.NO_PICTURE
    assert refusal(whole[: len(whole) // 2]) is refusal(whole[:20]) is RefusalCause.DAMAGED
    assert refusal(vast.getvalue()) is RefusalCause.TOO_MANY_PIXELS
    assert refusal(Image.new("RGB", (3000, 2))) is RefusalCause.TOO_SMALL
    assert refusal(whole + bytes(limits.LARGEST_FILE)) is RefusalCause.HEAVY_FILE


def test_the_worker_reads_refuses_and_outlives_a_crash():
    worker = PhotoWorker()
    try:
        with pytest.raises(PhotoRefused, match="not a picture"):
            worker.scan(b"text", "en")
        worker._process.kill()
        worker._process.wait()
        assert words_of(worker.scan(encode_jpeg(draw_board(ENGLISH)), "en")) == ENGLISH
    finally:
        worker.stop()


def test_importing_loads_no_large_package_and_a_missing_one_is_named():
    program = """
import sys
from engine import photo
import engine.photo.worker
assert not {"numpy", "cv2", "onnxruntime", "rapidocr", "PIL"} & set(sys.modules)
sys.modules["rapidocr"] = None
photo.read_board("any.jpg")
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert "ImportError: Reading a photo needs the extra" in done.stderr


@pytest.mark.skipif(not REAL.exists(), reason="needs the real photos")
def test_real_photos_are_read_and_every_wrong_word_is_marked():
    with (REAL / "boards.csv").open(encoding="utf-8") as file:
        pairs = [
            pair
            for board in list(csv.DictReader(file))[: sized(1, in_ci=None)]
            for pair in zip(
                scan((REAL / board["file"]).read_bytes()).cards,
                board["words"].split("|"),
                strict=True,
            )
        ]
    wrong = [card for card, word in pairs if card.word != word]
    assert len(wrong) <= 0.015 * len(pairs)
    assert not any(card.is_sure for card in wrong)


def test_a_word_washed_out_by_glare_is_found_and_marked_unsure():
    picture = draw_board(ENGLISH)
    card = (840, 640, 1160, 860)
    picture.paste(picture.crop(card).point(lambda level: 246 + level * 9 // 255), card)
    found = scan(picture)
    assert words_of(found) == ENGLISH
    assert not found.cards[12].is_sure


def test_a_second_photo_is_turned_to_the_board_in_play_and_keeps_its_covered_words():
    seen = rotate_words(covering({0, 7, 8}), 1)
    second = Scan(tuple(ScannedCard(word, bool(word)) for word in seen))
    assert words_of(second.fit_to_board(ENGLISH)) == ENGLISH
    assert second.fit_to_board(RUSSIAN) == second.fit_to_board(()) == second
