"""What a photo yields. Nothing here needs the large packages."""

from typing import NamedTuple


class Card(NamedTuple):
    word: str = ""
    is_sure: bool = False


class Scan(NamedTuple):
    cards: tuple[Card, ...]
    # With no word in a whole outer row or column, the words could lie one step further over.
    is_place_guessed: bool = False
