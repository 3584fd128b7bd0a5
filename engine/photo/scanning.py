"""The steps from a photo to its 25 cards.

1. `picture.py` decodes the file into pixels.
2. `lines.py` finds the lines of text, without reading them.
3. `card_texts.py` pairs the lines up, since a card shows its word twice.
4. `placing.py` fits a grid to the cards (`lattice.py`), and gives each a *place* from 0 to 24.
5. `glare.py` looks again at pale places that have no text.
6. `alphabets.py` has the cards read in Latin or Russian letters (`card_reading.py`, `readers.py`).
"""

from collections import Counter

from . import lines
from .alphabets import read_in_best_alphabet
from .card_reading import decide_card
from .card_texts import CardText, pair_into_card_texts
from .glare import find_texts_in_glare
from .lattice import CARDS_PER_SIDE
from .limits import PhotoRefused, RefusalCause
from .lines import TextLine
from .picture import decode_picture
from .placing import FEWEST_WORDS, place_card_texts
from .scan_result import Scan, ScannedCard

# In pixels: a little under half of a 12-megapixel photo's side, which JPEG decodes quickly.
_USUAL_SIDE = 1900
_READABLE_LINE_HEIGHT = 22
_FEWEST_LINES = 3
_MOST_LINES = 250
_MOST_WORDS_ON_A_CARD = 3
# The share of places with text that must yield a distinct word.
_LEAST_SHARE_READ = 0.66


def scan_photo(content: bytes, language: str) -> Scan:
    """Read the board in a picture file, or raise PhotoRefused.

    `language` says which alphabet to try first. Cards in the other alphabet are still read.
    """
    pixels = decode_picture(content, _USUAL_SIDE)
    rough_lines, angle = lines.find_lines_quickly(pixels)
    _require_plausible_line_count(rough_lines)
    text_lines = lines.find_lines_closely(pixels, rough_lines, angle)
    _require_plausible_line_count(text_lines)
    if lines.median_height(text_lines) < _READABLE_LINE_HEIGHT:
        finer_pixels = decode_picture(content, 2 * _USUAL_SIDE)
        text_lines = [line.scaled(len(finer_pixels) / len(pixels)) for line in text_lines]
        pixels = finer_pixels

    layout = place_card_texts(pixels, pair_into_card_texts(pixels, text_lines), angle)
    texts_in_glare = find_texts_in_glare(pixels, layout)
    cards_by_place = _read_cards(layout.card_texts | texts_in_glare, language)
    for place in texts_in_glare:
        # Stretched contrast makes letters out of any smudge, so there even a clear word is marked
        # for the players to check, and an unclear one is dropped.
        card = cards_by_place[place]
        clear_word = card.word if card.is_sure else ""
        cards_by_place[place] = ScannedCard(clear_word, is_sure=False)
    cards = [
        cards_by_place.get(place, ScannedCard()) for place in range(CARDS_PER_SIDE * CARDS_PER_SIDE)
    ]

    distinct_words = {card.word for card in cards if card.word}
    if len(distinct_words) < max(FEWEST_WORDS, _LEAST_SHARE_READ * len(layout.card_texts)):
        raise PhotoRefused(RefusalCause.NO_BOARD)
    return Scan(_mark_repeats_unsure(cards), layout.is_place_guessed)


def _require_plausible_line_count(text_lines: list[TextLine]) -> None:
    """Refuse a picture that has far too little text to be a board, or far too much."""
    if not _FEWEST_LINES <= len(text_lines) <= _MOST_LINES:
        raise PhotoRefused(RefusalCause.NO_BOARD)


def _read_cards(texts_by_place: dict[int, CardText], language: str) -> dict[int, ScannedCard]:
    """Read the word on each place of the board.

    If the board's alphabet is in doubt, every card is marked for the players to check. Text of too
    many words is no card's, and becomes a blank.
    """
    readings, is_alphabet_sure = read_in_best_alphabet(list(texts_by_place.values()), language)
    cards = {}
    for (place, card_text), reading in zip(texts_by_place.items(), readings, strict=True):
        card = decide_card(card_text, reading)
        if len(card.word.split()) > _MOST_WORDS_ON_A_CARD:
            cards[place] = ScannedCard()
        else:
            cards[place] = ScannedCard(card.word, card.is_sure and is_alphabet_sure)
    return cards


def _mark_repeats_unsure(cards: list[ScannedCard]) -> tuple[ScannedCard, ...]:
    """Mark each word that was read twice for the players to check, since a board repeats none."""
    counts = Counter(card.word for card in cards)
    return tuple(ScannedCard(card.word, card.is_sure and counts[card.word] == 1) for card in cards)
