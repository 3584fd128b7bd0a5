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
_CARD = (300, 190)
_STEP = (330, 225)
_PHOTO = (2000, 1500)
_WOOD = (122, 88, 58)
_SLIP = 10
# The EXIF orientation that asks a viewer for a quarter turn clockwise.
_CLOCKWISE = 6


def _font(size: int, is_bold: bool) -> ImageFont.FreeTypeFont:
    """Pillow's own font has no Cyrillic."""
    for name in ("DejaVuSans-Bold.ttf" if is_bold else "DejaVuSans.ttf", "Arial.ttf", "arial.ttf"):
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    raise OSError("Drawing a board needs the font DejaVu Sans or Arial.")


def _card(word: str) -> Image.Image:
    card = Image.new("RGBA", _CARD)
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((0, 0, *_CARD), 14, fill=(226, 208, 176) if word else (52, 140, 78))
    if not word:
        pen.ellipse((110, 40, 190, 150), fill=(30, 84, 48))
        return card
    pen.text((170, 122), word, (140, 122, 98), _font(25, is_bold=False), anchor="mm")
    card = card.rotate(180)
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((20, 104, 280, 168), 6, fill=(248, 246, 240))
    pen.text((150, 136), word, (24, 22, 22), _font(32, is_bold=True), anchor="mm")
    return card


def draw_board(
    words: Sequence[str], upside_down: Collection[int] = (), seed: int = 0
) -> Image.Image:
    """Cards laid by hand, five to a row. An agent covers each card whose word is ""."""
    chance = random.Random(seed)
    photo = Image.new("RGB", _PHOTO, _WOOD)
    for place, word in enumerate(words):
        turn = chance.uniform(-4, 4) + 180 * (place in upside_down)
        card = _card(word).rotate(turn, Image.Resampling.BICUBIC, expand=True)
        x = _PHOTO[0] // 2 + (place % 5 - 2) * _STEP[0] + chance.randint(-_SLIP, _SLIP)
        y = _PHOTO[1] // 2 + (place // 5 - 2) * _STEP[1] + chance.randint(-_SLIP, _SLIP)
        photo.paste(card, (x - card.width // 2, y - card.height // 2), card)
    return photo.filter(ImageFilter.GaussianBlur(0.8))


def from_a_chair(photo: Image.Image, lean: float = 0.2) -> Image.Image:
    """Seen at a slant: the far edge is narrower by `lean` on each side."""
    width, height = photo.size
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    top = height * lean
    seen = [(width * lean, top), (width * (1 - lean), top), (width, height), (0, height)]
    equations = []
    for (x, y), (u, v) in zip(seen, corners, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    terms = np.linalg.solve(equations, np.ravel(corners)).tolist()
    smooth = Image.Resampling.BICUBIC
    return photo.transform(photo.size, Image.Transform.PERSPECTIVE, terms, smooth, fillcolor=_WOOD)


def as_jpeg(photo: Image.Image, is_stored_sideways: bool = False) -> bytes:
    """A tablet stores what its sensor saw, and notes in EXIF how to turn it."""
    exif = Image.Exif()
    if is_stored_sideways:
        photo = photo.transpose(Image.Transpose.ROTATE_90)
        exif[ExifTags.Base.Orientation] = _CLOCKWISE
    file = io.BytesIO()
    photo.save(file, "JPEG", quality=88, exif=exif)
    return file.getvalue()


def turned(words: Sequence[str], quarters: int) -> list[str]:
    """The words as a photo shows them after `Image.rotate(90 * quarters)`."""
    return [str(word) for word in np.rot90(np.reshape(words, (5, 5)), quarters).ravel()]
