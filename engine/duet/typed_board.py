"""The 25 words, from however they were typed or pasted."""

from ..clues.typed import split_cards
from .board import CARDS


def split_board(text: str) -> list[str]:
    """Spaces part cards or stand inside them. The reading that comes nearest to 25 is taken."""
    as_cards = split_cards(text)
    by_line = [card for line in text.splitlines() for card in split_cards(line)]
    return min(as_cards, by_line, key=lambda cards: abs(len(cards) - CARDS))
