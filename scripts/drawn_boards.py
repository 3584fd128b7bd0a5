"""Drawn photos of boards, for the tests and the benchmark. The words and the cards are our own."""

import io
import random
from collections.abc import Collection, Sequence

import numpy as np
from PIL import ExifTags, Image, ImageDraw, ImageFilter, ImageFont

ENGLISH = """
    LANTERN, MEADOW, KETTLE, GLACIER, VIOLIN, HARBOUR, PEPPER, SADDLE, COMET, OWL, RIBBON,
    TUNNEL, ICE RINK, WALNUT, PIGEON, MARBLE, CANDLE, DESERT, FERRY, HELMET, JUNGLE, MAGNET,
    PILLOW, QUARRY, WINDMILL"""
RUSSIAN = """
    ФОНАРЬ, ПОЛЯНА, ЧАЙНИК, ЛЕДНИК, СКРИПКА, ГАВАНЬ, ПЕРЕЦ, СЕДЛО, КОМЕТА, СОВА, ЛЕНТА, ТУННЕЛЬ,
    КАТОК, ОРЕХ, ГОЛУБЬ, МРАМОР, СВЕЧА, ПУСТЫНЯ, ПАРОМ, ШЛЕМ, ДЖУНГЛИ, МАГНИТ, ПОДУШКА, ЩУКА,
    МЕЛЬНИЦА"""
WORDS = {
    language: [word.strip() for word in listing.split(",")]
    for language, listing in (("en", ENGLISH), ("ru", RUSSIAN))
}
_CARD_SIZE = (300, 190)
_CARD_SPACING = (330, 225)
_PHOTO_SIZE = (2000, 1500)
_TABLE_COLOUR = (122, 88, 58)
_MOST_MISPLACEMENT = 10
# The EXIF orientation that asks a viewer for a quarter turn clockwise.
_CLOCKWISE = 6


def _load_font(size: int, is_bold: bool) -> ImageFont.FreeTypeFont:
    """Load DejaVu Sans or Arial from the system, since Pillow's own font has no Cyrillic."""
    for name in ("DejaVuSans-Bold.ttf" if is_bold else "DejaVuSans.ttf", "Arial.ttf", "arial.ttf"):
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    raise OSError("Drawing a board needs the font DejaVu Sans or Arial.")


def _draw_card(word: str) -> Image.Image:
    """Draw a card with its word bold and, upside down, faint. For "", draw a green agent."""
    card = Image.new("RGBA", _CARD_SIZE)
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((0, 0, *_CARD_SIZE), 14, fill=(226, 208, 176) if word else (52, 140, 78))
    if not word:
        pen.ellipse((110, 40, 190, 150), fill=(30, 84, 48))
        return card
    pen.text((170, 122), word, (140, 122, 98), _load_font(25, is_bold=False), anchor="mm")
    # The faint word was drawn first, so turning the card puts it upside down.
    card = card.rotate(180)
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((20, 104, 280, 168), 6, fill=(248, 246, 240))
    pen.text((150, 136), word, (24, 22, 22), _load_font(32, is_bold=True), anchor="mm")
    return card


def draw_board(
    words: Sequence[str], upside_down: Collection[int] = (), seed: int = 0
) -> Image.Image:
    """Draw a photo of cards laid by hand, five to a row. An agent covers each word that is "".

    `upside_down` holds the places, from 0 to 24, of cards that face the other way.
    """
    rng = random.Random(seed)
    photo = Image.new("RGB", _PHOTO_SIZE, _TABLE_COLOUR)
    for place, word in enumerate(words):
        row, column = divmod(place, 5)
        degrees = rng.uniform(-4, 4)
        if place in upside_down:
            degrees += 180
        card = _draw_card(word).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
        x = _PHOTO_SIZE[0] // 2 + (column - 2) * _CARD_SPACING[0]
        x += rng.randint(-_MOST_MISPLACEMENT, _MOST_MISPLACEMENT)
        y = _PHOTO_SIZE[1] // 2 + (row - 2) * _CARD_SPACING[1]
        y += rng.randint(-_MOST_MISPLACEMENT, _MOST_MISPLACEMENT)
        photo.paste(card, (x - card.width // 2, y - card.height // 2), card)
    return photo.filter(ImageFilter.GaussianBlur(0.8))


def slant_photo(photo: Image.Image, lean: float = 0.2) -> Image.Image:
    """Return a photo as if taken at a slant, with its far edge narrower by `lean` on each side."""
    width, height = photo.size
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    top = height * lean
    slanted_corners = [(width * lean, top), (width * (1 - lean), top), (width, height), (0, height)]
    # Pillow wants the eight coefficients that take each slanted corner back to its true one.
    equations = []
    for (x, y), (u, v) in zip(slanted_corners, corners, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    coefficients = np.linalg.solve(equations, np.ravel(corners)).tolist()
    smooth = Image.Resampling.BICUBIC
    return photo.transform(
        photo.size, Image.Transform.PERSPECTIVE, coefficients, smooth, fillcolor=_TABLE_COLOUR
    )


def encode_jpeg(photo: Image.Image, is_stored_sideways: bool = False) -> bytes:
    """Encode a photo as a JPEG file.

    With `is_stored_sideways`, do as a tablet does: store what the sensor saw, and note in EXIF how
    to turn it upright.
    """
    exif = Image.Exif()
    if is_stored_sideways:
        photo = photo.transpose(Image.Transpose.ROTATE_90)
        exif[ExifTags.Base.Orientation] = _CLOCKWISE
    file = io.BytesIO()
    photo.save(file, "JPEG", quality=88, exif=exif)
    return file.getvalue()


def rotate_words(words: Sequence[str], quarters: int) -> list[str]:
    """Return a board's words in the order that a photo shows after `rotate(90 * quarters)`.

    That is the right answer for a test or benchmark that reads a rotated photo.
    """
    return [str(word) for word in np.rot90(np.reshape(words, (5, 5)), quarters).ravel()]
