"""Choosing the alphabet in which to read a board: Latin or Russian.

Each reader returns words in its own letters whatever it is shown. To the Latin one, «МОСТ» is
“MOCT”. So the choice rests on how many of the board's words a dictionary knows.
"""

from . import readers
from .card_reading import CardReading, read_card_texts
from .card_texts import CardText
from .limits import PhotoRefused, RefusalCause

# Shares of a board's words that the dictionary knows.
_KNOWN_IF_PLAINLY_RUSSIAN = 0.9
_KNOWN_IF_ENGLISH = 0.7
# Below this, the cards are in some other language with the same letters.
_KNOWN_IF_DICTIONARY_FITS = 0.55
_CLEAR_LEAD = 0.15

_LEGIBLE_CONFIDENCE = 0.8
_LEAST_LEGIBLE_SHARE = 0.5
# What the Latin reader makes of Cyrillic. About half of an English text's letters are these.
_LOOKALIKES = frozenset("ABCEHKMNOPTXY0346ΑΒΓΔΕΗΚΛΜΟΠΡΤΦΧ")
_LOOKALIKES_IF_MAYBE_CYRILLIC = 0.72
_LOOKALIKES_IF_CYRILLIC = 0.82
_ONLY_GREEK = frozenset("ΘΞΣΨΩ")
_FEWEST_GREEK_WORDS = 2


def read_in_best_alphabet(
    card_texts: list[CardText], language: str
) -> tuple[list[CardReading], bool]:
    """Read each card's text, and return the readings and whether their alphabet is beyond doubt.

    The alphabet of `language` is tried first, and the other only if the result is poor.
    """
    russian = None
    if language == "ru" and readers.has_tesseract():
        russian = read_card_texts(card_texts, readers.read_russian)
        if _known_share(russian) >= _KNOWN_IF_PLAINLY_RUSSIAN:
            return russian, True
    latin = read_card_texts(card_texts, readers.read_latin)
    if _known_share(latin) >= _KNOWN_IF_ENGLISH:
        return latin, _is_mostly_legible(latin)
    may_be_cyrillic = _lookalike_share(latin) > _LOOKALIKES_IF_MAYBE_CYRILLIC
    if russian is None and may_be_cyrillic and readers.has_tesseract():
        russian = read_card_texts(card_texts, readers.read_russian)
    return _choose_for_unclear_board(latin, russian)


def _choose_for_unclear_board(
    latin: list[CardReading], russian: list[CardReading] | None
) -> tuple[list[CardReading], bool]:
    """Choose between the Latin and the Russian readings of a board that is not plainly English.

    Return the chosen ones, and whether their alphabet is beyond doubt. `russian` is None if Russian
    was not tried. A Greek board is refused, and so is a Cyrillic one when Tesseract is missing.
    """
    latin_known = _known_share(latin)
    russian_known = _known_share(russian or [])
    lookalikes = _lookalike_share(latin)
    if _is_greek(latin) and russian_known < _KNOWN_IF_PLAINLY_RUSSIAN:
        raise PhotoRefused(RefusalCause.OTHER_ALPHABET)
    if russian and russian_known > latin_known + _CLEAR_LEAD:
        return russian, russian_known >= _KNOWN_IF_DICTIONARY_FITS
    if lookalikes > _LOOKALIKES_IF_CYRILLIC:
        if russian is None:
            raise PhotoRefused(RefusalCause.NO_TESSERACT)
        return russian, False
    is_surely_latin = _is_mostly_legible(latin) and lookalikes <= _LOOKALIKES_IF_MAYBE_CYRILLIC
    if latin_known < _KNOWN_IF_DICTIONARY_FITS:
        latin = [reading.without_dictionary() for reading in latin]
    return latin, is_surely_latin


def _known_share(readings: list[CardReading]) -> float:
    """Return the share of the words read on a board that the dictionary has.

    Almost any two letters are in a dictionary, so words that short count as unknown. A high share
    shows that the board was read in the right alphabet.
    """
    words_read = [reading.best for reading in readings if reading.best.word]
    known_count = sum(best.is_known and len(best.word) > 2 for best in words_read)
    return known_count / max(1, len(words_read))


def _is_greek(latin: list[CardReading]) -> bool:
    """Return whether several cards have a letter that only Greek has, to refuse such a board.

    `latin` are the readings by the reader of Latin letters, which knows Greek ones too. The Russian
    reader, Tesseract, would turn Greek words into Russian ones.
    """
    greek_count = sum(not _ONLY_GREEK.isdisjoint(reading.best.word) for reading in latin)
    return greek_count >= _FEWEST_GREEK_WORDS


def _is_mostly_legible(readings: list[CardReading]) -> bool:
    """Return whether at least half of the cards were read with confidence, as Latin letters.

    If not, the board may be in another alphabet, and every card is marked for the players to check.
    """
    legible_count = sum(reading.best.confidence > _LEGIBLE_CONFIDENCE for reading in readings)
    return legible_count / len(readings) >= _LEAST_LEGIBLE_SHARE


def _lookalike_share(latin: list[CardReading]) -> float:
    """Return the share of the letters read on a board that may really be Cyrillic ones.

    The reader of Latin letters sees «МОСТ» as “MOCT”, so a high share suggests Russian cards.
    """
    letters = [char for reading in latin for char in reading.best.word if char.isalnum()]
    return sum(letter in _LOOKALIKES for letter in letters) / max(1, len(letters))
