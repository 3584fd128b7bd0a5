"""Parsing what Duet players type: a clue with its number, and a list of the visible cards.

The `split_` functions accept anything, for the clue check. The `parse_` functions are for a clue
that is about to be recorded, and refuse a number that no clue can have. The game itself takes any
number from zero up, since stored journals hold such numbers.
"""

import re

from ...errors import IllegalMove
from ...text.catalogue import _
from ..numbers import is_unlimited, parse_count_in_figures, parse_count_in_words
from ..spelling import normalise
from ..words import TypedWord, slice_word, split_words, strip_bullet

# A side of the key shows nine agents.
LARGEST_NUMBER = 9
_LONGEST_QUOTE_IN_A_REFUSAL = 12
# A dash that touches the word, as in “wood-3”, only joins the two.
_NEGATIVE_NUMBER = re.compile(r"(?<![^\s,:(])[-−–]\d+(?![^\s.,!)])")
# “wood3” or “wood-3”.
_WORD_WITH_DIGIT = re.compile(r"(\D{3,}?)[-‐‑–]?(\d)")
# The noun of “wood, three cards”.
_COUNTED_NOUN = re.compile("words?|cards?|agents?|слов[оа]?|карт(а|ы|очк[аи]|очек)?|агент(а|ов)?")
_LINKING_WORDS = ("for", "на", "x", "х")
# The dot of the Catalan l·l is inside a word.
_CARD_SEPARATOR = re.compile(r"[\r\n,;\t|/•،؛]|(?<![lL])·|·(?![lL])|\s{2,}")
_LIST_NUMBER = re.compile(r"(?:^|\s)\d{1,2}[.)]\s")

# A clue's words, and its number. The number is None if it is missing or “unlimited”.
WordsAndNumber = tuple[list[TypedWord], int | None]


def split_clue(text: str) -> tuple[str, int | None]:
    """Split a clue from its number: “wood, three” gives ("wood", 3), and “wood” ("wood", None).

    Unlike `parse_clue`, it refuses no number, so it suits a clue that is still being typed.
    """
    words, number = split_words_and_number(text)
    if not words:
        return "", number
    return text[words[0].span[0] : words[-1].span[1]], number


def split_words_and_number(text: str) -> WordsAndNumber:
    """Return the words of a typed clue, and the number that was typed after or before them."""
    words = split_words(text)
    if _is_number_among_punctuation(text, words):
        return [], _parse_count(words[0])
    words = _drop_counted_noun(words)
    return (
        _split_off_count(words)
        or _split_off_unlimited(words)
        or _split_off_attached_digit(text, words)
        or (words, None)
    )


def _is_number_among_punctuation(text: str, words: list[TypedWord]) -> bool:
    """Return whether a clue is only signs and a number, as “?! 2” is, and so lacks its word.

    A number with nothing beside it, such as “007”, is the clue's word instead.
    """
    if len(words) != 1:
        return False
    word = words[0]
    stands_alone = text.strip().strip('"“”«»') == word.typed
    is_number = _parse_count(word) is not None or is_unlimited(word.normalised)
    return is_number and not stands_alone


def _drop_counted_noun(words: list[TypedWord]) -> list[TypedWord]:
    """Drop the noun after a clue's number: the “cards” of “wood, three cards”."""
    if len(words) <= 2 or not _COUNTED_NOUN.fullmatch(words[-1].normalised):
        return words
    follows_number = _parse_count(words[-2]) is not None
    return words[:-1] if follows_number else words


def _split_off_count(words: list[TypedWord]) -> WordsAndNumber | None:
    """Take the number from “wood 3”, “3 wood” or “wood three”. Return None if there is none."""
    if len(words) < 2:
        return None
    number = parse_count_in_figures(words[-1].normalised)
    if number is not None:
        return _drop_linking_word(words[:-1]), number
    number = parse_count_in_figures(words[0].normalised)
    if number is not None:
        return words[1:], number
    number = parse_count_in_words(words[-1].normalised)
    if number is not None:
        return _drop_linking_word(words[:-1]), number
    return None


