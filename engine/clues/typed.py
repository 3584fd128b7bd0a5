from .duet.parsing import split_cards, split_clue

__all__ = [
    "split_cards",
    "split_clue",
]
