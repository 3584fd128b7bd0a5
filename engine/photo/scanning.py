"""A photo's way to its 25 cards: pixels, lines, faces, places, words."""

from collections import Counter

from . import lines, readers
from .faces import Face, faces_among
from .findings import Card, Scan
from .glare import faces_in_glare
from .lattice import SIDE
from .limits import Cause, PhotoRefused
from .opinions import Opinion, card_of, read_faces
from .picture import decode
from .placing import FEWEST_WORDS, lay_out

# A little under half of a 12-megapixel photo's side, which JPEG decodes quickly.
_USUAL_SIDE = 1900
_READABLE_HEIGHT = 22
_FEWEST_GLIMPSED = 3
_MOST_LINES = 250
_MOST_WORDS_ON_A_CARD = 3
# The share of places with text that must yield a word of their own.
_LEAST_READ = 0.66
# Shares of a board's words that the dictionary knows.
_PLAINLY_RUSSIAN = 0.9
_OWN_LANGUAGE = 0.7
_OTHER_LANGUAGE = 0.55
_CLEARLY_BETTER = 0.15
_LEGIBLE = 0.8
_OWN_ALPHABET = 0.5
# What the Latin reader makes of Cyrillic. About half of an English text's letters are these.
_LOOKALIKES = frozenset("ABCEHKMNOPTXY0346ΑΒΓΔΕΗΚΛΜΟΠΡΤΦΧ")
_ONLY_GREEK = frozenset("ΘΞΣΨΩ")
_FEWEST_GREEK = 2
_MAYBE_CYRILLIC = 0.72
_CYRILLIC = 0.82


def scan(content: bytes, language: str) -> Scan:
    """`language` says which alphabet to try first. The cards have the last word."""
    pixels = decode(content, _USUAL_SIDE)
    glimpsed, angle = lines.glance(pixels)
    if not _FEWEST_GLIMPSED <= len(glimpsed) <= _MOST_LINES:
        raise PhotoRefused(Cause.NO_BOARD)
    found = lines.look_closely(pixels, glimpsed, angle)
    if not _FEWEST_GLIMPSED <= len(found) <= _MOST_LINES:
        raise PhotoRefused(Cause.NO_BOARD)
    if lines.usual_height(found) < _READABLE_HEIGHT:
        finer = decode(content, 2 * _USUAL_SIDE)
        found = [line.scaled(len(finer) / len(pixels)) for line in found]
        pixels = finer
    layout = lay_out(pixels, faces_among(pixels, found), angle)
    in_glare = faces_in_glare(pixels, layout)
    faces = layout.faces | in_glare
    read = dict(zip(faces, _read(list(faces.values()), language), strict=True))
    # Stretched contrast makes letters out of any smudge, so there a doubt is a blank.
    read |= {place: Card(read[place].word if read[place].is_sure else "") for place in in_glare}
    cards = _doubting_repeats([read.get(place, Card()) for place in range(SIDE * SIDE)])
    words = {card.word for card in cards if card.word}
    if len(words) < max(FEWEST_WORDS, _LEAST_READ * len(layout.faces)):
        raise PhotoRefused(Cause.NO_BOARD)
    return Scan(cards, layout.is_place_guessed)


def _read(faces: list[Face], language: str) -> list[Card]:
    opinions, is_trusted = _in_best_alphabet(faces, language)
    cards = (card_of(face, opinion) for face, opinion in zip(faces, opinions, strict=True))
    return [
        Card(word, is_sure and is_trusted) if len(word.split()) <= _MOST_WORDS_ON_A_CARD else Card()
        for word, is_sure in cards
    ]


def _in_best_alphabet(faces: list[Face], language: str) -> tuple[list[Opinion], bool]:
    """The readings, and whether their alphabet is beyond doubt."""
    russian = None
    if language == "ru" and readers.has_tesseract():
        russian = read_faces(faces, readers.read_russian)
        if _known_share(russian) >= _PLAINLY_RUSSIAN:
            return russian, True
    latin = read_faces(faces, readers.read_latin)
    is_legible = _legible_share(latin) >= _OWN_ALPHABET
    if _known_share(latin) >= _OWN_LANGUAGE:
        return latin, is_legible
    lookalikes = _lookalike_share(latin)
    if russian is None and lookalikes > _MAYBE_CYRILLIC and readers.has_tesseract():
        russian = read_faces(faces, readers.read_russian)
    if _is_greek(latin) and _known_share(russian or []) < _PLAINLY_RUSSIAN:
        raise PhotoRefused(Cause.OTHER_ALPHABET)
    if russian and _known_share(russian) > _known_share(latin) + _CLEARLY_BETTER:
        return russian, _known_share(russian) >= _OTHER_LANGUAGE
    if lookalikes > _CYRILLIC:
        if russian is None:
            raise PhotoRefused(Cause.NO_TESSERACT)
        return russian, False
    if _known_share(latin) < _OTHER_LANGUAGE:
        latin = [opinion.without_dictionary() for opinion in latin]
    return latin, is_legible and lookalikes <= _MAYBE_CYRILLIC


def _known_share(opinions: list[Opinion]) -> float:
    """Almost any two letters are in a dictionary, so they show nothing."""
    read = [opinion.best for opinion in opinions if opinion.best.word]
    return sum(reading.is_known and len(reading.word) > 2 for reading in read) / max(1, len(read))


def _is_greek(latin: list[Opinion]) -> bool:
    """Tesseract makes Russian words of it, but the Latin reader knows its letters."""
    return sum(not _ONLY_GREEK.isdisjoint(each.best.word) for each in latin) >= _FEWEST_GREEK


def _legible_share(opinions: list[Opinion]) -> float:
    """Another alphabet is read haltingly, though a card or two may look just like Latin."""
    return sum(opinion.best.confidence > _LEGIBLE for opinion in opinions) / len(opinions)


def _lookalike_share(opinions: list[Opinion]) -> float:
    letters = [char for opinion in opinions for char in opinion.best.word if char.isalnum()]
    return sum(letter in _LOOKALIKES for letter in letters) / max(1, len(letters))


def _doubting_repeats(cards: list[Card]) -> tuple[Card, ...]:
    counts = Counter(card.word for card in cards)
    return tuple(Card(card.word, card.is_sure and counts[card.word] == 1) for card in cards)