def _split_off_unlimited(words: list[TypedWord]) -> WordsAndNumber | None:
    """Take “unlimited” or “no limit” off the end of a clue. Return None if neither is there.

    Otherwise return the remaining words, with None for the number, since such a clue has none.
    """
    for length in (1, 2):
        ending = " ".join(word.normalised for word in words[-length:])
        if len(words) > length and is_unlimited(ending):
            return _drop_linking_word(words[:-length]), None
    return None


def _split_off_attached_digit(text: str, words: list[TypedWord]) -> WordsAndNumber | None:
    """Take the number from a clue typed as “wood3” or “wood-3”. Return None for any other clue."""
    if not words:
        return None
    match = _WORD_WITH_DIGIT.fullmatch(words[-1].typed)
    if not match:
        return None
    letters, digit = match.groups()
    start = words[-1].span[0]
    last_word = slice_word(text, start, start + len(letters))
    if not last_word.normalised:
        return None
    return [*words[:-1], last_word], int(digit)


def _parse_count(word: TypedWord) -> int | None:
    """Return 3 for “3”, “x3” or “three”, and None for a word that is no clue's number."""
    number = parse_count_in_figures(word.normalised)
    if number is not None:
        return number
    return parse_count_in_words(word.normalised)


def _drop_linking_word(words: list[TypedWord]) -> list[TypedWord]:
    """Drop the last word if it joined the clue to its number: “wood for three”, “wood x 3”."""
    if len(words) > 1 and words[-1].normalised in _LINKING_WORDS:
        return words[:-1]
    return words


def split_cards(text: str) -> list[str]:
    """Split a typed or pasted list of the table's words into cards.

    Single spaces divide cards only if nothing else does, so “ice cream, wood” is two cards.
    """
    text = text.strip()
    items = _CARD_SEPARATOR.split(text)
    if len(items) == 1:
        items = _LIST_NUMBER.split(text)
    if len(items) == 1:
        items = text.split()
    cards = (strip_bullet(item).strip(" \"'“”«»[]") for item in items)
    return [card for card in cards if any(map(str.isalnum, card))]


def parse_clue(text: str) -> tuple[str, int | None]:
    """Split “wood 3” into word and number. Raise IllegalMove if no clue can have the number."""
    negative = _NEGATIVE_NUMBER.search(text)
    if negative:
        raise _bad_number_error(negative[0])
    word, number = split_clue(text)
    return word, validate_clue_number(number)


def parse_clue_number(text: str) -> int | None:
    """Parse a clue's number that was typed alone, or raise IllegalMove if no clue can have it.

    Ruling: “unlimited”, like an empty field, sets no count and gives None.
    """
    text = " ".join(text.split())
    normalised = " ".join(map(normalise, text.split()))
    if text in ("", "∞") or is_unlimited(normalised):
        return None
    number = parse_count_in_figures(text.lower())
    if number is None and text.isalpha():
        number = parse_count_in_words(normalised)
    if number is None:
        raise _bad_number_error(text)
    return validate_clue_number(number)


def validate_clue_number(number: int | None) -> int | None:
    """Return the number, or raise IllegalMove if no clue can have it."""
    if number is not None and number not in range(LARGEST_NUMBER + 1):
        raise _bad_number_error(str(number))
    return number


def _bad_number_error(typed: str) -> IllegalMove:
    """Make the refusal of an impossible clue number, quoting the start of what was typed."""
    if len(typed) > _LONGEST_QUOTE_IN_A_REFUSAL:
        typed = f"{typed[:_LONGEST_QUOTE_IN_A_REFUSAL]}…"
    sentence = _("A clue's number is 0 to {most}, or “unlimited”. It cannot be “{typed}”.")
    return IllegalMove(sentence.format(most=LARGEST_NUMBER, typed=typed))
